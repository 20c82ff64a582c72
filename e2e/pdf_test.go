//go:build linux

package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const invoiceRow = "A-003\t不锈钢保温杯\t10\t88.00"

// serveInvoice answers /bill/… with a PDF, and records each request. Only /bill/cached may be stored.
func (s *site) serveInvoice() (file string) {
	file = readFile(s.t, repoPath("internal", "documents", "testdata", "chromium.pdf"))
	s.HandleFunc("/bill/{name}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		s.record(r.Method + " " + name)
		w.Header().Set("Content-Type", "application/pdf")
		if name != "cached" {
			w.Header().Set("Cache-Control", "no-store")
		}
		if name == "guarded" {
			w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
			w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		}
		if name == "download" {
			w.Header().Set("Content-Disposition", "attachment; filename=bill.pdf")
		}
		_, _ = w.Write([]byte(file))
	})
	s.Handle("/moved", http.RedirectHandler("/bill/moved", http.StatusFound))
	return file
}

// readUntil reads again until the text has what a document that is still loading lacks.
func (a agent) readUntil(given args, text string) (r reply) {
	a.t.Helper()
	if !comesTrue(func() bool { r = a.try("control_page", given); return strings.Contains(r.Text, text) }) {
		a.t.Fatalf("no read had %q: %s", text, r.raw)
	}
	return r
}

func TestAPDFIsReadAndSavedWithoutASecondRequest(t *testing.T) {
	const blob = `fetch('/bill/blob').then(r => r.blob()).then(b => { const url = window.URL.createObjectURL(b); %s })`
	for _, c := range []struct{ name, body, selector, request string }{
		{"a new tab", `<a href=/bill/guarded target=_blank>Open</a>`, "", "GET guarded"},
		{"a form's new tab", `<form method=post action=/bill/once target=_blank><button>Open</button></form>`, "", "POST once"},
		{"a window that gets its address later", `<button onclick="const it = window.open(); fetch('/ok').then(() => it.location = '/moved')">Open</button>`, "", "GET moved"},
		{"a blob", `<button onclick="` + fmt.Sprintf(blob, "location = url") + `">Open</button>`, "", "GET blob"},
		{"a revoked blob in a frame", `<button onclick="` + fmt.Sprintf(blob, "it.onload = () => window.URL.revokeObjectURL(url); it.src = url") + `">Open</button><iframe id=it></iframe>`, "#it", "GET blob"},
		{"a form", `<form method=post action=/bill/once><button>Open</button></form>`, "", "POST once"},
		{"a frame", `<a href=/bill/frame target=it>Open</a><iframe name=it id=it></iframe>`, "#it", "GET frame"},
		{"an embed", `<button onclick="this.outerHTML = '<embed id=it src=/moved type=application/pdf>'">Open</button>`, "#it", "GET moved"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a, s := openPage(t, "")
			file := s.serveInvoice()
			a.visit(s.page(c.body))
			if opened := a.click("text=Open").OpenedTabs; len(opened) > 0 {
				a = a.with(args{"tabId": opened[0].ID})
				defer a.call("control_tab", args{"action": "close"})
			}
			contains(t, a.readUntil(args{"format": "outline"}, "Invoice 17").Text, "[page 1 of 2]\nInvoice 17", invoiceRow, "[page 2 of 2]\nTerms")
			found := a.call("control_page", args{"query": "TOTAL 1,427", "frames": true})
			contains(t, found.raw, `[page 1 of 2]\nTotal\t1,427.50`, `"matches":1`)
			lacks(t, found.Text, "Invoice 17")
			saving := args{"output": "pdf", "fileName": "发票"}
			if c.selector != "" {
				saving["selector"] = c.selector
			}
			equal(t, readFile(t, a.call("control_page", saving).Path) == file, true)
			photograph(t, display, "shown", "root")
			s.expect(c.request)
		})
	}
}

