// The words that say whose record a pane shows, where it has no number: mostly a name.

import { drawnParent, remembered } from "../dom/drawn.js";
import { FIELD } from "../tree/hints.js";
import { runsIn } from "../tree/node.js";
import { readTree } from "../tree/walk.js";
import { phrasesOf } from "./identity.js";

/** `depth` counts the boxes between the control and its pane. @typedef {{depth: number, isBelow: boolean, phrases: string[]}} Pane */

const MAX_TEXT = 400;
const MAX_PHRASES = 8;
/** Controls, lists of other records, and messages. */
const NO_DETAIL =
  "button, nav, ul, ol, output, time, table:has(th + th), [contenteditable], label:not(:has(:read-only:is(input))), [role=button], [role=grid], [role=list], [role=tablist], [role=status], [role=alert], [role=timer]";
const MESSAGE = /status|badge|error|alert|notice|hint|toast|feedback/i;
/** Such a button is there to change what stands below it. */
const SWITCH = "[aria-selected], [aria-pressed], [aria-controls], [aria-expanded]";

/** The texts in a box, up to its first field. Those after that change as it is filled in. @param {Element} box */
function textsIn(box) {
  const field = box.querySelector(`:is(${FIELD}):not([readonly], [disabled]), [role=combobox]`);
  // A list's chosen value may stand just before its input.
  const end = field?.matches("input[role=combobox]") ? field.parentElement?.parentElement : field;
  const isDetail = (/** @type {Element} */ part) =>
    !(end && (part === end || follows(part, end))) &&
    !part.matches(NO_DETAIL) &&
    !(MESSAGE.test(part.getAttribute("class") ?? "") && part.childElementCount < 2);
  const tree = readTree(box, { textOnly: true, limit: MAX_TEXT, only: isDetail });
  return runsIn(tree).flatMap(({ text, source }) => (source && !(end && follows(source, end)) ? { text, source } : []));
}

/** @param {Node} node @param {Node} other */
function follows(node, other) {
  return Boolean(other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** @param {Element} box @param {Element} control @param {boolean} isBelow */
function phrasesIn(box, control, isBelow) {
  const texts = remembered(textsIn, box).filter(({ source }) => follows(source, control) === isBelow);
  return phrasesOf(texts.flatMap(({ text, source }) => (control.contains(source) ? [] : text)).join("\t"));
}

/**
 * Finds the nearest words above a control, or below a toolbar's button. One phrase alone may only be the title of its bar.
 * @param {Element} control @param {string} region the boxes that hold all that is about it @param {boolean} isButton
 */
export function paneOf(control, region, isButton) {
  /** @type {Pane | undefined} */
  let pane;
  for (let [box, depth] = [drawnParent(control), 0]; box; box = drawnParent(box), depth++) {
    if (pane && box === document.body) break;
    const above = phrasesIn(box, control, false);
    const isBelow = !above.length && isButton && box !== document.body && !control.matches(SWITCH);
    const phrases = isBelow ? phrasesIn(box, control, true) : above;
    if (phrases.length) pane = { depth, isBelow, phrases: phrases.slice(0, MAX_PHRASES) };
    if (phrases.length > 1 || box.matches(region)) break;
  }
  return pane;
}

/** What a control's pane says now. @param {Element} control @param {Pane} pane */
export function phrasesNow(control, { depth, isBelow }) {
  let box = drawnParent(control);
  for (let level = 0; box && level < depth; level++) box = drawnParent(box);
  return box ? phrasesIn(box, control, isBelow) : [];
}
