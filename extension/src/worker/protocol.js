// Generated from the tool table by `go generate ./mcp`. Do not edit.

export const MAX_TEXT_CHARS = 30000;
export const MAX_ELEMENTS = 200;
export const LONGEST_ECHO = 200;
/** Where an unknown client is taken to cut a reply, in characters. */
export const CLIENT_LIMIT = 40000;

/**
 * The arguments of each method, as the worker gets them.
 * @typedef {{
 *   tabs: {},
 *   page: {tabId?: number, format?: "json" | "outline" | "markdown", query?: string, selector?: string, textOffset?: number, elementOffset?: number, maxChars?: number, frames?: boolean, output?: "file" | "pdf", fileName?: string, file?: string},
 *   navigate: {tabId?: number, url: string, background?: boolean, observe?: boolean},
 *   click: {tabId?: number, selector: string, modifiers?: ("Shift" | "Control" | "Alt" | "Meta")[], holdMs?: number, input?: "auto" | "real" | "scripted", observe?: boolean},
 *   fill: {tabId?: number, selector: string, value: string, mode?: "replace" | "insert" | "keys" | "markdown", find?: string, input?: "auto" | "real" | "scripted", observe?: boolean},
 *   choose: {tabId?: number, selector: string, options: string[], observe?: boolean},
 *   press: {tabId?: number, key: string, selector?: string, input?: "auto" | "real" | "scripted", observe?: boolean},
 *   extract: {tabId?: number, selector?: string, next?: string, find?: string, maxRows?: number, cursor?: string, columns?: {name: string, selector: string}[], links?: boolean, output?: "json" | "csv" | "xlsx", fileName?: string},
 *   exec: {tabId?: number, expression: string, observe?: boolean},
 *   screenshot: {tabId?: number, format: "png" | "jpeg", quality?: number, output?: "image" | "dataUrl" | "file", fileName?: string, selector?: string, fullPage?: boolean, focus?: boolean},
 *   research: {tabId?: number, url: string, waitMs: number, background?: boolean, format?: "json" | "outline" | "markdown", query?: string, selector?: string, textOffset?: number, elementOffset?: number, maxChars?: number, frames?: boolean, output?: "file", fileName?: string},
 *   tab: {tabId?: number, action: "open" | "close" | "activate" | "back" | "forward" | "reload" | "resize", url?: string, background?: boolean, width?: number, height?: number, observe?: boolean},
 *   wait: {tabId?: number, until: "load" | "selector" | "gone" | "text" | "url" | "stable", value?: string, timeoutMs: number, observe?: boolean},
 *   dialog: {tabId?: number, accept: boolean, text?: string, observe?: boolean},
 *   mouse: {tabId?: number, action: "hover" | "click" | "doubleClick" | "rightClick" | "drag" | "scroll", selector?: string, x?: number, y?: number, toSelector?: string, toX?: number, toY?: number, deltaX?: number, deltaY?: number, modifiers?: ("Shift" | "Control" | "Alt" | "Meta")[], holdMs?: number, observe?: boolean},
 *   upload: {tabId?: number, selector: string, paths: string[], observe?: boolean},
 *   logs: {tabId?: number, kind?: "console" | "network" | "downloads", request?: number, textOffset?: number, maxChars?: number},
 *   batch: {tabId?: number, steps: BatchStep[], brief?: boolean, observe?: boolean},
 *   ask: {tabId?: number, selector?: string, until?: Params["wait"]["until"], value?: string, timeoutMs: number},
 *   account: {tabId?: number, url: string, selector: string, expected: string, domain: string},
 *   answer: {tabId?: number, timeoutMs: number},
 *   showAsk: {tabId: number, selector: string},
 *   closing: {},
 *   raise: {startPage: string, url?: string},
 *   readCookies: {domains: string[]},
 *   writeCookies: {domains: string[], cookies: chrome.cookies.Cookie[], source: string},
 *   restoreCookies: {id: string},
 *   openRunTab: {process: string},
 *   closeRunTab: {process: string, tabId?: number},
 *   stepBack: {},
 *   use: {},
 *   thumbnail: undefined,
 *   minimize: undefined,
 *   trace: undefined,
 * }} Params
 */

