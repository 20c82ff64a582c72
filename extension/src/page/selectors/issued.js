// A selector that counts rows means another row once the list has changed. What each one meant
// when it was handed out is kept, so that an action on the wrong row is refused.

import { abridge, oneLine } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { childrenOf, withReadCache } from "../dom/drawn.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { isSameRow, ROW } from "./rows.js";

const MAX_ISSUED = 5000;
const MAX_ROW_TEXT = 600;

const MAX_CLIENTS = 8;

/** @typedef {{text?: string, neighbours: string[]}} RowMeaning */
/** @typedef {{element: WeakRef<Element>, row: RowMeaning}} Meaning */
/** What each selector meant to each client, the latest reader last. @type {Map<string, Map<string, Meaning>>} */
const issued = new Map();
/** The selectors that have been refused to each client since its last read. @type {Map<string, Set<string>>} */
const refused = new Map();
let client = "";
/** The texts of rows during the call under way. @type {WeakMap<Element, string | undefined>} */
let rowTexts = new WeakMap();

/** Names the client of the call that begins. @param {string} id */
export function setClient(id) {
  client = id;
  rowTexts = new WeakMap();
}

/** The nearest box around an element that stands in a list of its like. In a grid without rows, that is a row's first cell. @param {Element} element */
export function rowOf(element) {
  const marked = element.closest(ROW);
  if (marked) return marked;
  // The columns of a form, with a label in one and its field in the next, are no list.
  const kind = (/** @type {Element | null} */ box) =>
    box &&
    `${box.localName} ${box.classList[0]} ${box.childElementCount} ${box.firstElementChild?.localName === "label"}`;
  for (let box = /** @type {Element | null} */ (element); box && box !== document.body; box = box.parentElement) {
    const cells = gridRowOf(box);
    if (cells) return cells[0];
    if (box === element) continue;
    const repeats = kind(box) === kind(box.nextElementSibling) || kind(box) === kind(box.previousElementSibling);
    if (repeats && box.textContent !== element.textContent) return box;
  }
  return null;
}

/** The elements that make up a row. @param {Element} row */
export function partsOfRow(row) {
  return gridRowOf(row) ?? [row];
}

/** A row's text, with a space between its cells. @param {Element | null} row */
function textOfRow(row) {
  if (!row || row.childElementCount > 50) return undefined;
  if (rowTexts.has(row)) return rowTexts.get(row);
  let text = "";
  for (const part of partsOfRow(row)) {
    const pieces = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (text.length <= MAX_ROW_TEXT && pieces.nextNode()) text += ` ${oneLine(pieces.currentNode.nodeValue)}`;
  }
  rowTexts.set(row, oneLine(text).slice(0, MAX_ROW_TEXT) || undefined);
  return rowTexts.get(row);
}

/** @param {(Element | null)[]} rows */
function textsOfRows(rows) {
  return rows.map(textOfRow).filter((text) => text !== undefined);
}

/** What tells an element's row from the others. @param {Element} element @returns {RowMeaning} */
export function rowMeaningOf(element) {
  const row = rowOf(element);
  const last = row && partsOfRow(row).at(-1);
  const neighbours = textsOfRows([row?.previousElementSibling ?? null, last?.nextElementSibling ?? null]);
  return { text: textOfRow(row), neighbours };
}

/** Whether an element stands in the row that was meant. @param {RowMeaning} meant @param {Element} element @param {boolean} isRedrawn */
export function isSameRowAs(meant, element, isRedrawn) {
  const row = rowOf(element);
  const now = textOfRow(row);
  if (now === meant.text) return true;
  const isOtherRow = (/** @type {Element} */ other) => other !== row && partsOfRow(other)[0] === other;
  const others = withReadCache(() => textsOfRows(childrenOf(row?.parentNode ?? null).filter(isOtherRow)));
  return isSameRow(meant.text ?? "", now ?? "", [...meant.neighbours, ...others], isRedrawn);
}

/** Puts an entry last, and drops the first one past the limit. @template V @param {Map<string, V>} map @param {string} key @param {V} value @param {number} limit */
function keepLatest(map, key, value, limit) {
  map.delete(key);
  const [oldest] = map.set(key, value).keys();
  if (map.size > limit) map.delete(oldest);
}

/** Records what a selector means as it is handed to the client. @param {string} selector @param {Element} element */
export function issue(selector, element) {
  for (const stale of refused.get(client) ?? []) issued.get(stale)?.delete(client);
  refused.delete(client);
  if (!selector.includes(":nth-")) return;
  const meanings = issued.get(selector) ?? new Map();
  keepLatest(meanings, client, { element: new WeakRef(element), row: rowMeaningOf(element) }, MAX_CLIENTS);
  keepLatest(issued, selector, meanings, MAX_ISSUED);
}

/** Refuses a selector that has come to mean something else, until its client has read again. @param {string} selector @param {Element} element what it matches now */
export function requireSameMeaning(selector, element) {
  const meanings = issued.get(selector.trim());
  // A client that starts anew for each call has read under another ID.
  const meant = meanings?.get(client) ?? [...(meanings?.values() ?? [])].at(-1);
  if (!meant) return;
  const [original, now] = [meant.element.deref(), textOfRow(rowOf(element))];
  const isSame = isSameRowAs(meant.row, element, element !== original);
  if (isSame && (element === original || !original?.isConnected)) return;
  keepLatest(refused, client, (refused.get(client) ?? new Set()).add(selector.trim()), MAX_CLIENTS);
  const difference =
    now === meant.row.text
      ? ""
      : ` It meant the row ${JSON.stringify(abridge(meant.row.text ?? "", 80))}, and now means ${JSON.stringify(abridge(now ?? "", 80))}.`;
  throw new Failure(
    "element_not_found",
    `The page has changed, and this selector now matches another element, so nothing was done.${difference} Call control_page for a current selector.`,
  );
}
