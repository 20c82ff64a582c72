package owner_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/internal/apptest"
	"cubby/internal/backup"
	"cubby/internal/browsers"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/proxy"
	"cubby/internal/proxy/proxytest"
)

func setProxy(name, text string) string {
	return `{"changes": [{"instance": "` + name + `", "key": "proxy", "value": "` + text + `"}]}`
}

func (p person) expectPassword(name, want string) {
	p.Helper()
	if address, _ := p.Settings.WithPassword(p.Settings.Current().Proxy(name)); address.Password != want {
		p.Errorf("%s has the password %q, want %q", name, address.Password, want)
	}
}

// filesWith lists the files of the data folder that hold a text, by their first folder or their name.
func (p person) filesWith(text string) string {
	var found []string
	folder := os.DirFS(string(p.Home))
	apptest.Must(p.T, fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, _ error) error {
		if content, _ := fs.ReadFile(folder, path); strings.Contains(string(content), text) {
			found = append(found, strings.Split(path, "/")[0])
		}
		return nil
	}))
	return strings.Join(found, " ")
}

// unlessSealed is for the files that hold a password as plain text, which on Windows none does.
func unlessSealed(files string) string {
	if runtime.GOOS == "windows" {
		return ""
	}
	return files
}

func TestAPasswordThatCannotBeOpenedKeepsItsBrowserClosed(t *testing.T) {
	p := start(t, "Shop")
	p.do("close", shop, "save-settings", setProxy("Shop", "127.0.0.1:9:ann:Secret-fr"))
	file := p.Home.Path("proxy-passwords", p.Settings.Current().Proxy("Shop").Password)
	apptest.Must(t, os.WriteFile(file, []byte(`{"sealed": "bm90IG1pbmU="}`), 0o600))
	if _, err := p.try("launch", shop); err == nil || !strings.Contains(err.Error(), "another Windows account") {
		t.Errorf("got %v", err)
	}
	p.do("save-settings", setProxy("Shop", "127.0.0.1:9:ann:Secret-fr"), "launch", shop)
}

func TestAPasswordFollowsItsBrowserAndLiesInOneFile(t *testing.T) {
	p := start(t)
	// Some sellers choose the country by the password alone.
	p.writeSettings(`{"instances": {"Shop": {"proxy": "127.0.0.1:9:ann:Secret-fr" /* mine */}}}`)
	p.do("create", shop, "close", shop, "remove", shop, "create", shop)
	p.expectPassword("Shop", "")
	read, _ := json.Marshal(p.do("save-settings", setProxy("Shop", "ann:Secret-de@127.0.0.1:9")))
	if strings.Contains(string(read), "Secret") || !strings.Contains(string(read), `"http://ann@127.0.0.1:9"`) {
		t.Errorf("the reply is %s", read)
	}
	p.do("close", shop, "rename", shopToNew, "restore", shop, "save-settings", setProxy("New", "http://ann@127.0.0.1:9"))
	p.refused("save-settings", setProxy("New", "http://ann@127.0.0.1:10"), fault.InvalidArgument)
	p.do("duplicate", `{"name": "Shop", "text": "Twin"}`)
	p.expectPassword("Twin", "Secret-fr")
	p.expectPassword("Shop", "Secret-fr")
	p.expectPassword("New", "Secret-de")
	if got := p.filesWith("Secret-"); got != unlessSealed("proxy-passwords proxy-passwords") {
		t.Errorf("passwords lie in: %s", got)
	}

	t.Log("a start deletes only the passwords that nothing needs")
	p.do("remove", shop, "save-settings", setProxy("Twin", ""), "save-settings", setProxy("New", ""))
	browsers.New(t.Context(), browsers.Config{
		Store: chrome.NewStore(string(p.Home)), Settings: p.Settings, Bus: &events.Bus{},
		Launcher: browsers.SystemLauncher{Settings: p.Settings}, Links: func(string) browsers.Link { return nil },
	}).Resume()
	p.do("restore", shop)
	p.expectPassword("Shop", "Secret-fr")
	if files, _ := os.ReadDir(p.Home.Path("proxy-passwords")); len(files) != 1 || p.filesWith("Secret-de") != "" {
		t.Errorf("the passwords are %v, and the unused one is in %q", files, p.filesWith("Secret-de"))
	}

	t.Log("a password goes to no other host")
	file, _ := os.ReadFile(p.Home.Settings())
	p.writeSettings(strings.ReplaceAll(string(file), ":9", ":10"))
	p.refused("launch", shop, fault.InvalidArgument)
}

