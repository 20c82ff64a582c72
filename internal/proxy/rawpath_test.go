package proxy

import (
	"bufio"
	"cmp"
	"net/http"
	"strings"
	"testing"
)

// Chrome sends any printable ASCII in a path or a query, also a % that encodes nothing.
func FuzzARequestKeepsItsPath(f *testing.F) {
	for _, seed := range [][2]string{{"50%off", "a=%"}, {"a%20b/c", ""}, {"%", "%"}, {"/%/%", "?/%"}, {"", "a"}, {"a|b^[c]", ""}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, path, query string) {
		if strings.ContainsFunc(path+query, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' }) || strings.Contains(path, "?") {
			return
		}
		line := withParsablePath("GET http://a.test/" + path + "?" + query + " HTTP/1.1\r\n")
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(line + "Host: a.test\r\n\r\n")))
		if err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		got := cmp.Or(request.Header.Get(rawPathHeader), request.URL.RawPath, request.URL.EscapedPath())
		if request.Host != "a.test" || got != "/"+path || request.URL.RawQuery != query {
			t.Errorf("%q has the path %q and the query %q", line, got, request.URL.RawQuery)
		}
	})
}
