package mcp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// workerMethod is one handler of the worker, with its arguments and its reply in TypeScript.
type workerMethod struct{ name, params, reply string }

// directMethods are those that Cubby calls for itself, outside the tool table.
var directMethods = []workerMethod{
	{"closing", "{}", "{}"},
	{"raise", "{startPage: string, url?: string}", "{yielded: boolean}"},
	{"readCookies", "{domains: string[]}", "{cookies: chrome.cookies.Cookie[], skipped: number}"},
	{"writeCookies", "{domains: string[], cookies: chrome.cookies.Cookie[], source: string}", "{copied: number, skipped: number, replaced: number, kept: number}"},
	{"restoreCookies", "{id: string}", "{isKnown: boolean, failed: number}"},
	{"openRunTab", "{process: string}", "{tabId: number}"},
	{"closeRunTab", "{process: string, tabId?: number}", "{closed: number[]}"},
	{"stepBack", "{}", "{}"},
	{"use", "{}", "{isUsed: boolean, isDownloading: boolean}"},
	{"thumbnail", "undefined", "{jpeg?: string}"},
	{"minimize", "undefined", "Record<string, never>"},
	{"trace", "undefined", "{lines: string[]}"},
}

// directTabMethods are like them, and work on one tab.
var directTabMethods = []workerMethod{
	{"ask", `{tabId?: number, selector?: string, until?: Params["wait"]["until"], value?: string, timeoutMs: number}`, "{tabId: number, isMet: boolean}"},
	{
		"account", "{tabId?: number, url: string, selector: string, expected: string, domain: string}",
		"{failed?: boolean, httpStatus?: number, hasLeft?: boolean, atSignIn?: boolean, unrest?: string, lacksData?: boolean, " +
			"visible?: number, hidden?: number, name?: string, says?: string, isPicture?: boolean}",
	},
	{"answer", "{tabId?: number, timeoutMs: number}", "{pending: boolean, httpStatus: number, fromSite: boolean, hasWrite: boolean, networkError?: string, isInvalid: boolean, ledToSignIn: boolean}"},
	{"showAsk", "{tabId: number, selector: string}", "{tabId: number}"},
}

// workerType is the type of an argument once it has been checked.
func workerType(p param) string {
	switch {
	case p.name == "steps": // checkSteps rewrites them
		return "BatchStep[]"
	case p.name == columns.name: // and readColumns these
		return "{name: string, selector: string}[]"
	case p.choices != nil:
		return strings.Join(each(p.choices, strconv.Quote), " | ")
	case p.kind == "integer":
		return "number"
	case p.kind == "array" && p.items.choices != nil:
		return "(" + workerType(*p.items) + ")[]"
	case p.kind == "array":
		return workerType(*p.items) + "[]"
	}
	return p.kind
}

func workerParams(params []param) string {
	return object(each(params, func(p param) string {
		switch {
		case p.name == instanceName.name: // it picks the socket
			return ""
		case p.required || p.fallback != nil:
			return p.name + ": " + workerType(p)
		}
		return p.name + "?: " + workerType(p)
	})...)
}

// protocol is the text of extension/src/worker/protocol.js.
func protocol() string {
	var methods []workerMethod
	var onTab []string
	for _, t := range table() {
		if t.method == "" {
			continue
		}
		methods = append(methods, workerMethod{t.method, workerParams(t.params), object(t.reply.fields, t.reply.internal)})
		if t.takes(tabID.name) && !t.takes("steps") {
			onTab = append(onTab, strconv.Quote(t.method))
		}
	}
	for _, method := range directTabMethods {
		methods, onTab = append(methods, method), append(onTab, strconv.Quote(method.name))
	}
	var out strings.Builder
	out.WriteString("// Generated from the tool table by `go generate ./mcp`. Do not edit.\n\n")
	fmt.Fprintf(&out, "export const MAX_TEXT_CHARS = %d;\nexport const MAX_ELEMENTS = %d;\n", maxTextChars, maxElements)
	fmt.Fprintf(&out, "export const LONGEST_ECHO = %d;\n", longestEcho)
	fmt.Fprintf(&out, "/** Where an unknown client is taken to cut a reply, in characters. */\nexport const CLIENT_LIMIT = %d;\n", clientLimit)
	typedef := func(about, kind, name string) {
		fmt.Fprintf(&out, "\n/**\n * %s\n * @typedef {%s} %s\n */\n", about, kind, name)
	}
	lines := func(fields []string) string { return "{\n *   " + strings.Join(fields, ",\n *   ") + ",\n * }" }
	methods = append(methods, directMethods...)
	typedef("The arguments of each method, as the worker gets them.",
		lines(each(methods, func(m workerMethod) string { return m.name + ": " + m.params })), "Params")
	typedef("The reply of each method.", lines(each(methods, func(m workerMethod) string { return m.name + ": " + m.reply })), "Replies")
	typedef("The methods that work on one tab.", strings.Join(onTab, " | "), "TabMethod")
	typedef("A step of a batch.", "{tool: string, method: TabMethod, params: Params[TabMethod], optional?: boolean}", "BatchStep")
	var common []string
	for _, field := range commonFields {
		common = append(common, field.name+"?: "+field.kind)
	}
	typedef("The fields that any reply about a tab can have.", lines(common), "CommonFields")
	for _, shape := range namedShapes {
		typedef("A part of a reply.", object(shape.fields), shape.name)
	}
	typedef("The code of a failure.", strings.Join(each(errorCodes, func(known errorCode) string { return strconv.Quote(string(known.code)) }), " | "), "ErrorCode")
	return out.String()
}

// object joins lists of fields, leaving out the empty ones.
func object(fields ...string) string {
	return "{" + strings.Join(slices.DeleteFunc(fields, func(list string) bool { return list == "" }), ", ") + "}"
}
