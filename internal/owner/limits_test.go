package owner_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

// importMade imports a zip with this manifest, and preferences that repeat a text.
func (p person) importMade(manifest, preferences string, times int) (owner.Outcome, error) {
	file, err := os.Create(filepath.Join(p.TempDir(), "made.zip"))
	apptest.Must(p.T, err)
	zipped := zip.NewWriter(file)
	entry, _ := zipped.Create("cubby-backup.json")
	_, _ = io.WriteString(entry, manifest)
	entry, _ = zipped.CreateHeader(&zip.FileHeader{Name: "profile/Default/Preferences", Method: zip.Store})
	for range times {
		_, _ = io.WriteString(entry, preferences)
	}
	apptest.Must(p.T, zipped.Close())
	apptest.Must(p.T, file.Close())
	return p.Owner.Import(p.Context(), owner.Transfer{File: file.Name()})
}

func FuzzImport(f *testing.F) {
	f.Add(`{"cubbyBackup": 1, "name": "Made", "note": "a\nb", "color": "#010203", "defaultUrl": "https://a.test", "browserKind": "x", "flagNames": ["--a=b"]}`, "{}")
	f.Add(`{"cubbyBackup": 1, "name": "../工作", "proxy": "socks5://127.0.0.1:9", "sites": ["a.test"], "readOnly": true, "keptFrom": ["codex"]}`, `{"extensions": {"settings": []}}`)
	f.Add(`{"cubbyBackup": 1, "name": "Made", "paused": true, "proxy": "a b"}`, "null")
	f.Fuzz(func(t *testing.T, manifest, preferences string) {
		p := start(t)
		before, _ := os.ReadFile(p.Home.Settings())
		got, err := p.importMade(manifest, preferences, 1)
		if err == nil {
			p.expectOnly(1)
			if troubles := p.Owner.State().Troubles; len(troubles) > 0 || !strings.HasPrefix(got.ProfileDir, p.Home.Path("instances")) {
				t.Errorf("got %+v, with the troubles %v", got, troubles)
			}
			return
		}
		p.expectOnly(0)
		if after, _ := os.ReadFile(p.Home.Settings()); !fault.Is(err, fault.InvalidArgument) || !bytes.Equal(after, before) {
			t.Errorf("got %v, and the settings %s", err, after)
		}
	})
}

func TestFarPastTheLimitsOfThePersonsInput(t *testing.T) {
	p, long := start(t, "Work"), strings.Repeat("字", 100_000)
	expect := func(err error, cause string) {
		t.Helper()
		if !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), cause) || len(err.Error()) > 2000 {
			t.Errorf("want %q, got %.300v", cause, err)
		}
	}
	sites := `["a.test"` + strings.Repeat(`,"a.test"`, 20_000) + "]"
	for _, c := range []struct{ operation, fields, cause string }{
		{"note", `"text": "` + long + `"`, "Shorten it to 500"},
		{"rename", `"text": "` + long + `"`, "64"},
		{"color", `"text": "` + long + `"`, "colour"},
		{"sites", `"hosts": ` + sites, "at most 500"},
	} {
		_, err := p.try(c.operation, `{"name": "Work", `+c.fields+"}")
		expect(err, c.cause)
	}
	const manifest = `{"cubbyBackup": 1, "name": "Made", %s}`
	_, err := p.importMade(fmt.Sprintf(manifest, `"sites": `+sites), "{}", 1)
	expect(err, "at most 500")
	_, err = p.importMade(fmt.Sprintf(manifest, `"note": ""`), strings.Repeat(" ", 1<<20), 70)
	expect(err, "not a file that a browser wrote")
	p.expectOnly(1)

	got, err := p.importMade(fmt.Sprintf(manifest, `"note": "`+long+`"`), "{}", 1)
	if err != nil || got.Note != strings.Repeat("字", 500) {
		t.Errorf("got a note of %d bytes, %v", len(got.Note), err)
	}
}
