// What kind of field an element is, which elements make up its widget, and what the whole of it holds.

import { searchable } from "../../shared/strings.js";
import { walk } from "../dom/drawn.js";
import { editorOf, isEditable } from "../editor/find.js";
import { isButtonInput, isField, tickOf } from "../tree/controls.js";
import { clickableBoxOf, isVisible, visibilityOf } from "../tree/visibility/visible.js";
import { boxesOf, wrappersOf } from "../tree/wrappers.js";
import { looksLikeDate } from "./compare.js";
import { PICKED_FORMATS } from "./values.js";

/**
 * "picked" is set in a pop-up of the browser. "sections" is a date or time with an element for each part.
 * @typedef {"text" | "editor" | "picked" | "tick" | "slider" | "sections"} FieldKind
 */
/** @typedef {{field: HTMLElement, kind: FieldKind}} Widget */

const SECTION = "[role=spinbutton]:not(input)";

/** @param {Element} field */
export function sectionsOf(field) {
  return /** @type {HTMLElement[]} */ (field.matches(SECTION) ? [field] : [...field.querySelectorAll(SECTION)]);
}

/** @param {Element} element @returns {FieldKind | undefined} */
function ownKind(element) {
  if (tickOf(element) !== undefined || element.hasAttribute("aria-pressed")) return "tick";
  if (element instanceof HTMLSelectElement || (isField(element) && element.type in PICKED_FORMATS)) return "picked";
  if (isField(element)) return isButtonInput(element) || /^(file|hidden)$/.test(element.type) ? undefined : "text";
  if (element.matches(SECTION) && isEditable(element)) return "sections";
  return element.matches(`[role=slider], ${SECTION}[tabindex]`) ? "slider" : undefined;
}

/** Whether a person sees the field. Empty sections count, though they are transparent until they have the focus. @param {Element} field @param {FieldKind} kind */
function isFieldShown(field, kind) {
  if (kind === "sections") return field.checkVisibility({ visibilityProperty: true });
  return kind === "tick" ? tickTargetOf(field) !== null : isVisible(field);
}

/** The fields that a person sees in a wrapper. @param {Element} wrapper */
function fieldsInside(wrapper) {
  /** @type {Element[]} */
  const inside = [];
  walk(wrapper, (inner) => {
    const kind = ownKind(inner);
    const isShown = kind && isFieldShown(inner, kind);
    if (isShown && inner.getAttribute("aria-hidden") !== "true") inside.push(inner);
    return !kind && inside.length < 20;
  });
  // A button beside a field, such as one that shows a password, is no second field.
  const withoutButtons = inside.filter((inner) => !inner.hasAttribute("aria-pressed"));
  return withoutButtons.length ? withoutButtons : inside;
}

/** The widget that an element stands for: itself, its label's, or the only one inside it. @param {Element} element @returns {Widget | undefined} */
export function widgetFor(element) {
  const as = (/** @type {Element} */ field, kind = ownKind(field)) =>
    kind && { field: /** @type {HTMLElement} */ (field), kind };
  if (element instanceof HTMLLabelElement && element.control) return widgetFor(element.control);
  // Sections come with a hidden input, which carries their value in a form.
  const whole = element.matches("input[aria-hidden=true]") ? element.parentElement : null;
  if (whole?.querySelector(SECTION)) return widgetFor(whole);
  const kind = ownKind(element);
  if (kind && !(element instanceof HTMLTextAreaElement)) return as(element);
  const inside = kind || element === document.body ? [] : fieldsInside(element);
  if (inside.length > 1 && inside.every((inner) => ownKind(inner) === "sections")) return as(element, "sections");
  const editor = editorOf(element);
  if (editor) return as(editor, "editor");
  const isOneWidget = inside.length === 1 || (inside.length > 1 && boxesOf(inside[0]).length === inside.length);
  return as(isOneWidget ? inside[0] : element);
}

/** What a person clicks to tick a field: itself, its label, or else its stand-in. @param {Element} field */
export function tickTargetOf(field) {
  const { width, height } = field.getBoundingClientRect();
  if (width > 2 && height > 2 && isVisible(field)) return field;
  const label = field instanceof HTMLInputElement ? [...(field.labels ?? [])].find(isVisible) : undefined;
  const outer = field.parentElement;
  const isDrawnInstead = outer && isVisible(outer) && outer.offsetWidth < 200 && outer.offsetHeight < 60;
  return (
    label ?? (isDrawnInstead && outer.querySelectorAll("input, button, a").length === 1 ? outer : clickableBoxOf(field))
  );
}

/** A rating marks every star up to the chosen one as ticked, though only the last is its value. @param {Element} radio */
function isBelowChosenStar(radio) {
  if (!radio.matches("[role=radio]")) return false;
  const ticked = [...(wrappersOf(radio)[1]?.querySelectorAll("[role=radio][aria-checked=true]") ?? [])];
  const next = ticked[ticked.indexOf(radio) + 1];
  const placeOf = (/** @type {Element} */ star) => Number(star.getAttribute("aria-posinset"));
  return ticked.includes(radio) && next !== undefined && placeOf(next) === placeOf(radio) + 1;
}

/** @param {Widget} widget */
export function contentOf({ field, kind }) {
  if (kind === "tick")
    return String((tickOf(field) ?? field.getAttribute("aria-pressed") === "true") && !isBelowChosenStar(field));
  if (kind === "slider") return field.getAttribute("aria-valuenow") ?? "";
  if (kind !== "sections") return /** @type {HTMLInputElement} */ (field).value;
  const sections = sectionsOf(field);
  const range = new Range();
  range.setStartBefore(sections[0]);
  range.setEndAfter(sections[sections.length - 1]);
  return range.toString().replace(/\p{Cf}/gu, "");
}

/** Whether the field offers options for what is typed. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function isSearchableList(field) {
  if (field.matches("[aria-haspopup=dialog], [aria-haspopup=grid], [list]")) return false;
  if (field.matches("[aria-autocomplete=list], [aria-autocomplete=both]") || field.closest("[role=combobox]"))
    return true;
  // A list without ARIA still shows the hand cursor, where a text field has the caret.
  const showsHand = [field, ...wrappersOf(field, 2)].some((box) => getComputedStyle(box).cursor === "pointer");
  return showsHand && !field.closest("label, a, tr, li") && !looksLikeDate(field.value);
}

/**
 * Whether a field is out of sight and only passes keys on, as a terminal's does. What it holds is then no evidence.
 * A code box may be transparent too, but it draws its value.
 * @param {Widget} widget @param {string} wanted
 */
export function onlyTakesKeys({ field, kind }, wanted) {
  if (kind !== "text" || !isField(field) || visibilityOf(field) === "seen") return false;
  if (!field.checkVisibility({ visibilityProperty: true }) || isSearchableList(field)) return false;
  return !wrappersOf(field).some((outer) => searchable(outer.textContent) === searchable(wanted));
}

/** @param {Element} field */
export function isMarkedInvalid(field) {
  return field.matches("[aria-invalid=true]") || field.querySelector("[aria-invalid=true]") !== null;
}
