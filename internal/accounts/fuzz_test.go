package accounts

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

// A check that is accepted has to load again, since a file that does not keeps agents out of its browser.
func FuzzACheckComesBackAndCoversItsPage(f *testing.F) {
	for _, address := range []string{
		"https://www.shop.test:8443/me", "http://[::1]:080/", "https://ann:1@例子.测试/", "https://a.test%3A81\\@b.test/", "blob:https://a.test/1", "http://www.com./", "HTTP:a.test",
	} {
		f.Add(address, "header >> .name")
	}
	f.Fuzz(func(t *testing.T, address, selector string) {
		check, err := New(address, selector)
		if err != nil || !utf8.ValidString(address+" "+selector) {
			return
		}
		path := filepath.Join(t.TempDir(), "accounts.json")
		if err := Save(path, Checks{check}); err != nil {
			t.Fatalf("%q is accepted, but not saved: %v", address, err)
		}
		stored, err := Load(path)
		if err != nil || len(stored.Covering(SiteOf(address))) != 1 || stored[0].URL != address || stored[0].Selector != strings.TrimSpace(selector) {
			t.Errorf("%q comes back as %+v, %v", address, stored, err)
		}
		if again := SiteOf("https://" + check.Site + "/"); DomainOf(again) != DomainOf(check.Site) {
			t.Errorf("%q has the site %q, whose own site is %q", address, check.Site, again)
		}
	})
}
