// What is drawn at this moment. A list that is about to fade in, or has faded out, is not.
import { closestDrawn, drawnChildren, drawnParent } from "../dom/drawn.js";

/** Whether nothing inside the element is drawn. @param {Element} element */
function hidesAll(element) {
  const style = getComputedStyle(element);
  if (style.display === "contents") return false;
  if (style.opacity === "0" || !element.checkVisibility()) return true;
  if (style.overflowY === "visible" || element === document.body || element === document.documentElement) return false;
  const { width, height } = element.getBoundingClientRect();
  return width < 2 || height < 3;
}

/** @param {Element} element */
function hasBox(element) {
  const { width, height, right } = element.getBoundingClientRect();
  return width > 1 && height > 1 && right + scrollX > 0 && element.checkVisibility({ visibilityProperty: true });
}

/** @param {Element} element */
export function isDrawn(element) {
  return hasBox(element) && !closestDrawn(element, hidesAll);
}

/** Visits the drawn elements. A false from `visit` skips that element's content. @param {Element} element @param {(element: Element) => boolean} visit */
export function walkDrawn(element, visit) {
  if (hidesAll(element) || (hasBox(element) && !visit(element))) return;
  for (const child of drawnChildren(element)) if (child instanceof Element) walkDrawn(child, visit);
}

/** The drawn texts in an element, each with the element that holds it. @param {Element} holder @param {(element: Element) => boolean} [skips] @returns {{holder: Element, text: string}[]} */
export function drawnTexts(holder, skips) {
  if (hidesAll(holder) || holder.matches("svg, select, textarea") || skips?.(holder)) return [];
  return [...drawnChildren(holder)].flatMap((child) => {
    if (child instanceof Element) return drawnTexts(child, skips);
    if (!(child instanceof Text) || getComputedStyle(holder).visibility !== "visible") return [];
    return [{ holder, text: child.data.replace(/[\p{Cf}\p{Co}]/gu, "") }];
  });
}

/** The box of the line that a text stands in, so that a highlighted match does not split it. @param {Element} holder */
export function blockOf(holder) {
  return closestDrawn(holder, (box) => !/^(inline|contents)$/.test(getComputedStyle(box).display)) ?? holder;
}

/** The box that floats over the page and holds `inner`, but not `anchor`. @param {Element | null} inner @param {Element} anchor */
export function floatingAround(inner, anchor) {
  let floating;
  for (let box = inner; box && !box.contains(anchor); box = drawnParent(box))
    if (/absolute|fixed/.test(getComputedStyle(box).position) && hasBox(box)) floating = box;
  return floating;
}

/** The distance between two elements, which is 0 if they touch. @param {Element} one @param {Element} other */
export function gapBetween(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(0, a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}
