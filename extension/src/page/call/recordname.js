// Names the control of an action for the activity record, which must never hold what somebody has typed.

import { oneLine } from "../../shared/strings.js";
import { withoutTyped } from "../../shared/typedwords.js";
import { closestDrawn, labelsOf, rootOf, walk } from "../dom/drawn.js";
import { editorAround, isEditable } from "../editor/find.js";
import { isButtonInput, isControl, isField } from "../tree/controls.js";
import { fieldHint } from "../tree/hints.js";
import { nameOf } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";
import { firstSighting, noteNamesBefore } from "./ownnames.js";

const SHOWS_A_VALUE = "select, [role=textbox], [role=searchbox], [role=combobox], [role=spinbutton], [role=slider]";

/** @type {Element | null} */
let target = null;

/** Notes the element that the call under way is about. @template {Element | null} T @param {T} element */
export function noteTarget(element) {
  target = element;
  if (element && holdsValue(element)) noteNamesBefore(element, () => valuesAround(element));
  return element;
}

/** Whether the noted element holds a secret, or is the label or the box of a field that does. */
export function isTargetSecret() {
  if (!target) return false;
  const labelled = target.closest("label")?.control;
  let isFound = isSecret(target) || Boolean(labelled && isSecret(labelled));
  walk(target, (inner) => {
    isFound ||= isSecret(inner);
    return !isFound;
  });
  return isFound;
}

/** @param {Element} element */
function holdsValue(element) {
  if (isField(element)) return !isButtonInput(element) && !/^(checkbox|radio|file|hidden)$/.test(element.type);
  return isEditable(element) || element.matches(SHOWS_A_VALUE);
}

/** @param {Element} outer @param {Element} [except] */
function hasValueInside(outer, except) {
  let isFound = false;
  walk(outer, (inner) => {
    isFound ||= inner !== except && holdsValue(inner);
    return !isFound && inner !== except;
  });
  return isFound;
}

/** An accessible name takes in the values of the fields in its labels, and some widgets are named by their own value. @param {Element} control */
function mayBeNamedByValue(control) {
  const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const referenced = ids.flatMap((id) => rootOf(control).getElementById(id) ?? []);
  if (referenced.some((label) => hasValueInside(label) || editorAround(label))) return true;
  if (labelsOf(control).some((label) => hasValueInside(label, control))) return true;
  // What stands beside a list's field without being its label is often the tag that was entered last.
  const hint = control.matches("[role=combobox]") ? fieldHint(control) : undefined;
  if (hint && !hint.isLabel && hint.text === nameOf(control)) return true;
  return !holdsValue(control) && (hasValueInside(control) || editorAround(control) !== null);
}

/** Gives the beginning of what each field of the page holds. @param {Element} control */
function valuesAround(control) {
  return [control, ...document.querySelectorAll("input, textarea, [contenteditable]")]
    .filter((field) => holdsValue(field) && !field.matches("select"))
    .map((field) => (isField(field) ? field.value : (field.textContent ?? "")).slice(0, 200));
}

/**
 * Gives the name of the noted element's control, which is "" where it has no safe one, and forgets the element.
 * `namedAt` is a time at which the page had that name already.
 * @returns {{control: string, namedAt?: number} | undefined}
 */
export function takeTargetName() {
  const element = target;
  noteTarget(null);
  if (!element) return undefined;
  // Text that is no control's may be anything, such as a message that the person has sent.
  const control =
    editorAround(element) ?? closestDrawn(element, (outer) => outer.localName === "label" || isControl(outer));
  if (!control) return { control: "" };
  const declared = () => oneLine(control.getAttribute("aria-label") ?? control.getAttribute("placeholder"));
  const name = mayBeNamedByValue(control) ? declared() : nameOf(control);
  // Pages also copy a value into names, as in "Search for …".
  const sighting = firstSighting(name);
  return { control: withoutTyped(name, sighting?.values ?? valuesAround(control)), namedAt: sighting?.at };
}
