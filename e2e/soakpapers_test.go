//go:build linux

package e2e

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// soakPapers follows the documents. Each names the browser that has asked for it, and its own ID.
type soakPapers struct {
	// requests counts those for each PDF.
	requests sync.Map
	// saved has the content of each file by its path.
	saved map[string]string
}

func paperText(browser, id string) string { return "Bill " + id + " for " + browser + "." }

// pdfWith gives a PDF of one page with one line.
func pdfWith(line string) string {
	content := "BT /F 12 Tf 20 100 Td (" + line + ") Tj ET"
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content),
	}
	file, index := "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%s%strailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", file, index, len(file))
}

func (s *soak) servePapers(a agent) {
	s.papers.saved = map[string]string{}
	s.site.HandleFunc("/paper.pdf", func(w http.ResponseWriter, r *http.Request) {
		count, _ := s.papers.requests.LoadOrStore(r.FormValue("id"), new(atomic.Int32))
		count.(*atomic.Int32).Add(1)
		w.Header().Set("Content-Type", "application/pdf")
		_, _ = io.WriteString(w, pdfWith(paperText(browserOf(r), r.FormValue("id"))))
	})
	s.site.HandleFunc("/paper", func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, "<table><tr><th>Text<th>Sum<tr><td>"+html.EscapeString(paperText(browserOf(r), r.FormValue("id")))+"<td>1<tr><td>Fee<td>2</table>")
	})
	s.site.HandleFunc("/paper-link", func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, `<a href="/paper.pdf?id=`+html.EscapeString(r.FormValue("id"))+`">Open</a>`)
	})
	// The first PDF compiles the engine, which is no call's usual time.
	a.readUntil(args{"file": writeFile(s.t, filepath.Join(s.shop.folder, "first.pdf"), pdfWith("First"))}, "First")
}

// handlePapers reads a PDF in a tab, or saves a page as a PDF or a workbook and reads that. Every file asks for the same name.
func (c *soakClient) handlePapers() {
	time.Sleep(time.Duration(c.random.IntN(1000)) * time.Millisecond)
	name := c.profiles[1+c.random.IntN(len(c.profiles)-1)].IsolationName
	if !c.hasTab(name, "plain") {
		return
	}
	id, tab := c.newID(name), c.tabs[name]
	want, kind := paperText(name, id), []happening{shownPDFs, printedPages, savedWorkbooks}[c.random.IntN(3)]
	reads := func(given args) bool {
		r, ok := c.do(name, "control_page", given)
		if ok && !strings.Contains(r.Text, want) {
			c.breach("a document with %q was read as %s", want, r.raw)
		}
		return ok
	}
	address, tool, saving := c.site.URL+"/paper?id="+id, "control_page", args{"tabId": tab, "output": "pdf", "fileName": "bill"}
	switch kind {
	case shownPDFs:
		address = c.site.URL + "/paper-link?id=" + id
	case savedWorkbooks:
		tool, saving["output"] = "control_extract", "xlsx"
	}
	if _, ok := c.do(name, "control_navigate", args{"tabId": tab, "url": address, "background": true}); !ok {
		return
	}
	if kind == shownPDFs {
		if r, _ := c.do(name, "control_click", args{"tabId": tab, "selector": "a"}); !strings.Contains(r.Tab.URL, ".pdf") {
			c.spoil(name)
			return
		}
	}
	if !reads(args{"tabId": tab}) {
		return
	}
	saved, ok := c.do(name, tool, saving)
	if !ok {
		return
	}
	content, _ := os.ReadFile(saved.Path)
	if _, isTaken := c.papers.saved[saved.Path]; isTaken || filepath.Dir(saved.Path) != c.downloads(name) {
		c.breach("%s was saved over another file, or in another browser's folder: %s", id, saved.Path)
	}
	c.papers.saved[saved.Path] = string(content)
	if count, _ := c.papers.requests.Load(id); kind == shownPDFs && (string(content) != pdfWith(want) || count.(*atomic.Int32).Load() > 1) {
		c.breach("the PDF %s was asked for %d times, and saved as %q", id, count.(*atomic.Int32).Load(), content)
	}
	if reads(args{"file": saved.Path}) {
		c.count(kind)
	}
}

func (s *soak) checkSavedFiles() {
	for path, want := range s.papers.saved {
		if got, _ := os.ReadFile(path); string(got) != want {
			s.breach("a saved file has changed or gone: %s", path)
		}
	}
}
