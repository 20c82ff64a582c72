// Watches fields after their fill, since a page can still drop the value, mostly when the field is left.

import { abridge } from "../../shared/strings.js";
import { mention } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";
import { wrappersOf } from "../tree/wrappers.js";
import { compareValues } from "./compare.js";
import { contentOf } from "./widgets.js";

/** A field that has kept its value for this long without the focus has committed it. */
const COMMITTED_MS = 1000;
const MAX_REVERTS = 10;

/**
 * @typedef {object} Filled
 * @property {import("./widgets.js").Widget} widget
 * @property {string} value what it held after the fill
 * @property {string} before
 * @property {boolean} isTentative whether the value still waits for a choice or a confirmation
 * @property {boolean} isUsed whether a click or Enter has followed, which may rightly clear or change the field
 * @property {number} [leftAt]
 * @property {AbortController} stop
 */
/** @type {Map<Element, Filled>} */
const filledFields = new Map();
/** @type {{at: number, sentence: string}[]} */
let reverts = [];

/** @param {Element} field */
export function forgetFilled(field) {
  filledFields.get(field)?.stop.abort();
  filledFields.delete(field);
}

/** Whether the field's text is that of an earlier fill which the page has not yet taken. @param {Element} field */
export function isStillTentative(field) {
  const filled = filledFields.get(field);
  return filled?.isTentative === true && !filled.isUsed;
}

/** @param {Filled} filled */
function checkForRevert({ widget, value, before, isUsed, leftAt }) {
  const { field } = widget;
  if (!field.isConnected) return forgetFilled(field);
  const held = contentOf(widget);
  if (compareValues(value, held, { isNumeric: true }) !== "different") {
    if (leftAt !== undefined && performance.now() - leftAt > COMMITTED_MS) forgetFilled(field);
    return;
  }
  forgetFilled(field);
  const becameItem = held === "" && wrappersOf(field).at(-1)?.textContent.includes(value);
  if (becameItem || (isUsed && (held !== before || held === ""))) return;
  const now = isSecret(field) ? "something else" : JSON.stringify(abridge(held, 200));
  const at = Math.max(Date.now(), (reverts.at(-1)?.at ?? 0) + 1);
  const sentence = `The page did not keep an earlier fill: ${mention(field)} now holds ${now}.`;
  reverts = [...reverts.slice(1 - MAX_REVERTS), { at, sentence }];
}

/** @param {import("./widgets.js").Widget} widget @param {string} before @param {boolean} isTentative */
export function rememberFilled(widget, before, isTentative) {
  const { field } = widget;
  forgetFilled(field);
  /** @type {Filled} */
  const filled = { widget, value: contentOf(widget), before, isTentative, isUsed: false, stop: new AbortController() };
  filledFields.set(field, filled);
  const options = { capture: true, signal: filled.stop.signal };
  const noteUse = () => {
    checkForRevert(filled);
    filled.isUsed = true;
    filled.leftAt ??= performance.now();
  };
  const noteKey = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Enter") noteUse();
    else if (key !== "Tab") forgetFilled(field);
  };
  const noteClick = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("[role=option]") && isTentative ? forgetFilled(field) : noteUse();
  addEventListener("click", noteClick, options);
  field.addEventListener("keydown", noteKey, options);
  field.addEventListener("input", () => forgetFilled(field), options);
  field.addEventListener("blur", () => Object.assign(filled, { leftAt: performance.now() }), options);
}

/** The reverts that were seen after a time, and whether more can come. @param {{since: number}} args */
export function findReverts({ since }) {
  for (const filled of filledFields.values()) checkForRevert(filled);
  return { reverts: reverts.filter(({ at }) => at > since), isPending: filledFields.size > 0 };
}
