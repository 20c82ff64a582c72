// Chooses the rows of a long list that a walk has to enter, without judging the style of each.
import { childrenOf, isInView, MAY_HOST, remembered, shadowOf, styleOf } from "../dom/drawn.js";

/** Says which rows to enter. A row is one element, or the cells of a row in a CSS grid. @typedef {(rows: Element[][], list: Element) => Element[][]} RowFilter */

const STRIDE = 25;
/** The first rows may be headings. */
const FIRST_ROWS = 3;
const NAMING = ["aria-label", "title", "alt", "placeholder"];
const MAY_MATCH_BY_NAME = `input, select, textarea, iframe, ${NAMING.map((name) => `[${name}]`).join(", ")}`;

/** A table lays its rows out in order, so those between two above the window, or two below it, are out of view too. @type {RowFilter} */
export function rowsInView(rows, list) {
  const isInOrder = styleOf(list).display.startsWith("table-");
  const sideOf = (/** @type {number} */ at) => {
    const { top, bottom } = rows[Math.min(at, rows.length - 1)][0].getBoundingClientRect();
    return bottom < 0 ? -1 : Number(top > innerHeight);
  };
  const near = [];
  for (let start = 0; start < rows.length; start += STRIDE) {
    const side = isInOrder && start > 0 && start + STRIDE < rows.length ? sideOf(start) : 0;
    if (side === 0 || side !== sideOf(start + STRIDE)) near.push(...rows.slice(start, start + STRIDE));
  }
  // A box of another kind is no row, and may hold something that is fixed to the window.
  return near.filter(([row]) => row.previousElementSibling?.localName !== row.localName || isInView(row));
}

/** Whether an element or anything in it lies in the window. @param {Element} element @returns {boolean} */
export function reachesView(element) {
  if (isInView(element) || shadowOf(element) || element.childElementCount > 2 * STRIDE) return true;
  return childrenOf(element).some((child) => remembered(reachesView, child));
}

/** Keeps the rows whose text, names or values may hold a pattern. @param {RegExp} pattern @returns {RowFilter} */
export function rowsHolding(pattern) {
  /** @param {Element} element */
  const mayMatch = (element) =>
    element.localName === "iframe" ||
    [...NAMING.map((name) => element.getAttribute(name)), Reflect.get(element, "value")].some(
      (text) => typeof text === "string" && pattern.test(text),
    );
  return (rows, list) => {
    const named = [...list.querySelectorAll(MAY_MATCH_BY_NAME)].filter(mayMatch);
    const hosts = [...list.querySelectorAll(MAY_HOST)].filter((one) => shadowOf(one) || one.localName === "slot");
    /** @type {Set<Element | null>} */
    const holders = new Set([null]);
    // A cell that spans rows belongs to those below it too.
    if (list.querySelector(":scope > tr > [rowspan]:not([rowspan='1'])")) return rows;
    for (const inner of [...named, ...hosts])
      for (let outer = /** @type {Element | null} */ (inner); !holders.has(outer); outer = outer?.parentElement ?? null)
        holders.add(outer);
    return rows.filter(
      (row, at) =>
        at < FIRST_ROWS ||
        row.some((part) => holders.has(part)) ||
        pattern.test(row.map((part) => part.textContent).join("")),
    );
  };
}
