package mcp

import (
	"fmt"
	"strings"

	"cubby/internal/policy"
)

// reference is the Markdown of docs/developers/tools.md.
func reference() string {
	var out strings.Builder
	out.WriteString("# Tools\n\n<!-- Generated from the tool table by `go test ./mcp -update`. -->\n\n" +
		"This page gives each tool's description as agents receive it. In MCP, every tool's name starts with `" + prefix + "`.\n" +
		"[Replies](replies.md) lists the reply fields and the error codes, and [the index](README.md) lists the pages that explain the tools with examples.\n")
	effects := map[policy.Effect]string{reads: "Reads only.", arranges: "Safe to repeat.", acts: "Can change things."}
	for _, t := range table() {
		fmt.Fprintf(&out, "\n## %s\n\n%s %s\n", t.name, t.about, effects[t.effect])
		if len(t.params) > 0 {
			out.WriteString("\n| Argument | Value | Notes |\n|---|---|---|\n")
		}
		for _, p := range t.params {
			notes := p.about
			if p.required {
				notes = "Required. " + notes
			}
			if p.fallback != nil {
				notes += fmt.Sprintf(" Default: %v.", p.fallback)
			}
			p.pattern = "" // its bars would break the table, and the notes give examples
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", p.name, p.expectation(), strings.TrimSpace(notes))
		}
	}
	return out.String()
}
