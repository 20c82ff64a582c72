// What a step asks of the modes, as far as its arguments tell.

import { parseStroke } from "../input/keyboard.js";
import { ANY_HOST, hostOf } from "./verdict.js";

/** @typedef {import("../../page/modes/permit.js").Subject} Subject */
/**
 * @typedef {object} Demand
 * @property {import("./verdict.js").Action} least the action that it is at the least
 * @property {Subject} [subject] what has to be inspected in the page, which may show that it is more
 * @property {string} [host] that of the address which it opens. It then does nothing on the tab's site.
 * @property {boolean} [mayBeAbsent] the step also works without its target, as an extraction does on its last page
 * @property {boolean} [isLater] the tool asks by itself, once it has found its point
 */

const READS = ["account", "answer", "ask", "logs", "page", "screenshot", "showAsk", "wait"];

/** @param {string | undefined} selector @returns {Demand} */
export function demandOfClick(selector) {
  return { least: "navigate", subject: { selector, input: { type: "click" } } };
}

/** A data: address brings a script of its own, and some of the browser's own addresses are commands. @param {string} url @returns {Demand} */
function demandOfAddress(url) {
  if (/^(https?|about|file):/i.test(url)) return { least: "navigate", host: hostOf(url) };
  return { least: "submit", host: ANY_HOST };
}

/** A tool that is not named here counts as the most. @param {string} method @param {import("../call/run.js").Params} params @returns {Demand} */
export function demandOf(method, params) {
  const selector = "selector" in params ? params.selector : undefined;
  const action = "action" in params ? params.action : undefined;
  if (READS.includes(method)) return { least: "read" };
  if (method === "extract")
    return "next" in params && params.next ? { ...demandOfClick(params.next), mayBeAbsent: true } : { least: "read" };
  if (method === "navigate" || method === "research" || action === "open")
    return demandOfAddress(("url" in params && params.url) || "about:blank");
  if (method === "tab" || action === "hover" || action === "scroll") return { least: "navigate" };
  if (method === "dialog") return { least: "submit" };
  const isLater = method === "mouse" && !selector;
  // Held keys and a long press are heard by the page, and mean something else than the link.
  const isPlain = !Reflect.get(params, "modifiers")?.length && !Reflect.get(params, "holdMs");
  if ((method === "click" || action === "click") && isPlain) return { ...demandOfClick(selector), isLater };
  if (method === "fill" && "value" in params) {
    const byKeys = "mode" in params && params.mode === "keys";
    return { least: "type", subject: { selector, input: { type: "fill", value: params.value ?? "", byKeys } } };
  }
  if (method === "press" && "key" in params) {
    const { key, held } = parseStroke(params.key);
    const hasCommandKey = held.some((modifier) => modifier.key !== "Shift");
    return {
      least: key === "Enter" ? "submit" : "type",
      subject: { selector, input: { type: "key", key, hasCommandKey } },
    };
  }
  return { least: "submit", subject: { selector, input: { type: "other" } }, isLater };
}
