package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const withProxy = "// Work\n{\"instances\": {\n\t\"work\" /* mine */ : {\"proxy\": \"127.0.0.1:1\"},\n\t\"Bank\": null,\n}}"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func saved(t *testing.T, text string) (path string) {
	path = filepath.Join(t.TempDir(), "settings.json")
	save(t, path, text)
	return path
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if data, err := os.ReadFile(path); err != nil || string(data) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), data, err, want)
	}
}

// expectProxy asks the running source, and one that is opened as after a restart.
func expectProxy(t *testing.T, source *Source, name string) {
	t.Helper()
	for _, source := range []*Source{Open(source.path), source} {
		if flags := source.Current().BrowserFlags(name); !slices.Equal(flags, []string{"--proxy-server=http://127.0.0.1:1"}) {
			t.Errorf("%s has the flags %q", name, flags)
		}
	}
}

func inUTF16(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func TestARenameChangesOnlyTheKey(t *testing.T) {
	for _, form := range []func(string) string{
		strings.Clone, strings.NewReplacer("\n", "\r").Replace,
		func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string { return inUTF16(text, unicode.BigEndian, unicode.UseBOM) },
	} {
		for _, name := range []string{"工作 & 家", "WORK"} {
			source := Open(saved(t, form(withProxy)))
			must(t, source.CheckRename("Work", name))
			expectFile(t, source.path, form(withProxy))
			for range 2 {
				must(t, source.RenameInstance("Work", name))
				want := form(strings.Replace(withProxy, "work", name, 1))
				expectFile(t, source.path, want)
				expectFile(t, source.lastGoodPath(), want)
			}
			expectProxy(t, source, name)
		}
	}
}

func TestARenameThatWouldLoseSettingsIsRefused(t *testing.T) {
	for _, test := range []struct {
		text, from, to string
		mode           os.FileMode
		want           string
	}{
		{withProxy, "Work", "bank", 0o644, "line 4: Both"},
		{withProxy, "Work", "New", 0o444, "read-only"},
		{"{", "Work", "New", 0o644, "has a mistake"},
		{`{"instances": {"Shop": {`, "shop", "New", 0o644, "has a mistake"},
		{"{", "Shop", "New", 0o644, ""},
		{withProxy, "Shop", "New", 0o444, ""},
	} {
		source := Open(saved(t, withProxy))
		source.Current()
		save(t, source.path, test.text)
		must(t, os.Chmod(source.path, test.mode))
		for _, err := range []error{source.CheckRename(test.from, test.to), source.RenameInstance(test.from, test.to)} {
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("%+v gave %v", test, err)
			}
		}
		expectFile(t, source.path, test.text)
		expectProxy(t, source, "Work")
	}
}

func TestTheLastGoodCopyFollowsARename(t *testing.T) {
	// The second content is what a kill between the two writes leaves.
	for _, text := range []string{"", strings.Replace(withProxy, "work", "New", 1)} {
		source := Open(saved(t, withProxy))
		source.Current()
		save(t, source.path, text)
		must(t, source.RenameInstance("Work", "New"))
		save(t, source.path, "{")
		expectProxy(t, source, "New")
	}
}
