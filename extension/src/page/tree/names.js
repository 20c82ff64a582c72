// Accessible names. e2e/names_test.go holds them against Chrome's own and those of dom-accessibility-api.

import { abridge, oneLine } from "../../shared/strings.js";
import { drawnChildren, labelsOf, rootOf } from "../dom/drawn.js";
import { editorAround } from "../editor/find.js";
import { isButtonInput, isControl, isField } from "./controls.js";
import { generatedText } from "./generated.js";
import { FIELD, fieldHint, iconHint } from "./hints.js";
import { MAX_NAME } from "./node.js";
import { isSecret } from "./secrets.js";

const HOLDS_A_VALUE =
  "input, select, textarea, iframe, [role=textbox], [role=searchbox], [role=combobox], [role=listbox]";

const NEVER_SPOKEN = "script, style, noscript, desc, metadata";
/** The child that names each of these elements. @type {Record<string, string>} */
const CAPTIONS = { fieldset: "legend", table: "caption" };

/**
 * @typedef {object} Traversal
 * @property {Element} named the element whose name is sought
 * @property {boolean} [isInLabel] whether a field that is met gives its value
 * @property {boolean} [isReferenced] whether aria-labelledby has been followed, which happens only once
 * @property {boolean} [takesHidden] whether the label is itself hidden, so that its hidden parts count too
 */

/** The name that a screen reader would give, or else a hint. @param {Element} element */
export function nameOf(element) {
  return givenNameOf(element) || guessedNameOf(element);
}

/** @param {Element} element */
export function guessedNameOf(element) {
  return abridge(oneLine(hintFor(element) || ""), MAX_NAME);
}

/** The name that the page gives. @param {Element} element @param {boolean} [isOnlyText] spares the look at its content's style */
export function givenNameOf(element, isOnlyText = false) {
  const attribute = (/** @type {string} */ name) => element.getAttribute(name);
  const takesContent =
    !element.matches(HOLDS_A_VALUE) && !(element instanceof HTMLElement && element.isContentEditable);
  const sources = [
    () => labelledByText(element),
    () => attribute("aria-label"),
    () =>
      labelsOf(element)
        .map((label) => labelText(label, { named: element }))
        .join(" "),
    () => builtInName(element),
    () => takesContent && ((isOnlyText && element.textContent) || contentText(element, { named: element })),
    () => tooltipOf(element),
    () => attribute("placeholder") ?? attribute("aria-placeholder") ?? attribute("data-placeholder"),
  ];
  for (const source of sources) {
    const name = oneLine(source() || "");
    if (name) return abridge(name, MAX_NAME);
  }
  return "";
}

/** A wiki ends a tooltip with the control's access key, as in "Edit [alt-e]". That is no name. @param {Element} element */
export function tooltipOf(element) {
  const key = element.getAttribute("accesskey")?.toLowerCase();
  const title = element.getAttribute("title") ?? undefined;
  if (!key) return title;
  return title?.replace(/\[(?:\w+[-+])*(.)\]$/u, (hint, last) => (last.toLowerCase() === key ? "" : hint)).trim();
}

/** @param {Element} element */
function hintFor(element) {
  if (isField(element) && isButtonInput(element)) return iconHint(element);
  const isEditor = Boolean(editorAround(element));
  if (!isEditor && !element.matches(FIELD)) return isControl(element) && iconHint(element);
  const { text, isLabel } = fieldHint(element);
  // What stands before an editor is mostly its toolbar or its line numbers.
  if (isLabel || isEditor) return isLabel && text;
  const isMenuButton = element.matches("[role=combobox]:not(input, select)");
  return (isMenuButton && oneLine(contentText(element, { named: element }))) || text;
}

/** @param {Element} element */
function labelledByText(element) {
  if (!element.hasAttribute("aria-labelledby")) return "";
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = element.ariaLabelledByElements ?? ids.map((id) => rootOf(element).getElementById(id));
  return labels.map((label) => label && labelText(label, { named: element, isReferenced: true })).join(" ");
}

