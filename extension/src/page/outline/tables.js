// Finds the rows of tables, also of those that only their layout makes one.
import { childrenOf, hasOwnText } from "../dom/drawn.js";
import { areSideBySide, TALLEST_ROW } from "../tree/passes.js";

const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const MAX_CELLS = 60;

/** @param {Element} row */
function boxesIn(row) {
  return childrenOf(row).map((cell) => cell.getBoundingClientRect());
}

/** Whether the boxes in an element stand side by side, in the same columns as those of a neighbour. @param {Element} element */
function isLaidOutAsRow(element) {
  const count = element.childElementCount;
  if (count > MAX_CELLS) return false;
  const parent = element.parentElement;
  const neighbours =
    parent?.childElementCount === 1
      ? [parent.previousElementSibling?.firstElementChild, parent.nextElementSibling?.firstElementChild]
      : [element.previousElementSibling, element.nextElementSibling];
  const alike = neighbours.filter((other) => other?.childElementCount === count);
  if (alike.length === 0 || getComputedStyle(element.firstElementChild ?? element).display === "inline") return false;
  if (element.getBoundingClientRect().height > TALLEST_ROW || hasOwnText(element)) return false;
  const boxes = boxesIn(element);
  const isAligned = (/** @type {DOMRect} */ box, /** @type {number} */ at) =>
    Math.abs(box.left - boxes[at].left) < 2 && Math.abs(box.width - boxes[at].width) < 2;
  return areSideBySide(boxes) && alike.some((other) => other && boxesIn(other).every(isAligned));
}

/** The cells of an element that is a row of data. @param {import("./look.js").Look} look */
export function cellsOf({ element, display, kind }) {
  const isDeclared = display === "table-row" || element.localName === "tr" || element.getAttribute("role") === "row";
  const count = element.childElementCount;
  if (!isDeclared)
    return count >= 3 && kind.agreed(`row of ${count}`, () => isLaidOutAsRow(element))
      ? childrenOf(element)
      : undefined;
  let cells = childrenOf(element);
  while (cells.length === 1 && !cells[0].matches(CELL) && cells[0].querySelector(CELL)) cells = childrenOf(cells[0]);
  if (cells.length < 2 || hasOwnText(element)) return undefined;
  // Old pages are laid out with tables.
  const isLayout =
    element.querySelector("table, h1, h2, h3, iframe") && element.getBoundingClientRect().height > TALLEST_ROW;
  return isLayout ? undefined : cells;
}

/** @param {Element[]} cells */
export function isHeaderRow(cells) {
  const isHeader = (/** @type {Element} */ cell) => cell.matches("th, thead td, [role=columnheader]");
  return isHeader(cells[cells.length - 1]) && isHeader(cells[1]);
}

/** Keeps each cell in its column, where others span several rows or columns. */
export class Spans {
  /** For each part of a table, the last row that each column is taken in. @type {Map<Element | null, number[]>} */
  #taken = new Map();

  /** @param {[Element, string][]} cells each with its text */
  place(cells) {
    /** @type {string[]} */
    const texts = [];
    const row = cells[0]?.[0].parentElement;
    if (!(row instanceof HTMLTableRowElement)) return cells.map(([, text]) => text);
    const taken = this.#taken.get(row.parentElement) ?? [];
    const skipTaken = () => {
      while (taken[texts.length] !== undefined && taken[texts.length] >= row.sectionRowIndex) texts.push("");
    };
    for (const [cell, text] of cells) {
      skipTaken();
      const { colSpan = 1, rowSpan = 1 } = cell instanceof HTMLTableCellElement ? cell : {};
      for (let column = 0; column < Math.min(colSpan, MAX_CELLS); column++) {
        if (rowSpan > 1) taken[texts.length] = row.sectionRowIndex + rowSpan - 1;
        texts.push(column ? "" : text);
      }
    }
    skipTaken();
    this.#taken.set(row.parentElement, taken);
    return texts;
  }
}
