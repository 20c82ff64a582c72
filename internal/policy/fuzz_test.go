package policy

import (
	"net/netip"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
)

// hostSeeds are spellings of hosts, good and bad.
var hostSeeds = []string{
	"example.com", "A.Example.COM.:81", "*://*.example.com/*", "ada:pw@example.com", "example.com@bad.test", `bad.test\@example.com`, "ex%61mple.com",
	"example.com..", "ｅｘａｍｐｌｅ。ｃｏｍ", "ex\u0430mple.com", "例子.中国", "XN--FSQU00A.xn--fiqs8s", "Faß.de", "a\u00adb.test", "xn--a-.test", "a\tb.test",
	"10.0.0.1", "10.0.0.1.", "10.1", "0xa.0.0.1", "012.0.0.1", "167772161", "::1", "[0:0::1]:80", "[::ffff:10.0.0.1]", "[::10.0.0.1]",
}

func FuzzSites(f *testing.F) {
	for _, seed := range hostSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if host := HostOf("https://" + typed); host != HostOf("https://"+host) {
			t.Fatalf("the host %q is not stable", host)
		}
		sites, err := ParseSites([]string{typed})
		if err != nil {
			if sites != nil || !fault.Is(err, fault.InvalidArgument) {
				t.Fatalf("got %q, %v", sites, err)
			}
			return
		}
		site := sites[0]
		if again, _ := ParseSites(sites); !slices.Equal(again, sites) {
			t.Fatalf("got %q, and then %q", site, again)
		}
		own := []string{site, strings.ToUpper(site), site + ":8080/a", "bad.test@" + site, site + "?@bad.test"}
		if _, err := netip.ParseAddr(strings.Trim(site, "[]")); err != nil && len(site) < 250 {
			own = append(own, site+".", "a."+site)
		}
		for _, authority := range own {
			if !sites.CoversURL("https://" + authority) {
				t.Errorf("%q does not cover %q", site, authority)
			}
		}
		other := "x" + site + "x"
		for _, authority := range []string{
			"x" + site, "x-" + site, site + "." + other, site + "..", site + "@" + other, site + ":80@" + other,
			other + "/." + site, other + `\.` + site, other + `\@` + site, other + "?." + site, other + "#@" + site, other + "%2f." + site,
		} {
			if sites.CoversURL("https://" + authority) {
				t.Errorf("%q covers %q", site, authority)
			}
		}
	})
}

func FuzzStoredRules(f *testing.F) {
	for _, seed := range []string{
		"", "null", `{"format": 4}`, `{"format": 1, "pausedAll": true, "paused": {"a": false}}`, `{"format": 2, "sites": {"a": []}}`,
		`{"format": 2, "readOnly": {"a": true}, "sites": {"a": ["例子.中国", "A.test:80"]}, "allowed": {"codex": ["a"], "other": null}}`,
		`{"format": 3, "modes": {"a": {"mode": "Ask", "sites": {"Bank.test": "browse", "bank.test": "full"}}, "b": {"mode": "read-only"}, "c": {"mode": "full"}}}`,
	} {
		f.Add([]byte(seed))
	}
	dir := home.Dir(f.TempDir())
	f.Fuzz(func(t *testing.T, content []byte) {
		_ = os.Remove(dir.Path("control.last-good"))
		if err := os.WriteFile(dir.Path("control.json"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		store := Load(dir, &events.Bus{})
		rules := store.Current()
		if err := store.Migrate(); err != nil {
			t.Fatal(err)
		}
		if after, _ := os.ReadFile(dir.Path("control.json")); store.Damage() != nil && (!rules.PausedAll || len(rules.Paused) > 0 || !slices.Equal(after, content)) {
			t.Fatalf("a damaged file gave %+v, and became %q", rules, after)
		}
		for id, sites := range rules.Sites {
			if len(sites) == 0 {
				t.Errorf("the rule for %q allows all sites", id)
			}
		}
		if again := Load(dir, nil).Current(); !reflect.DeepEqual(again.clone(), rules.clone()) {
			t.Errorf("got %+v, and after a restart %+v", rules, again)
		}
	})
}
