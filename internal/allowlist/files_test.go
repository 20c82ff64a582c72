package allowlist

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/settings"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func newChecker(t *testing.T, content string) Checker {
	dir := home.Dir(t.TempDir())
	return Checker{dir, settings.Open(write(t, dir.Settings(), content)), &OwnFiles{}}
}

func TestOnlyFilesInAllowedFoldersPass(t *testing.T) {
	inside, outside := t.TempDir(), t.TempDir()
	c := newChecker(t, fmt.Sprintf(`{"allowedFolders": [%q]}`, inside))
	for path, want := range map[string]fault.Code{
		write(t, filepath.Join(inside, "a.txt"), ""):  "",
		write(t, filepath.Join(outside, "b.txt"), ""): fault.Forbidden,
		filepath.Join(outside, "absent"):              fault.Forbidden,
		filepath.Join(inside, "absent"):               fault.InvalidArgument,
		c.Home.Settings():                             fault.Forbidden,
	} {
		_, err := c.Path(path)
		for _, err := range []error{err, c.URL(FileURL(path))} {
			if (err == nil) != (want == "") || err != nil && !fault.Is(err, want) {
				t.Errorf("%s gave %v, want %q", path, err, want)
			}
		}
	}
}

func TestLoginDomainsNeedTheSettings(t *testing.T) {
	c := newChecker(t, `{"loginDomains": ["example.com"]}`)
	if got, err := c.LoginDomains([]string{"Mail.Example.com"}); err != nil || !slices.Equal(got, []string{"mail.example.com"}) {
		t.Error(got, err)
	}
	if _, err := c.LoginDomains([]string{"notexample.com"}); !fault.Is(err, fault.Forbidden) {
		t.Error(err)
	}
}
