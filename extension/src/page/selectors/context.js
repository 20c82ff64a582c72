// What an element stands for: the row that it is in, or else the title above it. Only those boxes are read, never the whole page.

import { abridge, oneLine } from "../../shared/strings.js";
import { cacheOf, childrenOf, drawnParent, hasOwnText, remembered, styleOf, withReadCache } from "../dom/drawn.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { frozenCopiesOf } from "../tree/frozen.js";
import { descendants, isRun, runsIn } from "../tree/node.js";
import { isLaidOut } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { hasOtherIdentifier, isSameRow, isSameTitle } from "./identity.js";

/**
 * @typedef {object} Context
 * @property {import("./identity.js").RowText[]} rows from the inside out
 * @property {string} heading the heading above an element whose rows say nothing but its own words
 * @property {string} caption the nearest words around such an element
 * @property {boolean} [isCaptionClose] They stand before or beside it. Words further on may be about something else.
 */

const ROW = "tr, li, [role=row], [role=listitem]";
const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
/** A title outside one of these says nothing of what is in it. */
const REGION = `${DIALOG}, body, nav, aside, [role=navigation], [role=menu], [role=listbox], [role=tablist]`;
const NO_CAPTION = "button, a, table, ul, ol, [role=button], [role=status], [role=alert], [contenteditable]";
const MAX_TEXT = 600;
const MAX_CAPTION = 200;
/** Of a longer list, only this many rows around a changed one are compared with it. */
const MAX_RIVALS = 300;

/** The element that the latest action was aimed at. @type {WeakRef<Element> | undefined} */
let latestTarget;

/** @param {Element} element */
export function noteLatestTarget(element) {
  latestTarget = new WeakRef(element);
}

/** @param {import("../tree/node.js").TreeNode} node @returns {string} */
function tabbedText(node) {
  if (node.tag === "img") return node.name;
  return node.children.map((child) => (isRun(child) ? oneLine(child.text) : `\t${tabbedText(child)}\t`)).join(" ");
}

/** @param {import("../tree/node.js").TreeNode} node */
function tidyText(node) {
  return tabbedText(node)
    .replace(/\s+/g, (gap) => (gap.includes("\t") ? "\t" : " "))
    .trim();
}

/** One walk of a row serves all the controls in it. @param {Element} element @returns {import("../tree/node.js").TreeNode} */
function readNode(element) {
  const tree = readTree(element, { textOnly: true, limit: MAX_TEXT });
  const known = cacheOf(readNode);
  if (!tree.isCut) for (const node of descendants(tree)) known.set(node.element, node);
  return tree;
}

/** @param {Element} element */
function readWords(element) {
  return tidyText(remembered(readNode, element)).slice(0, MAX_TEXT);
}

/** The first words that an element shows, with a tab between those of two elements. @param {Element} element */
export function wordsOf(element) {
  return remembered(readWords, element);
}

/** The table whose frozen columns this one draws. @param {Element} table */
function originalOf(table) {
  const layer = table instanceof HTMLElement ? [table, table.offsetParent] : [];
  if (!layer.some((box) => box && styleOf(box).position === "absolute")) return undefined;
  return [...document.querySelectorAll("table")].find((other) =>
    frozenCopiesOf(other).some(({ copy }) => copy === table),
  );
}

/** @param {Element | null} box */
function kindOf(box) {
  return (
    box &&
    `${box.localName} ${box.classList[0]} ${box.childElementCount} ${box.firstElementChild?.localName === "label"}`
  );
}

/** The row that a box is by its markup or its grid. A row of a CSS grid is given by its first cell. @param {Element} box */
function declaredRow(box) {
  if (!(box instanceof HTMLTableRowElement)) return box.matches(ROW) ? box : gridRowOf(box)?.[0];
  const table = box.closest("table");
  return (table && remembered(originalOf, table)?.rows[box.rowIndex]) ?? box;
}

/** Whether a box stands beside its like. In a declared row, such boxes are only its cells. @param {Element} box */
function repeats(box) {
  // The root of an application and the wrappers of its pop-ups stand side by side too.
  const isWrapper = box.childElementCount === 1 && !box.classList.length && !hasOwnText(box);
  if (isWrapper && box.parentElement === document.body) return false;
  return !box.closest(ROW) && [box.nextElementSibling, box.previousElementSibling].map(kindOf).includes(kindOf(box));
}

/** @param {Element} row */
function readRowText(row) {
  const isOfHeadings = row.localName === "tr" && row.childElementCount > 1 && !row.querySelector("td");
  return isOfHeadings ? "" : (gridRowOf(row) ?? [row]).map(wordsOf).filter(Boolean).join("\t");
}

/** @param {Element | null} row */
function textOfRow(row) {
  return row ? remembered(readRowText, row) : "";
}

