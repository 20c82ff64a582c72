package mcp

var (
	tabID    = param{name: "tabId", kind: "integer", least: 1, about: "Default: the active tab."}
	selector = param{name: "selector", kind: "string", least: 1, about: "From control_page, or CSS; >>> enters a frame or shadow root."}
	address  = param{name: "url", kind: "string", isURL: true, about: "A full URL."}
	input    = param{
		name: "input", kind: "string", choices: []string{"auto", "real", "scripted"},
		about: "auto (default): real input, or script with a note where a person could not act. real fails there instead.",
	}
	reading = []param{
		{name: "query", kind: "string", least: 1, most: 500, about: "Return only the places with this text, in the whole document, and the controls of their rows."},
		selector.saying("Read only inside this element."),
		{name: "textOffset", kind: "integer", about: "A reply's nextTextOffset."},
		{name: "elementOffset", kind: "integer", about: "A reply's nextElementOffset."},
		{name: "maxChars", kind: "integer", least: 1, most: maxTextChars},
		{name: "frames", kind: "boolean", about: "Read iframes too."},
	}
)

const maxScroll = 10_000_000

func oneOf(name string, choices ...string) param {
	return param{name: name, kind: "string", required: true, choices: choices}
}

func number(name string, least int64) param { return param{name: name, kind: "number", least: least} }

// onTab starts the arguments of a tool that works on one tab.
func onTab(params ...param) []param { return append([]param{instanceName, tabID}, params...) }

