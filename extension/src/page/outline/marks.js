// How an outline writes one control: [role name @12], then its value and state.

import { abridge, oneLine } from "../../shared/strings.js";
import { codeEditorOfInput, isEditor } from "../editor/find.js";
import { isWindowed } from "../editor/view.js";
import { shownValue } from "../read/elements.js";
import { isButtonInput, isDisabled, isField, isReadOnly, tickOf } from "../tree/controls.js";
import { isSecret } from "../tree/secrets.js";
import { clean, defuse, REF } from "./text.js";

const MAX_VALUE = 2000;
const MAX_OPTIONS = 8;
const MAX_FOUND_OPTIONS = 200;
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
/** Other inputs go by their type, which tells the form of their value. @type {Record<string, string>} */
const INPUT_ROLES = {
  text: "textbox",
  search: "searchbox",
  range: "slider",
  email: "textbox",
  tel: "textbox",
  url: "textbox",
};
/** These are no part of a field's name. */
const [STAR, COLON] = [/^[*＊](?![*＊])|(?<![*＊])[*＊]$/, /\s*[:：]$/];
const ARIA_STATES = ["selected", "pressed", "expanded", "required", "invalid", "current"];

/** A control in the text. `isPartial` says that it holds more than is given. @typedef {import("./text.js").Mark & {element: Element, isPartial?: boolean}} ControlMark */

/** @param {Element} element */
export function roleOf(element) {
  const declared = /^[a-z]{1,20}\b/.exec(element.getAttribute("role") ?? "")?.[0];
  if (declared && !/^(none|presentation|generic)$/.test(declared)) return declared;
  if (element instanceof HTMLInputElement)
    return isButtonInput(element) ? "button" : (INPUT_ROLES[element.type] ?? element.type);
  return TAG_ROLES[element.localName] ?? "clickable";
}

/** @param {string} text */
function quoted(text) {
  return defuse(JSON.stringify(clean(text)));
}

/** The value as a person sees it. @param {Element} element */
export function seenValue(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map(({ name }) => name).join(", ");
  return tickOf(element) === undefined ? (shownValue(element) ?? "") : "";
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} [found] what a query has found, which takes the place of the first */
function otherOptions(select, found) {
  const isOther = (/** @type {HTMLOptionElement} */ { selected, hidden, label }) => !selected && !hidden && label;
  const others = [...select.options].filter(isOther);
  const shown = found ? found.filter(isOther).slice(0, MAX_FOUND_OPTIONS) : others.slice(0, MAX_OPTIONS);
  const listed = shown.map(({ label }) => quoted(abridge(label, found ? 200 : 40)));
  if (others.length > shown.length) listed.push(`+${others.length - shown.length}`);
  return listed.length > 0 && `options: ${listed.join(" ")}`;
}

/** @param {Element} element */
function statesOf(element) {
  const isMixed = element.matches("[aria-checked=mixed], [type=checkbox]:indeterminate");
  const states = [isMixed ? "mixed" : tickOf(element) && "checked", isDisabled(element) && "disabled"];
  // Most of these are closed and take no keys, yet control_choose can change them.
  const opensList = element.role === "combobox";
  for (const state of ARIA_STATES) {
    const value = element.getAttribute(`aria-${state}`);
    if (value && value !== "false") states.push(state);
    else if (value && state === "expanded" && !opensList) states.push("collapsed");
  }
  if (element.localName === "summary") states.push(element.matches("[open] > *") ? "expanded" : "collapsed");
  if (element.hasAttribute("required")) states.push("required");
  if (isReadOnly(element) && !opensList) states.push("readonly");
  if (isField(element) && element.value && isSecret(element)) states.push("filled");
  return states;
}

/** @param {string} role @param {string} name @param {string} [ref] */
export function bracket(role, name, ref) {
  const safe = oneLine(clean(name))
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/@(?=\d)/g, "\\@");
  return `[${[role, safe, ref].filter(Boolean).join(" ")}]`;
}

/** @param {Element} element @param {string} name @param {HTMLOptionElement[]} [foundOptions] @returns {ControlMark} */
export function markOf(element, name, foundOptions) {
  // A code editor is listed as its box, which a person can click.
  const editor = codeEditorOfInput(element) ?? (isEditor(element) ? element : undefined);
  const role = editor ? "textbox" : roleOf(element);
  const value = seenValue(element);
  const isPartial = value.length > MAX_VALUE || (editor && isWindowed(editor));
  const options = element instanceof HTMLSelectElement && otherOptions(element, foundOptions);
  const isLabelled = /box$|^(radio|switch|slider|spinbutton)$/.test(role) || element.matches("input, select");
  const label = isLabelled && role !== "button" ? name : undefined;
  const isStarred = label && STAR.test(label.replace(COLON, "")) && "required";
  const states = [...new Set([...statesOf(element), isStarred, options, isPartial && "partial"])].filter(Boolean);
  let text = bracket(role, label?.replace(COLON, "").replace(STAR, "") || name || (editor ? "Editor" : ""), REF);
  if (value) text += `=${quoted(abridge(value, MAX_VALUE))}`;
  if (states.length) text += `{${states.join(", ")}}`;
  return { element: editor ?? element, text, label, isPartial };
}