/**
 * The reply of each method.
 * @typedef {{
 *   tabs: {tabs: Tab[], note?: string},
 *   page: {tabId?: number, title: string, url: string, truncated: {text: boolean, elements: boolean}, nextTextOffset?: number, nextElementOffset?: number, matches?: number, skippedFrames?: number, elements: Element[], text: string, pdf?: number},
 *   navigate: {tab: Tab},
 *   click: {tab: Tab, input: "real" | "scripted", target?: string, matches?: number},
 *   fill: {tab: Tab, input: "real" | "scripted", target?: string, matches?: number, value?: string, line?: number, chosen?: boolean},
 *   choose: {tab: Tab, value?: string, target?: string, matches?: number, input?: "real" | "scripted"},
 *   press: {tab: Tab, input: "real" | "scripted", target?: string, matches?: number},
 *   extract: {columns: string[], rows: string[][], footer?: string[][], complete: boolean, nextCursor?: string, cursor?: string, linkColumns?: number},
 *   exec: {type: string, value?: unknown, unserializableValue?: string, truncated?: boolean},
 *   screenshot: {tab: Tab, width: number, height: number, picture: number},
 *   research: {tabId: number, title: string, url: string, truncated: {text: boolean, elements: boolean}, nextTextOffset?: number, nextElementOffset?: number, matches?: number, skippedFrames?: number, elements: Element[], text: string},
 *   tab: {tab: Tab},
 *   wait: {tab: Tab, waitedMs: number},
 *   dialog: {tab: Tab, answered: {type: string, message: string, defaultPrompt?: string, accept: boolean}},
 *   mouse: {tab: Tab, target?: string, matches?: number, scrolled?: {x: number, y: number}},
 *   upload: {tab: Tab, files: string[], target?: string, matches?: number},
 *   logs: {kind: string, entries?: object[], url?: string, status?: number, text?: string, truncated?: {text: boolean}, nextTextOffset?: number},
 *   batch: {results: object[], tab?: Tab},
 *   ask: {tabId: number, isMet: boolean},
 *   account: {failed?: boolean, httpStatus?: number, hasLeft?: boolean, atSignIn?: boolean, unrest?: string, lacksData?: boolean, visible?: number, hidden?: number, name?: string, says?: string, isPicture?: boolean},
 *   answer: {pending: boolean, httpStatus: number, fromSite: boolean, hasWrite: boolean, networkError?: string, isInvalid: boolean, ledToSignIn: boolean},
 *   showAsk: {tabId: number},
 *   closing: {},
 *   raise: {yielded: boolean},
 *   readCookies: {cookies: chrome.cookies.Cookie[], skipped: number},
 *   writeCookies: {copied: number, skipped: number, replaced: number, kept: number},
 *   restoreCookies: {isKnown: boolean, failed: number},
 *   openRunTab: {tabId: number},
 *   closeRunTab: {closed: number[]},
 *   stepBack: {},
 *   use: {isUsed: boolean, isDownloading: boolean},
 *   thumbnail: {jpeg?: string},
 *   minimize: Record<string, never>,
 *   trace: {lines: string[]},
 * }} Replies
 */

/**
 * The methods that work on one tab.
 * @typedef {"page" | "navigate" | "click" | "fill" | "choose" | "press" | "extract" | "exec" | "screenshot" | "research" | "tab" | "wait" | "dialog" | "mouse" | "upload" | "logs" | "ask" | "account" | "answer" | "showAsk"} TabMethod
 */

/**
 * A step of a batch.
 * @typedef {{tool: string, method: TabMethod, params: Params[TabMethod], optional?: boolean}} BatchStep
 */

/**
 * The fields that any reply about a tab can have.
 * @typedef {{
 *   note?: string,
 *   dialog?: {type: string, message: string, defaultPrompt?: string},
 *   unconfirmed?: boolean,
 *   partial?: boolean,
 *   prompt?: {kind: "print" | "signIn" | "permission" | "downloads" | "popups" | "appLink" | "resend" | "passkey" | "account" | "payment" | "screen" | "device" | "file" | "share" | "install" | "box", message: string},
 *   copied?: string,
 *   changes?: string,
 *   openedTabs?: Tab[],
 *   download?: {id: number, url: string, path?: string, state: string, bytes: number, error?: string},
 *   navigationFailed?: {url: string, error: string},
 *   httpStatus?: number,
 *   invalid?: {name: string, message: string}[],
 *   skipped?: boolean,
 *   closed?: boolean,
 *   sharedWith?: string[],
 * }} CommonFields
 */

/**
 * A part of a reply.
 * @typedef {{id: number, title: string, url: string, active: boolean, status: string, windowId: number, run?: boolean}} Tab
 */

/**
 * A part of a reply.
 * @typedef {{selector: string, tag: string, name: string, row?: string, text?: string, role?: string, type?: string, value?: string, href?: string, checked?: boolean, disabled?: boolean, selected?: boolean, expanded?: boolean, autofilled?: boolean, options?: string[], partial?: boolean}} Element
 */

/**
 * The code of a failure.
 * @typedef {"invalid_argument" | "unknown_instance" | "not_connected" | "tab_not_found" | "tab_changed" | "page_not_accessible" | "element_not_found" | "ambiguous" | "element_not_actionable" | "navigation_failed" | "script_error" | "dialog_open" | "timeout" | "browser_not_found" | "browser_failed" | "browser_running" | "paused" | "forbidden" | "other_account" | "signed_out" | "account_unknown" | "no_answer" | "needs_approval" | "declined" | "busy" | "not_running" | "storage" | "cancelled" | "internal"} ErrorCode
 */