/** @param {Element} label @param {Traversal} traversal */
function labelText(label, traversal) {
  const { display, visibility } = getComputedStyle(label);
  const isDrawn = visibility === "visible" && (display === "contents" || label.checkVisibility());
  const takesHidden = !isDrawn || label.matches("[aria-hidden=true]");
  return textAlternative(label, { ...traversal, isInLabel: true, takesHidden });
}

/** What an element adds to the name of another. @param {Element} element @param {Traversal} traversal @returns {string} */
function textAlternative(element, traversal) {
  const referenced = traversal.isReferenced ? "" : labelledByText(element).trim();
  const value = traversal.isInLabel && element !== traversal.named ? embeddedValue(element) : "";
  const own = referenced || value || element.getAttribute("aria-label")?.trim() || builtInName(element);
  // Words that stand for an element stay apart from those around it.
  if (own) return ` ${own} `;
  const content = element.matches("select, textarea") ? "" : contentText(element, traversal);
  return content.trim() || !element.hasAttribute("title") ? content : ` ${element.getAttribute("title")} `;
}

/** The value of a field that stands inside another's label, as in "Repeat 3 times". @param {Element} element */
function embeddedValue(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(" ");
  if (element.matches("[role=slider], [role=spinbutton]:not(input)"))
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow");
  if (!isField(element) || isButtonInput(element) || /^(checkbox|radio|file|hidden)$/.test(element.type)) return "";
  return isSecret(element) ? "" : element.value;
}

/** The name that HTML or SVG gives an element without ARIA. @param {Element} element */
function builtInName(element) {
  if (element instanceof HTMLInputElement && isButtonInput(element)) {
    return element.alt || element.value || { submit: "Submit", reset: "Reset" }[element.type];
  }
  if (element instanceof SVGElement) return element.querySelector(":scope > title")?.textContent;
  if (element instanceof HTMLOptionElement) return element.getAttribute("label");
  if (Object.hasOwn(CAPTIONS, element.localName))
    return element.querySelector(`:scope > ${CAPTIONS[element.localName]}`)?.textContent;
  return element.matches("[role=presentation], [role=none]") ? "" : element.getAttribute("alt");
}

/** @param {Element} element @param {Traversal} traversal @param {boolean} [showsOwn] false where only visible descendants count */
function contentText(element, traversal, showsOwn = true) {
  let text = generatedText(element, "::before", true);
  for (const child of drawnChildren(element)) {
    if (text.length > MAX_NAME * 4) break;
    if (child instanceof Text && showsOwn) text += child.data.replace(/\s+/g, " ");
    else if (child instanceof Element) text += childText(child, traversal);
  }
  return text + generatedText(element, "::after", true);
}

/** @param {Element} child @param {Traversal} traversal @returns {string} */
function childText(child, traversal) {
  if (child.matches(NEVER_SPOKEN)) return "";
  if (child === traversal.named && (!traversal.isReferenced || child.matches(HOLDS_A_VALUE))) return " ";
  const { display, visibility } = getComputedStyle(child);
  if (!traversal.takesHidden && (display === "none" || child.matches("[aria-hidden=true]"))) return "";
  const isShown = traversal.takesHidden || visibility === "visible";
  const text = isShown ? textAlternative(child, traversal) : contentText(child, traversal, false);
  if (child.localName === "br") return " ";
  return child.localName === "slot" ? text : spaced(text, display);
}

/** @param {string} text @param {string} display */
function spaced(text, display) {
  return display === "inline" ? text : ` ${text} `;
}

/** Names an element in a message. @param {Element} element */
export function mention(element) {
  const id = element.getAttribute("id");
  const style = element.classList[0];
  const tag = abridge(element.localName + (id ? `#${id}` : style ? `.${style}` : ""), 60);
  const name = nameOf(element);
  return name ? `<${tag}> ${JSON.stringify(abridge(name, 60))}` : `<${tag}>`;
}
