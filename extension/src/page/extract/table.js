// The header, rows and footer that a table or list has drawn. It touches no DOM.
import { childNodes, closest, descendants, isBlank, runsIn } from "../tree/node.js";
import { cellsOf, layOut } from "./cells.js";
import { isTable, isTableRow, rowsIn } from "./find.js";
import { isPagerRow } from "./pager.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {import("./pager.js").MarkupOf} MarkupOf */
/** @typedef {ReturnType<typeof layOut>[number]} Line */

/** How many boxes may lie between a list and the one that also holds its header. */
const HEADER_LEVELS = 6;
const HEADER_CLASS = /(^|[\s_-])(t?head(er)?|th)(\s|$|[_-](row|cell))/i;
const TOTAL =
  /^((grand |sub-?)?totals?|sum(me)?|gesamt|итого|(本页)?[合总總小共]\s*[计計]|合?总价|汇总|합계)\s*([(（].*[)）])?[:：]?$/i;

/** A row with `display: contents` has no box, so its first part stands for it. @param {TreeNode} node @returns {TreeNode["box"]} */
export function boxOfRow(node) {
  const [first] = node.box.width || node.box.height ? [] : childNodes(node);
  return first ? boxOfRow(first) : node.box;
}

/** @param {TreeNode} list */
function shownRowsIn(list) {
  return rowsIn(list).filter((row) => row.visibility !== "hidden" && boxOfRow(row).height > 1);
}

/** @param {TreeNode} row @param {MarkupOf} markupOf */
function isHeader(row, markupOf) {
  const heads = (/** @type {TreeNode} */ cell) => cell?.role === "columnheader";
  const { cells } = cellsOf(row);
  if (!isTableRow(row)) return heads(cells[0]) || HEADER_CLASS.test(markupOf(row));
  if (row.parent?.tag === "thead" || cells.every(heads)) return true;
  // A row of data may have its name in a heading cell, beside a tick box. Only a table's first row is then its header.
  const table = cells.some(heads) && cells.every((cell) => heads(cell) || !hasWords(cell)) && closest(row, isTable);
  return table ? row.tag !== "tr" || rowsIn(table)[0] === row : false;
}

/** @param {TreeNode | undefined} node */
function hasWords(node) {
  return node !== undefined && runsIn(node).length > 0;
}

/** The nearest box with words above or below the one that scrolls a list, or the table in it. @param {TreeNode} list @param {-1 | 1} side */
export function neighbourOf(list, side) {
  for (let [box, level] = [list, 0]; box.parent && level < HEADER_LEVELS; box = box.parent, level++) {
    const siblings = side < 0 ? childNodes(box.parent).reverse() : childNodes(box.parent);
    const neighbour = siblings.slice(siblings.indexOf(box) + 1).find(hasWords);
    if (neighbour) return descendants(neighbour, isTable)[0] ?? neighbour;
  }
  return undefined;
}

/** @param {TreeNode} row @param {TreeNode} model */
function linesUpWith(row, model) {
  const [{ cells, isCard }, own] = [cellsOf(row), cellsOf(model).cells];
  return !isCard && own.length > 1 && own.every((cell, at) => Math.abs(cells[at]?.box.left - cell?.box.left) < 24);
}

/** @param {TreeNode} list @param {TreeNode[]} first its first rows @param {MarkupOf} markupOf */
function headerAbove(list, first, markupOf) {
  const above = neighbourOf(list, -1);
  if (!above) return [];
  // A toolbar may line up with one row by chance.
  if (!isTable(above)) return first.filter((row) => linesUpWith(above, row)).length > first.length / 2 ? [above] : [];
  return shownRowsIn(above).every((row) => isHeader(row, markupOf)) ? shownRowsIn(above) : [];
}

