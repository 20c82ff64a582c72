// What a handler declares, and the types that Cubby's tool table gives it.

/** @typedef {import("../protocol.js").Params} Params */
/** @typedef {import("../protocol.js").Replies} Replies */
/** @typedef {import("../protocol.js").TabMethod} TabMethod */
/** @typedef {Exclude<keyof Params, TabMethod | "batch">} BrowserMethod */

/**
 * What a handler returns. runStep adds the fields of `step.reply`, and the tab of an action, so most actions return nothing.
 * @template {TabMethod} Method
 * @typedef {keyof Replies[Method] extends keyof import("../call/step.js").Draft | "tab" ? void
 *   : Omit<Replies[Method], Method extends "dialog" | "upload" ? "tab" : never> & import("../protocol.js").CommonFields} Result
 */

/**
 * What a call wants of its tab. That decides which tab it gets without a tabId, and whether it may overtake another client's wait.
 * - "looks" shows the page to the agent, and so follows the person to another tab.
 * - "reads" changes nothing either, but stays in the caller's own tab. So does "waits", which shows nothing of the page.
 * - "navigates" replaces the page by an address, which a new tab can do as well.
 * - "leaves" goes back or forward, or reloads.
 * - "answers" ends a dialog, which may let the tab close.
 * @typedef {"looks" | "reads" | "waits" | "acts" | "navigates" | "leaves" | "answers" | "opens" | "closes"} Intent
 */

/**
 * @template {TabMethod} Method
 * @typedef {object} TabTool
 * @property {"page" | "tab"} needs "page" for a live document that may be touched; "tab" works on any tab
 * @property {boolean} [acts] its reply has the tab and what the action set off
 * @property {boolean} [mayAskForFiles] its input can open a file chooser
 * @property {"script" | "anyFrame"} [reaches] it gets past the page script, by the caller's own script or by input at any point, so the guard has to be told
 * @property {(params: Params[Method]) => Intent} [intent] by default "acts"
 * @property {(params: Params[Method]) => boolean} [isIndependent] the tab only says where to work, so the call waits for no other
 * @property {(params: Params[Method]) => boolean} [acceptsClose] the closing of the tab is a success
 * @property {(params: Params[Method]) => number} [waitMs] how long the caller has asked to wait, which a busy page is given too
 * @property {(params: Params[Method]) => boolean} [onAnySite] it neither reads nor uses the present page, so it works in a tab of a site that is not allowed
 * @property {(params: Params[Method]) => boolean} [givesImage] its reply has an image block, which needs a share of the space
 * @property {(params: Params[Method]) => void} [check] refuses bad arguments before anything runs
 * @property {(step: import("../call/step.js").Step, params: Params[Method]) => Promise<Result<Method>>} run
 */

/**
 * @template {BrowserMethod} Method
 * @typedef {(signal: AbortSignal, params: Params[Method], envelope: import("../call/calls.js").Envelope) => Promise<Replies[Method]>} BrowserTool
 */

/** @template {TabMethod} Method @param {TabTool<Method>} tool @param {Params[Method]} params @returns {Intent} */
export function intentOf(tool, params) {
  return tool.intent?.(params) ?? "acts";
}

/** @param {Intent} intent */
export function onlyReads(intent) {
  return intent === "looks" || intent === "reads" || intent === "waits";
}
