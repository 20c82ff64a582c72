package mcp

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// replyShape describes a tool's reply, for the worker's types and for docs/developers/replies.md. Fields are written in TypeScript.
type replyShape struct {
	fields string
	// internal fields come from the worker and end in Cubby, which puts the added ones in their place.
	internal, added string
	about           string
}

const (
	instanceFields = "isolationName: string, profileDir: string, defaultUrl: string, sourceProfileName?: string, note?: string"
	openedFields   = instanceFields + ", extension: {path: string, connected: boolean}, notes: string[]"
	inputFields    = `tab: Tab, input: "real" | "scripted", target?: string`
	pageFields     = "tabId: number, title: string, url: string, truncated: {text: boolean, elements: boolean}, nextTextOffset?: number, " +
		"nextElementOffset?: number, matches?: number, skippedFrames?: number, elements: Element[], text: string"
)

var replyShapes = map[string]replyShape{
	"local_create": {
		fields: openedFields + ", created: boolean, shortcut: string",
		about:  "If the desktop cannot be written, `shortcut` is empty and a note says why.",
	},
	"local_materialize":   {fields: "shortcuts: string[]"},
	"local_instances":     {fields: "instances: {" + instanceFields + "}[], problems?: string[]"},
	"local_launch":        {fields: openedFields},
	"local_close":         {fields: "isolationName: string, closed: boolean, wasRunning: boolean"},
	"local_profiles":      {fields: "profiles: {sourceProfileName: string, displayName: string}[]"},
	"control_connections": {fields: "listener: string, connections: {isolationName: string, connectedAt: string, lastHeartbeatAt: string}[]"},
	"control_loginState_copy": {
		fields: "sourceIsolationName: string, targetIsolationName: string, copied: number, skipped: number",
		about:  "`copied` is counted by reading back.",
	},
	"control_tabs":           {fields: "tabs: Tab[], note?: string"},
	"control_page":           {fields: pageFields, added: "path?: string"},
	"control_research_query": {fields: pageFields, added: "path?: string"},
	"control_navigate":       {fields: "tab: Tab"},
	"control_tab":            {fields: "tab: Tab"},
	"control_click":          {fields: inputFields},
	"control_press":          {fields: inputFields},
	"control_fill": {
		fields: inputFields + ", value?: string, chosen?: boolean",
		about:  "A password has no `value`. `chosen` is false where the text only searches a list.",
	},
	"control_choose": {fields: `tab: Tab, value?: string, target?: string, input?: "real" | "scripted"`},
	"control_extract": {
		fields: "columns: string[], rows: string[][], complete: boolean, nextCursor?: string", added: "path?: string, rowCount?: number",
		about: "With `csv`, the file has the rows. See [extracting](extracting.md).",
	},
	"control_exec": {fields: "type: string, value?: unknown, unserializableValue?: string, truncated?: boolean"},
	"control_screenshot": {
		fields: "tab: Tab, width: number, height: number", internal: "picture: number", added: "dataUrl?: string, path?: string, advice?: string",
	},
	"control_wait":   {fields: "tab: Tab, waitedMs: number"},
	"control_ask":    {fields: "answer: string, by?: string, comment?: string", about: "See [asking the person](asking.md)."},
	"control_dialog": {fields: "tab: Tab, answered: {type: string, message: string, defaultPrompt?: string, accept: boolean}"},
	"control_mouse":  {fields: "tab: Tab, target?: string, scrolled?: {x: number, y: number}"},
	"control_upload": {fields: "tab: Tab, files: string[]"},
	"control_logs":   {fields: "kind: string, entries: object[]"},
	"control_batch":  {fields: "results: object[], tab?: Tab", about: "A failure also has `results`, and `failedStep`, counted from 1."},
}

// namedShapes are those that replies refer to by name.
var namedShapes = []struct{ name, fields string }{
	{"Tab", "id: number, title: string, url: string, active: boolean, status: string, windowId: number"},
	{"Element", "selector: string, tag: string, name: string, row?: string, text?: string, role?: string, type?: string, value?: string, href?: string, " +
		"checked?: boolean, disabled?: boolean, selected?: boolean, expanded?: boolean, options?: string[], partial?: boolean"},
}

