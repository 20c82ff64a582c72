// Accessible names.
import { drawnChildren, rootOf } from "./dom.js";
import { abridge, oneLine } from "./strings.js";

const MAX_NAME = 120;
const HOLDS_A_VALUE =
  "input, select, textarea, iframe, [role=textbox], [role=searchbox], [role=combobox], [role=listbox]";

/** Gives elements the names that a screen reader would. Valid only while the page does not change. */
export class Namer {
  /** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} */
  #labels = new Map();

  /** @param {Element} element */
  nameOf(element) {
    const attribute = (/** @type {string} */ name) => element.getAttribute(name);
    const takesContent =
      !element.matches(HOLDS_A_VALUE) && !(element instanceof HTMLElement && element.isContentEditable);
    const sources = [
      () => referencedText(element),
      () => attribute("aria-label"),
      () =>
        this.labelsOf(element)
          .map((label) => spokenContent(label, element))
          .join(" "),
      () => builtInName(element),
      () => takesContent && spokenContent(element, null),
      () => attribute("title"),
      () => attribute("placeholder") ?? attribute("aria-placeholder") ?? attribute("data-placeholder"),
    ];
    for (const source of sources) {
      const name = oneLine(source() || "");
      if (name) return abridge(name, MAX_NAME);
    }
    return "";
  }

  /** `element.labels` searches the whole document each time. @param {Element} element */
  labelsOf(element) {
    const root = rootOf(element);
    if (!this.#labels.has(root))
      this.#labels.set(
        root,
        Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
      );
    return this.#labels.get(root)?.get(element) ?? [];
  }
}

/** @param {Element} element */
function referencedText(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return ids
    .map((id) => rootOf(element).getElementById(id))
    .map((source) => source && (source.getAttribute("aria-label") || spokenContent(source, null)))
    .join(" ");
}

/** @param {Element} element */
function builtInName(element) {
  if (element instanceof HTMLInputElement && /^(submit|reset|button|image)$/.test(element.type)) {
    return element.alt || element.value || { submit: "Submit", reset: "Reset" }[element.type];
  }
  if (element instanceof SVGElement) return element.querySelector(":scope > title")?.textContent;
  return element.getAttribute("alt");
}

/** @param {Element} element @param {Element | null} except @returns {string} */
function spokenContent(element, except) {
  let text = generatedText(element, "::before");
  for (const child of drawnChildren(element)) {
    if (text.length > MAX_NAME * 4) break;
    if (child instanceof Text) text += child.data.replace(/\s+/g, " ");
    if (
      !(child instanceof Element) ||
      child === except ||
      child.matches("[aria-hidden=true], script, style, select, textarea")
    )
      continue;
    const { display, visibility } = getComputedStyle(child);
    if (display === "none" || visibility !== "visible") continue;
    const spoken =
      child.getAttribute("aria-label") ||
      builtInName(child) ||
      spokenContent(child, except) ||
      child.getAttribute("title") ||
      "";
    text += (display === "inline" || display === "contents") && child.localName !== "br" ? spoken : ` ${spoken} `;
  }
  return text + generatedText(element, "::after");
}

/** Icon fonts draw private characters, which say nothing. @param {Element} element @param {string} pseudo */
function generatedText(element, pseudo) {
  return /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1].replace(/\p{Co}/gu, "") ?? "";
}

/** Names an element in a message. @param {Element} element */
export function mention(element) {
  const id = element.getAttribute("id");
  const style = element.classList[0];
  const tag = abridge(element.localName + (id ? `#${id}` : style ? `.${style}` : ""), 60);
  const name = new Namer().nameOf(element);
  return name ? `<${tag}> ${JSON.stringify(abridge(name, 60))}` : `<${tag}>`;
}
