// Scrolls a place out from under what stays put while the page scrolls, such as a sticky bar or a frozen column.
import { panesAround, scrollportOf } from "../dom/panes.js";

/** The shifts to try, as shares of a pane's size, from the least to the most. */
const SHIFTS = [0.1, 0.2, 0.3, 0.4, 0.47].flatMap((share) => [-share, share]);

/**
 * Tries each shift of each pane along one axis, and leaves the first at which `isClear` holds.
 * @param {Element[]} panes @param {"left" | "top"} axis @param {() => boolean} isClear
 */
function shiftUntil(panes, axis, isClear) {
  for (const pane of panes) {
    const position = () => (axis === "top" ? pane.scrollTop : pane.scrollLeft);
    const [start, size] = [position(), scrollportOf(pane)[axis === "top" ? "height" : "width"]];
    const tried = new Set([start]);
    for (const share of SHIFTS) {
      pane.scrollTo({ [axis]: start + share * size, behavior: "instant" });
      if (!tried.has(position()) && isClear()) return true;
      tried.add(position());
    }
    pane.scrollTo({ [axis]: start, behavior: "instant" });
  }
  return false;
}

/** Scrolls the panes around an element until `isClear` holds, or else leaves them as they were. @param {Element} element @param {() => boolean} isClear */
export function scrollClear(element, isClear) {
  const panes = panesAround(element);
  const isClearAcross = () => isClear() || shiftUntil(panes, "left", isClear);
  return isClearAcross() || shiftUntil(panes, "top", isClearAcross);
}
