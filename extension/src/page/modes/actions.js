// What kind of action an input is on an element. The element's kind decides that, and never its words.

import { early } from "../call/early.js";
import { closestDrawn, EMBEDDED } from "../dom/drawn.js";
import { editorAround, isEditable } from "../editor/find.js";
import { widgetFor } from "../fill/widgets.js";
import { isField } from "../tree/controls.js";

/** The names are those of policy.Action. @typedef {"read" | "navigate" | "type" | "submit"} Action */
/** @typedef {{type: "click" | "other"} | {type: "key", key: string, hasCommandKey: boolean} | {type: "fill", value: string, byKeys: boolean}} Input */

/** The innermost of these takes a click. */
const TAKES_CLICKS = `a, area, button, input, select, textarea, label, summary, audio, video, ${EMBEDDED}`;
const BUTTON_ROLES = /\b(button|switch|checkbox|radio|combobox|menuitemcheckbox|menuitemradio)\b/;
/** With these, a page or its library says that a link does something else than go to its address. */
const SCRIPTED =
  /^(on(click|(mouse|pointer)(down|up))|ping|aria-(pressed|checked)|(data-)?hx-(post|put|patch|delete)|data-(\w+-)?(method|remote|confirm|toggle))$/;
const CARET_KEYS = /^(Arrow(Left|Right|Up|Down)|Home|End|Page(Up|Down))$/;

/** Whether an address leads somewhere. A fragment alone does if it names a place in the page, or a route. @param {string} href */
function isRealAddress(href) {
  if (!href || !/^https?:$/.test(URL.parse(href, document.baseURI)?.protocol ?? "")) return false;
  if (!href.startsWith("#") || /^#!?\//.test(href)) return true;
  const name = href.slice(1);
  return name !== "" && (document.getElementById(name) !== null || document.getElementsByName(name).length > 0);
}

/** Whether a click on the element follows a plain link. Only the early listeners can keep such a click from the page's handlers. @param {Element | null} element */
export function isPlainLink(element) {
  const isScripted = (/** @type {Element} */ own) =>
    BUTTON_ROLES.test(own.getAttribute("role") ?? "") || own.getAttributeNames().some((name) => SCRIPTED.test(name));
  const link = closestDrawn(element, (outer) => outer.matches(TAKES_CLICKS) || isScripted(outer));
  if (!early || !link?.matches("a, area") || isScripted(link) || isEditable(link)) return false;
  return isRealAddress(link.getAttribute("href")?.trim() ?? "");
}

/** @param {Element} element */
function takesText(element) {
  if (isField(element)) return !/^(submit|reset|button|image|checkbox|radio|file|range|color)$/.test(element.type);
  return isEditable(element);
}

/** Outside a field, any letter can be a page's shortcut, and an arrow can choose. @param {Element} element @param {string} key @param {boolean} hasCommandKey */
function onlyTypes(element, key, hasCommandKey) {
  if (/^(Tab|Escape)$/.test(key)) return !hasCommandKey;
  const isCodeEditor = !element.matches(TAKES_CLICKS) && editorAround(element) === element;
  if (!takesText(element) && !isCodeEditor)
    return CARET_KEYS.test(key) && !hasCommandKey && element.matches("html, body");
  if (CARET_KEYS.test(key) || /^(Backspace|Delete)$/.test(key)) return true;
  // A control character is no text: the browser takes a carriage return for Enter.
  return hasCommandKey ? /^[acvxyz]$/i.test(key) : /^\P{Cc}$/u.test(key);
}

/** @param {Element} element @param {string} value @param {boolean} byKeys */
function onlyFillsText(element, value, byKeys) {
  const widget = widgetFor(element);
  // The fill itself says what is wrong with such a target.
  if (!widget) return true;
  const { field, kind } = widget;
  // The browser takes a line end in a field of one line for Enter.
  if (/[\r\n]/.test(value) && (byKeys || field instanceof HTMLInputElement || value.trim() === "")) return false;
  return kind === "picked" ? takesText(field) : kind !== "tick" && kind !== "slider";
}

/** @param {Element} element @param {Input} input @returns {Action} */
export function actionOn(element, input) {
  if (input.type === "key") return onlyTypes(element, input.key, input.hasCommandKey) ? "type" : "submit";
  if (input.type === "fill") return onlyFillsText(element, input.value, input.byKeys) ? "type" : "submit";
  return input.type === "click" && isPlainLink(element) ? "navigate" : "submit";
}