/** The rows around an element, up to the first that says more than the element does. @param {Element} element */
function rowsAround(element) {
  const rows = [];
  for (let box = /** @type {Element | null} */ (element); box && box !== document.body; box = drawnParent(box)) {
    if (box.matches(DIALOG)) break;
    const declared = remembered(declaredRow, box);
    const row = declared ?? (box !== element && remembered(repeats, box) ? box : undefined);
    if (!row) continue;
    const saysMore = textOfRow(row) !== wordsOf(element);
    if (declared || saysMore) rows.push(row);
    if (saysMore) return { rows, saysMore };
  }
  return { rows, saysMore: false };
}

/** @param {Element} row @returns {import("./identity.js").RowText} */
function readRow(row) {
  const last = gridRowOf(row)?.at(-1) ?? row;
  return { text: textOfRow(row), neighbours: [row.previousElementSibling, last.nextElementSibling].map(textOfRow) };
}

/** @param {Element} row */
function textsOfOtherRows(row) {
  const all = childrenOf(row.parentNode).filter((other) => (gridRowOf(other)?.[0] ?? other) === other);
  const first = Math.max(0, all.indexOf(row) - MAX_RIVALS / 2);
  return all
    .slice(first, first + MAX_RIVALS)
    .filter((other) => other !== row)
    .map(textOfRow);
}

/** Whether words belong to an item of a list in a box, and so are not about the box. @param {Element} words @param {Element} box */
function isInItemOf(words, box) {
  const { rows, saysMore } = rowsAround(words);
  return saysMore && !rows[rows.length - 1].contains(box);
}

/** @param {Element} box */
function headingIn(box) {
  const heading = box.querySelector(HEADING);
  return heading && wordsOf(heading) && !isInItemOf(heading, box) ? heading : undefined;
}

/** The first words in a box that are not on a button or in a list. @param {Element} box */
function captionIn(box) {
  const tree = readTree(box, { textOnly: true, limit: MAX_CAPTION, only: (part) => !part.matches(NO_CAPTION) });
  const first = runsIn(tree)[0]?.source?.parentElement;
  return first && !isInItemOf(first, box) ? { first, text: tidyText(tree).slice(0, MAX_CAPTION) } : undefined;
}

/** @param {Element} one @param {Element} other */
function precedes(one, other) {
  return Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** @param {Element} element */
function titlesOf(element) {
  const titles = { heading: "", caption: "", isCaptionClose: false };
  for (let box = drawnParent(element); box && !titles.heading; box = box.matches(REGION) ? null : drawnParent(box)) {
    const caption = titles.caption ? undefined : remembered(captionIn, box);
    if (caption) {
      titles.caption = caption.text;
      titles.isCaptionClose = precedes(caption.first, element) || box === element.parentElement;
    }
    const heading = remembered(headingIn, box);
    if (heading && precedes(heading, element)) titles.heading = wordsOf(heading);
  }
  return titles;
}

/** @param {Element} element @returns {Context} */
export function contextOf(element) {
  return withReadCache(() => {
    const { rows, saysMore } = rowsAround(element);
    const titles = saysMore ? { heading: "", caption: "" } : titlesOf(element);
    return { rows: rows.map((row) => remembered(readRow, row)), ...titles };
  });
}

/** @param {Context} context */
export function describeContext({ rows, heading, caption }) {
  return JSON.stringify(abridge(oneLine(rows.at(-1)?.text ?? (heading || caption)), 80));
}

/** @param {Context} read @param {Element} element @param {boolean} isRedrawn */
function hasSameRows(read, element, isRedrawn) {
  const { rows } = rowsAround(element);
  return read.rows.every((before, at) => {
    // A box is no longer taken for a row once its like has gone from beside it.
    if (!rows[at]) return !isRedrawn && isInBoxWith(before.text, element);
    const now = remembered(readRow, rows[at]);
    return before.text === now.text || isSameRow(before, now, textsOfOtherRows(rows[at]), isRedrawn);
  });
}

/** @param {string} text @param {Element | null} box @returns {boolean} */
function isInBoxWith(text, box) {
  if (!box || box === document.body || wordsOf(box).length > 2 * text.length + MAX_CAPTION) return false;
  return isSameTitle(text, wordsOf(box)) || isInBoxWith(text, drawnParent(box));
}

/** @param {Context} read @param {Element} element @param {boolean} isRedrawn */
function hasSameTitles(read, element, isRedrawn) {
  if (!read.heading && !read.caption) return true;
  const { heading, caption } = titlesOf(element);
  // A control changes what stands beside it, as a counter's button does. A heading may repeat a field's value.
  const isItsOwnDoing = latestTarget?.deref() === element;
  if (isItsOwnDoing && element.matches("input:not([type=submit], [type=button]), textarea, select")) return true;
  if (!isSameTitle(read.heading, heading)) return false;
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
