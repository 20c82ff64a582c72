// The cells of a row, and what a person reads in each. It touches no DOM.
import { oneLine } from "../../shared/strings.js";
import { childNodes, hasOwnText, runsIn } from "../tree/node.js";
import { areSideBySide } from "../tree/passes.js";
import { fieldValue, markedText } from "../tree/text.js";
import { isTableRow, kindOf, partsOf } from "./find.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

const MOST_COLUMNS = 1000;

/** @param {TreeNode} node @returns {TreeNode[]} */
function declaredCellsIn(node) {
  return childNodes(node).flatMap((child) => (/cell$|header$/.test(child.role) ? child : declaredCellsIn(child)));
}

/** Raised cents stay with their price. @param {TreeNode} node */
function isLeaf(node) {
  if (node.control?.isField || node.role === "img" || /^(svg|button)$/.test(node.tag) || hasOwnText(node)) return true;
  const parts = childNodes(node);
  return parts.every(({ layout }) => layout.startsWith("inline")) && runsIn(node).some(({ marks }) => marks.raised);
}

/** @param {TreeNode} node @returns {TreeNode[]} */
function leavesOf(node) {
  if (/^(img|svg|br|hr|source)$/.test(node.tag) && !node.name) return [];
  const parts = isLeaf(node) ? [] : partsOf(node);
  return parts.length ? parts.flatMap(leavesOf) : [node];
}

/** The cells that the markup declares, or else the boxes that stand side by side, or else the pieces of a card. @param {TreeNode} row */
export function cellsOf(row) {
  const declared = row.columns ?? (isTableRow(row) ? declaredCellsIn(row) : []);
  if (declared.length) return { cells: declared, isCard: false };
  let parts = [row];
  while (parts.length === 1 && !isLeaf(parts[0])) parts = partsOf(parts[0]);
  const isLine = parts.length > 1 && areSideBySide(parts.map(({ box }) => box));
  const isCard = !row.cells && (!isLine || parts.some(({ tag }) => tag === "img" || tag === "picture"));
  return { cells: isCard ? leavesOf(row) : (row.cells ?? parts), isCard };
}

/** Gives the column of each part of a card that lacks some, by the kinds of the fullest card's parts. @param {string[]} kinds @param {string[]} fullest */
function alignParts(kinds, fullest) {
  let at = -1;
  const columns = kinds.map((kind) => {
    at = fullest.indexOf(kind, at + 1);
    return at;
  });
  return columns.includes(-1) ? [] : columns;
}

/** @param {TreeNode} cell @param {boolean} isHeader a field in a header is a filter, and no part of a name */
export function textIn(cell, isHeader) {
  const lines = markedText(cell, isHeader ? {} : { field: fieldValue }).split("\n");
  return lines.map(oneLine).filter(Boolean).join("\n");
}

/**
 * Gives each row one text for each column. A cell's text stands in each row that it spans, so that a row makes sense alone.
 * Across, it stands once, so that no number is doubled, unless it is a heading.
 * @param {TreeNode[]} rows
 */
export function layOut(rows, isHeader = false) {
  const parts = rows.map(cellsOf);
  const fullest = parts.reduce((most, { cells }) => (cells.length > most.length ? cells : most), parts[0]?.cells);
  /** A grid with pinned columns draws one row in several pieces, which share their number. @type {Map<unknown, {row: TreeNode, pieces: TreeNode[], nodes: (TreeNode | undefined)[], texts: string[]}>} */
  const lines = new Map();
  for (const [at, row] of rows.entries()) {
    const { cells, isCard } = parts[at];
    const places = isCard ? alignParts(cells.map(kindOf), fullest.filter(Boolean).map(kindOf)) : [];
    const line = lines.get(row.index ?? row) ?? { row, pieces: [], nodes: [], texts: [] };
    line.pieces.push(row);
    lines.set(row.index ?? row, line);
    let column = line.texts.length - 1;
    for (const [place, cell] of cells.entries()) {
      const isRepeat = cell === cells[place - 1];
      column = cell?.index && !isRepeat ? Math.min(cell.index, MOST_COLUMNS) - 1 : (places[place] ?? column + 1);
      line.nodes[column] = cell;
      line.texts[column] = cell && (isHeader || !isRepeat) ? textIn(cell, isHeader) : "";
    }
  }
  return [...lines.values()].map(({ texts, ...line }) => ({ ...line, cells: Array.from(texts, (text) => text ?? "") }));
}
