package mcp

import (
	"encoding/json"
	"strings"
)

// stepParam is one step of a batch or a run.
var stepParam = param{kind: "object", fields: []param{
	{name: "tool", kind: "string", required: true, about: "Such as fill or click.", hint: "Like fill or click."},
	{name: "arguments", kind: "object", about: "Without isolationName and tabId.", hint: "Without isolationName."},
	{name: "as", kind: "string", most: 100, about: "Keep its text, rows or value in values.", hint: "Name to keep its result."},
	{name: "optional", kind: "boolean", about: "Skip it if its target is absent.", hint: "Skip if absent."},
}}

// keptFields names the field of each method's reply that `as` keeps.
var keptFields = map[string]string{
	"page": "text", "research": "text", "extract": "rows", "exec": "value", "fill": "value", "choose": "value", "logs": "entries", "screenshot": "path",
}

// takeOptions notes a step's `as` and `optional`, once its arguments are checked.
func (c *call) takeOptions(fields arguments) error {
	c.keepAs = strings.TrimSpace(fields.text("as"))
	c.isOptional, _ = fields["optional"].(bool)
	switch {
	case c.keepAs == "":
	case strings.ContainsAny(c.keepAs, "{}"):
		return invalid(`Give "as" a plain name, without braces.`)
	case keptFields[c.tool.method] == "", c.tool.method == "screenshot" && c.args.text("output") != "file":
		return invalid(`%s gives no text, rows or value for "as" to keep. Put "as" on a page, extract or exec step.`, c.tool.name)
	}
	return nil
}

// kept splits a step's reply into what its `as` keeps, which is nil if there is none, and the rest.
// Of a step that has saved a file, it keeps the path.
func (c *call) kept(reply json.RawMessage) (value, rest json.RawMessage) {
	var fields map[string]json.RawMessage
	if c.keepAs == "" || json.Unmarshal(reply, &fields) != nil {
		return nil, reply
	}
	for _, name := range []string{"path", keptFields[c.tool.method], "unserializableValue", "text"} {
		if value = fields[name]; value != nil {
			delete(fields, name)
			return value, encode(fields)
		}
	}
	return nil, reply
}

// wasSkipped reports whether a result is that of an optional step whose target was absent.
func (c *call) wasSkipped(result json.RawMessage) bool {
	var reply struct{ Skipped bool }
	return c.isOptional && json.Unmarshal(result, &reply) == nil && reply.Skipped
}