func TestALargeOrLockedPDFInANewTab(t *testing.T) {
	a, s := openPage(t, "")
	// What follows the end of a PDF does not harm it.
	large := s.serveInvoice() + strings.Repeat("\n", 3<<20)
	for path, file := range map[string]string{"/large": large, "/locked": readFile(t, repoPath("internal", "documents", "testdata", "locked.pdf"))} {
		s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			s.record(path)
			w.Header().Set("Content-Type", "application/pdf")
			w.Header().Set("Cache-Control", "no-store")
			_, _ = w.Write([]byte(file))
		})
	}
	a.visit(s.page(`<a href=/large target=_blank>Large</a> <a href=/locked target=_blank>Locked</a> <a href=/endless target=_blank>Endless</a>`))
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})
	shared.mustRun("sites", sharedName, "127.0.0.1")
	defer shared.mustRun("sites", sharedName, "all")
	bill := a.inNewTab("text=Large")
	equal(t, readFile(t, bill.call("control_page", args{"output": "pdf"}).Path) == large, true)
	bill.call("control_screenshot", nil)
	s.expect("/large")
	s.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/pdf")
		_, _ = w.Write([]byte(strings.Repeat(large, 11)))
		<-r.Context().Done()
	})
	bill = a.inNewTab("text=Endless")
	bill.fail("control_page", nil, "invalid_argument", "larger than 32 MB")
	bill.call("control_tab", args{"action": "close"})

	t.Log("a locked one is read once the person has entered its password")
	bill = a.inNewTab("text=Locked")
	bill.fail("control_page", nil, "invalid_argument", "locked with a password")
	eventually(t, "the text is read", func() bool {
		xdotool(display, "type", "open\n")
		return strings.Contains(bill.try("control_page", nil).Text, "Secret")
	})
	s.expect("/locked")
}

func TestAPDFThatIsCutShortSaysSo(t *testing.T) {
	a, s := openPage(t, "")
	file, cut := s.serveInvoice(), make(chan struct{})
	s.HandleFunc("/cut", func(w http.ResponseWriter, r *http.Request) {
		s.record("/cut")
		w.Header().Set("Content-Type", "application/pdf")
		w.Header().Set("Content-Length", strconv.Itoa(len(file)))
		_, _ = w.Write([]byte(file[:len(file)/2]))
		_ = http.NewResponseController(w).Flush()
		select {
		case <-cut:
		case <-r.Context().Done():
		}
	})
	a.visit(s.page(`<a href=/cut target=_blank>Open</a>`))
	bill := a.inNewTab("text=Open")
	defer bill.call("control_tab", args{"action": "close"})
	photograph(t, display, "arriving", "root")
	close(cut)
	bill.fail("control_page", nil, "invalid_argument", "damaged or incomplete")
	photograph(t, display, "cut short", "root")
	s.expect("/cut")
}

