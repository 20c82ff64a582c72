// The Markdown for what an element's tag and style mean.

import { oneLine } from "../../shared/strings.js";
import { drawnParent } from "../dom/drawn.js";
import { clean, escapeMarkdown } from "./text.js";

const LANGUAGE = /(?:^|\s)(?:language|lang|highlight-source)-([\w+#.-]+)/;

/** The signs around text with this tag, in Markdown alone. @type {Map<string, [string, string]>} */
export const EMPHASIS = new Map([
  ["b", ["**", "**"]],
  ["strong", ["**", "**"]],
  ["i", ["*", "*"]],
  ["em", ["*", "*"]],
  ["sub", ["<sub>", "</sub>"]],
  ["sup", ["<sup>", "</sup>"]],
]);

/** @param {Element} element @returns {number} 0 for what is no heading */
export function headingLevel(element) {
  if (/^h[1-6]$/.test(element.localName)) return Number(element.localName[1]);
  if (element.getAttribute("role") !== "heading") return 0;
  return Math.min(6, Math.max(1, Number(element.getAttribute("aria-level")) || 2));
}

/** A `pre` may also hold a title and a copy button, so its one `code` is the block. @param {import("./look.js").Look} look */
export function isCodeBlock(look) {
  const { element } = look;
  if (element.localName === "pre") return element.querySelectorAll("code").length !== 1;
  if (element.localName !== "code") return false;
  return (
    element.closest("pre") !== null ||
    (look.style.whiteSpaceCollapse === "preserve" && element.textContent.trim().includes("\n"))
  );
}

/** @param {Element} code */
export function languageOf(code) {
  /** @type {Element | null} */
  let box = code;
  for (let level = 0; box && level < 4; level++, box = drawnParent(box)) {
    const named = box.getAttribute("data-language") ?? box.getAttribute("data-lang");
    const language =
      named ?? LANGUAGE.exec(box.getAttribute("class") ?? "")?.[1] ?? (level === 0 && box.getAttribute("lang"));
    if (language && /^[\w+#.-]{1,30}$/.test(language)) return language;
  }
  return "";
}

/** Numbers the items of lists. */
export class ListNumbers {
  /** @type {Map<Element, number>} */
  #numbers = new Map();

  /** @param {Element} item @returns {number | undefined} */
  of(item) {
    const list = item.parentElement;
    if (!(list instanceof HTMLOListElement)) return undefined;
    if (!this.#numbers.has(item)) {
      const items = [...list.querySelectorAll(":scope > li")].filter((one) => one.checkVisibility());
      let next = list.reversed && !list.hasAttribute("start") ? items.length : list.start;
      for (const one of items) {
        if (one instanceof HTMLLIElement && one.hasAttribute("value")) next = one.value;
        this.#numbers.set(one, next);
        next += list.reversed ? -1 : 1;
      }
    }
    return this.#numbers.get(item);
  }
}

/** The text that CSS draws before or after an element, such as a diff's + and −. @param {Element} element @param {string} pseudo */
export function drawnByCss(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || content.includes("counter")) return "";
  if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return "";
  let text = "";
  for (const [part, string = ""] of content.matchAll(/url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|\//gs)) {
    if (part === "/") break;
    text += string.replace(/\\(?:[\da-f]{1,6} ?|(.))/gs, (_, letter) => letter ?? " ");
  }
  // Icon fonts draw private characters, which say nothing.
  text = clean(text).replace(/\p{Co}/gu, "");
  if (!text.trim()) return "";
  return style.display === "inline" ? text : ` ${text} `;
}

/** An address as Markdown takes it. A script or embedded data is none, and a sign-in's name and password are left out. @param {string} url */
export function destination(url) {
  if (!url || /^(javascript|data|blob):/.test(url)) return "";
  const bare = url.replace(/^([a-z][\w+.-]*:\/\/)[^/?#]*@/, "$1");
  return `(${bare.replaceAll("(", "%28").replaceAll(")", "%29").replaceAll(" ", "%20")})`;
}

/** @param {HTMLImageElement} image @param {boolean} isMarkdown */
export function imageText(image, isMarkdown) {
  const alt = oneLine(clean(image.alt)).replace(/[[\]]/g, "");
  if (/^\p{RGI_Emoji}$/v.test(alt)) return alt;
  if (!isMarkdown) return alt && `![${alt}]`;
  const address = alt || image.width >= 100 ? destination(image.currentSrc || image.src) : "";
  return address ? `![${escapeMarkdown(alt)}]${address}` : escapeMarkdown(alt);
}
