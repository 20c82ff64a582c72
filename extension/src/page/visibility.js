// What a person can see of a page, and what they can point at.
import { childrenOf, drawnParent } from "./dom.js";
import { leavesInk } from "./ink.js";
import { isCutAway, isVeiled, veilOf } from "./veil.js";

/** Pages draw their own face for these, and keep the real one out of sight. */
const FACED_INPUTS = "select, input:is([type=checkbox], [type=radio], [type=range], [type=file], [role=combobox])";
const TALLEST_FACE = 80;

/** Whether a person sees the element, or would after scrolling. A field counts while its face is seen. @param {Element} element */
export function isVisible(element) {
  if (!takesRoom(element)) return false;
  const veil = veilOf(element);
  if (!isVeiled(veil)) return true;
  return element.matches("input, select, textarea") && !veil.parked && !isVeiled(veilOf(holderOf(element)));
}

/** Whether a person sees the text that stands directly in the element. @param {Element} element */
export function showsOwnText(element) {
  const style = getComputedStyle(element);
  const isDrawn = style.display === "contents" ? drawnParent(element)?.checkVisibility() : element.checkVisibility();
  return Boolean(isDrawn) && style.visibility === "visible" && !isVeiled(veilOf(element)) && leavesInk(element, style);
}

/**
 * The box that a person would click: the element, also if it shows only on hover, or the face of a hidden input.
 * @param {Element} element @returns {Element | null}
 */
export function clickableBoxOf(element) {
  if (!element.matches("input, select, textarea")) return canBePointedAt(element) ? element : null;
  const isThere = canBePointedAt(element);
  if (isThere && !isSpeck(element)) return element;
  const label = [...((element instanceof HTMLInputElement && element.labels) || [])].find(canBePointedAt);
  return label ?? drawnFaceOf(element) ?? (isThere || isVisible(element) ? element : null);
}

/** @param {Element} element */
function takesRoom(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const hasArea = (/** @type {Element} */ box) => {
    const { width, height } = box.getBoundingClientRect();
    return width > 0 && height > 0;
  };
  if (hasArea(element) || [...element.querySelectorAll(":scope > *")].some(hasArea)) return true;
  return element instanceof HTMLElement && element.offsetHeight > 0 && Boolean(veilOf(element).opening);
}

/** @param {Element} element */
function canBePointedAt(element) {
  if (!takesRoom(element)) return false;
  const { shut, collapsed, parked } = veilOf(element);
  return !(shut || collapsed || parked);
}

/** @param {Element} element */
function isSpeck(element) {
  const box = element.getBoundingClientRect();
  return (box.width <= 4 && box.height <= 4) || isCutAway(getComputedStyle(element), box, true);
}

/** The box around a field. A wrapper that only serves to hide the field, as editors and custom lists have, does not count. @param {Element} field */
function holderOf(field) {
  const parent = drawnParent(field);
  if (parent?.childElementCount !== 1) return parent;
  const isHider = isSpeck(parent) || (field.matches(FACED_INPUTS) && veilOf(parent).faded);
  return isHider ? drawnParent(parent) : parent;
}

/** The small box that draws a hidden input which has no label. @param {Element} input */
function drawnFaceOf(input) {
  if (!input.matches(FACED_INPUTS) || !input.checkVisibility({ visibilityProperty: true })) return undefined;
  const face = holderOf(input);
  if (!face || face === document.body || !canBePointedAt(face)) return undefined;
  const isOwn = !childrenOf(face).some((child) => child !== input && child.matches("input, select, button, a"));
  return isOwn && face.getBoundingClientRect().height <= TALLEST_FACE ? face : undefined;
}
