package mcp

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
)

// pageParams are those of a read, with a file as its subject or a PDF as its output.
func pageParams() []param {
	params := slices.Clone(reading)
	output := &params[slices.IndexFunc(params, func(p param) bool { return p.name == "output" })]
	output.choices, output.about = []string{"file", "pdf"}, "Save the whole text, or the page as a PDF."
	output.hint = "Save it."
	return append(params, param{name: "file", kind: "string", least: 1, about: "Read this downloaded PDF, CSV, XLSX or text file instead.", hint: "Path of a PDF, sheet or text to read."})
}

// checkPage refuses what a file or a saved PDF would ignore.
func checkPage(c *call) error {
	isForPDF := c.args.text("output") == "pdf"
	switch {
	case c.args.has("file") && isForPDF:
		return invalid(`output "pdf" saves the tab's page, so it takes no file. Leave one of them out.`)
	case c.args.has("file") && c.args.has("selector"):
		return invalid("A file has no elements, so it takes no selector. Use query.")
	case isForPDF && slices.ContainsFunc([]string{"query", "textOffset", "maxChars"}, c.args.has):
		return invalid(`output "pdf" saves the whole page. Leave out query, textOffset and maxChars.`)
	}
	return checkFileName(c)
}

// resolveFile refuses a file before any step of its batch has run. It is checked again when it is read.
func resolveFile(c *call) error {
	if !c.args.has("file") {
		return nil
	}
	_, err := c.gate.UploadPath(c.args.text(instanceName.name), c.args.text("file"))
	return err
}

// savePage writes the PDF that a result refers to, or else its text, where the call asks for that.
func savePage(c *call, result json.RawMessage) (any, error) {
	if c.args.text("output") != "pdf" {
		return saveText(c, result)
	}
	var reply map[string]json.RawMessage
	if err := json.Unmarshal(result, &reply); err != nil || reply["pdf"] == nil {
		return result, err
	}
	var index uint
	if json.Unmarshal(reply["pdf"], &index) != nil || index >= uint(len(c.attachments)) {
		return nil, fmt.Errorf("the extension sent no attachment %.20s", reply["pdf"])
	}
	content, err := base64.StdEncoding.AppendDecode(nil, c.attachments[index])
	if err != nil {
		return nil, err
	}
	path, err := c.save("page", content, ".pdf")
	if err != nil {
		return nil, err
	}
	delete(reply, "pdf")
	reply["path"] = encode(path)
	return reply, nil
}
