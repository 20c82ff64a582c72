import { acceptedValue, optionFor, PICKED_FORMATS, requireInRange, wantedTick } from "./choices.js";
import { isField, isReadOnly, tickOf } from "./controls.js";
import { encloses, focusedElement, pause, walk } from "./dom.js";
import { editorText, isEditable, isEditor, modelText, typeByScript } from "./editor.js";
import { mention } from "./names.js";
import { reachablePoint, requireEnabled } from "./pointer.js";
import { Obstacle, Problem } from "./problem.js";
import { lookUp, resolve } from "./resolve.js";
import { isSecret } from "./secrets.js";
import { abridge } from "./strings.js";
import { judgeFill } from "./verdict.js";
import { isVisible } from "./visibility.js";
import { endWatch, watchedElement, watchInput } from "./watch.js";

/** @typedef {"text" | "editor" | "picked" | "tick"} FieldKind */
/** The fill under way. */
let filling = { selector: "", wanted: "", before: "" };

/** @param {Element} element @returns {FieldKind | undefined} */
function kindOf(element) {
  if (tickOf(element) !== undefined) return "tick";
  if (element instanceof HTMLSelectElement || (isField(element) && element.type in PICKED_FORMATS)) return "picked";
  if (isField(element)) return /^(file|hidden|submit|reset|button|image)$/.test(element.type) ? undefined : "text";
  return isEditable(element) ? "editor" : undefined;
}

/** The field that an element stands for: itself, its label's, or the only one inside it. @param {Element} element */
function fieldOf(element) {
  if (kindOf(element)) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  /** @type {Element[]} */
  const inside = [];
  walk(element, (inner) => {
    if (kindOf(inner) && isVisible(inner)) inside.push(inner);
    return !kindOf(inner) && inside.length < 2;
  });
  return inside.length === 1 && element !== document.body ? inside[0] : element;
}

/** @param {Element} field */
function contentOf(field) {
  if (kindOf(field) === "tick") return String(tickOf(field));
  return isField(field) || field instanceof HTMLSelectElement ? field.value : editorText(field);
}

/** Checks that the field can take the value before anything changes. @param {string} selector @param {string} value */
function planFill(selector, value) {
  const field = /** @type {HTMLElement} */ (fieldOf(resolve(selector)));
  const kind = kindOf(field);
  if (!kind) {
    const remedy = field.matches("[type=file]")
      ? "Use control_upload."
      : "Pick a field from control_page, or open a custom list with control_click.";
    throw new Problem("element_not_actionable", `${mention(field)} is not something to type in. ${remedy}`);
  }
  requireEnabled(field);
  if (isReadOnly(field) && field.matches("[role=combobox]")) {
    throw new Problem(
      "element_not_actionable",
      `${mention(field)} is a read-only list. Click it, read the page, and click an option.`,
    );
  }
  requireInRange(field, value);
  if (isReadOnly(field)) throw new Obstacle("disabled", `${mention(field)} is read-only`);

  let wanted = value.replace(/\r\n?/g, "\n");
  if (field instanceof HTMLSelectElement) wanted = optionFor(field, value).value;
  else if (kind === "tick") wantedTick(field, value, tickOf(field) === true);
  else if (field instanceof HTMLInputElement && (kind === "picked" || field.type === "number"))
    wanted = acceptedValue(field, value);
  else if (isField(field) && field.maxLength >= 0 && wanted.length > field.maxLength) {
    throw new Problem(
      "element_not_actionable",
      `${mention(field)} takes at most ${field.maxLength} characters, and the value has ${wanted.length}. Shorten it.`,
    );
  }
  filling = { selector, wanted, before: contentOf(field) };
  return { field, kind, wanted };
}

/** @param {HTMLElement} field */
function focusAndSelect(field) {
  let host = field;
  while (isEditable(host.parentElement) && !isField(field)) host = host.parentElement;
  host.focus({ preventScroll: true });
  if (isField(field)) field.select();
  else getSelection()?.selectAllChildren(field);
  return () => encloses(host, focusedElement());
}