/** Whether a row is named as a total, or is bold and holds the sum of a column. @param {Line} line @param {Line[]} above */
function isTotal({ row, cells }, above) {
  if (cells.length < 2 || above.length === 0) return false;
  if (TOTAL.test(cells.find((cell) => /\p{L}/u.test(cell)) ?? "")) return true;
  const digitsOf = (text = "") => Number(text.replace(/[^\d-]/g, ""));
  const addsUp = (/** @type {string} */ text, /** @type {number} */ at) =>
    digitsOf(text) > 0 && digitsOf(text) === above.reduce((sum, line) => sum + digitsOf(line.cells[at]), 0);
  return above.length > 2 && runsIn(row).every(({ marks }) => marks.standsOut) && cells.some(addsUp);
}

/** Many tables have their totals in their last rows, or in a table of their own below. Takes them out of the rows. @param {TreeNode} list @param {Line[]} lines */
function takeTotals(list, lines) {
  const below = neighbourOf(list, 1);
  const apart = below && isTable(below) ? layOut(shownRowsIn(below)) : [];
  const isFooter = (/** @type {Line} */ line) =>
    line.cells.length >= lines[0]?.cells.length &&
    (/foot/.test(`${below?.className} ${line.row.parent?.tag}`) || isTotal(line, lines));
  const totals = apart.length === 1 ? apart.filter(isFooter) : [];
  for (let last = lines.at(-1); last; last = lines.at(-1)) {
    // A row of tax above the total shares its wide label.
    const spans = totals.length > 0 && lines.length > 1 && (last.row.cells?.[0].span?.across ?? 1) > 1;
    if (!spans && !isTotal(last, lines.slice(0, -1))) break;
    totals.unshift(...lines.splice(-1));
  }
  return totals;
}

/** Names each column by its headings from the top down. @param {Line[]} header @param {number} width that of the rows */
function columnNames(header, width) {
  const names = Array.from({ length: Math.max(0, ...header.map(({ cells }) => cells.length)) }, (_, at) =>
    [...new Set(header.map(({ cells }) => cells[at]).filter(Boolean))].join(" / "),
  );
  // A header of its own has one more cell, above the scroll bar.
  while (names.length > width && names.at(-1) === "") names.pop();
  return names;
}

/** A footer may be the header again. A tick box in it, or a hint beside a name, makes no difference. @param {string[]} row @param {string[]} columns */
function repeatsHeader(row, columns) {
  const worded = row.flatMap((cell, at) => (/[\p{L}\p{N}]{2}/u.test(cell) ? [columns[at]?.startsWith(cell)] : []));
  const isEqual = row.every((cell, at) => cell === columns[at] || /^(\[.\])?$/.test(cell));
  return isEqual || (worded.length > 1 && worded.every(Boolean));
}

/** @param {TreeNode} list @param {MarkupOf} markupOf */
export function readTable(list, markupOf) {
  const all = shownRowsIn(list).filter((row, at, { length }) => (at > 1 && at < length - 3) || !isPagerRow(row));
  const firstBody = all.findIndex((row) => !isHeader(row, markupOf));
  // A grid that script lays out may have its header after its rows.
  const isLate = (/** @type {TreeNode} */ row) => row.tag !== "tr" && isTableRow(row) && isHeader(row, markupOf);
  const head = all.filter((row, at) => firstBody < 0 || at < firstBody || isLate(row));
  const foot = all.filter((row) => row.parent?.tag === "tfoot");
  const others = new Set([...head, ...foot]);
  const body = all.filter((row) => !others.has(row));
  // A lone cell is a spacer if it is empty, and a message such as "No data" if it spans all that a table has.
  const isData = (/** @type {Line} */ { row, cells }) =>
    (row.cells ?? cells).length > 1 || (!isBlank(row) && (body.length > 1 || !row.columns));
  const rows = layOut(body).filter(isData);
  const header = layOut(head.length ? head : headerAbove(list, body.slice(0, 5), markupOf), true);
  const columns = columnNames(header, rows[0]?.cells.length ?? 0);
  const footer = [...takeTotals(list, rows), ...layOut(foot)].map(({ cells }) => cells);
  const isFooter = (/** @type {string[]} */ cells) => cells.some(Boolean) && !repeatsHeader(cells, columns);
  return { columns, rows, footer: footer.filter(isFooter), otherRows: header.length + footer.length };
}
