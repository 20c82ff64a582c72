// What kind of control an element is, and what state it is in.

import { closestDrawn, drawnParent } from "./dom.js";
import { isEditor } from "./editor.js";

const NATIVE_CONTROLS = new Set(["button", "input", "select", "summary", "textarea"]);
const CONTROL_ROLES = new Set(
  "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem".split(
    " ",
  ),
);

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Whether the field is an input that is drawn as a button. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function isButtonInput(field) {
  return /^(submit|reset|button|image)$/.test(field.type);
}

/** Whether the markup says that a person can operate the element. @param {Element} element */
export function isDeclaredControl(element) {
  if (NATIVE_CONTROLS.has(element.localName)) return true;
  if (!element.hasAttributes()) return false;
  if (element.localName === "a" && element.hasAttribute("href")) return true;
  if (CONTROL_ROLES.has(element.getAttribute("role") ?? "") || element.hasAttribute("onclick")) return true;
  if (Number(element.getAttribute("tabindex") ?? -1) >= 0 || element.getAttribute("draggable") === "true") return true;
  return element.matches("audio[controls], video[controls]") || isEditor(element);
}

/** Also counts a custom control, whose only sign is where the hand cursor begins. @param {Element} element */
export function isControl(element) {
  if (isDeclaredControl(element)) return true;
  if (element instanceof HTMLLabelElement && element.control) return false;
  const showsHand = (/** @type {Element | null} */ box) => box !== null && getComputedStyle(box).cursor === "pointer";
  return showsHand(element) && !showsHand(drawnParent(element));
}

/** @param {Element} element */
export function isDisabled(element) {
  if (element.matches(":disabled") || (element instanceof HTMLLabelElement && element.control?.matches(":disabled")))
    return true;
  return closestDrawn(element, (outer) => outer.matches("[aria-disabled=true], button:disabled")) !== null;
}

/** @param {Element} element */
export function isReadOnly(element) {
  return (isField(element) && element.readOnly) || element.getAttribute("aria-readonly") === "true";
}

/** Inputs whose aria-checked was seen not to follow a click. @type {WeakSet<Element>} */
export const staleAria = new WeakSet();

/** @param {Element} element @returns {boolean | undefined} undefined for what cannot be ticked */
export function tickOf(element) {
  const state = element.getAttribute("aria-checked");
  if (!(element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)))
    return state === null ? undefined : state === "true";
  if (state !== String(!element.checked) || staleAria.has(element)) return element.checked;
  // The two disagree. A widget that hides its input draws itself from the ARIA state.
  const isDrawn = element.offsetWidth > 2 && element.checkVisibility({ opacityProperty: true });
  return isDrawn ? element.checked : state === "true";
}
