package accounts

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"cubby/internal/fault"
)

func TestASiteIsAHostAndAPortWithinADomain(t *testing.T) {
	for address, want := range map[string][2]string{
		"https://WWW.Example.com./a:1":    {"example.com", "example.com"},
		"http://me:1@example.com:80?a=:2": {"example.com", "example.com"},
		"https://shop.example.co.uk:8443": {"shop.example.co.uk:8443", "example.co.uk"},
		"https://www.com/":                {"www.com", "www.com"},
		"https://ann.github.io/":          {"ann.github.io", "ann.github.io"},
		"http://127.0.0.1:03000/":         {"127.0.0.1:3000", "127.0.0.1"},
		"http://[::1]:3000/":              {"[::1]:3000", "[::1]"},
		"http://[::1]/":                   {"[::1]", "[::1]"},
		"http://localhost:81":             {"localhost:81", "localhost"},
		"https://店.例子.cn":                 {"xn--hxt.xn--fsqu00a.cn", "xn--fsqu00a.cn"},
		"blob:https://example.com/1":      {"example.com", "example.com"},
		"about:blank":                     {},
	} {
		if got := [2]string{SiteOf(address), DomainOf(SiteOf(address))}; got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestASiteWithoutItsOwnCheckHasAllOfItsDomain(t *testing.T) {
	checks := Checks{{Site: "git.example.com"}, {Site: "example.com:8080"}, {Site: "other.com"}}
	for site, want := range map[string]int{"git.example.com": 1, "git.example.com:81": 2, "example.com": 2, "a.other.com": 1, "another.com": 0, "": 0} {
		if got := checks.Covering(site); len(got) != want {
			t.Errorf("%s: got %v", site, got)
		}
	}
}

func TestAVerdictNeedsEvidence(t *testing.T) {
	for _, c := range []struct {
		seen Sighting
		want State
	}{
		{Sighting{Visible: 1, Name: "ann"}, SignedIn},
		{Sighting{Visible: 1, Name: "ann", HTTPStatus: 404, LacksData: true}, SignedIn},
		{Sighting{Visible: 1, Name: "anna"}, OtherAccount},
		{Sighting{Visible: 1, Name: "Ann"}, OtherAccount},
		{Sighting{}, SignedOut},
		{Sighting{Visible: 1}, SignedOut},
		{Sighting{Visible: 1, Name: "Sign in", Says: "nobody"}, SignedOut},
		{Sighting{Visible: 1, Name: "ann", HasLeft: true}, SignedOut},
		{Sighting{Visible: 1, Name: "Welcome", AtSignIn: true}, SignedOut},
		{Sighting{Failed: true, HTTPStatus: 401}, SignedOut},
		{Sighting{HTTPStatus: 403}, SignedOut},
		{Sighting{Visible: 1, Name: "ann", HTTPStatus: 503}, Unknown},
		{Sighting{HasLeft: true, HTTPStatus: 502}, Unknown},
		{Sighting{HTTPStatus: 404}, Unknown},
		{Sighting{HTTPStatus: 407}, Unknown},
		{Sighting{Failed: true}, Unknown},
		{Sighting{LacksData: true}, Unknown},
		{Sighting{Visible: 1, Name: "User", LacksData: true}, Unknown},
		{Sighting{Unrest: "server"}, Unknown},
		{Sighting{Unrest: "changing"}, Unknown},
		{Sighting{Visible: 1, Name: "Guest", Says: "nobody", Unrest: "server"}, Unknown},
		{Sighting{Visible: 1, Name: "Loading…", Says: "wait"}, Unknown},
		{Sighting{Visible: 1, Name: strings.Repeat("a", maxName+1)}, Unknown},
		{Sighting{Visible: 2}, Unknown},
		{Sighting{Hidden: 1}, Unknown},
		{Sighting{Visible: 1, IsPicture: true}, Unknown},
	} {
		if got := (Check{Expected: "ann"}).After(c.seen, time.Now()); got.State != c.want || got.Expected != "ann" || (got.Refusal() == nil) != (c.want == SignedIn) {
			t.Errorf("%+v: got %+v, want %s", c.seen, got, c.want)
		}
	}
}

func TestAnotherAccountIsRememberedUntilACheckPasses(t *testing.T) {
	check := Check{Site: "example.com"}
	for _, step := range []struct {
		seen            Sighting
		expected, other string
		mayReplace      bool
	}{
		{Sighting{}, "", "", true},
		{Sighting{Visible: 1, Name: "ann"}, "ann", "", false},
		{Sighting{Visible: 1, Name: "bob"}, "ann", "bob", false},
		{Sighting{Failed: true}, "ann", "bob", false},
		{Sighting{}, "ann", "bob", false},
		{Sighting{Visible: 1, Name: "ann"}, "ann", "", false},
	} {
		check = check.After(step.seen, time.Now())
		covering := Checks{check}
		if check.Expected != step.expected || check.Other != step.other || covering.Admit(check) != step.mayReplace ||
			covering.Admit(Check{Site: "m.example.com"}) != (step.other == "") {
			t.Fatalf("after %+v: %+v", step.seen, check)
		}
	}
}

func TestASelectorMustBeAbleToFindAnotherAccount(t *testing.T) {
	for selector, isGood := range map[string]bool{
		"#wp-admin-bar .name": true, "[data-testid=admin]": true, "img[title]": true, "row=Account >> td": true, "my-bar >>> b": true, `a[href$="/me"]`: true,
		"text=admin": false, "nav >> text=Signed in": false, "x-y >>> label=a": false, "@12": false, "frame=1 >>> b": false, " ": false,
		"img[title=admin]": false, `a[href="/Admin"] b`: false, "row=admin >> td": false,
	} {
		check, err := New("https://example.com", selector)
		if err == nil {
			err = check.After(Sighting{Visible: 1, Name: "Signed in as admin"}, time.Now()).Flaw()
		}
		if (err == nil) != isGood {
			t.Errorf("%s: got %v", selector, err)
		}
	}
}

func TestADamagedFileIsNotTakenForNoChecks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "accounts.json")
	check, _ := New("https://example.com/me", "b")
	if err := Save(path, Checks{check}); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, Checks{check}) {
		t.Fatalf("got %v, %v", got, err)
	}
	for _, content := range []string{"", "{}", `{"format": 2}`, `{"format": 1, "checks": [{"site": "a.com", "url": "file:///a", "selector": "b"}]}`} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); !fault.Is(err, fault.Storage) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}
