// The dialog that is open above the page.
import { closestDrawn, elementAt, focusedElement, isInView } from "../dom/drawn.js";
import { isVisible } from "./visibility/visible.js";

const MODAL = ":modal, [aria-modal=true], [role=dialog], [role=alertdialog]";

/** The dialog that has the focus or the middle of the window, else the last one that claims to be modal. */
export function openModal() {
  const around = (/** @type {Element | null} */ inner) => closestDrawn(inner, (outer) => outer.matches(MODAL));
  const candidates = [around(elementAt(innerWidth / 2, innerHeight / 2)), around(focusedElement())];
  candidates.push(...[...document.querySelectorAll("dialog:modal, [aria-modal=true]")].reverse());
  return candidates.find((modal) => modal && isVisible(modal) && isInView(modal)) ?? undefined;
}
