// Finds the row that a node stands in, and joins a row that a grid draws in pieces. It touches no DOM.
import { childNodes, closest, descendants, isBlank, isDeclaredRow, runsIn } from "./node.js";
import { joinFrozenRow } from "./passes.js";

/** @typedef {import("./node.js").TreeNode} TreeNode */

/** The children of each node that stand beside one of their kind. @type {WeakMap<TreeNode, Set<TreeNode>>} */
const repeating = new WeakMap();

/** The columns of a form, with a label in one and its field in the next, are not of one kind. @param {TreeNode} box */
function kindOf(box) {
  const inner = childNodes(box);
  return `${box.tag} ${box.className} ${inner.length} ${inner[0]?.tag === "label"}`;
}

/** Whether a box stands beside another of its kind. @param {TreeNode} box */
function repeats(box) {
  if (box.parent && !repeating.has(box.parent)) {
    const siblings = childNodes(box.parent);
    const kinds = siblings.map(kindOf);
    const alike = siblings.filter((_, at) => kinds[at] === kinds[at - 1] || kinds[at] === kinds[at + 1]);
    repeating.set(box.parent, new Set(alike));
  }
  return box.parent && repeating.get(box.parent)?.has(box);
}

/** The row, list item or card that a node stands in. @param {TreeNode} node */
export function rowAround(node) {
  return (
    closest(node, isDeclaredRow) ??
    closest(node.parent, (box) => box.cells || (repeats(box) && runsIn(box).length > runsIn(node).length)) ??
    closest(node, ({ tag, className }) => tag === "article" || /card/i.test(className)) ??
    // The words may stand directly in the row, beside its controls.
    (childNodes(node).length > 0 && repeats(node) ? node : undefined)
  );
}

/** The table that a row belongs to. @param {TreeNode} row */
export function tableOf(row) {
  return closest(row, ({ role }) => /^(table|grid|treegrid)$/.test(role));
}

/**
 * A grid with pinned columns draws each row in two or three pieces. This moves all their cells into one of them.
 * It needs a tree that holds the whole grid.
 * @param {TreeNode} tree
 */
export function joinRowPieces(tree) {
  const rows = descendants(tree, ({ role, cells, tag, index }) => role === "row" && cells && (tag !== "tr" || index));
  for (const level of Map.groupBy(rows, ({ box }) => `${Math.round(box.top)} ${Math.round(box.height)}`).values()) {
    const [main, ...others] = level.toSorted((one, other) => childNodes(other).length - childNodes(one).length);
    const table = others.length > 0 && tableOf(main);
    if (!table) continue;
    const numbered = level.filter((row) => main.index && row.index === main.index && tableOf(row) === table);
    const joined =
      numbered.length > 1 ? joinNumbered(main, numbered) : others.filter((piece) => fillGap(main, table, piece));
    if (joined.length > 0) main.cells = childNodes(main);
    for (const piece of joined)
      if (piece !== main) Object.assign(piece, { children: [], cells: undefined, control: undefined, role: "" });
  }
  return tree;
}

/** Pieces with one aria-rowindex each have their own columns. @param {TreeNode} main @param {TreeNode[]} pieces */
function joinNumbered(main, pieces) {
  const cells = pieces.flatMap((piece) => piece.cells ?? []);
  if (cells.every(({ index }) => index)) cells.sort((one, other) => Number(one.index) - Number(other.index));
  for (const cell of cells) cell.parent = main;
  Object.assign(main, { children: cells, columns: undefined });
  return pieces;
}

/** Joins a piece whose table lies over one end of the main table, where that has left cells empty for it. @param {TreeNode} main @param {TreeNode} table @param {TreeNode} piece */
function fillGap(main, table, piece) {
  const cover = tableOf(piece);
  if (!cover?.floats || cover === table || cover.parent !== table.parent) return false;
  const [cells, { length }] = [childNodes(main), childNodes(piece)];
  const [fromLeft, fromRight] = [cover.box.left - table.box.left, table.box.right - cover.box.right];
  const offset = fromLeft <= fromRight ? 0 : cells.length - length;
  const liesOver = cover.box.left < table.box.right - 2 && cover.box.right > table.box.left + 2;
  if (!liesOver || !cells.slice(offset, offset + length).every(isBlank)) return false;
  joinFrozenRow(main, piece, offset);
  return true;
}
