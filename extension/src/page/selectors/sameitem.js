// Compares an element's context with the one that was read, and allows for what the agent's own actions have changed.

import { drawnParent, remembered, withReadCache } from "../dom/drawn.js";
import { FIELD } from "../tree/hints.js";
import { isLaidOut } from "../tree/visibility/visible.js";
import {
  DIALOG,
  kindOf,
  MAX_CAPTION,
  readRow,
  recordsAround,
  rowsAround,
  textOfRow,
  textsOfOtherRows,
  titlesOf,
  wordsOf,
} from "./context.js";
import { hasOtherIdentifier, hasOtherName, isSameRow, isSameTitle } from "./identity.js";
import { phrasesNow } from "./pane.js";

/** @typedef {import("./context.js").Context} Context */

const NAVIGATING = /^(next|prev(ious)?|back|refresh|reload|[上下]一[步页条]|刷新)(page|step)?$/i;
/** The buttons that change a number beside them. */
const STEPPER = /^\s*([-+−–＋▲▼]\s*$|(in|de)crease|增加|减少)/i;

/** The element that the latest action was aimed at. @type {WeakRef<Element> | undefined} */
let latestTarget;

/** The texts that rows of one kind had when an agent changed a value in them. Any other action may bring other items, and ends this. */
let edited = { kind: /** @type {string | null} */ (null), texts: new Set() };

/** @param {Element} element */
export function noteLatestTarget(element) {
  latestTarget = new WeakRef(element);
  // The click on an option belongs to the edit that opened its list.
  if (element.closest("[role=option], [class$=-option]")) return;
  withReadCache(() => {
    const isField = element.matches(FIELD) || element.querySelector("[role=combobox]");
    const isEdit = isField || STEPPER.test(element.ariaLabel ?? element.textContent);
    const row = (isEdit && rowsAround(element).rows.at(-1)) || null;
    if (kindOf(row) !== edited.kind) edited = { kind: kindOf(row), texts: new Set() };
    if (row) edited.texts.add(textOfRow(row));
  });
}

/** @param {Context} read @param {Element} element @param {boolean} isRedrawn */
function hasSameRows(read, element, isRedrawn) {
  const { rows } = rowsAround(element);
  return read.rows.every((before, at) => {
    // A box is no longer taken for a row once its like has gone from beside it.
    if (!rows[at]) return !isRedrawn && isInBoxWith(before.text, element);
    const now = remembered(readRow, rows[at]);
    if (before.text === now.text) return true;
    const isEdited = edited.texts.has(before.text);
    const isSame = isSameRow(before, now, textsOfOtherRows(rows[at]), { isRedrawn, isEdited });
    // The row's other controls share this record, and so keep working after the edits have ended.
    if (isSame && isEdited) before.text = now.text;
    return isSame;
  });
}

/** @param {string} text @param {Element | null} box @returns {boolean} */
function isInBoxWith(text, box) {
  if (!box || box === document.body || wordsOf(box).length > 2 * text.length + MAX_CAPTION) return false;
  return isSameTitle(text, wordsOf(box)) || isInBoxWith(text, drawnParent(box));
}

/** Such a control means the same under any title. In a dialog, Continue answers a question. @param {Element} element */
function onlyNavigates(element) {
  const words = (element.ariaLabel ?? wordsOf(element)).replace(/[^\p{L}]/gu, "");
  return NAVIGATING.test(words) || (/^(continue|继续)$/i.test(words) && !element.closest(DIALOG));
}

/** @param {Context} read @param {Element} element @param {boolean} isRedrawn */
function hasSameTitles(read, element, isRedrawn) {
  const { record, pane } = read;
  if ((!read.heading && !read.caption && !record && !pane) || onlyNavigates(element)) return true;
  const { heading, caption } = titlesOf(element);
  // A control changes what stands beside it, as a counter's button does. A heading may repeat a field's value.
  const isItsOwnDoing = latestTarget?.deref() === element;
  if (isItsOwnDoing && element.matches("input:not([type=submit], [type=button]), textarea, select")) return true;
  const { headings, numbers } = recordsAround(element);
  if (record && [...headings.map(wordsOf), ...numbers].every((now) => hasOtherIdentifier(record, now))) return false;
  if (!isSameTitle(read.heading, heading)) return false;
  if (pane && hasOtherName(pane.phrases, phrasesNow(element, pane))) return false;
  if (isItsOwnDoing) return true;
  // A new element that has no row has only its caption to vouch for it. A dialog is often reused for the next question.
  if ((isRedrawn && read.rows.length === 0) || element.closest(DIALOG)) return isSameTitle(read.caption, caption);
  return !read.isCaptionClose || !hasOtherIdentifier(read.caption, caption);
}

/** Whether an element stands for what was read. @param {Context} read @param {Element} element @param {boolean} isRedrawn whether it is not the element that was read */
export function fitsContext(read, element, isRedrawn) {
  return withReadCache(() => {
    // What is not drawn has no words to judge. An action waits until it is drawn, and asks again.
    if (!isRedrawn && !isLaidOut(drawnParent(element) ?? element)) return true;
    return hasSameRows(read, element, isRedrawn) && hasSameTitles(read, element, isRedrawn);
  });
}
