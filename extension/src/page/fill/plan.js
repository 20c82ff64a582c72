// Checks that a field can take a value, before anything changes.

import { applyEdit, findPassage } from "../../shared/passage.js";
import { Blocked, Failure } from "../call/failure.js";
import { focusedElement } from "../dom/drawn.js";
import { requireEnabled } from "../input/pointer.js";
import { isField, isReadOnly } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";
import { boxesOf } from "../tree/wrappers.js";
import { acceptedValue, optionFor, requireInRange, sectionTexts, wantedTick } from "./values.js";
import { contentOf, sectionsOf, widgetFor } from "./widgets.js";

/** @typedef {"replace" | "insert" | "keys"} FillMode */
/**
 * @typedef {import("./widgets.js").Widget & object & {
 *   wanted: string, texts: string[], before: string, byKeys: boolean, edit?: import("../../shared/passage.js").Edit,
 * }} FillPlan `wanted` is what the field is to hold, and `texts` what is typed for that: one for each section. `edit` is that of `find`.
 */

/** @param {string} message */
function unfillable(message) {
  return new Failure("element_not_actionable", message);
}

/** @param {Element} element */
function requireWidget(element) {
  const widget = widgetFor(element);
  if (widget) return widget;
  const remedy = element.matches("[type=file]")
    ? "Use control_upload."
    : "Pick a field from control_page. For a custom list, use control_choose. For a picker, click it and then its value.";
  throw unfillable(`${mention(element)} is not something to type in. Nothing was changed. ${remedy}`);
}

/** @param {HTMLElement} field */
function requireWritable(field) {
  requireEnabled(field);
  if (!isReadOnly(field)) return;
  if (field.matches("[role=combobox], [aria-haspopup]") || getComputedStyle(field).cursor === "pointer")
    throw unfillable(
      `${mention(field)} is a read-only list. Nothing was changed. Use control_choose with the option's text.`,
    );
  throw new Blocked("disabled", `${mention(field)} is read-only`);
}

/** @param {HTMLInputElement} field @param {string} wanted @param {boolean} byKeys */
function requireRoom(field, wanted, byKeys) {
  if (field.maxLength < 0 || wanted.length <= field.maxLength) return;
  const boxes = boxesOf(field);
  const shared = boxes.reduce((sum, box) => sum + Math.max(box.maxLength, 1), 0);
  if (byKeys && wanted.length <= shared) return;
  const remedy = wanted.length <= shared ? 'To type across the boxes, use mode "keys".' : "Shorten it.";
  throw unfillable(
    `${mention(field)} takes at most ${byKeys ? shared : field.maxLength} characters, and the value has ${wanted.length}. Nothing was changed. ${remedy}`,
  );
}

/** What a field holds once text is added at its caret, or at its end if it has no focus. @param {HTMLInputElement} field @param {string} text */
function withInserted(field, text) {
  const { value, selectionStart, selectionEnd } = field;
  if (focusedElement() !== field || selectionStart === null || selectionEnd === null) return value + text;
  return value.slice(0, selectionStart) + text + value.slice(selectionEnd);
}

/** @param {FillPlan} plan @param {string} find */
function planPassage(plan, find) {
  const { field, kind, before, wanted: text } = plan;
  // Whether a passage occurs would give a secret away, character by character.
  if (kind !== "text" || !isField(field) || isSecret(field))
    throw new Failure("invalid_argument", `${mention(field)} has no text that find may search. Give the whole value.`);
  const place = findPassage(before, find, mention(field));
  if ("code" in place) throw new Failure(place.code, place.message);
  plan.edit = { ...place, text };
  plan.wanted = applyEdit(before, plan.edit);
  // An email or number field has no selection range, so all of it is typed again.
  if (field.selectionStart === null) plan.texts = [plan.wanted];
}

/** @param {Element} element @param {string} value @param {FillMode} mode @param {string} [find] @returns {FillPlan} */
export function planFill(element, value, mode, find) {
  const widget = requireWidget(element);
  const { field, kind } = widget;
  requireWritable(field);
  const text = value.replace(/\r\n?/g, "\n");
  const plan = { ...widget, wanted: text, texts: [text], before: "", byKeys: mode === "keys" };
  if (kind === "editor") return plan;
  if (mode === "insert" && kind !== "text")
    throw new Failure("invalid_argument", `${mention(field)} has no text to insert into. Leave out mode.`);
  plan.before = contentOf(widget);
  if (find) planPassage(plan, find);

  if (kind === "tick") wantedTick(field, value, plan.before === "true");
  else if (kind === "sections") plan.texts = sectionTexts(field, sectionsOf(field), text, plan.before);
  else if (field instanceof HTMLSelectElement) plan.wanted = optionFor(field, value).value;
  else if (kind === "slider") {
    if (value.trim() === "" || !Number.isFinite(Number(value)))
      throw new Failure(
        "invalid_argument",
        `${mention(field)} is a slider. Give a number, such as ${plan.before || 1}.`,
      );
    requireInRange(field, value);
    plan.wanted = String(Number(value));
  } else if (isField(field)) {
    const input = /** @type {HTMLInputElement} */ (field);
    if (mode === "insert") plan.wanted = withInserted(input, text);
    requireInRange(field, plan.wanted);
    // A wrapper around several boxes stands for the whole code.
    plan.byKeys ||= element !== field && element.querySelectorAll("input").length > 2 && boxesOf(field).length > 2;
    if (kind === "picked" || field.type === "number") plan.wanted = acceptedValue(input, plan.wanted);
    else requireRoom(input, plan.wanted, plan.byKeys);
  }
  return plan;
}
