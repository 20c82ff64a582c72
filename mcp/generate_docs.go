package mcp

import (
	"fmt"
	"regexp"
	"strings"

	"cubby/internal/policy"
)

// toolsReference is the Markdown of docs/developers/tools.md.
func toolsReference() string {
	var out strings.Builder
	out.WriteString("# Tools\n\n<!-- Generated from the tool table by `go generate ./mcp`. -->\n\n" +
		"Each tool's first paragraph is its description as agents receive it. The tool list leaves out the rest, with most ranges and notes,\n" +
		"since a model pays for it on every turn. An error about an argument gives its range and its note.\n" +
		"In MCP, every tool's name starts with `" + prefix + "`.\n" +
		"[Replies](replies.md) lists the reply fields and the error codes, and [the index](README.md) lists the pages that explain the tools with examples.\n")
	effects := map[policy.Effect]string{reads: "Reads only.", arranges: "Safe to repeat.", acts: "Can change things."}
	for _, t := range table() {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n%s\n", t.name, t.about, strings.TrimSpace(t.detail+" "+effects[t.effect]))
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

// withoutPlainTypes leaves the names of fields, and the types that are objects.
func withoutPlainTypes(shape string) string {
	return regexp.MustCompile(`: ((string|number|boolean|unknown|object)(\[\])*|"\w+"( \| "\w+")*)`).ReplaceAllString(shape, "")
}

// repliesReference is the Markdown of docs/developers/replies.md.
func repliesReference() string {
	var out strings.Builder
	out.WriteString("# Replies\n\n<!-- Generated from the tool table by `go generate ./mcp`. -->\n\n" +
		"A reply is one JSON object. Cubby sends it both as a text block and as `structuredContent`. A reply with a picture has an\n" +
		"image block and a text block, but no `structuredContent`. Nor does it repeat the text where a known client would show its model both copies.\n" +
		"Lists are never null, and times are in RFC 3339. A client that is known to cut replies gets [smaller pages, and a long reply in parts](sizes.md).\n\n" +
		"In the table, `?` marks a field that can be missing, and `[]` marks a list of objects.\n\n| Tool | Reply |\n|---|---|\n")
	for _, t := range table() {
		shape := t.reply
		fmt.Fprintf(&out, "| `%s` | %s |\n", t.name, strings.TrimSpace("`"+withoutPlainTypes(object(shape.fields, shape.added))+"` "+shape.about))
	}
	for _, shape := range namedShapes {
		fmt.Fprintf(&out, "\n`%s` is `%s`.\n", shape.name, withoutPlainTypes(object(shape.fields)))
	}
	out.WriteString("\nAny reply about a tab can also have the following fields. Most of them report the side effects of an action.\n\n| Field | Meaning |\n|---|---|\n")
	for _, field := range commonFields {
		fmt.Fprintf(&out, "| `%s` | %s |\n", withoutPlainTypes(field.name+": "+field.kind), field.about)
	}
	out.WriteString("\n## Names and addresses\n\n" +
		"A browser's name has 1 to 64 characters, is not blank and has no control characters. Names that differ\n" +
		"only in letter case, outer spaces or Unicode composition mean the same browser.\n\n" +
		"A URL must be absolute. Cubby accepts `http:`, `https:`, `about:blank`, `data:`, `chrome:`, `edge:` and `brave:`. It accepts `file:`\n" +
		"only inside the folders of the `allowedFolders` setting, and it never accepts `javascript:`.\n\n## Arguments\n\n" +
		"Cubby refuses an unknown argument, because a call with a misspelt `tabId` would otherwise act on the wrong tab.\n" +
		"Some clients add arguments by themselves, so Cubby ignores the following:\n\n" +
		"- `wait_for_previous`;\n- any argument to a tool that takes none;\n" +
		"- an empty string for `query`, or for an optional argument with a fixed set of values.\n\n" +
		"The `arguments` of a batch's step may be an object, or a string that holds the object as JSON.\n\n## Errors\n\n" +
		"A failed call has `isError` set, and its reply is `{\"error\": {\"code\", \"message\"}}`. The message names the cause and the remedy.\n\n" +
		"| Code | Meaning |\n|---|---|\n")
	for _, known := range errorCodes {
		fmt.Fprintf(&out, "| `%s` | %s |\n", known.code, known.about)
	}
	return out.String()
}
