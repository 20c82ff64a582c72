// The text of an element as its style draws it.
import { clean } from "../../shared/outlinetext.js";
import { drawnParent, styleOf } from "../dom/drawn.js";

/** @typedef {import("./node.js").Marks} Marks */
/** @typedef {import("./node.js").Run} Run */

/** A gap of this share of the font's size reads as a space. The padding of a highlight is just below it. */
const WORD_GAP = 0.22;

/** Chrome long had a least font size for Chinese, so pages make small text by scaling it. @param {Element} element */
function fontSizeOf(element) {
  const { fontSize, transform } = styleOf(element);
  return Number.parseFloat(fontSize) * Number(/^matrix\((0\.\d+), 0,/.exec(transform)?.[1] ?? 1);
}

/** Pages raise the cents of a price in many ways, and make them smaller in all. @param {Element} element @param {CSSStyleDeclaration} style */
function shiftOf(element, style) {
  const { verticalAlign } = style;
  if (verticalAlign === "super" || element.localName === "sup" || element.localName === "rt") return "raised";
  if (verticalAlign === "sub" || element.localName === "sub") return "lowered";
  const isUp = /top|^[\d.]*[1-9]/.test(verticalAlign) || (style.position === "relative" && style.top.startsWith("-"));
  if (!isUp || !/^\d{1,3}$/.test(element.textContent.trim())) return undefined;
  const beside = element.previousElementSibling ?? drawnParent(element);
  return beside && fontSizeOf(element) < 0.9 * fontSizeOf(beside) ? "raised" : undefined;
}

/** Whether ::before or ::after draws a line through the text. A divider's line is longer than its words. @param {Element} element @param {CSSStyleDeclaration} style */
function isCrossedOut(element, style) {
  if (style.position === "static" || element.childElementCount > 3) return false;
  return ["::before", "::after"].some((pseudo) => {
    const line = getComputedStyle(element, pseudo);
    if (line.content !== '""' || line.position !== "absolute" || !element.textContent.trim()) return false;
    const isOff = line.display === "none" || line.opacity === "0" || line.visibility !== "visible";
    if (isOff || line.transform.startsWith("matrix(0,")) return false;
    const sizes = [line.left, line.top, line.width, line.height, line.borderTopWidth, line.borderBottomWidth];
    const [left, top, width, height, ...borders] = sizes.map(Number.parseFloat);
    const isPainted = borders[0] + borders[1] > 0 || (height > 0 && !/, 0\)$/.test(line.backgroundColor));
    if (!isPainted || Math.max(height, ...borders) > 3) return false;
    const range = new Range();
    range.selectNodeContents(element);
    const [box, text] = [element.getBoundingClientRect(), range.getBoundingClientRect()];
    const [across, down] = [box.left + left + width / 2 - text.left, box.top + top - text.top];
    const isNear = (/** @type {number} */ share, /** @type {number} */ goal) => Math.abs(share - goal) < 0.25;
    const isOnWords = text.height < 2 * fontSizeOf(element) && isNear(down / text.height, 0.5);
    return isOnWords && isNear(across / text.width, 0.5) && isNear(width / text.width, 1.1);
  });
}

/** Adds the marks that begin at an element to those around it. @param {Marks} outer @param {Element} element @param {boolean} isInline @returns {Marks} */
export function marksInside(outer, element, isInline) {
  const [style, tag] = [styleOf(element), element.localName];
  let marks = outer;
  if (tag === "del" || style.textDecorationLine.includes("line-through") || isCrossedOut(element, style))
    marks = { ...marks, struck: true };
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

/** The box of a text's first or last line. @param {Text} source @param {0 | -1} end */
function lineBoxOf(source, end) {
  const range = new Range();
  range.selectNodeContents(source);
  return [...range.getClientRects()].at(end);
}

/** Whether two runs with no space between them are drawn as two words: with a gap, or as numbers of different sizes. @param {Run} before @param {Run} run */
export function areDrawnApart(before, run) {
  const [last, first] = [before.text.slice(-1), run.text.slice(0, 1)];
  if (!before.source || !run.source || /[\s\p{Ps}\p{Pi}\p{Sc}]/u.test(last)) return false;
  if (!/[\p{L}\p{N}\p{Sc}\p{Ps}]/u.test(first) || run.marks.raised || run.marks.lowered) return false;
  const [one, other] = [before.source.parentElement, run.source.parentElement];
  if (!one || !other || one === other || (before.marks.code && run.marks.code)) return false;
  if (/\d\d/.test(last + first) && fontSizeOf(one) !== fontSizeOf(other)) return true;
  const [left, right] = [lineBoxOf(before.source, -1), lineBoxOf(run.source, 0)];
  if (!left || !right) return false;
  // Chinese text wraps anywhere, so a new line parts only two boxes.
  if (right.top >= left.bottom - 2) return [one, other].some((box) => styleOf(box).display.startsWith("inline-"));
  const gap = Math.max(right.left - left.right, left.left - right.right);
  return gap >= WORD_GAP * Math.max(fontSizeOf(one), fontSizeOf(other));
}
