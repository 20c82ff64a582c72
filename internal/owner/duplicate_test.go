package owner_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

func (p person) record(name string) chrome.Instance {
	p.Helper()
	instance, found, err := chrome.NewStore(string(p.Home)).Find(name)
	if !found {
		p.Fatalf("no %q: %v", name, err)
	}
	return instance
}

func (p person) expectNames(want ...string) {
	p.Helper()
	var got []string
	for _, browser := range p.Owner.State().Browsers {
		got = append(got, browser.Name)
	}
	if !reflect.DeepEqual(got, want) {
		p.Errorf("got %q, want %q", got, want)
	}
}

func TestADuplicateHasTheRulesAndNoneOfTheLogins(t *testing.T) {
	p := startWithShop(t)
	p.do("create", `{"name": "Other"}`, "pause", shop, "mode", `{"name": "Shop", "mode": "browse"}`, "mode", `{"name": "Shop", "mode": "ask", "sites": ["bank.test"]}`,
		"sites", `{"name": "Shop", "hosts": ["bank.test"]}`, "note", `{"name": "Shop", "text": "Ann"}`,
		"allow", `{"client": "codex", "names": ["Shop"]}`, "allow", `{"client": "cursor", "names": ["Other"]}`)
	_, err := p.Owner.SetGroups(t.Context(), owner.Grouping{Name: "Shop", Groups: []string{"EU"}})
	apptest.Must(t, err)
	original := p.record("Shop")
	apptest.Must(t, accounts.Save(original.AccountsPath(), accounts.Checks{{Site: "bank.test", URL: "https://bank.test/", Selector: "#me", Expected: "Ann", State: accounts.SignedIn}}))
	for name, content := range map[string]string{"Cookies": "Ann", "History": "Ann", "Login Data": "Ann", "Bookmarks": `{"roots": {"name": "Orders"}, "sync_metadata": "Ann"}`} {
		apptest.Must(t, os.WriteFile(filepath.Join(original.ProfileDir(), "Default", name), []byte(content), 0o600))
	}
	made, _ := p.do("duplicate", shopToNew).(owner.Outcome)
	if got := fmt.Sprintln(made.Status, made.Paused, made.Mode, made.SiteModes, made.Sites, made.Groups, len(made.Accounts)); got != "closed true browse map[bank.test:ask] bank.test [EU] 1\n" {
		t.Error(got)
	}
	p.expectFlags("New", shopFlags, "Shop", shopFlags)
	for _, access := range p.Owner.State().Access {
		if want, isRuled := map[string]string{"codex": "[New Shop]", "cursor": "[Other]"}[access.Client]; isRuled && fmt.Sprint(access.Names) != want {
			t.Errorf("%s may use %q", access.Client, access.Names)
		}
	}
	var all []byte
	apptest.Must(t, filepath.WalkDir(filepath.Dir(made.ProfileDir), func(path string, entry os.DirEntry, err error) error {
		if entry.Name() == "extension" {
			return filepath.SkipDir
		}
		content, _ := os.ReadFile(path)
		all = append(all, content...)
		return err
	}))
	if text := string(all); strings.Contains(text, `Ann"`) || strings.Contains(text, "AnnAnn") || strings.Contains(text, original.Secret) || !strings.Contains(text, "Orders") {
		t.Errorf("the duplicate holds %s", text)
	}

	p.refused("duplicate", shopToNew, fault.InvalidArgument)
	p.writeSettings(`{"instances": {"Shop": {"proxy": "h:1"}, "Third": {"proxy": "other:1"}}}`)
	p.refused("duplicate", `{"name": "Shop", "text": "Third"}`, fault.InvalidArgument)
	p.expectNames("New", "Other", "Shop")
}

func TestADuplicateHasTheProxysPassword(t *testing.T) {
	p := start(t, "Shop")
	p.do("save-settings", `{"changes": [{"instance": "Shop", "key": "proxy", "value": "h:1:ann:sesame"}]}`, "duplicate", shopToNew,
		"save-settings", `{"changes": [{"instance": "Shop", "key": "proxy", "value": "h:2"}]}`)
	if proxy, _ := p.Settings.WithPassword(p.Settings.Current().Proxy("New")); proxy.Password != "sesame" {
		t.Errorf("it has %#v", proxy)
	}
}

func TestNamesThatOnlyLookTheSame(t *testing.T) {
	p := start(t, "Shop EU", "Old", "Older")
	for _, name := range []string{"Shop  EU", "shop\u00a0eu", "Sh\u200bop EU", "Shop EU\ufe0f", "Ｓhop EU", "\u200b", "\u3164", "\u2800"} {
		p.refused("create", `{"name": "`+name+`"}`, fault.InvalidArgument)
		p.refused("rename", `{"name": "Old", "text": "`+name+`"}`, fault.InvalidArgument)
		p.refused("duplicate", `{"name": "Old", "text": "`+name+`"}`, fault.InvalidArgument)
	}
	// An earlier version accepted them.
	for former, name := range map[string]string{"Old": "Shop  EU", "Older": "\u200b"} {
		p.do("close", `{"name": "`+former+`"}`)
		record, named := p.record(former), `{"name": "`+name+`"}`
		record.Name = name
		apptest.Must(t, record.Save())
		if opened, _ := p.do("remove", named, "restore", named, "launch", named).(owner.Outcome); opened.ID != record.ID() || opened.Status != owner.Connected {
			t.Errorf("%q opens %+v", name, opened)
		}
	}
	p.do("rename", `{"name": "Shop  EU", "text": "A  B"}`, "rename", `{"name": "A  B", "text": "A B"}`)
}

func TestTheEarlierOfTwoRemovedNamesakesIsRestored(t *testing.T) {
	p := startWithShop(t)
	first := p.record("Shop").ID()
	p.do("remove", shop, "create", shop, "close", shop, "remove", shop)
	restored, err := p.Owner.RestoreChosen(t.Context(), owner.Chosen{Name: "Shop", Key: p.Owner.Removed()[1].Key()})
	if err != nil || restored.ID != first {
		t.Fatal(restored, err)
	}
	p.expectFlags("Shop", shopFlags)
}

func TestCreateSeveral(t *testing.T) {
	p := start(t, "Shop 1")
	for _, text := range []string{"A\n" + strings.Repeat("x", 65), "A\nB\tann@example.test", "A\n\"two\nlines\"", "\n \n", strings.Repeat("A\n", 201)} {
		if _, err := p.Owner.CreateSeveral(t.Context(), owner.Several{Text: text}); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
	p.expectNames("Shop 1")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pasted := owner.Several{Text: "\ufeffShop  10\t\r\n\r\n\tshop 1\r\n\u200b\n\"Jo\"\"s\"\nshop 10\nShop 2", Group: "EU", Progress: func(int64, int64) { cancel() }}
	made, err := p.Owner.CreateSeveral(ctx, pasted)
	if got := fmt.Sprintf("%q %q %q %s", made.Made, made.Taken, made.Repeated, made.Failure); err != nil || got != `["Shop 10"] ["shop 1"] ["shop 10"] It was cancelled.` {
		t.Error(got, err)
	}
	_, err = p.Owner.CreateSeveral(t.Context(), pasted)
	apptest.Must(t, err)
	p.expectNames(`Jo"s`, "Shop 1", "Shop 2", "Shop 10")
	if !p.record("Shop 2").InGroup("EU") {
		t.Error("it is in no group")
	}
}
