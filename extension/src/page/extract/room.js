// Signs that a list keeps room for rows or columns that it does not draw. It touches no DOM.
import { childNodes, descendants, isBlank, isRun, runsIn } from "../tree/node.js";
import { cellsOf } from "./cells.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

/** Less room than this is a margin: in a row, and in a box around the rows. */
const MARGIN = { row: 60, box: 200 };
const WIDEST_SCROLLBAR = 20;

/** The outermost box that holds nothing but the list, with the room that it keeps for rows. @param {TreeNode} list @returns {TreeNode} */
export function holderOf(list) {
  const { parent } = list;
  if (!parent || parent.tag === "body") return list;
  const isNothing = (/** @type {TreeNode["children"][0]} */ child) =>
    isRun(child) ? !child.text.trim() : isBlank(child) && !descendants(child, isPicture).length;
  return parent.children.every((child) => child === list || isNothing(child)) ? holderOf(parent) : list;
}

/** @param {TreeNode} node */
function isPicture({ tag }) {
  return /^(img|svg|canvas|video|iframe)$/.test(tag);
}

/** Whether a row scrolls sideways through room for cells that it lacks. @param {TreeNode} row */
export function lacksColumns(row) {
  const { cells, isCard } = cellsOf(row);
  let [view, widest] = [row.parent, row.box.width];
  for (; view && (!view.box.width || view.box.width > widest - MARGIN.row); view = view.parent)
    widest = Math.max(widest, view.box.width);
  if (!view || isCard) return false;
  const boxes = [...new Set(cells)].flatMap((cell) => cell?.box ?? []).sort((a, b) => a.left - b.left);
  // A table that ends inside the view has all its columns, and something else makes the box wide.
  if (boxes[0].left > view.box.left + MARGIN.box || boxes[boxes.length - 1].right < view.box.right - MARGIN.box)
    return false;
  const gaps = boxes.slice(1).map(({ left }, at) => Math.min(Math.max(0, left - boxes[at].right), MARGIN.row));
  const drawn = [...boxes.map(({ width }) => width), ...gaps].reduce((sum, width) => sum + width, 0);
  return drawn < Math.max(row.box.width - MARGIN.row, widest - MARGIN.box);
}

/** Whether a scroll bar lies on the list and moves no box around it, as that of a terminal does. @param {TreeNode} list @param {Element} pane the box that does scroll the list */
export function scrollsByScript(list, pane) {
  const isBar = (/** @type {TreeNode} */ node) => {
    const { top, left, width, height } = node.box;
    if (Math.abs(top - list.box.top) > MARGIN.row || height < list.box.height / 2 || runsIn(node).length) return false;
    if (node.scroll) return Math.abs(left - list.box.left) < MARGIN.row;
    const isThumb = (/** @type {TreeNode} */ { box }) => box.height > 0 && box.height < 0.95 * height;
    return width <= WIDEST_SCROLLBAR && left > list.box.right - MARGIN.row && childNodes(node).some(isThumb);
  };
  if (descendants(list, ({ element }) => element === pane).length) return false;
  for (let box = list; box.parent && box.element !== pane; box = box.parent)
    if (childNodes(box.parent).some((other) => other !== box && isBar(other))) return true;
  return false;
}
