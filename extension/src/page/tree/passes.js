// The clean-ups that every tree goes through. Each changes the tree in place, and none touches the DOM.
import { abridge, oneLine, searchable } from "../../shared/strings.js";
import {
  childNodes,
  closest,
  descendants,
  hasOwnText,
  isBlank,
  isDeclaredRow,
  isRun,
  MAX_NAME,
  runsIn,
} from "./node.js";
import { markedText, plainText } from "./text.js";

/** @typedef {import("./node.js").TreeNode} TreeNode */

/** A taller row of boxes is a row of cards, or the columns of the page. */
export const TALLEST_ROW = 100;
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);
const MOST_CELLS = 60;
const DEEPEST_IN_ROW = 8;
const ROWS_AROUND = 20;

/** @param {TreeNode} root */
export function cleanUp(root) {
  const nodes = descendants(root);
  for (const pass of [keepWordsApart, findRows, placeCells, markBoldRows, putMarksInName])
    for (const node of nodes) pass(node);
  return root;
}

/** The innermost node at one end of a node. @param {TreeNode} node @param {0 | -1} end @returns {TreeNode} */
function edgeOf(node, end) {
  const child = node.children.at(end);
  return !child || isRun(child) || node.control ? node : edgeOf(child, end);
}

/** A control and the box beside it, or two boxes with a margin between them, would read as one word: 80 beside 65 as 8065. @param {TreeNode} node */
function keepWordsApart(node) {
  const standsApart = (/** @type {TreeNode["children"][0]} */ child, /** @type {number} */ at) => {
    const before = at > 0 && node.children[at - 1];
    if (!before || isRun(before) || isRun(child) || !child.layout.startsWith("inline")) return false;
    const [left, right] = [edgeOf(before, -1), edgeOf(child, 0)];
    return Boolean(left.control ?? right.control) || (left.box.width > 0 && right.box.left - left.box.right >= 3);
  };
  if (node.children.length > 1 && node.children.some(standsApart))
    node.children = node.children.flatMap((child, at) =>
      standsApart(child, at) ? [{ text: " ", marks: {} }, child] : child,
    );
}

/** @param {import("./node.js").Box[]} boxes */
export function areSideBySide(boxes) {
  return boxes.every((box, at) => at === 0 || !box.width || box.left >= boxes[at - 1].right - 2);
}

/** Gives their `cells` to the children that are rows of data, by their markup or because they line up. @param {TreeNode} node */
function findRows(node) {
  if (node.role === "row" || node.tag === "tr") node.cells = declaredCells(node);
  if (node.children.length < 2 || node.cells) return;
  // Lists often wrap each row in a box of its own.
  const rows = childNodes(node).map((child) => {
    const inner = childNodes(child);
    return inner.length === 1 ? { row: inner[0], cells: childNodes(inner[0]) } : { row: child, cells: inner };
  });
  for (const [at, { row, cells }] of rows.entries()) {
    if (cells.length < 3 || cells.length > MOST_CELLS || row.role === "row" || cells[0].layout === "inline") continue;
    if (row.layout === "inline" || row.box.height > TALLEST_ROW || hasOwnText(row)) continue;
    const isAligned = (/** @type {TreeNode} */ { box }, /** @type {number} */ column) =>
      Math.abs(box.left - cells[column].box.left) < 2 && Math.abs(box.width - cells[column].box.width) < 2;
    const linesUp = [rows[at - 1], rows[at + 1]].some(
      (other) => other?.cells.length === cells.length && other.cells.every(isAligned),
    );
    if (linesUp && areSideBySide(cells.map(({ box }) => box))) row.cells = cells;
  }
}

/** @param {TreeNode} row */
function declaredCells(row) {
  const isCell = (/** @type {TreeNode} */ { role }) => CELL_ROLES.has(role);
  let cells = childNodes(row);
  while (cells.length === 1 && !isCell(cells[0]) && descendants(cells[0], isCell).length) cells = childNodes(cells[0]);
  // Old pages are laid out with tables.
  const isOfPage = (/** @type {TreeNode} */ { tag }) => /^(table|h[123]|iframe)$/.test(tag);
  const isLayout = row.box.height > TALLEST_ROW && descendants(row, isOfPage).length > 0;
  return cells.length === 0 || isLayout || hasOwnText(row) ? undefined : cells;
}