func TestAReadOnlyFilesPasswordWorksAndIsNotCopied(t *testing.T) {
	p := start(t, "Shop")
	apptest.Must(t, os.WriteFile(p.Home.Settings(), []byte(`{"instances": {"Shop": {"proxy": "127.0.0.1:9:ann:Secret-fr"}}}`), 0o400))
	p.do("close", shop, "launch", shop)
	p.expectPassword("Shop", "Secret-fr")
	if got := p.filesWith("Secret-"); got != unlessSealed("proxy-passwords ")+"settings.json" {
		t.Errorf("the password lies in: %s", got)
	}
}

func TestAnImportedBrowserWaitsForItsProxysPassword(t *testing.T) {
	p, file := start(t, "Shop"), filepath.Join(t.TempDir(), "shop.zip")
	p.do("close", shop, "save-settings", setProxy("Shop", "socks5://127.0.0.1:9:ann:Secret-fr"))
	outcome, err := p.Owner.Backup(t.Context(), owner.Transfer{Name: "Shop", File: file})
	p.expectNotes(outcome, err, "password is not part of a backup")
	archive, err := backup.Open(file)
	apptest.Must(t, err)
	defer archive.Close()
	if archive.Manifest.Proxy != "socks5://ann@127.0.0.1:9" {
		t.Errorf("the backup has %q", archive.Manifest.Proxy)
	}
	outcome, err = p.Owner.Import(t.Context(), owner.Transfer{Name: "Copy", File: file})
	p.expectNotes(outcome, err, "password is not part of a backup")
	if _, err := p.try("launch", `{"name": "Copy"}`); err == nil || !strings.Contains(err.Error(), "password of the proxy") {
		t.Errorf("got %v", err)
	}
	if read, _ := p.Owner.ReadSettings(t.Context(), owner.None{}); strings.Join(read.MissingPasswords, " ") != "Copy" {
		t.Errorf("missing: %q", read.MissingPasswords)
	}
	p.do("save-settings", setProxy("Copy", "socks5://127.0.0.1:9:ann:Secret-fr"), "launch", `{"name": "Copy"}`)
}

func TestAFlagCannotTakeABrowserOffItsProxy(t *testing.T) {
	p := start(t, "Shop")
	p.do("close", shop)
	for _, entry := range []string{`"proxy": "h:1", "flags": ["--no-proxy-server"]`, `"flags": ["--proxy-server=http://ann:Secret@h:1"]`} {
		p.writeSettings(`{"instances": {"Shop": {` + entry + `}}}`)
		if _, err := p.try("launch", shop); err == nil || strings.Contains(err.Error(), "Secret") {
			t.Errorf("%s: %v", entry, err)
		}
	}
}

func TestThePersonIsToldOfAWrongPassword(t *testing.T) {
	server := proxytest.Start(t, "http", "ann", "Secret1")
	p := start(t)
	p.writeSettings(`{"instances": {"Work": {"proxy": "` + server.Host + `:ann:Secret2"}}}`)
	p.do("create", `{"name": "Work"}`)
	record, err := p.work().Forwarder()
	apptest.Must(t, err)
	notice := await[events.Notice](p, func() {
		browser := proxy.Address{Scheme: "http", Host: fmt.Sprint("127.0.0.1:", record.Port)}
		_, _ = browser.Check(t.Context(), "http://127.0.0.1:9/")
	})
	if text := notice.Message.Local(); !strings.Contains(text, `"Work"`) || !strings.Contains(text, "refused the user name or password") {
		t.Error(text)
	}
}
