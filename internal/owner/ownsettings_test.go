package owner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

const (
	shop         = `{"name": "Shop"}`
	shopToNew    = `{"name": "Shop", "text": "New"}`
	shopSettings = "{\"instances\": {\"shop\": {\n\"proxy\": \"h:1\", // France\n\"flags\": [\"--lang=fr\"]}}}"
	shopFlags    = "--lang=fr --proxy-server=http://h:1"
)

// expectFlags takes a name and the flags with which it would start, then the next.
func (p person) expectFlags(pairs ...string) {
	p.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := strings.Join(p.Settings.Current().BrowserFlags(pair[0]), " "); got != pair[1] {
			p.Errorf("%s has %q, want %q", pair[0], got, pair[1])
		}
	}
}

func startWithShop(t *testing.T) person {
	p := start(t)
	p.writeSettings(shopSettings)
	p.do("create", shop, "close", shop)
	p.expectFlags("Shop", shopFlags)
	return p
}

func TestSettingsStayWithARemovedBrowser(t *testing.T) {
	for name, meanwhile := range map[string]func(p person){
		"nothing":                         func(person) {},
		"an editor saves the old file":    func(p person) { p.writeSettings(shopSettings) },
		"the file is written anew":        func(p person) { p.writeSettings(`{}`) },
		"the file is deleted":             func(p person) { apptest.Must(p.T, os.Remove(p.Home.Settings())) },
		"a namesake comes and goes first": func(p person) { p.do("create", shop, "rename", `{"name": "Shop", "text": "First"}`) },
	} {
		t.Run(name, func(t *testing.T) {
			p := startWithShop(t)
			p.do("remove", shop)
			meanwhile(p)
			p.do("create", shop)
			p.expectFlags("Shop", "")
			p.do("save-settings", `{"changes": [{"instance": "Shop", "key": "proxy", "value": "h:2"}]}`, "rename", shopToNew, "restore", shop)
			p.expectFlags("Shop", shopFlags, "New", "--proxy-server=http://h:2")
			if file, _ := os.ReadFile(p.Home.Settings()); !strings.Contains(string(file), "// France") {
				t.Errorf("the comment is lost: %s", file)
			}
		})
	}
}

func TestAProxyFollowsItsBrowserAndNotItsName(t *testing.T) {
	p := startWithShop(t)
	p.do("remove", shop, "create", shop)
	p.expectFlags("Shop", "")
	p.do("rename", shopToNew, "restore", shop)
	apptest.Must(t, os.Remove(p.Home.Settings()))
	p.do("launch", shop)
	p.expectFlags("Shop", shopFlags, "New", "")
}

func TestNoWayToTakeANameInheritsItsSettings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "bank.zip")
	for way, argument := range map[string]string{
		"create": shop, "rename": `{"name": "Bank", "text": "Shop"}`, "import": fmt.Sprintf(`{"name": "Shop", "file": %q}`, file),
	} {
		for _, leaving := range [][]string{{"remove", shop}, {"rename", shopToNew}} {
			t.Run(way+" after "+leaving[0], func(t *testing.T) {
				p := startWithShop(t)
				p.do("create", `{"name": "Bank"}`, "close", `{"name": "Bank"}`, "backup", fmt.Sprintf(`{"name": "Bank", "file": %q}`, file))
				p.do(leaving...)
				p.writeSettings(shopSettings) // as an editor does that had the file open
				p.do(way, argument)
				p.expectFlags("Shop", "")
				if leaving[0] == "rename" {
					p.expectFlags("New", shopFlags)
				}
			})
		}
	}
}

func TestAnEntryWrittenAfterARemovalIsForTheNextBrowser(t *testing.T) {
	p := startWithShop(t)
	p.do("remove", shop)
	p.writeSettings(`{"instances": {"Shop": {"proxy": "h:2"}}}`)
	p.do("create", shop, "rename", shopToNew, "restore", shop)
	p.expectFlags("Shop", shopFlags, "New", "--proxy-server=http://h:2")
}

func TestABrowserThatIsDeletedForGoodLeavesNoSettings(t *testing.T) {
	p := startWithShop(t)
	removal, _ := p.do("remove", shop).(owner.Removal)
	apptest.Must(t, os.RemoveAll(removal.KeptIn))
	p.do("create", shop)
	p.expectFlags("Shop", "")

	t.Log("nor does one whose folder is deleted by hand")
	p = startWithShop(t)
	browser, _ := p.Owner.Browser("Shop")
	apptest.Must(t, os.RemoveAll(filepath.Dir(browser.ProfileDir)))
	p.do("create", shop)
	p.expectFlags("Shop", "")
}

