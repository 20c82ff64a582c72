// Writes a parsed document as the text of a read. It touches no browser API.

import { clean, defuse, defuseLines } from "../../shared/outlinetext.js";
import { cut, queryPattern } from "../../shared/strings.js";

/** A page, a sheet or a whole text. internal/documents is the other side. @typedef {{name?: string, text: string, isHidden?: boolean, isDamaged?: boolean}} Part */
/** The kind "viewer" is a PDF's text as the browser's viewer gives it, in one part. @typedef {{kind: "pdf" | "sheets" | "text" | "viewer", parts: Part[]}} Document */

/** Of a longer line, a search gives only this much on either side of a match. */
const AROUND_MATCH = 1000;

/** @type {WeakMap<Document, string>} */
const written = new WeakMap();

/** @param {Document} document @param {number} index */
function markOf({ kind, parts }, index) {
  const { name, text, isHidden, isDamaged } = parts[index];
  if (kind === "pdf")
    return `[page ${index + 1} of ${parts.length}]${isDamaged ? "{damaged}" : text ? "" : "{no text}"}\n`;
  return name ? `[sheet ${name.replace(/[[\]@\n]/g, "")}]${isHidden ? "{hidden}" : ""}\n` : "";
}

/** @param {Document} document @param {string[]} texts one for each part, of which "" is left out if `skipsEmpty` */
function join(document, texts, skipsEmpty = false) {
  const safe = (/** @type {string} */ text) =>
    document.kind === "text" ? text : defuseLines(defuse(clean(text)), "page|sheet");
  return texts.flatMap((text, at) => (skipsEmpty && !text ? [] : markOf(document, at) + safe(text))).join("\n\n");
}

/** The lines that hold the matches, each once. @param {string} text @param {RegExp} pattern is global */
function search(text, pattern) {
  let [found, given, count] = ["", 0, 0];
  for (const { 0: words, index } of text.matchAll(pattern)) {
    if (!words) break;
    count++;
    const end = index + words.length;
    if (end <= given) continue;
    const before = text.slice(Math.max(given, index - AROUND_MATCH), index);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const [rest] = cut(text.slice(end, end + AROUND_MATCH + 1), AROUND_MATCH).split("\n", 1);
    const start = Math.max(given, index - lead.length);
    const isCut = start > given && text[start - 1] !== "\n";
    found += (found && start > given ? "\n" : "") + (isCut ? "…" : "") + text.slice(start, end) + rest;
    given = end + rest.length;
  }
  return { found, count };
}

/** Gives the whole text, or the lines that match. A sheet's first row comes with those, since it mostly names the columns. @param {Document} document @param {string} [query] */
export function textOf(document, query) {
  if (!query) {
    const whole =
      written.get(document) ??
      join(
        document,
        document.parts.map(({ text }) => text),
      );
    written.set(document, whole);
    return { text: whole, matches: undefined };
  }
  const pattern = new RegExp(queryPattern(query), "giu");
  let matches = 0;
  const texts = document.parts.map(({ text }) => {
    const { found, count } = search(text, pattern);
    matches += count;
    const [header] = text.slice(0, AROUND_MATCH).split("\n", 1);
    return found && document.kind === "sheets" && !`${found}\n`.startsWith(`${header}\n`)
      ? `${header}\n${found}`
      : found;
  });
  return { text: join(document, texts, true), matches };
}

/** What a read has to say of a document. @param {Document} document @param {boolean} isFile */
export function notesOn({ kind, parts }, isFile) {
  const look = isFile ? "Open it in a tab, and see it with control_screenshot." : "control_screenshot shows it.";
  if (kind !== "pdf" && kind !== "viewer") return [];
  if (parts.every(({ text }) => !text)) return [`The PDF has no text: it is probably a scan. ${look}`];
  if (kind === "viewer")
    return [
      "The text is the viewer's, without page numbers: the PDF has a password, or the browser has not kept its file. Cubby does not ask the server twice.",
    ];
  const missing = parts.flatMap(({ text }, at) => (text ? [] : at + 1));
  const numbers = missing.slice(0, 10).join(", ") + (missing.length > 10 ? " and more" : "");
  return missing.length
    ? [`The PDF has no text on page ${numbers}, which may be blank, scanned or damaged. ${look}`]
    : [];
}
