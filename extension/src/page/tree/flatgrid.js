// A CSS grid can be a table that has no element for its rows: it holds all its cells itself.
import { childrenOf, hasOwnText, remembered } from "../dom/drawn.js";
import { areSideBySide, TALLEST_ROW } from "./passes.js";

const FEWEST_COLUMNS = 3;

/** A tile is a record of its own, with several pieces of text. @param {Element} cell */
function isTile(cell) {
  const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT, (node) =>
    node.nodeValue?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP,
  );
  return Boolean(texts.nextNode() && texts.nextNode());
}

/** The cells of each row, if the element is such a grid. @param {Element} grid */
export function rowsOfGrid(grid) {
  if (grid.childElementCount < 2 * FEWEST_COLUMNS) return undefined;
  const style = getComputedStyle(grid);
  if (style.display !== "grid" || style.gridAutoFlow.includes("column")) return undefined;
  const columns = style.gridTemplateColumns.match(/px/g)?.length ?? 0;
  const cells = childrenOf(grid).filter((cell) => cell.checkVisibility());
  if (columns < FEWEST_COLUMNS || cells.length < 2 * columns || cells.length % columns || hasOwnText(grid))
    return undefined;
  const rows = Array.from({ length: cells.length / columns }, (_, at) => cells.slice(at * columns, (at + 1) * columns));
  const isInColumns = (/** @type {Element[]} */ row) => {
    const boxes = row.map((cell) => cell.getBoundingClientRect());
    return areSideBySide(boxes) && boxes.every(({ height }) => height <= TALLEST_ROW);
  };
  const ends = [rows[0], rows[rows.length - 1]];
  return ends.every(isInColumns) && !rows[1].every(isTile) ? rows : undefined;
}

/** @param {Element} grid */
function rowsByCell(grid) {
  const rows = rowsOfGrid(grid);
  return rows && new Map(rows.flatMap((row) => row.map((cell) => [cell, row])));
}

/** The cells of the row that an element is a cell of, if its parent is such a grid. @param {Element} cell */
export function gridRowOf(cell) {
  return cell.parentElement ? remembered(rowsByCell, cell.parentElement)?.get(cell) : undefined;
}
