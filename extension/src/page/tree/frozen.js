// Finds the copies that a table lays over itself to freeze columns.
import { searchable } from "../../shared/strings.js";
import { boxOf, styleOf } from "../dom/drawn.js";

/** How many boxes may lie between a table and the one that its copies stand beside. */
const LEVELS = 4;
const MOST_SIBLINGS = 6;

/** The column at which a copy's cells repeat those of the table. @param {HTMLTableElement} table @param {HTMLTableElement} copy */
function offsetOf(table, copy) {
  const { length } = table.rows;
  if (length === 0 || copy.rows.length !== length || Math.abs(boxOf(copy).top - boxOf(table).top) > 2) return undefined;
  const textsIn = (/** @type {HTMLTableRowElement} */ row) =>
    [...row.cells].map((cell) => searchable(cell.textContent));
  const repeats = (/** @type {number} */ offset) =>
    [0, length - 1].every((row) => {
      const own = textsIn(table.rows[row]);
      return textsIn(copy.rows[row]).every((text, at) => text === (own[at + offset] ?? ""));
    });
  return [0, table.rows[0].cells.length - copy.rows[0].cells.length].find(repeats);
}

/** @param {HTMLTableElement} table */
export function frozenCopiesOf(table) {
  /** @type {{copy: HTMLTableElement, offset: number}[]} */
  const copies = [];
  let box = /** @type {Element | null} */ (table);
  for (let level = 0; box && level < LEVELS; level++, box = box.parentElement) {
    let layer = box.nextElementSibling;
    for (let count = 0; layer && count < MOST_SIBLINGS; count++, layer = layer.nextElementSibling) {
      if (styleOf(layer).position !== "absolute") continue;
      for (const copy of layer instanceof HTMLTableElement ? [layer] : layer.querySelectorAll("table")) {
        const offset = copy.checkVisibility() ? offsetOf(table, copy) : undefined;
        if (offset !== undefined) copies.push({ copy, offset });
      }
    }
  }
  return copies;
}
