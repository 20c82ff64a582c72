package mcp

import "strings"

var (
	tabID      = param{name: "tabId", kind: "integer", least: 1, isCore: true, about: "Default: your own tab."}
	selector   = param{name: "selector", kind: "string", least: 1, isCore: true, about: selectorForms}
	address    = param{name: "url", kind: "string", isURL: true, about: "A full URL."}
	observe    = param{name: "observe", kind: "boolean", about: "Also reply with what changed."}
	background = param{name: "background", kind: "boolean", about: "Leave the user's tab in front."}
	input      = param{
		name: "input", kind: "string", choices: []string{"auto", "real", "scripted"},
		about: "auto (default) acts only where a person could.",
	}
	conditions = []string{"load", "selector", "gone", "text", "url", "stable"}
	reading    = []param{
		{name: "format", kind: "string", choices: []string{"json", "outline", "markdown"}, about: "Use outline to act and markdown to quote. Default: json."},
		{name: "query", kind: "string", least: 1, most: 500, about: "Give only the places with this text, and the controls of their rows. a|b finds either text."},
		selector.saying("Read only inside this element.").added(),
		{name: "textOffset", kind: "integer", about: "A reply's nextTextOffset."},
		{name: "elementOffset", kind: "integer", about: "A reply's nextElementOffset."},
		{name: "maxChars", kind: "integer", least: 1, most: maxTextChars, about: "The most text to give."},
		{name: "frames", kind: "boolean", about: "Read iframes in json too."},
		{name: "output", kind: "string", choices: []string{"file"}, about: "Write the whole text to a file, and give its path."},
		fileName,
	}
)

const (
	selectorForms = "@12, text=Save, label=Email, row=SO-17 >> text=Edit, or CSS."
	maxScroll     = 10_000_000
)

func oneOf(name, about string, choices ...string) param {
	return param{name: name, kind: "string", required: true, choices: choices, about: about}
}

func number(name string, least int64, about string) param {
	return param{name: name, kind: "number", least: least, about: about}
}

// acting is onTab for a tool that can report what changed.
func acting(params ...param) []param { return append(onTab(params...), observe) }

// onTab starts the arguments of a tool that works on one tab.
func onTab(params ...param) []param { return append([]param{instanceName, tabID}, params...) }

