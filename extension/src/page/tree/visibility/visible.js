// What a person can see of a page, and what they can point at.
import { boxOf, childrenOf, drawnParent, styleOf } from "../../dom/drawn.js";
import { imageOf } from "../../dom/imagemap.js";
import { hidingOf, isCutAway, isHidden } from "./hiding.js";
import { paintsText } from "./paint.js";

/** Pages often keep these out of sight, and draw a stand-in. */
const RESTYLED_INPUTS = "select, input:is([type=checkbox], [type=radio], [type=range], [type=file], [role=combobox])";
const TALLEST_STAND_IN = 80;

/** Whether a person sees the element, or would after scrolling. A field counts while its stand-in is seen. @param {Element} element @returns {boolean} */
export function isVisible(element) {
  if (element instanceof HTMLAreaElement) {
    const image = imageOf(element);
    return image !== undefined && isVisible(image);
  }
  if (!takesRoom(element)) return false;
  const hiding = hidingOf(element);
  if (!isHidden(hiding)) return true;
  return element.matches("input, select, textarea") && !hiding.offPage && !isHidden(hidingOf(holderOf(element)));
}

/** Whether an element has a place in the layout. @param {Element | null} element @returns {boolean} */
export function isLaidOut(element) {
  if (!element || element.checkVisibility()) return element !== null;
  const parent = styleOf(element).display === "contents" ? drawnParent(element) : null;
  return parent !== null && isLaidOut(parent) && !holdsBack(parent);
}

/** Whether a box is drawn without its content. @param {Element} element */
function holdsBack(element) {
  if (element.localName === "details") return !element.hasAttribute("open");
  return styleOf(element).contentVisibility === "hidden";
}

/** How a person sees an element that is laid out, whatever its size. @param {Element} element */
export function visibilityOf(element) {
  const { faded, closed, collapsed, offPage } = hidingOf(element);
  if (closed || collapsed || offPage || styleOf(element).visibility !== "visible") return "hidden";
  return faded ? "on-hover" : "seen";
}

/** Whether a person who sees the element also sees the text that stands directly in it. @param {Element} element */
export function showsOwnText(element) {
  return !holdsBack(element) && paintsText(element, styleOf(element));
}

/**
 * The box that a person would click: the element, also if it shows only on hover, or the stand-in of a hidden input.
 * @param {Element} element @returns {Element | null}
 */
export function clickableBoxOf(element) {
  if (element instanceof HTMLAreaElement) {
    const image = imageOf(element);
    return image ? clickableBoxOf(image) : null;
  }
  if (!element.matches("input, select, textarea")) return canBePointedAt(element) ? element : null;
  const isThere = canBePointedAt(element);
  if (isThere && !isTiny(element)) return element;
  const label = [...((element instanceof HTMLInputElement && element.labels) || [])].find(canBePointedAt);
  return label ?? standInOf(element) ?? (isThere || isVisible(element) ? element : null);
}

/** @param {Element} element */
function takesRoom(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const hasArea = (/** @type {Element} */ box) => {
    const { width, height } = boxOf(box);
    return width > 0 && height > 0;
  };
  if (hasArea(element) || [...element.querySelectorAll(":scope > *")].some(hasArea)) return true;
  return element instanceof HTMLElement && element.offsetHeight > 0 && Boolean(hidingOf(element).opening);
}

/** @param {Element} element */
function canBePointedAt(element) {
  if (!takesRoom(element)) return false;
  const { closed, collapsed, offPage } = hidingOf(element);
  return !(closed || collapsed || offPage);
}

/** @param {Element} element */
function isTiny(element) {
  const box = boxOf(element);
  return (box.width <= 4 && box.height <= 4) || isCutAway(getComputedStyle(element), box, true);
}

/** The box around a field. A wrapper that only serves to hide the field, as editors and custom lists have, does not count. @param {Element} field */
function holderOf(field) {
  const parent = drawnParent(field);
  if (parent?.childElementCount !== 1) return parent;
  const isHider = isTiny(parent) || (field.matches(RESTYLED_INPUTS) && hidingOf(parent).faded);
  return isHider ? drawnParent(parent) : parent;
}

/** The small box that draws a hidden input which has no label. @param {Element} input */
function standInOf(input) {
  if (!input.matches(RESTYLED_INPUTS) || !input.checkVisibility({ visibilityProperty: true })) return undefined;
  const standIn = holderOf(input);
  if (!standIn || standIn === document.body || !canBePointedAt(standIn)) return undefined;
  const isOwn = !childrenOf(standIn).some((child) => child !== input && child.matches("input, select, button, a"));
  return isOwn && standIn.getBoundingClientRect().height <= TALLEST_STAND_IN ? standIn : undefined;
}