func TestANameIsNotGivenAwayWhileItsSettingsAreStuck(t *testing.T) {
	p := startWithShop(t)
	apptest.Must(t, os.Chmod(p.Home.Settings(), 0o444))
	p.do("remove", shop)
	p.refused("create", shop, fault.Storage)
	p.do("restore", shop, "launch", shop)
	p.expectFlags("Shop", shopFlags)
}

func TestARestoredBrowserWaitsForItsSettings(t *testing.T) {
	p := startWithShop(t)
	p.do("remove", shop)
	p.writeSettings(`{"port": }`)
	outcome, err := p.Owner.Restore(t.Context(), owner.Named{Name: "Shop"})
	p.expectNotes(outcome, err, "cannot open yet", "line 1")
	p.refused("launch", shop, fault.InvalidArgument)
	p.writeSettings(`{"instances": {"Shop": {"staySignedIn": false}}}`)
	p.do("launch", shop)
	p.expectFlags("Shop", shopFlags)
}

func TestASaveIntoALostFileKeepsTheProxies(t *testing.T) {
	for _, content := range []string{"deleted", "", "// nothing"} {
		p := startWithShop(t)
		if p.writeSettings(content); content == "deleted" {
			apptest.Must(t, os.Remove(p.Home.Settings()))
		}
		p.expectFlags("Shop", shopFlags)
		p.do("save-settings", `{"changes": [{"key": "language", "value": "en"}]}`)
		p.expectFlags("Shop", shopFlags)
		p.writeSettings(`{}`)
		p.do("launch", shop)
		p.expectFlags("Shop", "")
	}
}

func TestABrowserWhoseEntryHasGoneDoesNotGoDirect(t *testing.T) {
	for _, content := range []string{`{"instances": {"Shpo": {"proxy": "h:1"}}}`, `{"language": "en"}`} {
		p := startWithShop(t)
		p.writeSettings(content)
		p.refused("launch", shop, fault.Storage)
		p.do("remove", shop, "restore", shop, "launch", shop, "close", shop)
		p.expectFlags("Shop", shopFlags)

		p.do("save-settings", `{"changes": [{"instance": "Shop", "key": "proxy", "value": ""}, {"instance": "Shop", "key": "flags", "value": []}]}`, "launch", shop)
		p.expectFlags("Shop", "")
	}
}

func TestARestoreDoesNotSwapTheProxy(t *testing.T) {
	p := startWithShop(t)
	p.do("remove", shop)
	p.writeSettings(`{"instances": {"Shop": {"proxy": "h:2"}}}`)
	p.refused("restore", shop, fault.InvalidArgument)
	p.writeSettings(`{}`)
	p.do("restore", shop)
	p.expectFlags("Shop", shopFlags)
}

func TestATickOutlastsARemovalAndAnEdit(t *testing.T) {
	const bank = `{"name": "Bank"}`
	for edit, want := range map[string][]string{
		`, "names": ["Mail", "Shop"]`: {"Bank", "Mail", "Shop"},
		`, "names": []`:               {"Bank"},
		``:                            {}, // cubby allow codex none
	} {
		p := start(t, "Bank", "Mail", "Shop")
		p.do("allow", `{"client": "codex", "names": ["Bank", "Shop"]}`, "close", bank, "remove", bank, "allow", `{"client": "codex"`+edit+`}`, "restore", bank)
		for _, access := range owner.StoredSummary(p.Home).Access {
			if access.Client == "codex" && !slices.Equal(access.Names, want) {
				t.Errorf("after %q Codex has %q", edit, access.Names)
			}
		}
	}
}

func TestAProgramOrAPortThatCannotWorkIsRefused(t *testing.T) {
	p := start(t)
	for _, change := range []string{`"browser", "value": "chorme"`, `"port", "value": 10080`, `"port", "value": "6000"`} {
		p.refused("save-settings", `{"changes": [{"key": `+change+`}]}`, fault.InvalidArgument)
	}
	if file, err := os.ReadFile(p.Home.Settings()); err == nil {
		t.Errorf("it saved %s", file)
	}
	program, _ := os.Executable()
	p.do("save-settings", fmt.Sprintf(`{"changes": [{"key": "browser", "value": %q}, {"key": "port", "value": 10081}]}`, program))
}