// browserTools run in the extension: each has a handler in extension/src/worker/tools.
func browserTools() []tool {
	return []tool{{
		name: "control_tabs", title: "List tabs", isCore: true, effect: reads, touches: namedBrowser, method: "tabs",
		about:  "Lists a browser's tabs. Without tabId, tools use your own tab.",
		params: []param{instanceName},
		reply:  replyShape{fields: "tabs: Tab[], note?: string", about: "A tab with `run` is [a run's own](steps.md#a-runs-own-tab)."},
	}, {
		name: "control_page", title: "Read a page", isCore: true, effect: reads, touches: namedBrowser, method: "page", prepare: checkPage, resolve: resolveFile, finish: savePage,
		about: `Reads the page or PDF as it is now, without passwords. format "outline" is cheapest: text with controls like [button Save @12]. ` +
			"json (default) gives up to 30,000 characters and 200 controls. query (a|b) gives only the matches.",
		detail: "Card numbers are left out too. Each control in json has a CSS selector.",
		params: onTab(pageParams()...),
		reply: replyShape{
			fields: strings.Replace(pageFields, "tabId", "tabId?", 1), internal: "pdf?: number", added: "path?: string",
			about: "The read of a `file` has no `tabId`, and an empty `url`. See [documents](documents.md).",
		},
	}, {
		name: "control_navigate", title: "Go to a URL", isCore: true, effect: acts, touches: namedBrowser, method: "navigate",
		about:  "Activates a tab and goes to url. It may still be loading. observe gives its outline.",
		params: acting(address.must(), background),
		reply:  replyShape{fields: "tab: Tab"},
	}, {
		name: "control_click", title: "Click", isCore: true, effect: acts, touches: namedBrowser, method: "click", prepare: checkClick,
		about:  "Scrolls to the first match and clicks once. Reports any dialog, new tab or download.",
		detail: "It waits briefly for the element.",
		params: onTab(selector.must().hinting("In all tools: "+selectorForms), modifiers, holdMs, input, observe.hinting("In all tools: reply with what changed, which saves a read.")),
		reply:  replyShape{fields: inputFields},
	}, {
		name: "control_fill", title: "Fill a field", isCore: true, effect: acts, touches: namedBrowser, method: "fill", prepare: checkFill,
		about:  "Replaces a field's or editor's value, and checks that it is kept. Also sets a checkbox (true, false), date or slider. Does not submit.",
		detail: "For a list, use control_choose.",
		params: acting(
			selector.must(), param{name: "value", kind: "string", required: true, about: "The new value."},
			param{name: "mode", kind: "string", choices: []string{"replace", "insert", "keys", "markdown"}, about: "insert adds at the caret; keys types each key; markdown formats rich text."},
			param{name: "find", kind: "string", least: 1, about: "Replace only this text, which has to occur once.", hint: "Replace only this text. All else stays, even if unseen."},
			input),
		reply: replyShape{
			fields: inputFields + ", value?: string, line?: number, chosen?: boolean",
			about: "The reply for [a secret](reading.md#secrets) has no `value`. Nor does it repeat [a long text](filling.md#long-values) that was just sent, or the whole document after an insert. `chosen` is false if the text was typed into a searchable list and no option was chosen. " +
				"With `find`, `value` has only the changed lines, and `line` is the number of the first.",
		},
	}, {
		name: "control_choose", title: "Choose from a list", effect: acts, touches: namedBrowser, method: "choose",
		about:  "Opens a select, custom list, radio group or menu, and picks options by text: one, a set, or a path.",
		detail: "It reads the choice back. A missing option's error lists the nearest ones.",
		params: acting(selector.must(), param{
			name: "options", kind: "array", required: true, least: 1, most: 50, items: &param{kind: "string", least: 1, most: 500},
			about: "One text; or the whole set of a multi-select; or the path through a cascader or tree.",
		}),
		reply: replyShape{fields: `tab: Tab, value?: string, target?: string, matches?: number, input?: "real" | "scripted"`},
	}, {
		name: "control_press", title: "Press a key", isCore: true, effect: acts, touches: namedBrowser, method: "press",
		about:  "Presses a key, like Enter (can submit) or Control+A, on selector or the focused element.",
		detail: "To type text, use control_fill.",
		params: acting(
			param{name: "key", kind: "string", required: true, least: 1, most: 32, isCore: true, about: "Such as Enter, Escape, ArrowDown, a, Control+A, Shift+Tab."},
			selector, input),
		reply: replyShape{fields: inputFields},
	}, {
		name: "control_extract", title: "Extract a table", effect: acts, effectOf: effectOfExtract, touches: namedBrowser, method: "extract", prepare: checkFileName, finish: saveRows,
		about:  "Gives a table or repeated list (default: the largest) as rows, or saves them. complete says that it saw the end.",
		detail: "Each row comes once and in order. It scrolls a virtual list, and with next turns the pages.",
		params: onTab(
			selector.saying("The table or list. Default: the largest."),
			named("next", selector.saying("The control that shows the next page.").hinting("Selector that turns the page.")),
			param{name: "find", kind: "string", least: 1, most: 500, about: "Stop at the first row with this text, and leave it in view.", hint: "Stop at this text."},
			param{name: "maxRows", kind: "integer", least: 1, most: 100_000, about: "The most rows to give."},
			param{name: "cursor", kind: "string", least: 1, most: 100, about: "A reply's nextCursor, to go on with the same arguments."},
			columns, links,
			param{name: "output", kind: "string", choices: []string{"json", "csv", "xlsx"}, about: "csv and xlsx write a file. xlsx keeps long numbers."},
			fileName),
		reply: replyShape{
			fields: "columns: string[], rows: string[][], footer?: string[][], complete: boolean, nextCursor?: string", internal: "cursor?: string, linkColumns?: number", added: "path?: string, rowCount?: number",
			about: "With `csv` or `xlsx`, the rows are in the file at `path`, and `rows` has the first three. See [extracting](extracting.md).",
		},
	}, {
		name: "control_exec", title: "Run JavaScript", isCore: true, effect: acts, touches: namedBrowser, method: "exec",
		about:  "Evaluates JavaScript in the page, under any CSP, awaiting a promise. Can change the page. Prefer other tools.",
		detail: "It runs in the top page, and gives the value as JSON.",
		params: acting(param{name: "expression", kind: "string", required: true, least: 1, isCore: true, about: "The script."}),
		reply:  replyShape{fields: "type: string, value?: unknown, unserializableValue?: string, truncated?: boolean"},
	}, {
		name: "control_screenshot", title: "Take a screenshot", isCore: true, effect: reads, touches: namedBrowser, method: "screenshot", prepare: checkFileName, finish: deliverPicture,
		about: "Brings the tab and its window to the front and captures the viewport. control_page is cheaper.",
		params: onTab(
			param{name: "format", kind: "string", choices: []string{"png", "jpeg"}, fallback: "png", isCore: true, about: "jpeg is smaller."},
			param{name: "quality", kind: "integer", most: 100, isCore: true, about: "For jpeg."},
			param{name: "output", kind: "string", choices: []string{"image", "dataUrl", "file"}, about: "Default: an image block of at most 2000 px. file replies with a path."},
			fileName,
			selector.saying("Capture this element alone.").added(),
			param{name: "fullPage", kind: "boolean", about: "Scroll through the whole page, inner panes too."},
			param{name: "focus", kind: "boolean", about: "false leaves the user's tab and window alone."}),
		reply: replyShape{
			fields: "tab: Tab, width: number, height: number", internal: "picture: number", added: "dataUrl?: string, path?: string, advice?: string",
		},
	}, {
		name: "control_research_query", title: "Go to a URL and read it", isCore: true, effect: acts, touches: namedBrowser, method: "research", prepare: checkFileName, finish: saveText,
		about:  "control_navigate, a wait and control_page as one step. Needs a known url: it does not search.",
		detail: "No other call can split the step.",
		params: onTab(append([]param{
			address.must(), {name: "waitMs", kind: "integer", most: 30_000, fallback: int64(1000), isCore: true, about: "The wait before the read. Data that is loading is awaited anyway, so 0 mostly does."}, background,
		}, reading...)...),
		reply: replyShape{fields: pageFields, added: "path?: string"},
	}, {
		name: "control_tab", title: "Open, close or switch a tab", effect: acts, touches: namedBrowser, method: "tab", prepare: checkTabAction,
		about: "Acts on a tab. One that you open becomes your own.",
		params: acting(
			oneOf("action", "What to do.", "open", "close", "activate", "back", "forward", "reload", "resize"),
			address.saying("For open."),
			background.saying("For open: leave the user's tab in front."),
			param{name: "width", kind: "integer", least: 200, most: 4000, about: "For resize: the viewport, in px."},
			param{name: "height", kind: "integer", least: 200, most: 4000, about: "For resize."}),
		reply: replyShape{fields: "tab: Tab"},
	}, {
		name: "control_wait", title: "Wait for the page", effect: reads, touches: namedBrowser, method: "wait", prepare: checkWait,
		about:  "Waits for a selector, text or URL part in value. stable is the end of a streamed answer. Actions wait briefly anyway.",
		detail: "A timeout says what it last saw.",
		params: acting(
			oneOf("until", "What to wait for.", conditions...),
			param{name: "value", kind: "string", least: 1, about: "The selector, text or part of the URL. For stable, an optional selector."},
			param{name: "timeoutMs", kind: "integer", most: 600_000, fallback: int64(30_000), about: "Some clients give up after 60 s, so wait again instead."}),
		reply: replyShape{fields: "tab: Tab, waitedMs: number"},
	}, askTool(), {
		name: "control_dialog", title: "Answer a dialog", effect: acts, touches: namedBrowser, method: "dialog",
		about:  "Answers an alert, confirm or prompt.",
		detail: "It answers beforeunload too.",
		params: acting(
			param{name: "accept", kind: "boolean", required: true, about: "true is OK, and false is Cancel."},
			param{name: "text", kind: "string", about: "For a prompt."}),
		reply: replyShape{fields: "tab: Tab, answered: {type: string, message: string, defaultPrompt?: string, accept: boolean}"},
	}, {
		name: "control_mouse", title: "Use the mouse", effect: acts, touches: namedBrowser, method: "mouse", prepare: checkMouse,
		about:  "Uses the mouse at a selector, or at x and y of the last screenshot.",
		detail: "The input is real. scroll turns the wheel, by default 500 px down in the middle.",
		params: acting(
			oneOf("action", "What to do.", "hover", "click", "doubleClick", "rightClick", "drag", "scroll"),
			selector, number("x", 0, "In the screenshot."), number("y", 0, "In the screenshot."),
			named("toSelector", selector.saying("Where a drag ends.")), number("toX", 0, "Where a drag ends."), number("toY", 0, "Where a drag ends."),
			number("deltaX", -maxScroll, "Pixels to the right."), number("deltaY", -maxScroll, "Pixels down."), modifiers, holdMs),
		reply: replyShape{fields: "tab: Tab, target?: string, matches?: number, scrolled?: {x: number, y: number}"},
	}, {
		name: "control_upload", title: "Upload files", effect: acts, touches: namedBrowser, method: "upload", resolve: resolveUploads,
		about:  "Gives downloaded, saved or allowed files to a file input, button or drop zone.",
		detail: "It takes a folder too. The files must be ones that your calls downloaded or saved in this browser, or in folders that the user has allowed. It does not submit.",
		params: acting(
			selector.must(),
			param{name: "paths", kind: "array", required: true, least: 1, most: 100, items: &param{kind: "string", least: 1}, about: "Full paths."}),
		reply: replyShape{fields: "tab: Tab, files: string[], target?: string, matches?: number"},
	}, {
		name: "control_logs", title: "Read logs", effect: reads, touches: namedBrowser, method: "logs", prepare: checkLogs,
		about:  "A tab's console or requests (recorded from the first call), or downloads. request gives a response's body.",
		detail: "A download comes with its path. Headers are never shown.",
		params: onTab(
			param{name: "kind", kind: "string", choices: []string{"console", "network", "downloads"}, about: "Which log."},
			param{name: "request", kind: "integer", least: 1, about: "A network entry's request: give its response's body."},
			param{name: "textOffset", kind: "integer", about: "A reply's nextTextOffset."},
			param{name: "maxChars", kind: "integer", least: 1, most: maxTextChars, about: "The most text to give."}),
		reply: replyShape{
			fields: "kind: string, entries?: object[], url?: string, status?: number, text?: string, truncated?: {text: boolean}, nextTextOffset?: number",
			about:  "With `request`, the reply has [the response's body](responses.md) as `text`, and no `entries`.",
		},
	}, {
		name: "control_batch", title: "Run several steps", effect: acts, touches: namedBrowser, method: "batch", prepare: checkSteps, effectOf: effectOfSteps, finish: finishSteps,
		about:  "Runs control tools in order on one tab, until one fails: the cheapest way to act. With label= and text= selectors, a form needs no read first. Pass observe to see all that changed, or brief for a short reply. To see less, end with a page step with query.",
		detail: "The error says which step failed.",
		params: acting(param{name: "steps", kind: "array", required: true, least: 1, most: 50, about: "In their order.", items: &stepParam},
			param{name: "brief", kind: "boolean", about: "Keep the results short, as observe does."}),
		reply: replyShape{
			fields: "results: object[], tab?: Tab", added: "values?: object",
			about: "If a step fails, the error comes with the `results` so far and with `failedStep`, which counts from 1. What a step's `as` keeps is in `values`, and not in its result. With `observe` or `brief`, a read with `query` leaves out a `tabId`, `title` and `url` that `tab` has. See [steps](steps.md).",
		},
	}}
}
