//go:build unix

package policy

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"
)

// Cubby decides on an address before the browser gets it, and the extension on where the tab has arrived.
func FuzzTheExtensionAgrees(f *testing.F) {
	matcher := exec.CommandContext(f.Context(), "node", "testdata/matcher.mjs")
	matcher.Stderr = os.Stderr
	in, _ := matcher.StdinPipe()
	out, _ := matcher.StdoutPipe()
	if err := matcher.Start(); err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = matcher.Wait() })
	questions, answers := json.NewEncoder(in), json.NewDecoder(out)
	for _, seed := range hostSeeds {
		f.Add(seed, seed)
		f.Add("example.com", seed)
		f.Add("10.0.0.1", seed)
	}
	f.Fuzz(func(t *testing.T, typed, authority string) {
		sites, err := ParseSites([]string{typed})
		if err != nil || !utf8.ValidString(authority) {
			return
		}
		for _, address := range []string{"https://" + authority, "http://" + sites[0] + authority, "http://" + authority + sites[0]} {
			var browser struct {
				Host      string
				IsAllowed bool
			}
			_ = questions.Encode(map[string]any{"sites": sites, "url": address}) // the answer is then missing
			if err := answers.Decode(&browser); err != nil {
				t.Fatal(err)
			}
			// Either side may refuse a spelling, but none is read as two different hosts.
			switch host := HostOf(address); {
			case host == "" && sites.CoversURL(address):
				t.Errorf("%q covers %q, which has no host", sites, address)
			case host == "" || browser.Host == "":
			case host != strings.TrimSuffix(browser.Host, ".") || sites.CoversURL(address) != browser.IsAllowed:
				t.Errorf("under %q, Cubby reads %q as %q, and the extension as %+v", sites, address, host, browser)
			}
			if browser.IsAllowed && !sites.Covers(strings.TrimSuffix(browser.Host, ".")) {
				t.Errorf("under %q, only the extension allows %q", sites, browser.Host)
			}
		}
	})
}