func TestABlobOfAPageWithAnEmbedderPolicyIsRead(t *testing.T) {
	a, s := openPage(t, "")
	s.serveInvoice()
	s.HandleFunc("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		_, _ = w.Write([]byte(`<!doctype html><a target=_blank></a><script>fetch("/bill/blob").then(r => r.blob())
			.then(b => Object.assign(document.querySelector("a"), { href: URL.createObjectURL(b), text: "Open" }))</script>`))
	})
	a.visit(s.URL + "/strict")
	a.readUntil(nil, "Open")
	a.inNewTab("text=Open").readUntil(nil, "[page 2 of 2]")
}

func TestAPageThatAlsoCallsItselfAPDFKeepsItsPolicy(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/both", func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Content-Type"] = r.URL.Query()["type"]
		w.Header().Set("Content-Security-Policy", "script-src 'none'")
		_, _ = w.Write([]byte(`<p id=it>Kept</p><script>it.textContent = "Ran"</script>`))
	})
	for _, types := range [][]string{{"application/pdf", "text/html"}, {"application/pdf;,text/html"}} {
		a.visit(s.URL + "/both?" + url.Values{"type": types}.Encode())
		equal(t, a.call("control_page", nil).Text, "Kept")
	}
}

// inNewTab clicks a link, and works in the tab that it opens.
func (a agent) inNewTab(selector string) agent {
	a.t.Helper()
	return a.with(args{"tabId": a.click(selector).OpenedTabs[0].ID})
}

func TestPDFsInABrowserThatHasNoHandlersForThem(t *testing.T) {
	c, s := startCubby(t, "TEST_BROWSER_FLAGS=--disable-features=ApiMimeHandler"), newSite(t)
	file := s.serveInvoice()
	a, _ := c.agent("http").open("Older", s.page(`<a href=/bill/once target=_blank>Once</a> <a href=/bill/cached target=_blank>Cached</a>`))
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})

	t.Log("one that the browser has not kept is read from its viewer")
	bill := a.inNewTab("text=Once")
	contains(t, bill.readUntil(args{"format": "outline"}, "Total 1,427.50").Note, "without page numbers")
	bill.fail("control_page", args{"output": "pdf"}, "page_not_accessible", "does not ask the server twice", "control_navigate")
	s.expect("GET once")

	t.Log("one in the cache is saved, until a later answer replaces it")
	bill = a.inNewTab("text=Cached")
	saves := func() bool {
		path := bill.try("control_page", args{"output": "pdf"}).Path
		return path != "" && readFile(t, path) == file
	}
	eventually(t, "the file is saved", saves)
	s.expect("GET cached")
	a.eval(`fetch("/bill/cached", {cache: "reload"}).then((answer) => answer.blob()).then(() => true)`)
	s.expect("GET cached")
	eventually(t, "it is no longer saved", func() bool { return !saves() })
	bill.fail("control_page", args{"output": "pdf"}, "page_not_accessible", "has not kept")

	t.Log("the remedy that the error names")
	a.visit(s.URL + "/bill/again")
	equal(t, readFile(t, a.call("control_page", args{"output": "pdf"}).Path) == file, true)
	s.expect("GET again")
}

func TestTwoPDFsInOnePageAreBothRead(t *testing.T) {
	a, s := openPage(t, "")
	s.serveInvoice()
	a.visit(s.page(`<p>Bills</p><object data=/bill/one type=application/pdf></object><iframe src=/bill/two></iframe>`))
	eventually(t, "both texts", func() bool {
		return strings.Count(a.try("control_page", args{"format": "markdown"}).Text, "1,427.50") == 2
	})
	contains(t, a.call("control_page", nil).Text, "[document one]{is below}", "[end of document]")
	equal(t, len(s.received()), 2)
}

func TestASavedPageIsPagedAsAFile(t *testing.T) {
	a, s := openPage(t, `<a href=/bill/download>Bill</a><table>`+repeat(300, func(i int) string { return fmt.Sprintf("<tr><td>SO-%d<td>订单<td>%d.50", i, i) })+`</table>`)
	s.serveInvoice()
	path := a.call("control_page", args{"output": "pdf", "fileName": "orders"}).Path
	equal(t, path, filepath.Join(shared.downloads(sharedName), "orders.pdf"))
	file := a.with(args{"file": path, "maxChars": 1000})
	text := ""
	for part := file.call("control_page", nil); ; part = file.call("control_page", args{"textOffset": part.NextTextOffset}) {
		if text += part.Text; part.NextTextOffset == 0 {
			break
		}
	}
	rows := strings.Fields(text)
	equal(t, strings.Count(text, "SO-"), 300)
	equal(t, strings.Join(rows[len(rows)-3:], " "), "SO-300 订单 300.50")

	t.Log("a download, also in a batch")
	bill := a.click("text=Bill").Download.Path
	a.readUntil(args{"file": bill}, invoiceRow)
	contains(t, a.call("control_batch", args{"steps": []args{{"tool": "page", "arguments": args{"file": bill, "query": "total"}, "as": "total"}}}).raw,
		`"total":"[page 1 of 2]\nTotal\t1,427.50"`)
	s.expect("GET download")

	t.Log("the rule of an upload")
	a.fail("control_page", args{"file": writeFile(t, filepath.Join(filepath.Dir(path), "private.txt"), "the person's")}, "forbidden")
	writeFile(t, path, "replaced by the person")
	file.fail("control_page", nil, "forbidden", "changed")
}

func TestAPDFOfAnotherSiteIsNeitherReadNorSaved(t *testing.T) {
	a, s := openPage(t, "")
	s.serveInvoice()
	a.visit(s.page(`<p>Bills</p><embed id=it type=application/pdf src="` + crossSite(s.URL) + `/bill/other">`))
	a.readUntil(nil, "1,427.50")
	shared.mustRun("sites", sharedName, "127.0.0.1")
	defer shared.mustRun("sites", sharedName, "all")
	lacks(t, a.call("control_page", nil).raw, "1,427.50")
	a.fail("control_page", args{"output": "pdf", "selector": "#it"}, "forbidden")
	a.fail("control_page", args{"output": "pdf"}, "forbidden")
}

func TestAPageThatFramesAMissingExtensionCanBeLeft(t *testing.T) {
	a, s := openPage(t, `<iframe src="chrome-extension://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/x.html"></iframe>`)
	a.call("control_page", nil)
	a.visit(s.page("next"))
	equal(t, a.call("control_page", nil).Text, "next")
}

func TestASavedPageHasNoSecrets(t *testing.T) {
	a, s := openPage(t, "")
	frame := crossSite(s.page(`Framed <input autocomplete=one-time-code value=987654><script>report("framed")</script>`))
	a.visit(s.page(`<input value=Ann><input id=card autocomplete=cc-number value=4111111111111111>
		<style>@media screen { p { display: none } }</style><p>Paper <input autocomplete=cc-csc value=737></p><iframe src="` + frame + `"></iframe>`))
	s.expect("framed")
	text := a.call("control_page", args{"file": a.call("control_page", args{"output": "pdf"}).Path}).Text
	contains(t, text, "Ann", "Framed", "Paper")
	lacks(t, text, "4111", "987654", "737")
	a.holds("getComputedStyle(card).webkitTextSecurity === 'none'")
}

func TestAPDFThatTheBrowserDoesNotKeepIsDownloadedByAClickWithAlt(t *testing.T) {
	a, s := openPage(t, "")
	file := s.serveInvoice()
	name := rand.Text()
	a.visit(s.page(`<a href=/bill/` + name + ` target=_blank>Open</a>`))
	contains(t, a.call("control_click", args{"selector": "a", "modifiers": []string{"Alt"}}).raw, `"download":{`)
	path := filepath.Join(shared.downloads(sharedName), name+".pdf")
	contains(t, a.readUntil(args{"file": path}, invoiceRow).Text, "[page 2 of 2]")
	equal(t, readFile(t, path) == file, true)
	s.expect("GET " + name)
}

// Gitea shows a PDF in a frame, beside a link that downloads it from the same address.
func TestADownloadIsTheAgentsThoughAFrameShowsTheSameFile(t *testing.T) {
	a, s := openPage(t, "")
	name := rand.Text() + ".txt"
	shown, show := context.WithCancel(t.Context())
	defer show()
	s.HandleFunc("/shown", func(http.ResponseWriter, *http.Request) { show() })
	s.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Sec-Fetch-Dest") != "iframe" {
			<-shown.Done()
		}
		_, _ = w.Write([]byte("Total 17"))
	})
	a.visit(s.page(`<iframe id=it></iframe><a download href=/` + name + `
		onclick="setTimeout(() => { it.onload = () => fetch('/shown'); it.src = href }, 100)">Download</a>`))
	a.click("text=Download")
	a.readUntil(args{"file": filepath.Join(shared.downloads(sharedName), name)}, "Total 17")
}
