package mcp

import "cubby/internal/markdown"

// maxHoldMs is more than any long press needs.
const maxHoldMs = 10_000

var (
	modifiers = param{
		name: "modifiers", kind: "array", most: 4, about: "Keys to hold.",
		items: &param{kind: "string", choices: []string{"Shift", "Control", "Alt", "Meta"}},
	}
	holdMs = param{name: "holdMs", kind: "integer", most: maxHoldMs, about: "For a long press."}
)

func checkClick(c *call) error {
	if c.args.text("input") == "scripted" && (len(c.args.texts("modifiers")) > 0 || c.args.integer("holdMs") > 0) {
		return invalid("modifiers and holdMs need real input. Leave out input.")
	}
	return nil
}

// checkFill adds `html` for the mode markdown.
func checkFill(c *call) (err error) {
	if mode := c.args.text("mode"); c.args.has("find") && mode != "" && mode != "replace" {
		return invalid("find replaces a passage with plain text, and does not go with the mode %q. Leave out one of them.", mode)
	}
	if c.args.text("mode") != "markdown" {
		return nil
	}
	c.args["html"], err = markdown.ToHTML(c.args.text("value"))
	return err
}
