//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestUploadsReachThePageAndFitItsTypes(t *testing.T) {
	a, s := openCase(t, "accept.html")
	folder := filepath.Join(shared.root, "uploads")
	sheet := writeFile(t, filepath.Join(folder, "sheet.csv"), "a,b")
	shared.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q]}`, folder))
	defer shared.writeSettings("")
	upload := func(selector string, paths ...string) args { return args{"selector": selector, "paths": paths} }
	photo := writeFile(t, filepath.Join(folder, "me.JPG"), "picture")

	a.call("control_upload", upload("label=Sheet", sheet))
	s.expect("sheet of 3 bytes")
	a.call("control_upload", upload("label=Sheet", writeFile(t, sheet, "a,b,c")))
	s.expect("sheet of 5 bytes")
	a.fail("control_upload", upload("label=Photo", sheet), "invalid_argument", "image/*", "sheet.csv")
	a.call("control_upload", upload("label=Photo", photo))
	s.expect("photo me.JPG")
	a.fail("control_upload", upload("label=Photo", sheet), "invalid_argument")
	a.holds(`document.querySelector("input").files[0].name === "me.JPG"`)

	t.Log("a chooser of an input that is not in the document, in another site's frame")
	a.visit(s.page(`<iframe src="` + crossSite(s.page(`<button onclick="picker.click()">Attach</button><script>
		const picker = Object.assign(document.createElement("input"), {type: "file", multiple: true, accept: ".pdf, text/csv"});
		picker.onchange = () => picker.files[0].text().then(report)</script>`)) + `"></iframe>`))
	a.fail("control_upload", upload("iframe >>> button", sheet, photo), "invalid_argument", ".pdf, text/csv", "not me.JPG")
	for _, content := range []string{"first", "corrected"} {
		a.call("control_upload", upload("iframe >>> button", writeFile(t, sheet, content)))
		s.expect(content)
	}
}
