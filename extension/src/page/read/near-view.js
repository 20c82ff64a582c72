// Finds what is in view without measuring every row of a long list.
import { childrenOf, isInView, shadowOf } from "../dom/drawn.js";

const MANY_ROWS = 50;
const STRIDE = 25;

/**
 * Like walk, but it leaves out the rows of long lists that are out of view.
 * Other elements are not judged by their box, since their content can be drawn outside it.
 * @param {Element} element @param {(element: Element) => boolean} visit
 */
export function walkNearView(element, visit) {
  if (!visit(element)) return;
  for (const parent of [shadowOf(element), element]) {
    const isLong = parent && parent.childElementCount > MANY_ROWS;
    for (const child of isLong && parent instanceof HTMLTableSectionElement
      ? rowsNearView(parent)
      : childrenOf(parent)) {
      const isRow = isLong && child.previousElementSibling?.localName === child.localName;
      if (!isRow || isInView(child)) walkNearView(child, visit);
    }
  }
}

/** A table lays its rows out in order, so those between two above the window, or two below it, are out of view too. @param {HTMLTableSectionElement} section */
function rowsNearView(section) {
  if (!getComputedStyle(section).display.startsWith("table-")) return childrenOf(section);
  const { children } = section;
  const [count, height] = [children.length, innerHeight];
  const sideOf = (/** @type {number} */ index) => {
    const { top, bottom } = children[Math.min(index, count - 1)].getBoundingClientRect();
    return bottom < 0 ? -1 : Number(top > height);
  };
  const rows = [];
  for (let start = 0, side = sideOf(0); start < count; start += STRIDE) {
    const next = sideOf(start + STRIDE);
    const isOut = side !== 0 && side === next;
    // The first rows can be a heading that sticks to the window.
    if (!isOut || start === 0)
      for (let index = start; index < Math.min(start + STRIDE, count); index++) rows.push(children[index]);
    side = next;
  }
  return rows;
}
