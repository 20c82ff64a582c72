// Keeps the results of a batch small.
import { abridge } from "../../shared/strings.js";

/** @typedef {import("../protocol.js").BatchStep} BatchStep */
/** @typedef {import("../protocol.js").Replies} Replies */
/** @typedef {import("./run.js").Reply} Reply */

const LEFT_OUT = "The batch's reply had no room left for this content.";

/** Gives a step's result, without its content if that is a read which no longer fits. @param {import("./replyspace.js").ReplySpace} space @param {BatchStep} step @param {Reply} result */
export function fitResult(space, { method, params }, result) {
  // An extraction looks for room itself, since only it can give a cursor for its rows.
  if (result.skipped && !result.changes) return result;
  if (method !== "page" && method !== "research" && !result.changes) return result;
  // Cubby moves such a text to a file.
  const isForFile = "output" in params && params.output === "file";
  const size = JSON.stringify({ ...result, rows: undefined, ...(isForFile && { text: "" }) }).length;
  if (space.addRead(size)) return result;
  if (result.changes) {
    const note = `${result.note ?? ""} ${LEFT_OUT} Read the page to see what changed.`.trim();
    return { ...result, changes: undefined, note };
  }
  const { url, text } = /** @type {Replies["page"]} */ (result);
  const { textOffset = 0, elementOffset = 0 } = /** @type {import("../protocol.js").Params["page"]} */ (params);
  return {
    ...result,
    url: abridge(url, 300),
    truncated: { text: true, elements: true },
    nextTextOffset: textOffset,
    nextElementOffset: elementOffset,
    elements: [],
    text: isForFile ? text : "",
    note: `${LEFT_OUT} Repeat this read in a call of its own.`,
  };
}

/** Drops what a plain success need not say. The batch gives its tab once. @param {Reply} result @param {number} tabId @returns {Reply} */
export function shorten(result, tabId) {
  const { tab, input, target, ...rest } = result;
  const isPlain = !result.note && !result.unconfirmed && !result.matches;
  return { ...(tab?.id !== tabId && { tab }), ...(!isPlain && { input, target }), ...rest };
}
