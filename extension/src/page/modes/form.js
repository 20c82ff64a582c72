// What the person is shown of a held action's form, and the prints by which a change is noticed afterwards.

import { abridge, oneLine } from "../../shared/strings.js";
import { closestDrawn, EMBEDDED, walk } from "../dom/drawn.js";
import { frameByKey } from "../dom/frames.js";
import { isEditor } from "../editor/find.js";
import { isButtonInput, isField, tickOf } from "../tree/controls.js";
import { nameOf } from "../tree/names.js";
import { isSecret } from "../tree/secrets.js";

const MAX_FIELDS = 100;
const MAX_VALUE = 5000;

/** @type {WeakMap<Node, number>} */
const identities = new WeakMap();

/** Tells a node from its copy, and a document from its reload. @param {Node} node */
function identityOf(node) {
  if (!identities.has(node)) identities.set(node, Math.random());
  return identities.get(node);
}

/** @param {Element} element @returns {HTMLFormElement | null} */
function formOf(element) {
  const owned = closestDrawn(element, (outer) => Reflect.get(outer, "form") instanceof HTMLFormElement);
  const form = owned ? Reflect.get(owned, "form") : closestDrawn(element, (outer) => outer instanceof HTMLFormElement);
  return form instanceof HTMLFormElement ? form : null;
}

/** @param {Element} scope @param {(element: Element) => boolean} fits */
function findAll(scope, fits) {
  /** @type {Element[]} */
  const found = [];
  walk(scope, (inner) => {
    if (!fits(inner)) return true;
    found.push(inner);
    return false;
  });
  return found;
}

/** @param {Element} element */
function holdsValue(element) {
  if (isField(element)) return !isButtonInput(element);
  return element instanceof HTMLSelectElement || isEditor(element) || tickOf(element) !== undefined;
}

/** The fields that go with a target: those of its form, else of its dialog, else of the page. @param {Element} element */
function fieldsAround(element) {
  const form = formOf(element);
  const scope = form ?? closestDrawn(element, (outer) => outer.matches("dialog, [role$=dialog]"));
  const all = findAll(document.documentElement, holdsValue);
  const inside = new Set(scope ? findAll(scope, holdsValue) : all);
  return all.filter((field) => inside.has(field) || (form && Reflect.get(field, "form") === form));
}

/** @param {Element} field */
export function heldBy(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(", ");
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map(({ name }) => name).join(", ");
  if (tickOf(field) !== undefined) return String(tickOf(field)) === "false" ? "" : "✓";
  return isField(field) ? field.value : field instanceof HTMLElement ? field.innerText.trim() : "";
}

/** Hidden fields are left out, since they hold a site's tokens. @param {Element} element */
export function shownFieldsAround(element) {
  return fieldsAround(element).filter(
    (field) => field.checkVisibility() || field.matches("select, [type=file], [type=checkbox], [type=radio]"),
  );
}

/** @param {Element} element */
export function describeForm(element) {
  const filled = shownFieldsAround(element).filter((field) => heldBy(field) !== "");
  const fields = filled.slice(0, MAX_FIELDS).map((field) => ({
    name: abridge(oneLine(nameOf(field) || field.getAttribute("name")), 100),
    ...(isSecret(field) ? { isSecret: true } : { value: abridge(heldBy(field), MAX_VALUE) }),
  }));
  return { fields, moreFields: filled.length - fields.length };
}

/** @param {Element} element */
function controlOf(element) {
  return closestDrawn(element, (outer) => outer.matches("a, button, input")) ?? element;
}

/** Changes with a target's name and with where it leads, and not with what is typed into it. @param {Element} element */
export function purposeOf(element) {
  const control = controlOf(element);
  const form = formOf(element);
  return JSON.stringify([
    element.matches("html, body") || isEditor(element) ? "" : nameOf(control),
    ["href", "type", "name", "formaction", "formmethod", "onclick"].map((name) => control.getAttribute(name)),
    control.matches("button, [type=submit], [type=checkbox], [type=radio]") && control.getAttribute("value"),
    form && ["action", "method"].map((name) => form.getAttribute(name)),
  ]);
}

/** Changes with the target, with its purpose, and with any value that it could send, hidden and secret ones too. @param {Element} element */
export function printOfTarget(element) {
  return JSON.stringify([
    location.href,
    identityOf(element),
    purposeOf(element),
    isEditor(element) && nameOf(element),
    controlOf(element).getAttribute("value"),
    fieldsAround(element).map((field) => [field.getAttribute("name"), heldBy(field), Reflect.get(field, "value")]),
  ]);
}

/** The boxes that a picture must not show: secret fields, and frames, which may have some. @param {{sparedKey?: number}} args that of the frame with the target */
export function boxesToHide({ sparedKey }) {
  const spared = sparedKey === undefined ? undefined : frameByKey(sparedKey);
  const hidden = findAll(document.documentElement, (inner) => inner.matches(EMBEDDED) || isSecret(inner));
  return hidden.filter((inner) => inner !== spared).map(boxOf);
}

/** @param {Element} element */
export function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}
