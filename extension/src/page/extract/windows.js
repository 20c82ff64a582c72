// Joins the windows that a virtual list draws, and tells one page from the next. It touches no DOM.
import { patternOf } from "../../shared/strings.js";

/** `top` is measured in the content of the box that scrolls. @typedef {{cells: string[], top: number, height: number}} Row */

/** A list that guesses its rows' heights moves them as it learns the true ones, by at most this many pixels. */
const DRIFT = 1500;
const STRAY_GAP = 300;
const CELL_END = "\0";

/** @param {string[]} cells */
function textOf(cells) {
  return cells.filter(Boolean).join(CELL_END);
}

/** Whether two rows differ at most as a clock or a price that ticks makes them. @param {string[]} one @param {string[]} other */
function areAlike(one, other) {
  const kept = one.filter((cell, at) => cell === other[at]).length;
  const isKey = (/** @type {string} */ cell) => cell !== "" && !/^!?\[.*\]$/.test(cell); // no tick or picture
  return one.find(isKey) === other.find(isKey) && kept * 2 >= one.length;
}

/**
 * Gives the rows of a window that follow those read before, or undefined if the window does not hold the last of them.
 * Text finds the overlap, and among equal rows their place decides.
 * @template {Row} Drawn @param {Row[]} tail the last rows that were read @param {Drawn[]} drawn
 */
export function rowsAfter(tail, drawn) {
  const last = tail.at(-1);
  if (!last) return drawn;
  const distance = (/** @type {number} */ at) => Math.abs(drawn[at].top - last.top);
  // Cards that stand side by side share a place, and the last row read was the last of its line.
  const near = [...drawn.keys()]
    .filter((at) => distance(at) <= DRIFT)
    .sort((a, b) => distance(a) - distance(b) || b - a);
  const overlaps = (/** @type {number} */ end) =>
    tail.every(({ cells }, at) => {
      const twin = drawn[end - (tail.length - 1 - at)];
      return !twin || textOf(twin.cells) === textOf(cells);
    });
  const end = near.find(overlaps) ?? near.find((at) => distance(at) < 2 && areAlike(last.cells, drawn[at].cells));
  return end === undefined ? undefined : drawn.slice(end + 1);
}

/** Says how the first window after a click on "next" stands to the rows of the page before. @param {string[][]} before @param {string[][]} now */
export function comparePages(before, now) {
  const shared = now.slice(0, before.length);
  if (!before.length || !shared.every((cells, at) => areAlike(before[at], cells))) return "other";
  const isSame = shared.every((cells, at) => textOf(before[at]) === textOf(cells));
  if (now.length > before.length) return "longer";
  return isSame ? "same" : "alike";
}

/** Tests rows for a text. A word has to lie in one cell, so that "SO-137" does not find "SO-1" beside "37". @param {string} text */
export function rowMatcher(text) {
  const words = text.trim().split(/\s+/);
  const pattern = new RegExp(words.map((word) => patternOf(word).source).join(`[\\s${CELL_END}]*`), "iu");
  return (/** @type {Row} */ { cells }) => pattern.test(textOf(cells));
}

/** Whether a row only keeps the place of one that has yet to load. @param {Row} row */
export function isPlaceholder({ cells }) {
  return cells.every((cell) => /^(loading|(正在)?加载中?)?[.…\s]*$/i.test(cell));
}

/** Rows that script places are reused in any order, and one with the focus may stay far from the others. @template {Row} Drawn @param {Drawn[]} rows @param {number} viewTop */
export function inDrawnOrder(rows, viewTop) {
  /** @type {Drawn[][]} */
  const runs = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const row of rows.toSorted((a, b) => a.top - b.top)) {
    if (row.top - bottom > STRAY_GAP) runs.push([]);
    runs[runs.length - 1].push(row);
    bottom = Math.max(bottom, row.top + row.height);
  }
  return runs.find((run) => run.some(({ top, height }) => top + height >= viewTop)) ?? runs[runs.length - 1];
}
