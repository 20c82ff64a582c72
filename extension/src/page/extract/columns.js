// Whether a grid draws only the columns that are in view.
import { closestDrawn } from "../dom/drawn.js";
import { boxOf, cellsOf } from "./cells.js";

/** Less room than this between or beside the cells is a margin. */
const WIDEST_GAP = 200;

/** Whether the box that scrolls a row sideways keeps room for cells that the row lacks. @param {Element} row */
export function lacksColumns(row) {
  const scrolls = (/** @type {Element} */ box) =>
    box.scrollWidth > box.clientWidth + WIDEST_GAP && /auto|scroll|hidden/.test(getComputedStyle(box).overflowX);
  const pane = closestDrawn(row.parentElement, (box) => box === document.body || scrolls(box));
  const { cells, isCard } = cellsOf(row);
  if (!pane || pane === document.body || isCard) return false;
  const boxes = cells.map(boxOf).sort((a, b) => a.left - b.left);
  // A table that ends inside the view has all its columns, and something else makes the pane wide.
  const view = pane.getBoundingClientRect();
  if (boxes[0].left > view.left + WIDEST_GAP || boxes[boxes.length - 1].right < view.right - WIDEST_GAP) return false;
  const gaps = boxes.slice(1).map(({ left }, at) => Math.min(Math.max(0, left - boxes[at].right), WIDEST_GAP / 4));
  const drawn = [...boxes.map(({ width }) => width), ...gaps].reduce((sum, width) => sum + width, 0);
  return drawn < pane.scrollWidth - WIDEST_GAP;
}