// browserTools run in the extension: each has a handler in extension/src/worker/tools.
func browserTools() []tool {
	return []tool{{
		name: "control_tabs", title: "List tabs", effect: reads, touches: namedBrowser, method: "tabs",
		about:  "Lists the tabs of all of a browser's windows, with the ids that tabId takes.",
		params: []param{instanceName},
	}, {
		name: "control_page", title: "Read a page", effect: reads, touches: namedBrowser, method: "page",
		about: "Reads the page as it is now, without waiting: up to 30,000 characters of text, and up to 200 controls with selectors for the other tools, those in a modal or in view first. " +
			"Passwords are left out. On a large page, pass query.",
		params: onTab(reading...),
	}, {
		name: "control_navigate", title: "Go to a URL", effect: acts, touches: namedBrowser, method: "navigate",
		about:  "Activates a tab and sends it to a URL. Returns once the new page has replaced the old; it may still be loading. Next: control_page.",
		params: onTab(address.must()),
	}, {
		name: "control_click", title: "Click", effect: acts, touches: namedBrowser, method: "click",
		about: "Waits briefly for the first match, scrolls to it and clicks it. The reply reports any dialog, openedTabs, download or navigationFailed that this set off. " +
			"It does not promise that the app has finished reacting: read the page next.",
		params: onTab(selector.must(), input),
	}, {
		name: "control_fill", title: "Fill a field", effect: acts, touches: namedBrowser, method: "fill",
		about: "Replaces the content of an input, textarea or rich editor, and reads it back: a value that the page drops is an error. " +
			"Also sets a select (by value or label), a checkbox or switch (true or false), a date (2025-12-31) or a slider. Does not submit, or choose in a custom list.",
		params: onTab(selector.must(), param{name: "value", kind: "string", required: true},
			param{name: "mode", kind: "string", choices: []string{"replace", "insert", "keys"}, about: "Default: replace. insert adds at the caret, or at the end without focus. keys replaces one key at a time, for masks and code boxes."},
			input),
	}, {
		name: "control_press", title: "Press a key", effect: acts, touches: namedBrowser, method: "press",
		about: "Presses one key on selector, or else on the focused element. Enter can submit a form. To type text, use control_fill.",
		params: onTab(
			param{name: "key", kind: "string", required: true, least: 1, most: 32, about: "Such as Enter, Escape, ArrowDown, a, Control+A, Shift+Tab."},
			selector, input),
	}, {
		name: "control_exec", title: "Run JavaScript", effect: acts, touches: namedBrowser, method: "exec",
		about:  "Evaluates JavaScript in the top page, under any CSP, awaits a promise and returns the value as JSON. It can change the page. Prefer the other tools for reading and input.",
		params: onTab(param{name: "expression", kind: "string", required: true, least: 1}),
	}, {
		name: "control_screenshot", title: "Take a screenshot", effect: reads, touches: namedBrowser, method: "screenshot", finish: deliverPicture,
		about: "Brings the tab and its window to the front and captures the viewport. control_page is cheaper for text.",
		params: onTab(
			param{name: "format", kind: "string", choices: []string{"png", "jpeg"}, fallback: "png"},
			param{name: "quality", kind: "integer", most: 100, about: "For jpeg."},
			param{name: "output", kind: "string", choices: []string{"image", "dataUrl", "file"}, about: "Default: an image block of at most 2000 px. file replies with a path."},
			selector.saying("Capture this element alone."),
			param{name: "fullPage", kind: "boolean", about: "Scroll through the whole page, inner panes too."},
			param{name: "focus", kind: "boolean", about: "false leaves the user's tab and window alone."}),
	}, {
		name: "control_research_query", title: "Go to a URL and read it", effect: acts, touches: namedBrowser, method: "research",
		about:  "control_navigate, a wait and control_page as one step that no other call can split. Needs a known URL: it does not search.",
		params: onTab(append([]param{address.must(), {name: "waitMs", kind: "integer", most: 30_000, fallback: int64(1000)}}, reading...)...),
	}, {
		name: "control_tab", title: "Open, close or switch a tab", effect: acts, touches: namedBrowser, method: "tab", prepare: checkTabAction,
		about: "Opens, closes, activates or reloads a tab, or goes back or forward in it. After open, pass the reply's tab.id as tabId.",
		params: onTab(
			oneOf("action", "open", "close", "activate", "back", "forward", "reload"),
			address.saying("For open."),
			param{name: "background", kind: "boolean", about: "For open: leave the user's tab in front."}),
	}, {
		name: "control_wait", title: "Wait for the page", effect: reads, touches: namedBrowser, method: "wait", prepare: checkWait,
		about: "Waits until the page has loaded, a selector is visible or gone, the page has a text, the URL has a part, or the text is stable. " +
			"Use stable for the end of a streamed chat answer: it outlasts pauses while the request is open. If the page shows a Stop button meanwhile, gone on that is surest. A timeout says what it last saw.",
		params: onTab(
			oneOf("until", "load", "selector", "gone", "text", "url", "stable"),
			param{name: "value", kind: "string", least: 1, about: "The selector, text or part of the URL. For stable, an optional selector."},
			param{name: "timeoutMs", kind: "integer", most: 600_000, fallback: int64(30_000)}),
	}, {
		name: "control_dialog", title: "Answer a dialog", effect: acts, touches: namedBrowser, method: "dialog",
		about:  "Answers the alert, confirm, prompt or beforeunload that has stopped a tab.",
		params: onTab(param{name: "accept", kind: "boolean", required: true}, param{name: "text", kind: "string", about: "For a prompt."}),
	}, {
		name: "control_mouse", title: "Use the mouse", effect: acts, touches: namedBrowser, method: "mouse", prepare: checkMouse,
		about: "Real mouse input at a selector, or at x and y of the tab's latest screenshot. drag ends at toSelector, or at toX and toY. scroll turns the wheel, by default 500 px down in the middle.",
		params: onTab(
			oneOf("action", "hover", "click", "doubleClick", "rightClick", "drag", "scroll"),
			selector, number("x", 0), number("y", 0), named("toSelector", selector.saying("")), number("toX", 0), number("toY", 0),
			number("deltaX", -maxScroll), number("deltaY", -maxScroll)),
	}, {
		name: "control_upload", title: "Upload files", effect: acts, touches: namedBrowser, method: "upload", prepare: resolveUploads,
		about: "Gives files to a file input, or to the chooser that a button opens. They must be in folders that the user has allowed in Cubby's settings. Does not submit.",
		params: onTab(
			selector.must(),
			param{name: "paths", kind: "array", required: true, least: 1, most: 100, items: &param{kind: "string", least: 1}, about: "Full paths."}),
	}, {
		name: "control_logs", title: "Read logs", effect: reads, touches: namedBrowser, method: "logs",
		about:  "The latest console messages or requests of a tab, or the browser's downloads with their paths. Recording of requests starts with the first call. No headers or bodies.",
		params: onTab(oneOf("kind", "console", "network", "downloads")),
	}, {
		name: "control_batch", title: "Run several steps", effect: acts, touches: namedBrowser, method: "batch", prepare: checkSteps, effectOf: effectOfSteps, finish: finishSteps,
		about: "Runs control tools one after another on one tab, in one round trip. All steps are checked first. Stops at the first failure and says which; results has a reply for each step that ran.",
		params: onTab(param{name: "steps", kind: "array", required: true, least: 1, most: 50, items: &param{kind: "object", fields: []param{
			{name: "tool", kind: "string", required: true, about: "Such as control_fill."},
			{name: "arguments", kind: "object", about: "Without isolationName and tabId."},
		}}}),
	}}
}
