package mcp

import (
	"path"
	"slices"
	"strings"
	"time"
)

var fileName = param{name: "fileName", kind: "string", most: 100, about: "For the saved file."}

// checkFileName refuses a name that would not be used as the caller expects, before a page is turned or left.
func checkFileName(c *call) error {
	name, output := c.args.text(fileName.name), c.args.text("output")
	switch {
	case name != "" && output != "file" && output != "pdf" && output != "csv" && output != "xlsx":
		return invalid(`fileName names a saved file, so it needs output "file" or "pdf", or "csv" or "xlsx" for control_extract.`)
	case strings.ContainsAny(name, `/\`):
		return invalid("fileName is a name without a folder, such as orders. The file goes to the browser's download folder.")
	}
	return nil
}

// save stores content under the call's fileName, or else under kind and the time. The name has to end in
// one of the extensions, and otherwise gets the first, so that a page's text never becomes a program.
func (c *call) save(kind string, content []byte, extensions ...string) (string, error) {
	stem, extension := strings.TrimSpace(c.args.text(fileName.name)), extensions[0]
	if given := path.Ext(stem); slices.Contains(extensions, strings.ToLower(given)) {
		stem, extension = strings.TrimSuffix(stem, given), given
	}
	if stem == "" {
		stem = kind + time.Now().Format("-20060102-150405")
	}
	return c.pass.SaveFile(stem, extension, content)
}
