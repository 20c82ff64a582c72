package mcp

import "unicode/utf8"

// maxHoldMs leaves a held click the time to end within a call's deadline.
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
	if utf8.RuneCountInString(c.args.text("value")) > maxMarkdownChars {
		return invalid("The mode markdown takes at most %d characters. Shorten the value.", maxMarkdownChars)
	}
	c.args["html"], err = markdownToHTML(c.args.text("value"))
	return err
}