/** Prepares trusted typing: the field has the focus, and its content is selected. @param {{selector: string, value: string, real: boolean}} args */
export function prepareFill({ selector, value, real }) {
  const { field, kind, wanted } = planFill(selector, value);
  const plan = { kind, wanted, isThere: filling.before === wanted, isWholeEditor: isEditor(field) };
  if (real && kind !== "tick") reachablePoint(field);
  if (!real || kind === "tick" || kind === "picked") {
    watchInput(field, [], () => true);
    return plan;
  }
  const hasFocus = focusAndSelect(field);
  if (!hasFocus()) throw new Obstacle("unreachable", `${mention(field)} does not take the focus`);
  watchInput(field, ["keydown", "beforeinput"], hasFocus);
  return plan;
}

/** @param {Element} field @param {string} type */
function announce(field, type) {
  const init = { bubbles: true, composed: true, inputType: "insertReplacementText" };
  field.dispatchEvent(type === "input" ? new InputEvent(type, init) : new Event(type, init));
}

/** @param {{selector: string, value: string}} args */
export async function fillByScript({ selector, value }) {
  const { field, wanted } = planFill(selector, value);
  watchInput(field, [], () => true);
  if (isField(field) || field instanceof HTMLSelectElement) {
    field.focus();
    if (field instanceof HTMLSelectElement) field.selectedIndex = optionFor(field, value).index;
    else field.value = wanted;
    announce(field, "input");
    return {};
  }
  const hasFocus = focusAndSelect(field);
  if (hasFocus()) {
    await typeByScript(field, wanted, isEditor(field));
  } else {
    field.textContent = wanted;
    announce(field, "input");
  }
  return {};
}

/** A person's typing ends in a change event when the field loses focus. It is sent now, and not again then. @param {HTMLInputElement | HTMLTextAreaElement} field */
function muteLateChange(field) {
  const { value } = field;
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const mute = (/** @type {Event} */ event) => {
    if (event.isTrusted && event.target === field && field.value === value) event.stopImmediatePropagation();
  };
  field.getRootNode().addEventListener("change", mute, options);
  for (const type of ["blur", "input"]) field.addEventListener(type, () => stop.abort(), options);
}

/** Reads the field back once the page has had its turn. @param {{typed: boolean}} args */
export async function finishFill({ typed }) {
  const original = watchedElement();
  const receipt = endWatch();
  if (typed && receipt.arrival !== "landed") return { receipt };
  const kind = kindOf(original);
  if (kind !== "tick") announce(original, "change");
  if (typed && isField(original)) muteLateChange(original);

  const { selector, wanted, before } = filling;
  const current = () => {
    const match = original.isConnected ? original : lookUp(selector);
    return match && kindOf(fieldOf(match)) ? fieldOf(match) : null;
  };
  // Editors bring their model and the page into line a frame or two later.
  await pause(kind === "editor" ? 40 : 0);
  let field = current();
  for (let waited = 0; field && contentOf(field) !== wanted && waited < 200; waited += 20) {
    await pause(20);
    field = current();
  }
  if (!field) return { receipt, gone: true };
  let held = contentOf(field);
  if (held !== wanted && isEditor(field) && (await modelText(field)) === wanted) held = wanted;
  const isExactKind = kind === "picked" || kind === "tick";
  return {
    receipt,
    verdict: isExactKind && held !== wanted ? "dropped" : judgeFill(wanted, held, before),
    value: isSecret(field) || isSecret(original) ? undefined : abridge(held, 30_000),
    target: mention(field),
    offersOptions: kind !== "picked" && field.matches("[role=combobox], [aria-autocomplete=list]"),
  };
}

export const fillOperations = { finishFill, prepareFill };
export const fillInputs = { fillByScript };
