// The cells of a row, and what a person reads in each.

import { oneLine } from "../../shared/strings.js";
import { drawnChildren } from "../dom/drawn.js";
import { isField, tickOf } from "../tree/controls.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { isSecret } from "../tree/secrets.js";
import { hidingOf, isHidden } from "../tree/visibility/hiding.js";
import { isVisible, showsOwnText } from "../tree/visibility/visible.js";

/** @typedef {import("../read/text.js").TextReader} TextReader */

export const ROW = "tr, [role=row]";
const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const FIELD = "input, select, textarea";

/** Whether an element has a place in the layout. @param {Element} element */
export function isLaidOut(element) {
  return element.checkVisibility() || getComputedStyle(element).display === "contents";
}

/** @param {Element} element */
export function isShown(element) {
  return isLaidOut(element) && getComputedStyle(element).visibility === "visible" && !isHidden(hidingOf(element));
}

/** @param {Element} element @returns {Element[]} */
export function partsOf(element) {
  return [...drawnChildren(element)].flatMap((child) => {
    if (!(child instanceof Element) || !isLaidOut(child)) return [];
    return child instanceof HTMLSlotElement ? partsOf(child) : [child];
  });
}

/** Elements of one kind are made from the same piece of a template. @param {Element} element */
export function kindOf(element) {
  return `${element.localName}.${element.classList[0] ?? ""}`;
}

/** An element with `display: contents` has no box, so its first part stands for it. @param {Element} element @returns {DOMRect} */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  const [first] = box.width || box.height ? [] : partsOf(element);
  return first ? boxOf(first) : box;
}

/** @param {Element} element */
function isLeaf(element) {
  const hasText = (/** @type {Node} */ node) => node instanceof Text && /\S/.test(node.data);
  return element.matches(`${FIELD}, svg, button`) || [...drawnChildren(element)].some(hasText);
}

/** @param {Element} element @returns {Element[]} */
function leavesOf(element) {
  if (element.matches("img, svg, picture, br, hr")) return [];
  const parts = isLeaf(element) ? [] : partsOf(element);
  return parts.length ? parts.flatMap(leavesOf) : [element];
}

/** The cells that the markup declares, or else the boxes that stand side by side, or else the pieces of a card. @param {Element} row */
export function cellsOf(row) {
  if (row.matches(ROW)) {
    const declared = [...row.querySelectorAll(CELL)].filter((cell) => cell.parentElement?.closest(ROW) === row);
    if (declared.length) return { cells: declared.filter(isLaidOut), isCard: false };
  }
  const ofGrid = gridRowOf(row);
  if (ofGrid) return { cells: ofGrid, isCard: false };
  let parts = [row];
  while (parts.length === 1 && !isLeaf(parts[0])) parts = partsOf(parts[0]);
  const boxes = parts.map(boxOf);
  const isLine = parts.length > 1 && boxes.every((box, at) => at === 0 || box.left >= boxes[at - 1].right - 2);
  const hasPicture = parts.some((part) => part.matches("img, picture"));
  return isLine && !hasPicture ? { cells: parts, isCard: false } : { cells: leavesOf(row), isCard: true };
}

/** @param {Element} field */
function valueIn(field) {
  if (!isVisible(field) || isSecret(field)) return "";
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(", ");
  const tick = tickOf(field);
  if (tick !== undefined) return tick ? "[x]" : "[ ]";
  return isField(field) ? field.value : "";
}

/** @param {Element} element @param {TextReader} reader @param {boolean} withValues @returns {string} */
function textWithFields(element, reader, withValues) {
  if (element.matches(FIELD)) return withValues ? valueIn(element) : "";
  if (!isLaidOut(element)) return "";
  const hasField = [element, ...reader.shadowRoots.filter(({ host }) => element.contains(host))].some((root) =>
    root.querySelector(FIELD),
  );
  if (!hasField) return reader.read(element);
  return [...drawnChildren(element)]
    .map((child) => {
      if (child instanceof Element) return textWithFields(child, reader, withValues);
      return child instanceof Text && showsOwnText(element) ? oneLine(child.data) : "";
    })
    .join(" ");
}

/** @param {Element} cell @param {TextReader} reader @param {boolean} withValues */
export function textIn(cell, reader, withValues) {
  return textWithFields(cell, reader, withValues).split("\n").map(oneLine).filter(Boolean).join("\n");
}
