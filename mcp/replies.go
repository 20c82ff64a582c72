package mcp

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

// namedShapes are those that replies refer to by name.
var namedShapes = []struct{ name, fields string }{
	{"Tab", "id: number, title: string, url: string, active: boolean, status: string, windowId: number, run?: boolean"},
	{"Element", "selector: string, tag: string, name: string, row?: string, text?: string, role?: string, type?: string, value?: string, href?: string, " +
		"checked?: boolean, disabled?: boolean, selected?: boolean, expanded?: boolean, autofilled?: boolean, options?: string[], partial?: boolean"},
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
	{"skipped", "boolean", "The step was `optional`, and its target was absent."},
	{"closed", "boolean", "The tab has closed."},
	{"sharedWith", "string[]", "The names of other clients that used the tab in the last minute."},
}
