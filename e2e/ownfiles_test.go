//go:build linux

package e2e

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAgentsUploadOnlyTheirOwnFiles(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, s := startCubby(t, "DISPLAY="+screen, withDevTools), newSite(t)
	release := make(chan bool)
	s.HandleFunc("/file/{name}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = io.WriteString(w, strings.Repeat(r.PathValue("name"), 1000))
		if r.PathValue("name") == "slow.bin" {
			_ = http.NewResponseController(w).Flush()
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
	})
	page := s.page(`<input type=file onchange="const [file] = files; file.text().then(text => report(file.name + ' ' + (text.length > 0))); value = ''">
		<a id=own href=/file/own.bin>Own</a> <a id=slow href=/file/slow.bin>Slow</a> <a id=named download=named.bin href=/file/x>Named</a>
		<button id=export onclick="exporting = () => Object.assign(document.createElement('a'), {download: 'export.bin', href: window.URL.createObjectURL(new Blob(['rows']))}).click();
			fetch('/file/slow.bin').then(r => r.text()).then(exporting)">Export</button>
		<table><tr><th>Name<th>Age<tr><td>Ada<td>36<tr><td>Lin<td>40</table>
		<a href=/file/own.bin style="position: fixed; inset: 50% 0 0">The person's</a>`)
	a, created := c.agent("sse").create("工作", page)
	in := func(name string) string { return filepath.Join(c.downloads("工作"), name) }
	upload := func(path string) args { return args{"selector": "input", "paths": []string{path}} }
	expectUpload := func(path string) {
		t.Helper()
		eventually(t, path+" is there", func() bool { return exists(path) })
		a.call("control_upload", upload(path))
		s.expect(filepath.Base(path) + " true")
	}

	for _, name := range []string{"own", "named"} {
		a.click("#" + name)
		expectUpload(in(name + ".bin"))
	}
	picture := a.call("control_screenshot", args{"output": "file"}).Path
	expectUpload(picture)
	expectUpload(a.call("control_extract", args{"output": "csv"}).Path)
	expectUpload(a.call("control_batch", args{"steps": []args{{"tool": "control_page", "arguments": args{"output": "file"}}}}).Results[0].Path)

	t.Log("a download that ends after the reply, and one that begins after it")
	equal(t, a.click("#slow").Download.State, "in_progress")
	release <- true
	expectUpload(in("slow.bin"))
	equal(t, a.click("#export").Download.State, "")
	release <- true
	expectUpload(in("export.bin"))

	t.Log("the person downloads the same address, right after an agent's action")
	a.click("#own")
	expectUpload(in("own (1).bin"))
	d := devToolsOf(t, created)
	d.clickAsPerson(screen, d.find(page), a.eval("screenX + (outerWidth >> 1)"), a.eval("screenY + outerHeight - 60"))
	eventually(t, "the person's file is there", func() bool { return exists(in("own (2).bin")) })
	a.fail("control_upload", upload(in("own (2).bin")), "forbidden", "allowedFolders", "their own calls")

	t.Log("another file or a link has taken its place")
	must(t, os.Rename(in("own (2).bin"), in("own.bin")))
	must(t, os.Remove(in("named.bin")))
	must(t, os.Symlink(filepath.Join(c.home, "endpoint.json"), in("named.bin")))
	for _, name := range []string{"own.bin", "named.bin"} {
		a.fail("control_upload", upload(in(name)), "forbidden", "replaced")
	}
	for _, path := range []string{in("slow.bin"), picture} {
		a.in("Other").fail("control_upload", upload(path), "forbidden")
	}
	expectUpload(in("slow.bin"))
}
