// What a node says of a control: its role, value and state.
import { clean } from "../../shared/outlinetext.js";
import { codeEditorOfInput, isEditor } from "../editor/find.js";
import { drawnText, isWindowed } from "../editor/view.js";
import { isButtonInput, isDisabled, isField, isReadOnly, tickOf } from "./controls.js";
import { tooltipOf } from "./names.js";
import { isRedundant } from "./redundant.js";
import { isSecret } from "./secrets.js";

/** @type {Record<string, string>} */
const TAG_ROLES = {
  a: "link",
  area: "link",
  button: "button",
  summary: "button",
  select: "select",
  textarea: "textbox",
  audio: "audio",
  video: "video",
};
const ARIA_STATES = ["selected", "pressed", "expanded", "required", "invalid", "current"];

/** Most inputs go by their type, which tells the form of their value. @param {Element} element */
function roleOf(element) {
  const declared = /^[a-z]{1,20}\b/.exec(element.getAttribute("role") ?? "")?.[0];
  if (declared && !/^(none|presentation|generic)$/.test(declared)) return declared;
  if (!(element instanceof HTMLInputElement)) return TAG_ROLES[element.localName] ?? "clickable";
  if (isButtonInput(element)) return "button";
  const { type } = element;
  return /^(text|email|tel|url)$/.test(type) ? "textbox" : ({ search: "searchbox", range: "slider" }[type] ?? type);
}

/** A code editor is listed as its box, which a person can click. @param {Element} control */
function editorListedAs(control) {
  return codeEditorOfInput(control) ?? (isEditor(control) ? control : undefined);
}

/** A control's value as a script sees it, unless it is a secret. @param {Element} element @returns {string | undefined} */
export function shownValue(element) {
  if (isSecret(element)) return undefined;
  const editor = editorListedAs(element);
  if (editor) return drawnText(editor);
  if (isField(element)) return isButtonInput(element) ? undefined : element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ value }) => value).join(", ");
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
}

/** @param {Element} element */
function statesOf(element) {
  const isMixed = element.matches("[aria-checked=mixed], [type=checkbox]:indeterminate");
  const states = [isMixed ? "mixed" : tickOf(element) && "checked", isDisabled(element) && "disabled"];
  for (const state of element.hasAttributes() ? ARIA_STATES : []) {
    const value = element.getAttribute(`aria-${state}`);
    if (value && value !== "false") states.push(state);
    else if (value && state === "expanded") states.push("collapsed");
  }
  if (element.localName === "summary") states.push(element.matches("[open] > *") ? "expanded" : "collapsed");
  states.push(element.hasAttribute("required") && "required", isReadOnly(element) && "readonly");
  // Until the first click or key, Chrome keeps what it has filled in from every script.
  if (isField(element))
    states.push(element.value && isSecret(element) && "filled", element.matches(":autofill") && "autofilled");
  return /** @type {string[]} */ (states.filter(Boolean));
}

/** @param {Element} element @returns {import("./node.js").Control} */
export function describeControl(element) {
  const [editor, value, checked] = [editorListedAs(element), shownValue(element), tickOf(element)];
  const input = element instanceof HTMLInputElement ? element : undefined;
  const options =
    element instanceof HTMLSelectElement
      ? [...element.options].map(({ label, selected, hidden }) => ({
          label: clean(label),
          isSelected: selected,
          isHidden: !!hidden,
        }))
      : undefined;
  const picked = input?.files
    ? [...input.files].map(({ name }) => name)
    : options?.flatMap(({ label, isSelected }) => (isSelected ? label : []));
  return {
    role: editor ? "textbox" : roleOf(element),
    states: statesOf(element),
    shown: clean(picked?.join(", ") ?? (checked === undefined ? (value ?? "") : "")),
    value,
    checked,
    isField: Boolean(editor ?? options) || isField(element),
    isEditor: editor !== undefined,
    isWindowed: editor && isWindowed(editor),
    isRedundant: isRedundant(element),
    options,
    declaredRole: element.getAttribute("role") ?? undefined,
    hasAriaName: element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby"),
    type: input?.type,
    hint: element.getAttribute("placeholder") ?? tooltipOf(element),
  };
}
