// Reads what a table or list has drawn at this moment.
import { drawnParent, withReadCache } from "../dom/drawn.js";
import { contentRectOf, isPane, pagePane } from "../dom/panes.js";
import { TextReader } from "../read/text.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { boxOf, cellsOf, isShown, kindOf, ROW, textIn } from "./cells.js";
import { layersOf, rowsIn, TABLE } from "./find.js";
import { alignParts, columnNames, layOut, widthOf } from "./grid.js";

/** @typedef {import("./grid.js").Cell} Cell */
/** @typedef {import("./windows.js").Row & {element: Element}} DrawnRow */

/** How many boxes may lie between a list and the one that also holds its header. */
const HEADER_LEVELS = 6;
/** A virtual list may keep a row with the focus drawn, more than this many pixels from its window. */
const STRAY_GAP = 300;

/** @param {Element} element @param {string} name */
export function ariaNumber(element, name) {
  return Math.max(0, Number.parseInt(element.getAttribute(`aria-${name}`) ?? "", 10) || 0);
}

/** The box that scrolls a row up and down. Virtual lists often hide their overflow, and draw their own scroll bar. @param {Element} row */
export function paneOf(row) {
  for (let box = drawnParent(row); box && box !== document.documentElement; box = drawnParent(box)) {
    if (box.scrollHeight <= box.clientHeight + 8 || !/auto|scroll|hidden/.test(getComputedStyle(box).overflowY))
      continue;
    if (box !== document.body || getComputedStyle(document.documentElement).overflow !== "visible") return box;
  }
  return pagePane();
}

/** Where the top of a pane's content lies in the window. @param {Element} pane */
export function originOf(pane) {
  const { y } = contentRectOf(pane);
  return isPane(pane) ? y : y - pane.scrollTop;
}

/** A grid's first cell stands for its row, and may be empty. @param {Element} row */
function heightOf(row) {
  return Math.max(...(gridRowOf(row) ?? [row]).map((part) => boxOf(part).height));
}

/** @param {Element} row */
function isHeader(row) {
  if (!row.matches(ROW))
    return (
      row.role === "columnheader" ||
      /(^|[\s_-])(t?head(er)?|th)(\s|$|[_-](row|cell))/i.test(row.getAttribute("class") ?? "")
    );
  if (row.parentElement?.localName === "thead") return true;
  const { cells } = cellsOf(row);
  const heads = (/** @type {Element} */ cell) => cell.matches("th:not([scope=row]), [role=columnheader]");
  return cells.some(heads) && cells.every((cell) => heads(cell) || !cell.textContent?.trim());
}

/** A footer may be the header again. A tick box in it, or a hint beside a name, makes no difference. @param {string[]} row @param {string[]} columns */
function repeatsHeader(row, columns) {
  const worded = row.flatMap((cell, at) => (/[\p{L}\p{N}]/u.test(cell) ? [columns[at]?.startsWith(cell)] : []));
  return worded.length > 1 && worded.every(Boolean);
}

/** Finds the header that stands apart, above the box that scrolls. @param {Element} list @param {Element | undefined} row the first */
function headerBefore(list, row) {
  const lefts = row ? cellsOf(row).cells.map((cell) => boxOf(cell).left) : [];
  let box = /** @type {Element | null} */ (list);
  for (let level = 0; box && level < HEADER_LEVELS; level++, box = drawnParent(box)) {
    let before = box.previousElementSibling;
    while (before && !(before.textContent?.trim() && isShown(before))) before = before.previousElementSibling;
    if (!before) continue;
    const table = before.matches(TABLE) ? before : before.querySelector(TABLE);
    if (table) return rowsIn(table).every(isHeader) ? rowsIn(table).filter(isShown) : [];
    const { cells, isCard } = cellsOf(before);
    const isAbove =
      lefts.length > 1 && lefts.every((left, at) => cells[at] && Math.abs(boxOf(cells[at]).left - left) < 24);
    return !isCard && isAbove ? [before] : [];
  }
  return [];
}

/** @param {Element[]} rows @param {TextReader} reader @param {boolean} withValues @returns {Cell[][]} */
function readCells(rows, reader, withValues) {
  const parts = rows.map(cellsOf);
  const width = widthOf(parts.map(({ cells }) => cells));
  const fullest = parts.find(({ cells }) => cells.length === width)?.cells.map(kindOf) ?? [];
  return parts.map(({ cells, isCard }, row) => {
    const columns = isCard && cells.length < width ? alignParts(cells.map(kindOf), fullest) : [];
    return cells.map((cell, at) => {
      const native = cell instanceof HTMLTableCellElement ? cell : undefined;
      const stated = Math.min(ariaNumber(cell, "colindex"), 1000);
      return {
        text: textIn(cell, reader, withValues),
        across: Math.min(ariaNumber(cell, "colspan"), 1000) || (native?.colSpan ?? 1),
        down: ariaNumber(cell, "rowspan") || (native ? spannedRows(native, rows, row) : 1),
        column: stated ? stated - 1 : columns[at],
      };
    });
  });
}

