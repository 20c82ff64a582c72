//go:build linux

package e2e

import (
	"net/http"
	"net/url"
	"testing"
)

// serveCases adds the pages of testdata/cases under /cases/, the npm packages under /lib/,
// and /got, which records its query.
func (s *site) serveCases() {
	s.Handle("/cases/", http.FileServer(http.Dir("testdata")))
	s.Handle("/lib/", http.StripPrefix("/lib/", http.FileServer(http.Dir(repoPath("node_modules")))))
	s.HandleFunc("/got", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := url.PathUnescape(r.URL.RawQuery)
		s.record(text)
	})
}

// openCase shows a page of testdata/cases, such as "otp.html", in the shared browser.
func openCase(t *testing.T, page string) (agent, *site) {
	t.Helper()
	a, s := sharedCubby(t).agent("sse").in(sharedName), newSite(t)
	s.serveCases()
	a.visit(s.URL + "/cases/" + page)
	return a, s
}
