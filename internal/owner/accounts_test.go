package owner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/apptest"
	"cubby/internal/owner"
)

func (p person) browser(name string) owner.Browser {
	p.Helper()
	browser, err := p.Owner.Browser(name)
	apptest.Must(p.T, err)
	return browser
}

func (p person) checksPath(name string) string {
	return chrome.NewStore(string(p.Home)).AccountsPath(p.browser(name).ID)
}

func TestGroupsAndChecksFollowTheBrowser(t *testing.T) {
	p := start(t, "Work", "Home")
	check := accounts.Check{Site: "mail.test", URL: "https://mail.test/", Selector: "b", Expected: "ann", Other: "bob", State: accounts.OtherAccount}
	apptest.Must(t, accounts.Save(p.checksPath("Work"), accounts.Checks{check}))
	p.do("groups", `{"name": "Work", "groups": ["Shops", " shops", "old"]}`,
		"change-groups", `{"names": ["Work", "Home"], "add": ["SHOPS", "店"], "remove": ["OLD"]}`,
		"rename", `{"name": "Work", "text": "Shop"}`, "close", `{"name": "Shop"}`, "remove", `{"name": "Shop"}`, "restore", `{"name": "Shop"}`,
		"create", `{"name": "Work"}`)
	file := filepath.Join(t.TempDir(), "shop.zip")
	_, err := p.Owner.Backup(t.Context(), owner.Transfer{Name: "Shop", File: file})
	apptest.Must(t, err)
	_, err = p.Owner.Import(t.Context(), owner.Transfer{Name: "Copy", File: file})
	apptest.Must(t, err)

	for name, state := range map[string]accounts.State{"Shop": accounts.OtherAccount, "Copy": accounts.Unknown} {
		got := p.browser(name)
		if !slices.Equal(got.Groups, []string{"Shops", "店"}) || len(got.Accounts) != 1 || got.Accounts[0].State != state || got.Accounts[0].Other != "bob" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	if home, fresh := p.browser("Home"), p.browser("Work"); !slices.Equal(home.Groups, []string{"Shops", "店"}) || fresh.Groups != nil || fresh.Accounts != nil {
		t.Errorf("got %+v and %+v", home, fresh)
	}

	site := owner.AccountSite{Name: "Shop", Site: "mail.test"}
	if _, err := p.Owner.AcceptAccount(t.Context(), owner.Acceptance{AccountSite: site, Account: "eve"}); err == nil {
		t.Error("an account that was not found was accepted")
	}
	accepted, err := p.Owner.AcceptAccount(t.Context(), owner.Acceptance{AccountSite: site, Account: "bob"})
	apptest.Must(t, err)
	if got := accepted.Accounts[0]; got.Expected != "bob" || got.Other != "" || got.State != accounts.SignedIn {
		t.Errorf("got %+v", got)
	}
	if removed, err := p.Owner.RemoveCheck(t.Context(), site); err != nil || removed.Accounts != nil {
		t.Errorf("got %+v, %v", removed, err)
	}
}

func TestAWrongNameChangesNoGroups(t *testing.T) {
	p := start(t, "Work")
	for _, change := range []owner.GroupChange{{Names: []string{"Work", "None"}, Add: []string{"a"}}, {Names: []string{"Work"}, Add: []string{"a", "b\nc"}}} {
		if _, err := p.Owner.ChangeGroups(t.Context(), change); err == nil || p.browser("Work").Groups != nil {
			t.Errorf("%v: got %v", change, err)
		}
	}
}

func TestDamagedChecksAreReportedAndLeftAlone(t *testing.T) {
	p := start(t, "Work")
	apptest.Must(t, os.WriteFile(p.checksPath("Work"), []byte("{"), 0o600))
	_, err := p.Owner.SetCheck(t.Context(), owner.AccountCheck{AccountSite: owner.AccountSite{Name: "Work"}, URL: "mail.test", Selector: "b"})
	content, _ := os.ReadFile(p.checksPath("Work"))
	isReported := slices.ContainsFunc(p.Owner.State().Troubles, func(err error) bool { return strings.Contains(err.Error(), "accounts.json") })
	if err == nil || string(content) != "{" || !isReported {
		t.Errorf("got %v, %q, reported: %v", err, content, isReported)
	}
}
