//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestAnyUploaderGetsItsFiles(t *testing.T) {
	a, s := openCase(t, "pickers.html")
	root := filepath.Join(shared.root, "uploaders")
	folder := filepath.Join(root, "photos")
	file := writeFile(t, filepath.Join(folder, "a.txt"), "first")
	writeFile(t, filepath.Join(folder, "inner", "b.txt"), "second")
	shared.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q]}`, root))
	defer shared.writeSettings("")
	upload := func(selector string, paths ...string) args { return args{"selector": selector, "paths": paths} }
	gives := func(selector, path, want string) reply {
		t.Helper()
		r := a.call("control_upload", upload(selector, path))
		equal(t, r.Unconfirmed, false)
		s.expect(want)
		return r
	}
	gives("text=Import", file, "opened a.txt")
	gives("#zone", file, "dropped a.txt")
	gives("#zone", folder, "dropped photos")
	gives("#dir", file, "dir 1")
	contains(t, gives("#dir", folder, "dir 2").raw, "photos/inner/b.txt")
	a.fail("control_upload", upload("text=Import", folder), "invalid_argument", "no folder")
	s.expect("open AbortError: The user aborted a request.")

	a.eval("zone.ondragover = null")
	a.fail("control_upload", upload("#zone", file), "element_not_actionable", "took no drop")

	t.Log("the rule for files holds inside a folder")
	link := filepath.Join(folder, "inner", "link.txt")
	must(t, os.Symlink(writeFile(t, filepath.Join(t.TempDir(), "private.txt"), "private"), link))
	a.fail("control_upload", upload("#dir", folder), "forbidden", "link.txt")
	must(t, os.Remove(link))

	a.visit(s.page(`<iframe width=600 height=300 src="` + crossSite(s.page(`<button id=show onclick="picker.showPicker()">Show</button>
		<button id=tree onclick="showDirectoryPicker().then(list)">Folder</button>
		<p id=zone ondragenter="layer.hidden = false">Files</p><p id=deaf>Nothing here</p>
		<div id=layer hidden style="position: fixed; inset: 0" ondrop="event.dataTransfer.files[0].text().then(report); this.hidden = true"></div>
		<script>
		ondragover = (event) => event.preventDefault()
		const picker = Object.assign(document.createElement("input"), {type: "file", onchange: () => picker.files[0].text().then(report)})
		async function list(folder) {
			const inner = await folder.getDirectoryHandle("inner")
			for await (const [name, file] of inner) report(folder.name + name + await (await file.getFile()).text())
		}</script>`)) + `"></iframe>`))
	gives("iframe >>> #show", file, "first")
	gives("iframe >>> #tree", folder, "photosb.txtsecond")
	gives("iframe >>> #zone", file, "first")
	tabs := len(a.call("control_tabs", nil).Tabs)
	a.fail("control_upload", upload("iframe >>> #deaf", file), "element_not_actionable", "took no drop")
	equal(t, len(a.call("control_tabs", nil).Tabs), tabs)
}
