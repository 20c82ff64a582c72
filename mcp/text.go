package mcp

import "encoding/json"

// saveText moves the text of a read to a file, where the call asks for that.
func saveText(c *call, result json.RawMessage) (any, error) {
	if c.args.text("output") != "file" {
		return result, nil
	}
	var reply map[string]json.RawMessage
	if err := json.Unmarshal(result, &reply); err != nil || reply["text"] == nil {
		return result, err
	}
	var text string
	if err := json.Unmarshal(reply["text"], &text); err != nil {
		return nil, err
	}
	extensions := []string{".md", ".txt"}
	if format := c.args.text("format"); format == "" || format == "json" {
		extensions = []string{".txt", ".md"}
	}
	path, err := c.save("page", []byte(text), extensions...)
	if err != nil {
		return nil, err
	}
	reply["text"], reply["path"] = encode(""), encode(path)
	return reply, nil
}
