// The text of an element as its style draws it.
import { clean } from "../../shared/outlinetext.js";
import { drawnParent, styleOf } from "../dom/drawn.js";

/** @typedef {import("./node.js").Marks} Marks */
/** @typedef {import("./node.js").Run} Run */

const CSS_STRING = /url\("(?:\\.|[^"\\])*"\)|"((?:\\.|[^"\\])*)"|\//gs;

/** @param {Element} element */
function fontSizeOf(element) {
  return Number.parseFloat(styleOf(element).fontSize);
}

/** Pages raise the cents of a price in many ways, and make them smaller in all. @param {Element} element @param {CSSStyleDeclaration} style */
function shiftOf(element, style) {
  const { verticalAlign } = style;
  if (verticalAlign === "super" || element.localName === "sup") return "raised";
  if (verticalAlign === "sub" || element.localName === "sub") return "lowered";
  const isUp = /top|^[\d.]*[1-9]/.test(verticalAlign) || (style.position === "relative" && style.top.startsWith("-"));
  if (!isUp || !/^\d{1,3}$/.test(element.textContent.trim())) return undefined;
  const beside = element.previousElementSibling ?? drawnParent(element);
  return beside && fontSizeOf(element) < 0.9 * fontSizeOf(beside) ? "raised" : undefined;
}

/** Adds the marks that begin at an element to those around it. @param {Marks} outer @param {Element} element @param {boolean} isInline @returns {Marks} */
export function marksInside(outer, element, isInline) {
  const [style, tag] = [styleOf(element), element.localName];
  let marks = outer;
  if (tag === "del" || style.textDecorationLine.includes("line-through")) marks = { ...marks, struck: true };
  if (tag === "code" || tag === "pre") marks = { ...marks, code: true };
  const shift = isInline && shiftOf(element, style);
  return shift ? { ...marks, [shift]: true } : marks;
}

/** @param {string} text @param {string} transform */
function inLetterCase(text, transform) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(?<!\S)\p{Ll}/gu, (letter) => letter.toUpperCase()) : text;
}

/** A font may draw anything for a private character. An icon says nothing, and any other may be a digit. @param {string} text @param {Element} element */
function withoutPrivateCharacters(text, element) {
  const looks = `<${element.localName}> ${element.getAttribute("class")} ${styleOf(element).fontFamily}`;
  const isIcon = /^<i>|icon|awesome|symbol/i.test(looks) && !/\p{Co}[\p{Co}\d]|\d\p{Co}/u.test(text);
  return text.replace(/\p{Co}/gu, isIcon ? "" : "\ufffd");
}

/** @param {Text} source @param {Element} element that it is drawn in @param {Marks} marks @returns {Run} */
export function runOf(source, element, marks) {
  const style = styleOf(element);
  const collapse = style.whiteSpaceCollapse;
  let text = clean(source.data);
  if (collapse === "collapse") text = text.replace(/[ \t\n\r\f]+/g, " ");
  else if (collapse === "preserve-breaks") text = text.replace(/[ \t]+/g, " ").replace(/ ?\n ?/g, "\n");
  const isPreformatted = collapse !== "collapse";
  if (text === " ") return { text, marks, isPreformatted, source };
  if (/\p{Co}/u.test(text)) text = withoutPrivateCharacters(text, element);
  const isBold = Number(style.fontWeight) >= 600;
  text = inLetterCase(text, style.textTransform);
  return { text, marks: isBold ? { ...marks, bold: true } : marks, isPreformatted, source };
}

/** Whether two numbers that touch are drawn in different sizes, and so are two. @param {Run} before @param {Run} run */
export function isAnotherNumber(before, run) {
  if (!/^\d/.test(run.text) || run.marks.raised || run.marks.lowered || !/\d/.test(before.text.slice(-1))) return false;
  const [one, other] = [before.source?.parentElement, run.source?.parentElement];
  return Boolean(one && other && fontSizeOf(one) !== fontSizeOf(other));
}

/**
 * The text that CSS puts before or after an element, such as a diff's + and −.
 * @param {Element} element @param {"::before" | "::after"} pseudo
 * @param {boolean} [isSpoken] gives what a screen reader says in its place, which follows a slash
 */
export function generatedText(element, pseudo, isSpoken = false) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  // A hidden copy of the text is a common way to keep room for its bold form.
  if (!content.includes('"') || style.display === "none" || style.visibility !== "visible") return "";
  if (!isSpoken && (content.includes("counter") || style.opacity === "0")) return "";
  let [text, isApart] = ["", style.display !== "inline"];
  for (const [token, string = ""] of content.matchAll(CSS_STRING)) {
    if (token === "/" && !isSpoken) break;
    if (token === "/") [text, isApart] = ["", true];
    text += string.replace(/\\(?:[\da-f]{1,6} ?|(.))/gs, (_, letter) => letter ?? " ");
  }
  // Icon fonts draw private characters, which say nothing.
  text = clean(text).replace(/\p{Co}/gu, "");
  return text && isApart ? ` ${text} ` : text;
}