/** A span ends with its section, and does not count hidden rows. @param {HTMLTableCellElement} cell @param {Element[]} rows @param {number} at */
function spannedRows({ rowSpan }, rows, at) {
  const first = rows[at];
  if (rowSpan === 1 || !(first instanceof HTMLTableRowElement)) return 1;
  const end = first.sectionRowIndex + (rowSpan || Number.POSITIVE_INFINITY);
  const isSpanned = (/** @type {Element} */ row) =>
    row instanceof HTMLTableRowElement && row.parentNode === first.parentNode && row.sectionRowIndex < end;
  return rows.slice(at, rowSpan ? at + rowSpan : undefined).filter(isSpanned).length;
}

/** A grid with pinned columns draws one row in several pieces, which share their number. @param {Element[]} elements @param {Cell[][]} cells */
function joinPieces(elements, cells) {
  const rows = Map.groupBy(elements.keys(), (at) => ariaNumber(elements[at], "rowindex") || -1 - at);
  return [...rows.values()].map((pieces) => ({
    element: elements[pieces[0]],
    cells: pieces.flatMap((at) => cells[at]),
  }));
}

/** Rows that script places are reused in any order. @param {DrawnRow[]} rows @param {number} viewTop */
function inDrawnOrder(rows, viewTop) {
  if (!rows.length || getComputedStyle(rows[0].element).position !== "absolute") return rows;
  /** @type {DrawnRow[][]} */
  const runs = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const row of rows.toSorted((a, b) => a.top - b.top)) {
    if (row.top - bottom > STRAY_GAP) runs.push([]);
    runs[runs.length - 1].push(row);
    bottom = Math.max(bottom, row.top + row.height);
  }
  return runs.find((run) => run.some(({ top, height }) => top + height >= viewTop)) ?? runs[runs.length - 1];
}

/** @param {Element} list */
function readLayer(list) {
  return withReadCache(() => {
    const all = rowsIn(list).filter((row) => isShown(row) && heightOf(row) > 1);
    const firstBody = all.findIndex((row) => !isHeader(row));
    const isOwnHeader = (/** @type {Element} */ row, /** @type {number} */ at) =>
      firstBody < 0 || at < firstBody || row.querySelector("[role=columnheader]") !== null;
    const own = new Set(all.filter(isOwnHeader));
    const footer = all.filter((row) => row.parentElement?.localName === "tfoot");
    const body = all.filter((row) => !own.has(row) && !footer.includes(row));
    const header = own.size ? [...own] : headerBefore(list, body[0]);
    const headings = header.flatMap((row) => (own.has(row) ? [] : readCells([row], new TextReader(row), false)));

    const reader = new TextReader(list);
    if (own.size) headings.push(...joinPieces(header, readCells(header, reader, false)).map(({ cells }) => cells));
    // A lone cell is a spacer if it is empty, and a message such as "No data" if it is all that a table has.
    const joined = joinPieces(body, readCells(body, reader, true)).filter(
      ({ cells }) => cells.length > 1 || (cells[0]?.text && (body.length > 1 || cells[0].across === 1)),
    );
    const grid = layOut(joined.map(({ cells }) => cells));
    const pane = paneOf(body[0] ?? all[0] ?? list);
    const origin = originOf(pane);
    const rows = joined.map(({ element }, at) => {
      return { element, cells: grid[at], top: boxOf(element).top - origin, height: heightOf(element) };
    });
    return {
      pane,
      columns: columnNames(headings, widthOf(grid)),
      headerRows: headings.length,
      rows: inDrawnOrder(rows, pane.scrollTop),
      footer: layOut(readCells(footer, reader, true)).filter(
        (row) => !repeatsHeader(row, columnNames(headings, row.length)),
      ),
    };
  });
}

/** @param {Element} list */
export function readWindow(list) {
  const own = readLayer(list);
  const layers = layersOf(list).map((layer) => (layer === list ? own : readLayer(layer)));
  if (layers.length === 1) return own;
  // A row counts once each layer has drawn its piece.
  const rows = own.rows.flatMap((row) => {
    const pieces = layers.flatMap((layer) => layer.rows.find(({ top }) => Math.abs(top - row.top) < 2) ?? []);
    return pieces.length < layers.length ? [] : { ...row, cells: pieces.flatMap(({ cells }) => cells) };
  });
  return { ...own, rows, columns: layers.flatMap(({ columns }) => columns) };
}
