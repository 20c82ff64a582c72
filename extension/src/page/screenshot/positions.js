// Remembers where a document's panes were scrolled to, so that a picture leaves them as they were.
import { panesAround } from "../dom/panes.js";

/** @type {Map<Element, {left: number, top: number}>} */
const positions = new Map();

/** Remembers the panes that bringing an element into view may scroll. @param {Element} element */
export function rememberPositions(element) {
  positions.clear();
  for (const pane of panesAround(element)) positions.set(pane, { left: pane.scrollLeft, top: pane.scrollTop });
}

export function restorePositions() {
  for (const [pane, position] of positions) pane.scrollTo({ ...position, behavior: "instant" });
  positions.clear();
}