/** Gives rows their `columns`, where cells span several rows or columns. A span ends with its section. @param {TreeNode} section */
function placeCells(section) {
  if (section.cells) return;
  /** For each column, the cell that covers it and how many more rows it does. @type {{cell: TreeNode, left: number}[]} */
  const above = [];
  for (const row of section.children) {
    if (isRun(row) || !row.cells || !(above.some(({ left }) => left > 0) || row.cells.some(({ span }) => span)))
      continue;
    /** @type {TreeNode[]} */
    const columns = [];
    for (const [at, taken] of above.entries()) {
      if (taken?.left > 0) columns[at] = taken.cell;
      if (taken) taken.left--;
    }
    let at = 0;
    for (const cell of row.cells) {
      while (columns[at]) at++;
      const { across = 1, down = 1 } = cell.span ?? {};
      for (const end = at + Math.min(across, MOST_CELLS); at < end; at++) {
        columns[at] = cell;
        above[at] = { cell, left: down - 1 };
      }
    }
    row.columns = Array.from(columns);
  }
}

/** The nodes among each node's children, and their places there. @type {WeakMap<TreeNode, Map<TreeNode, number>>} */
const places = new WeakMap();

/** A long list is searched only once. @param {TreeNode} parent @param {TreeNode} child */
function placeIn(parent, child) {
  if (!places.has(parent))
    places.set(parent, new Map(parent.children.map((one, at) => [/** @type {TreeNode} */ (one), at])));
  return places.get(parent)?.get(child) ?? 0;
}

/** Bold text tells a state, such as unread, where the same part of a row nearby is not bold. @param {TreeNode} node */
function markBoldRows(node) {
  const isBold = (/** @type {TreeNode["children"][0]} */ child) => isRun(child) && child.marks.bold;
  if (!node.children.some(isBold) || closest(node, ({ role }) => /head/.test(role))) return;
  /** The way from a row down to the node. @type {TreeNode[]} */
  const path = [];
  for (let row = node; row.parent && path.length < DEEPEST_IN_ROW; path.unshift(row), row = row.parent) {
    if (row.parent.cells || !(isDeclaredRow(row) || row.cells || (path.length && childNodes(row).length > 1))) continue;
    const at = placeIn(row.parent, row);
    const around = row.parent.children.slice(Math.max(0, at - ROWS_AROUND), at + ROWS_AROUND);
    const twins = around.map((other) => (isRun(other) ? undefined : twinIn(other, row, path)));
    if (!twins.some((twin) => twin && hasOwnText(twin) && !twin.children.some(isBold))) continue;
    for (const run of node.children) if (isRun(run) && isBold(run)) run.marks = { ...run.marks, standsOut: true };
    return;
  }
}

/** The part of another row that stands where a path leads in this one. @param {TreeNode} other @param {TreeNode} row @param {TreeNode[]} path @returns {TreeNode | undefined} */
function twinIn(other, row, path) {
  if (other.tag !== row.tag) return undefined;
  if (path.length === 0) return other;
  const [own, others] = [childNodes(row), childNodes(other)];
  return own.length === others.length ? twinIn(others[own.indexOf(path[0])], path[0], path.slice(1)) : undefined;
}

/** A name that is made of a control's text keeps its marks, so that a price in a link stays right. @param {TreeNode} node */
function putMarksInName(node) {
  if (!node.control || node.control.isField) return;
  const runs = runsIn(node);
  const shifted = runs.filter(({ marks }) => marks.raised || marks.lowered).length;
  if (!runs.some(({ marks }) => marks.struck) && (shifted === 0 || shifted === runs.length)) return;
  if (searchable(node.name) === searchable(plainText(node))) node.name = abridge(oneLine(markedText(node)), MAX_NAME);
}

/**
 * A table freezes columns by laying a copy of itself over them. The copy's cells are those that a person sees and clicks.
 * @param {TreeNode} row @param {TreeNode} copy @param {number} offset the column of the row at which the copy begins
 */
export function joinFrozenRow(row, copy, offset) {
  const own = childNodes(row);
  for (const [at, cell] of childNodes(copy).entries()) {
    // A cell whose content is hidden can still listen for a click.
    if (isBlank({ ...cell, control: undefined }) || !own[at + offset]) continue;
    row.children[row.children.indexOf(own[at + offset])] = cell;
    cell.parent = row;
  }
}
