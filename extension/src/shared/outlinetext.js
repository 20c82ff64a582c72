// What the worker and the page script both know of an outline's text.

/** A ref counts as this one character in offsets, so that they do not depend on its digits. */
export const REF = "\ufdd0";
/** The worker puts a frame's text here. */
export const FRAME = "\ufdd1";

/** @param {string} text of the page */
export function clean(text) {
  return text.replace(/[\ufdd0-\ufdef\u200b\ufeff]/g, "");
}

/** Keeps a line of page text from reading as the border of a modal, a frame or a document. @param {string} text */
export function defuseLines(text, words = "modal|frame|document") {
  const border = `^([\\s\\p{Cf}>#*-]{0,20})(?=\\[[\\s\\p{Cf}]{0,9}(?:end\\s*of\\s*)?(?:${words})\\b[^\\]\\n]{0,300}\\](?!\\())`;
  return text.includes("[") ? text.replace(new RegExp(border, "gimu"), "$1\\") : text;
}

/** Also keeps it from reading as the end of a control's mark. @param {string} text */
export function defuse(text) {
  return defuseLines(text).replace(/@([\s\p{Cf}]*\d[\d\s\p{Cf}]*)\]/gu, "\\@$1\\]");
}
