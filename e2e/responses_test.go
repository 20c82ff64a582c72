//go:build linux

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// requestFor gives the arguments that name the latest logged request whose address has this end.
func (a agent) requestFor(end string) args {
	a.t.Helper()
	var log struct {
		Entries []struct {
			Request int
			URL     string
		}
	}
	decode(a.t, a.call("control_logs", args{"kind": "network"}).raw, &log)
	for _, entry := range slices.Backward(log.Entries) {
		if strings.HasSuffix(entry.URL, end) {
			return args{"request": entry.Request}
		}
	}
	a.t.Fatalf("no request for %s in %v", end, log)
	return nil
}

// fetched has the page read an address, and names that request.
func (a agent) fetched(url string) args {
	a.t.Helper()
	a.eval(fmt.Sprintf("fetch(%q).then((r) => r.arrayBuffer()).then(() => 1)", url))
	return a.requestFor(url)
}

func (s *site) serveBody(path, contentType, body string) {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		s.record(path)
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("X-Note", "HEADER")
		_, _ = io.WriteString(w, body)
	})
}

func TestAResponseIsReadWithoutAskingAgain(t *testing.T) {
	a, s := openPage(t, "")
	a.call("control_logs", args{"kind": "network"})
	orders := `{"token": "SECRET", "rows": [` + strings.Repeat(`{"id": 202612310000123456789, "名": "订单😀"}, `, 2000) + `1.10]}`
	s.serveBody("/orders", "application/json", orders)
	request, text := a.fetched("/orders"), ""
	for offset := 0; offset > 0 || text == ""; {
		part := a.with(request).call("control_logs", args{"textOffset": offset})
		lacks(t, part.raw, "HEADER", "SECRET")
		atMost(t, "the reply's characters", len([]rune(part.raw)), 40_000)
		text, offset = text+part.Text, part.NextTextOffset
	}
	equal(t, text, strings.Replace(orders, "SECRET", "(withheld)", 1))
	contains(t, a.call("control_batch", args{"steps": []args{{"tool": "logs", "as": "body", "arguments": request}}}).raw, `"body":"{\"token`)
	s.expect("/orders")

	for i, contentType := range []string{"text/csv", "application/x-ndjson", "text/html", "text/xml", "application/octet-stream"} {
		path := fmt.Sprint("/text", i)
		s.serveBody(path, contentType, "订单,café\n")
		equal(t, a.call("control_logs", a.fetched(path)).Text, "订单,café\n")
	}
	for path, body := range map[string][2]string{"/binary": {"\x89PNG\x00", "binary"}, "/large": {strings.Repeat("a", 5_000_001), "larger than"}} {
		s.serveBody(path, "application/octet-stream", body[0])
		a.fail("control_logs", a.fetched(path), "invalid_argument", body[1])
	}
	s.Handle("/moved", http.RedirectHandler("/text0", http.StatusFound))
	a.fail("control_logs", a.fetched("/moved"), "invalid_argument", "redirect")
	a.fail("control_logs", args{"request": 1}, "invalid_argument", "no request 1")
	a.fail("control_logs", nil, "invalid_argument", `"kind" is missing`)

	t.Log("a new document has its own body and those of its frames, and the earlier ones have gone")
	frame := crossSite(s.page(`<script>onmessage = () => fetch("/text1").then((r) => r.text()).then(() => top.postMessage(1, "*"))</script>`))
	page := s.page(`<input type=hidden name=csrf value=SECRET><iframe src="` + frame + `"></iframe>`)
	a.visit(page)
	contains(t, a.call("control_logs", a.requestFor(page)).Text, "name=csrf value=(withheld)>")
	a.eval(`new Promise((done) => { onmessage = () => done(1); frames[0].postMessage(1, "*") })`)
	eventually(t, "the frame's body", func() bool { return a.try("control_logs", a.requestFor("/text1")).Text == "订单,café\n" })
	a.fail("control_logs", request, "invalid_argument", "forgotten")
	equal(t, strings.Count(strings.Join(s.received(), " "), "/orders"), 0)
}

func TestAResponseIsUnderTheRulesOfItsOwnSite(t *testing.T) {
	r := openRuled(t, "")
	shared.mustRun("sites", sharedName, "all")
	r.call("control_logs", args{"kind": "network"})
	r.site.serveBody("/data", "text/plain", "SECRET")
	r.site.HandleFunc("/back", func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		http.Redirect(w, request, r.site.URL+"/data?back", http.StatusFound)
	})
	own, foreign := r.fetched(r.site.URL+"/data"), r.fetched(crossSite(r.site.URL)+"/data")
	r.fetched(crossSite(r.site.URL) + "/back")
	redirected := r.requestFor("/data?back")
	expectOnlyOwn := func() {
		t.Helper()
		equal(t, r.call("control_logs", own).Text, "SECRET")
		lacks(t, r.fail("control_logs", foreign, "forbidden").raw+r.fail("control_logs", redirected, "forbidden").raw, "SECRET")
	}
	equal(t, r.call("control_logs", redirected).Text, "SECRET")
	shared.mustRun("sites", sharedName, "127.0.0.1")
	expectOnlyOwn()
	r.withheld("control_logs", foreign, "forbidden")
	shared.mustRun("sites", sharedName, "all")

	t.Cleanup(func() {
		shared.mustRun("mode", sharedName, "default", "localhost")
		shared.mustRun("mode", sharedName, "full")
	})
	shared.mustRun("mode", sharedName, "browse", "localhost")
	expectOnlyOwn()
	for mode, code := range map[string]string{"ask": "", "browse": "forbidden", "read-only": "forbidden"} {
		shared.mustRun("mode", sharedName, mode)
		r.fail("control_logs", own, code)
		r.fail("control_batch", args{"steps": []args{{"tool": "logs", "arguments": own}}}, code)
		r.call("control_logs", args{"kind": "network"})
	}
}
