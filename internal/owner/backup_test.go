package owner_test

import (
	"archive/zip"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/extension"
	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

func (p person) writeSettings(content string) {
	apptest.Must(p.T, os.WriteFile(p.Home.Settings(), []byte(content), 0o600))
}

// expectNotes requires an operation's success, and each of these in its notes.
func (p person) expectNotes(outcome owner.Outcome, err error, parts ...string) {
	p.Helper()
	apptest.Must(p.T, err)
	for _, part := range parts {
		if !strings.Contains(strings.Join(outcome.Notes, "\n"), part) {
			p.Errorf("%q is missing from %q", part, outcome.Notes)
		}
	}
}

func (p person) expectOnly(count int) {
	p.Helper()
	for folder, want := range map[string]int{p.Home.Path("instances"): count, p.Desktop: count, p.Home.Path("staging"): 0} {
		if entries, _ := os.ReadDir(folder); len(entries) != want {
			p.Errorf("%s has %v", folder, entries)
		}
	}
}

func TestAnImportCarriesOrNamesAllThatGuardedTheBrowser(t *testing.T) {
	from, file := start(t, "Work"), owner.Transfer{Name: "Work", File: filepath.Join(t.TempDir(), "work.zip")}
	from.writeSettings(`{"instances": {"Work": {"proxy": "socks5://127.0.0.1:9", "flags": ["--proxy-pac-url=http://me:hunter2@pac.test"]}}}`)
	from.do("note", `{"name": "Work", "text": "Ada"}`, "color", `{"name": "Work", "text": "#010203"}`, "start-page", `{"name": "Work", "text": "mail.test"}`,
		"read-only", `{"name": "Work", "on": true}`, "sites", `{"name": "Work", "hosts": ["mail.test"]}`, "allow", `{"client": "codex"}`,
		"allow", `{"client": "other", "all": true}`, "close", `{"name": "Work"}`)
	outcome, err := from.Owner.Backup(t.Context(), file)
	from.expectNotes(outcome, err, "another computer", "--proxy-pac-url")

	to := start(t)
	to.do("allow", `{"client": "other"}`)
	to.writeSettings(`{"port": }`)
	if _, err := to.Owner.Import(t.Context(), file); err == nil || !strings.Contains(err.Error(), "settings could not be saved") {
		t.Errorf("got %v", err)
	}
	to.expectOnly(0)
	to.writeSettings(`{}`)
	got, err := to.Owner.Import(t.Context(), owner.Transfer{File: file.File})
	to.expectNotes(got, err, "another computer", "--proxy-pac-url", "socks5://127.0.0.1:9", "all browsers here: Codex", "until you allow it: Any other agent")
	if got.Note != "Ada" || got.Color != "#010203" || got.DefaultURL != "https://mail.test" || !got.ReadOnly || !got.Paused || got.Sites.String() != "mail.test" {
		t.Errorf("got %+v", got)
	}
	if flags := to.Settings.Current().BrowserFlags("Work"); !slices.Equal(flags, []string{"--proxy-server=socks5://127.0.0.1:9"}) {
		t.Errorf("it would start with %q", flags)
	}
	if to.work().Secret == from.work().Secret {
		t.Error("it could connect as its original")
	}
	if _, err := to.Owner.Import(t.Context(), file); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a second import under the name: %v", err)
	}
	to.expectOnly(1)
}

func TestABackupTakesAClosedBrowserAndKeepsItClosed(t *testing.T) {
	p, dir := start(t, "Work", "Home"), t.TempDir()
	path := filepath.Join(dir, "work.zip")
	try := func(request owner.Transfer, want fault.Code) {
		t.Helper()
		if _, err := p.Owner.Backup(t.Context(), request); want == "" && err != nil || want != "" && !fault.Is(err, want) {
			t.Errorf("%+v: want %q, got %v", request, want, err)
		}
	}
	try(owner.Transfer{Name: "Work", File: path}, fault.BrowserRunning)
	p.do("close", `{"name": "Work"}`, "close", `{"name": "Home"}`)
	for _, bad := range []string{"work.zip", dir, filepath.Join(dir, "no", "work.zip"), p.Home.Path("work.zip")} {
		try(owner.Transfer{Name: "Work", File: bad, Replace: true}, fault.InvalidArgument)
	}
	reports := 0
	try(owner.Transfer{Name: "Work", File: path, Progress: func(int64, int64) {
		reports++
		p.refused("launch", `{"name": "Work"}`, fault.Busy)
	}}, "")
	if reports == 0 {
		t.Error("there was no progress")
	}
	try(owner.Transfer{Name: "work", File: path}, "")
	try(owner.Transfer{Name: "Home", File: path}, fault.InvalidArgument)
	try(owner.Transfer{Name: "Home", File: path, Replace: true}, "")

	_, err := p.Owner.Import(t.Context(), owner.Transfer{Name: "Copy", File: path, Ticket: "7", Progress: func(done, _ int64) {
		if seen, _ := p.Owner.WatchTransfer(context.Background(), owner.Watch{Ticket: "7", Stop: true}); seen.Done != done {
			t.Errorf("a watcher sees %+v at %d", seen, done)
		}
	}})
	if !fault.Is(err, fault.Cancelled) {
		t.Errorf("got %v", err)
	}
	p.expectOnly(2)
}

func TestAnImportTrustsNoManifest(t *testing.T) {
	p := start(t)
	importWith := func(fields string) (owner.Outcome, error) {
		file, err := os.Create(filepath.Join(t.TempDir(), "made.zip"))
		apptest.Must(t, err)
		zipped := zip.NewWriter(file)
		for name, content := range map[string]string{
			"cubby-backup.json": `{"cubbyBackup": 1, "name": "Made", ` + fields + `}`, "profile/SingletonLock": "host-1",
			"profile/Default/Secure Preferences": `/* */ {"extensions": {"settings": {"` + extension.ID + `": {"path": "/original"}}}}`,
		} {
			entry, _ := zipped.Create(name)
			_, _ = entry.Write([]byte(content))
		}
		apptest.Must(t, zipped.Close())
		apptest.Must(t, file.Close())
		return p.Owner.Import(t.Context(), owner.Transfer{File: file.Name()})
	}
	for _, fields := range []string{`"proxy": "http://me:pw@host:1"`, `"sites": ["not a site"]`, `"name": " "`} {
		if _, err := importWith(fields); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
	p.expectOnly(0)
	got, err := importWith(`"defaultUrl": "--renderer-cmd-prefix=x", "browserKind": "/bin/sh", "color": "red;", "note": "a\nb"`)
	p.expectNotes(got, err, "starts on a new tab", "another browser")
	if got.DefaultURL != "chrome://newtab/" || !slices.Contains(owner.Colors(), got.Color) || got.Note != "a b" {
		t.Errorf("got %+v", got)
	}
	for _, name := range []string{"SingletonLock", "Default/Secure Preferences"} {
		if _, err := os.Stat(filepath.Join(got.ProfileDir, name)); err == nil {
			t.Errorf("%s ties it to its original", name)
		}
	}
}
