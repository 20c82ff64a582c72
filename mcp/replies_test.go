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
	inputFields    = `tab: Tab, input: "real" | "scripted", target?: string, matches?: number`
	pageFields     = "tabId: number, title: string, url: string, truncated: {text: boolean, elements: boolean}, nextTextOffset?: number, " +
		"nextElementOffset?: number, matches?: number, skippedFrames?: number, elements: Element[], text: string"
)

var replyShapes = map[string]replyShape{
	"local_create": {
		fields: openedFields + ", created: boolean, shortcut: string",
		about:  "If Cubby cannot write to the desktop, `shortcut` is empty and a note says why.",
	},
	"local_materialize":   {fields: "shortcuts: string[]"},
	"local_instances":     {fields: "instances: {" + instanceFields + "}[], problems?: string[]"},
	"local_launch":        {fields: openedFields + ", unconfirmed?: boolean"},
	"local_close":         {fields: "isolationName: string, closed: boolean, wasRunning: boolean"},
	"local_profiles":      {fields: "profiles: {sourceProfileName: string, displayName: string}[], note?: string"},
	"control_connections": {fields: "listener: string, connections: {isolationName: string, connectedAt: string, lastHeartbeatAt: string}[]"},
	"control_loginState_copy": {
		fields: "sourceIsolationName: string, targetIsolationName: string, copied: number, skipped: number, replaced: number, kept: number",
		about: "`copied` counts the cookies that Cubby could read back from the target browser. `replaced` counts those that had another value there, " +
			"and `kept` the target's other cookies on those domains. If any were replaced, the owner is told, and [can undo the copy](../users/security.md#a-copied-login).",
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
		about:  "The reply for [a secret](reading.md#secrets) has no `value`. `chosen` is false if the text was typed into a searchable list and no option was chosen.",
	},
	"control_choose": {fields: `tab: Tab, value?: string, target?: string, matches?: number, input?: "real" | "scripted"`},
	"control_extract": {
		fields: "columns: string[], rows: string[][], complete: boolean, nextCursor?: string", internal: "cursor?: string", added: "path?: string, rowCount?: number",
		about: "With `csv`, the rows are in the file at `path`. See [extracting](extracting.md).",
	},
	"control_exec": {fields: "type: string, value?: unknown, unserializableValue?: string, truncated?: boolean"},
	"control_screenshot": {
		fields: "tab: Tab, width: number, height: number", internal: "picture: number", added: "dataUrl?: string, path?: string, advice?: string",
	},
	"control_wait":   {fields: "tab: Tab, waitedMs: number"},
	"control_ask":    {fields: "answer: string, by?: string, comment?: string", about: "See [asking the owner](asking.md)."},
	"control_dialog": {fields: "tab: Tab, answered: {type: string, message: string, defaultPrompt?: string, accept: boolean}"},
	"control_mouse":  {fields: "tab: Tab, target?: string, matches?: number, scrolled?: {x: number, y: number}"},
	"control_upload": {fields: "tab: Tab, files: string[], target?: string, matches?: number"},
	"control_logs":   {fields: "kind: string, entries: object[]"},
	"control_batch":  {fields: "results: object[], tab?: Tab", about: "If a step fails, the error comes with the `results` so far and with `failedStep`, which counts from 1."},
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
	{"unconfirmed", "boolean", "Cubby sent the input once, but could not see the result. See [outcomes](acting.md#outcomes)."},
	{"partial", "boolean", "The text, the value or the picture is incomplete. The note says how to get the rest."},
	{
		"prompt", `{kind: "print" | "signIn" | "permission" | "downloads" | "popups" | "appLink" | "resend" | "passkey" | "account" | "payment" | "screen" | "device" | "file" | "share" | "install" | "box", message: string}`,
		"The browser itself is asking the owner a question, or has blocked something. [The list of prompts](prompts.md) has each `kind`. An error can have this field too.",
	},
	{"copied", "string", "The text that the action copied to [the caller's own clipboard](sharing.md#the-clipboard)."},
	{"changes", "string", "What the call changed in the page, if the call had [`observe`](observe.md). It is empty if nothing changed."},
	{"openedTabs", "Tab[]", "The tabs and pop-ups that the action opened. The call waits up to 5 s for their servers, since an answer may be a download."},
	{
		"download", "{id: number, url: string, path?: string, state: string, bytes: number, error?: string}",
		"A download that the action started. To find a download that starts after the reply, use `control_logs`.",
	},
	{"navigationFailed", "{url: string, error: string}", "The action happened, but the page that it led to did not load."},
	{"httpStatus", "number", "The page arrived with this HTTP status, which is 400 or more. An error can have this field too."},
	{"invalid", "{name: string, message: string}[]", "The browser's validation stopped the form. Each entry has a field's name and the browser's message."},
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
		"A reply is one JSON object. Cubby sends it both as a text block and as `structuredContent`. A reply with a picture has an\n" +
		"image block and a text block, but no `structuredContent`. Lists are never null, and times are in RFC 3339.\n\n" +
		"In the table, `?` marks a field that can be missing, and `[]` marks a list of objects.\n\n| Tool | Reply |\n|---|---|\n")
	for _, t := range table() {
		shape := replyShapes[t.name]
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
