// What kind of control an element is, and what state it is in.

import { oneLine } from "../../shared/strings.js";
import { drawnParent, remembered, styleOf, windowSize } from "../dom/drawn.js";
import { codeEditorOfInput, editorAround, isEditor } from "../editor/find.js";
import { hasListener } from "./listening.js";
import { clickableBoxOf, isVisible } from "./visibility/visible.js";

const NATIVE_CONTROLS = new Set(["button", "input", "select", "summary", "textarea"]);
const CONTROL_ROLES = new Set(
  "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem".split(
    " ",
  ),
);
/** These listen on behalf of what is in them. */
const CONTAINERS =
  "html, body, main, nav, form, dialog, ul, ol, table, thead, tbody, [role=dialog], [role=menu], [role=tablist], [role=tree], [role=grid]";
/** A click on any part of these is one on the whole. */
const WHOLES = "button, a[href], summary, [contenteditable]:not([contenteditable=false])";
const MAX_PARTS = 60;

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Whether the field is an input that is drawn as a button. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function isButtonInput(field) {
  return /^(submit|reset|button|image)$/.test(field.type);
}

/** Whether the element's tag or role says what kind of control it is. @param {Element} element */
export function isDeclaredByKind(element) {
  if (NATIVE_CONTROLS.has(element.localName)) return true;
  if (!element.hasAttributes()) return false;
  if ((element.localName === "a" || element.localName === "area") && element.hasAttribute("href")) return true;
  if (CONTROL_ROLES.has(element.getAttribute("role") ?? "")) return true;
  return element.matches("audio[controls], video[controls]") || isEditor(element);
}

/** Whether the markup says that a person can operate the element. @param {Element} element */
export function isDeclaredControl(element) {
  if (isDeclaredByKind(element)) return true;
  if (!element.hasAttributes()) return false;
  if (element.hasAttribute("onclick") || element.getAttribute("draggable") === "true") return true;
  return Number(element.getAttribute("tabindex") ?? -1) >= 0;
}

/** @param {Element | null} element */
export function showsHand(element) {
  return element !== null && styleOf(element).cursor === "pointer";
}

/** Also counts a custom control, whose only sign is where the hand cursor begins. @param {Element} element */
export function looksLikeControl(element) {
  if (isDeclaredControl(element)) return true;
  if (element instanceof HTMLLabelElement && element.control) return false;
  return showsHand(element) && !showsHand(drawnParent(element));
}

/** Also counts an element whose only sign is a listener. @param {Element} element */
export function isControl(element) {
  return looksLikeControl(element) || (hasListener(element) && listensForItself(element));
}

/** A quick test that every control passes. @param {Element} element */
export function mayBeControl(element) {
  const tag = element.localName;
  return (
    element.hasAttributes() || NATIVE_CONTROLS.has(tag) || tag === "body" || showsHand(element) || hasListener(element)
  );
}

/** Whether a read lists the element. Pages hide their file inputs behind a button, yet control_upload needs them. @param {Element} element */
export function isListed(element) {
  if (!isControl(element)) return false;
  const box = codeEditorOfInput(element);
  if (box) return isVisible(box);
  if (element.matches("textarea[aria-hidden=true]") && editorAround(element)) return false;
  return clickableBoxOf(element) !== null || element.matches("input[type=file]");
}

/** Tells a control from a box that listens for the controls in it, and from a part of another control. @param {Element} element */
function listensForItself(element) {
  if (element.matches(CONTAINERS) || element.parentElement?.closest(WHOLES) || element.closest("label")?.control)
    return false;
  if (element.matches("canvas, img, video")) return true;
  const [box, view] = [element.getBoundingClientRect(), windowSize()];
  const parts = element.getElementsByTagName("*");
  if (box.width * box.height > (view.width * view.height) / 2 || parts.length > MAX_PARTS) return false;
  const controls = [...parts].filter((part) => (hasListener(part) || looksLikeControl(part)) && part.checkVisibility());
  if (controls.length === 0) return true;
  // A card of a list can be clicked beside its buttons. Kits listen on each row of a table, whether or not that does anything.
  const isTwin = (/** @type {Element | null} */ other) =>
    other?.localName === element.localName && other.classList[0] === element.classList[0] && hasListener(other);
  const isCard = !element.matches("tr") && [element.previousElementSibling, element.nextElementSibling].some(isTwin);
  const lengthOf = (/** @type {Element} */ part) => oneLine(part.textContent).replaceAll(" ", "").length;
  return isCard && lengthOf(element) > controls.reduce((sum, control) => sum + lengthOf(control), 0);
}

/** @param {Element} element */
export function isDisabled(element) {
  if (element.matches(":disabled") || (element instanceof HTMLLabelElement && element.control?.matches(":disabled")))
    return true;
  return element.ariaDisabled === "true" || isInDisabled(element);
}

/** @param {Element} element @returns {boolean} */
function isInDisabled(element) {
  const parent = drawnParent(element);
  return parent !== null && remembered(disablesContent, parent);
}

/** @param {Element} box */
function disablesContent(box) {
  return box.matches("[aria-disabled=true], button:disabled") || isInDisabled(box);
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
