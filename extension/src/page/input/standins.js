// Pages often hide a field and draw a stand-in for it, such as a styled box for a checkbox. A stand-in is no cover.

import { childrenOf, closestDrawn, drawnParent, encloses } from "../dom/drawn.js";
import { isDeclaredControl } from "../tree/controls.js";
import { isVisible } from "../tree/visibility/visible.js";

/** These are often taken out of the layout altogether. */
const REPLACED = "select, input:is([type=checkbox], [type=radio], [type=file])";
const LARGEST_TICK = 80;

/** Whether the element's own box is too faint or too small to see. @param {Element} element */
function isUnseen(element) {
  const { width, height } = element.getBoundingClientRect();
  return width < 5 || height < 5 || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** The largest of the nearest boxes around a field that holds no other field or button. @param {Element} field @param {Element} cover */
function widgetAround(field, cover) {
  const isOther = (/** @type {Element} */ other) => other !== field && !encloses(cover, other) && !isUnseen(other);
  let widget = field;
  for (let level = 0; level < 3; level++) {
    const outer = drawnParent(widget);
    if (!outer || outer.matches("html, body, form, dialog")) break;
    if ([...outer.querySelectorAll("input, select, textarea, button")].some(isOther)) break;
    widget = outer;
  }
  return widget;
}

/** Whether what lies over a field is a part of that field's own drawing. @param {Element} cover @param {Element} field */
export function isStandInFor(cover, field) {
  if (!field.matches("input, select, textarea") || field.matches("[type=submit], [type=button], [type=image]"))
    return false;
  const widget = widgetAround(field, cover);
  if (!encloses(widget, cover)) return false;
  const isLayer = (/** @type {Element} */ box) => getComputedStyle(box).position === "fixed";
  if (closestDrawn(cover, (box) => box === widget || isLayer(box)) !== widget) return false;
  if (isUnseen(field)) return true;
  if (encloses(cover, field) || isDeclaredControl(cover)) return false;
  if (field.matches("[type=checkbox], [type=radio]")) return cover.getBoundingClientRect().width <= LARGEST_TICK;
  // A placeholder or a list's choice is bare text over the field. A veil has a colour, or no text.
  return getComputedStyle(cover).backgroundColor === "rgba(0, 0, 0, 0)" && cover.textContent.trim() !== "";
}

/** What is drawn in the place of a field that is not laid out: its label, or else its nearest neighbour. @param {Element} field */
export function standInBeside(field) {
  if (!field.matches(REPLACED)) return undefined;
  const { labels } = /** @type {HTMLInputElement} */ (field);
  const label = [...(labels ?? [])].find(isVisible);
  if (label) return label;
  const isInFlow = (/** @type {Element} */ box) =>
    isVisible(box) && !/absolute|fixed/.test(getComputedStyle(box).position);
  // A file input may lie anywhere. Any other field stands right beside its stand-in.
  for (let box = /** @type {Element | null} */ (field); box; box = drawnParent(box)) {
    const siblings = childrenOf(box.parentNode);
    const at = siblings.indexOf(box);
    const near = [siblings[at + 1], siblings[at - 1]].filter(Boolean);
    if (!field.matches("[type=file]")) return near.find(isInFlow);
    const standIn = [...near, ...siblings].find(isInFlow);
    if (standIn) return standIn;
  }
  return undefined;
}
