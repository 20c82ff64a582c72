// Splits a selector into its steps. It touches no DOM.

import { MAX_PATTERN } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";

/**
 * `pierces` says that the step follows a >>>, and so begins in a shadow root or a frame. `rest` is the selector from this step on.
 * @typedef {{kind: "css" | "ref" | "frame" | "text" | "label" | "row", value: string, pierces: boolean, rest: string}} SelectorStep
 */

const CSS_PART = /^(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?!>>).)*/s;
// Words are no CSS: an apostrophe in them opens no string. The look-behind keeps a run of spaces from being read once for each.
const WORDS_PART = /^\s*(text|label|row)=(?:"([^"]*)"(?=\s*$|\s+>>)|(.*?)(?=(?<!\s)\s+>>>?\s|$))/s;
/** Words as a JSON string, which can hold any character. */
const LITERAL_PART = /^\s*(text|label|row)=json:("(?:\\.|[^"\\])*")(?=\s*$|\s+>>)/s;

/** @param {string} literal @returns {string} */
function wordsOf(literal) {
  try {
    return JSON.parse(literal);
  } catch {
    throw new Failure(
      "invalid_argument",
      "What follows json: is no JSON string. Check its backslashes and line breaks.",
    );
  }
}

/** @param {string} selector @returns {SelectorStep[]} */
export function parseSelector(selector) {
  /** @type {SelectorStep[]} */
  const steps = [];
  for (let rest = selector, pierces = false; ; ) {
    const literal = LITERAL_PART.exec(rest);
    const words = literal ?? WORDS_PART.exec(rest);
    const part = words?.[0] ?? CSS_PART.exec(rest)?.[0] ?? "";
    const [, mark, number] = /^\s*(@|frame=)(\d+)\s*$/.exec(part) ?? [];
    if (words) {
      const kind = /** @type {"text" | "label" | "row"} */ (words[1]);
      const value = (literal ? wordsOf(literal[2]) : (words[2] ?? words[3])).trim();
      if (value.length > MAX_PATTERN)
        throw new Failure("invalid_argument", `${kind}= takes at most ${MAX_PATTERN} characters. Give a shorter part.`);
      steps.push({ kind, value, pierces, rest });
    } else steps.push({ kind: mark ? (mark === "@" ? "ref" : "frame") : "css", value: number ?? part, pierces, rest });
    const joint = /^\s*>>>?/.exec(rest.slice(part.length))?.[0];
    if (!joint) return steps;
    [rest, pierces] = [rest.slice(part.length + joint.length), joint.endsWith(">>>")];
  }
}

/**
 * Finds the text as whole words, so that SO-1 is not found in SO-17, nor 张三 in 张三丰.
 * Spacing may differ only where the text has some, or beside a Chinese character: two cells must not join into one word.
 * @param {string} text
 */
export function wholeWordsPattern(text) {
  const pieces = text.match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu) ?? [];
  const body = pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s*");
  const [han, other] = ["\\p{sc=Han}", "(?!\\p{sc=Han})[\\p{L}\\p{N}]"];
  const isHan = (/** @type {string | undefined} */ piece) => /\p{sc=Han}/u.test(piece ?? "");
  const before = isHan(pieces[0]) ? han : `${other}[-_.@]?`;
  const after = isHan(pieces.at(-1)) ? han : `[-_.@]?${other}`;
  return new RegExp(`(?<!${before})${body}(?!${after})`, "iu");
}