// commonFields can be in any reply about a tab.
var commonFields = []struct{ name, kind, about string }{
	{"note", "string", "What else the agent should know, in plain words."},
	{"dialog", "{type: string, message: string, defaultPrompt?: string}", "The page is stopped until `control_dialog` answers."},
	{"unconfirmed", "boolean", "The input was sent once, and its result could not be seen. See [outcomes](pages.md#outcomes)."},
	{"partial", "boolean", "The page holds more than the read, the element or the picture gives. The note says how to get the rest."},
	{
		"prompt", `{kind: "print" | "signIn" | "permission" | "downloads", message: string}`,
		"The browser itself is asking the person: `print`, `signIn`, `permission` or `downloads`. It can also stand beside an error.",
	},
	{"changes", "string", "With `observe`: an outline of what appeared, changed and went, or of the new page. It is empty if nothing did."},
	{"openedTabs", "Tab[]", "Tabs and pop-ups that it opened."},
	{
		"download", "{id: number, url: string, path?: string, state: string, bytes: number, error?: string}",
		"A download that began with it. For one that begins later, use `control_logs`.",
	},
	{"navigationFailed", "{url: string, error: string}", "The action happened, and the page that it led to did not load."},
	{"closed", "boolean", "The tab has closed."},
	{"sharedWith", "string[]", "The names of other clients that used the tab in the last minute."},
}

// object joins lists of fields, leaving out the empty ones.
func object(fields ...string) string {
	return "{" + strings.Join(slices.DeleteFunc(fields, func(list string) bool { return list == "" }), ", ") + "}"
}

// withoutPlainTypes leaves the names of fields, and the types that are objects.
func withoutPlainTypes(shape string) string {
	return regexp.MustCompile(`: ((string|number|boolean|unknown|object)(\[\])*|"\w+"( \| "\w+")*)`).ReplaceAllString(shape, "")
}

// repliesReference is the Markdown of docs/developers/replies.md.
func repliesReference() string {
	var out strings.Builder
	out.WriteString("# Replies\n\n<!-- Generated from the tool table by `go test ./mcp -update`. -->\n\n" +
		"A reply is one JSON object, as a text block and as `structuredContent`. A reply with a picture has an\n" +
		"image block and a text block only. Lists are never null, and times are RFC 3339.\n" +
		"`?` marks a field that can be missing, and `[]` a list.\n\n| Tool | Reply |\n|---|---|\n")
	for _, t := range table() {
		shape := replyShapes[t.name]
		fmt.Fprintf(&out, "| `%s` | %s |\n", t.name, strings.TrimSpace("`"+withoutPlainTypes(object(shape.fields, shape.added))+"` "+shape.about))
	}
	for _, shape := range namedShapes {
		fmt.Fprintf(&out, "\n`%s` is `%s`.\n", shape.name, withoutPlainTypes(object(shape.fields)))
	}
	out.WriteString("\nAny reply about a tab can have these fields, with which an action says what it set off:\n\n| Field | Meaning |\n|---|---|\n")
	for _, field := range commonFields {
		fmt.Fprintf(&out, "| `%s` | %s |\n", withoutPlainTypes(field.name+": "+field.kind), field.about)
	}
	out.WriteString("\n## Names and addresses\n\n" +
		"An instance name has 1 to 64 characters, is not blank and has no control characters. Names that differ\n" +
		"only in letter case, outer spaces or Unicode composition are one instance.\n\n" +
		"A URL is absolute. `http`, `https`, `about:blank`, `data:`, `chrome:`, `edge:` and `brave:` pass, `file:` only inside\n" +
		"`allowedFolders`, and `javascript:` never.\n\n## Arguments\n\n" +
		"An unknown argument is refused, since a misspelt `tabId` would act on the wrong tab. These are ignored, because clients\n" +
		"add them: `wait_for_previous`, any argument to a tool that takes none, and `\"\"` for `query` or an optional choice.\n" +
		"The `arguments` of a batch's step may be a JSON string.\n\n## Errors\n\n" +
		"A failure has `isError` and `{\"error\": {\"code\", \"message\"}}`. The message names the cause and the remedy.\n\n" +
		"| Code | Meaning |\n|---|---|\n")
	for _, known := range errorCodes {
		fmt.Fprintf(&out, "| `%s` | %s |\n", known.code, known.about)
	}
	return out.String()
}

func TestRepliesReferenceIsCurrent(t *testing.T) {
	compareWithFile(t, "../docs/developers/replies.md", repliesReference())
}

func TestEveryToolHasItsReply(t *testing.T) {
	var tools []string
	for _, tool := range table() {
		tools = append(tools, tool.name)
	}
	slices.Sort(tools)
	if described := slices.Sorted(maps.Keys(replyShapes)); !slices.Equal(described, tools) {
		t.Errorf("the tools are %v, but replyShapes has %v", tools, described)
	}
}
