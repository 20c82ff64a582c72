// What an element stands for: the row that it is in, or else the title above it. Only those boxes are read, never the whole page.

import { abridge, oneLine } from "../../shared/strings.js";
import { cacheOf, closestDrawn, drawnParent, hasOwnText, remembered, styleOf, withReadCache } from "../dom/drawn.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { frozenCopiesOf } from "../tree/frozen.js";
import { FIELD } from "../tree/hints.js";
import { descendants, isRun, runsIn } from "../tree/node.js";
import { readTree } from "../tree/walk.js";
import { leadingIdentifier } from "./identity.js";
import { paneOf } from "./pane.js";

/**
 * @typedef {object} Context
 * @property {import("./identity.js").RowText[]} rows from the inside out
 * @property {string} heading the heading above an element whose rows say nothing but its own words
 * @property {string} [record] the nearest heading with an identifier, such as "Invoice 71", or else a detail such as "INV-71". It may stand below a toolbar.
 * @property {string} caption the nearest words around such an element
 * @property {import("./pane.js").Pane} [pane]
 * @property {boolean} [isCaptionClose] They stand before or beside it. Words further on may be about something else.
 */

const ROW = "tr, li, [role=row], [role=listitem]";
const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
/** A title outside one of these says nothing of what is in it. */
const REGION = `${DIALOG}, body, nav, aside, [role=navigation], [role=menu], [role=listbox], [role=tablist]`;
const BUTTON = "button, [role=button], input[type=submit], input[type=button]";
const NO_CAPTION = "button, a, table, ul, ol, [role=button], [role=status], [role=alert], [contenteditable]";
/** The value beside a label, on a page that shows one record. */
const DETAIL = "dd, th + td:is(:last-child, :has(+ th)), input:is([readonly], [disabled]):not(td *)";
/** INV-71, #71, or a number that is too long for an amount. */
const RECORD_NUMBER = /^(\p{L}{1,8}[-_]?\d{2}[\w-]*|#\d+|\d{8,})$/u;
const MAX_HEADINGS = 30;
const MAX_DETAILS = 100;
const MAX_TEXT = 600;
export const MAX_CAPTION = 200;
/** Of a longer list, only this many rows around a changed one are compared with it. */
const MAX_RIVALS = 300;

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
export function kindOf(box) {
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
export function textOfRow(row) {
  return row ? remembered(readRowText, row) : "";
}

/** The rows around an element, up to the first that says more than the element does. @param {Element} element */
export function rowsAround(element) {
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
export function readRow(row) {
  const last = gridRowOf(row)?.at(-1) ?? row;
  return { text: textOfRow(row), neighbours: [row.previousElementSibling, last.nextElementSibling].map(textOfRow) };
}

/** @param {Element} row */
export function textsOfOtherRows(row) {
  const texts = [];
  for (const side of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
    for (let [other, count] = [row[side], 0]; other && count < MAX_RIVALS / 2; other = other[side]) {
      // The first cell of a CSS grid's row stands for it.
      if ((gridRowOf(other)?.[0] ?? other) !== other) continue;
      texts.push(textOfRow(other));
      count++;
    }
  }
  return texts;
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
  // A dialog asks its question before its first field. The words after that change as it is filled in.
  const field = box.closest(DIALOG) && box.querySelector(FIELD);
  const only = (/** @type {Element} */ part) => !part.matches(NO_CAPTION) && !(field && precedes(field, part));
  const tree = readTree(box, { textOnly: true, limit: MAX_CAPTION, only });
  const first = runsIn(tree)[0]?.source?.parentElement;
  return first && !isInItemOf(first, box) ? { first, text: tidyText(tree).slice(0, MAX_CAPTION) } : undefined;
}

/** @param {Element} one @param {Element} other */
function precedes(one, other) {
  return Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The headings of a region that name a record, such as "Invoice 71". @param {Element} region */
function recordsIn(region) {
  const numbered = [...region.querySelectorAll(HEADING)].filter(({ textContent }) => /\d/.test(textContent));
  // A page with more of them is a long text or a list, and has no one record.
  if (numbered.length > MAX_HEADINGS) return [];
  return numbered.filter((heading) => leadingIdentifier(wordsOf(heading)) && !isInItemOf(heading, region));
}

/** The numbers among a record's details. A read-only field that invites a click is a picker. @param {Element} region */
function recordNumbersIn(region) {
  const details = [...region.querySelectorAll(DETAIL)];
  if (details.length > MAX_DETAILS) return [];
  return details.flatMap((detail) => {
    const text =
      detail instanceof HTMLInputElement ? (readTree(detail).control?.shown ?? "") : detail.textContent.trim();
    if (!RECORD_NUMBER.test(text) || !detail.checkVisibility() || styleOf(detail).cursor === "pointer") return [];
    return isInItemOf(detail.closest("dl, table, form") ?? detail, region) ? [] : text;
  });
}

/** @param {Element} element */
export function recordsAround(element) {
  const region = closestDrawn(element, (box) => box.matches(REGION));
  if (!region) return { headings: [], numbers: [] };
  return { headings: remembered(recordsIn, region), numbers: remembered(recordNumbersIn, region) };
}

/** The buttons of a toolbar act on the record below them. A link, a search field or the page's header does not. @param {Element} element */
function recordOf(element) {
  const { headings, numbers } = recordsAround(element);
  const isTool = element.matches(BUTTON) && !element.closest("header, [role=banner], search, [role=search]");
  const heading = headings.findLast((one) => precedes(one, element)) ?? (isTool ? headings[0] : undefined);
  return heading ? wordsOf(heading) : isTool ? numbers[0] : undefined;
}

/** @param {Element} element */
export function titlesOf(element) {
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
    const titles = saysMore ? { heading: "", caption: "" } : { ...titlesOf(element), record: recordOf(element) };
    // A link with an address of its own leads to the same place beside any record.
    const isFree = saysMore || element.matches("a[href]:not([href^='#'], [href^=javascript], [href=''])");
    const pane = isFree ? undefined : paneOf(element, REGION, element.matches(BUTTON));
    return { rows: rows.map((row) => remembered(readRow, row)), ...titles, pane };
  });
}

/** @param {Context} context */
export function describeContext({ rows, record, heading, caption }) {
  const title = [...new Set([record, heading || caption])].join(" ");
  return JSON.stringify(abridge(oneLine(rows.at(-1)?.text ?? title), 80));
}
