// The limits that several parts share. Clients count a reply in characters or tokens, and Chinese reaches the limit in tokens first.
import { tokensAt } from "./tokens.js";

/** What a reply's text may take of 40,000 characters and 20,000 tokens. The rest is for its other fields. */
export const TEXT_BUDGET = { chars: 36_000, tokens: 18_000 };
/** The most text that `output: "file"` writes. */
export const MAX_FILE_CHARS = 5_000_000;
/** The largest PDF. pdf.MaxBytes in Go is the same. */
export const MAX_PDF_BYTES = 32 << 20;
/** The most frames that one read covers. */
export const MAX_FRAMES = 30;
/** Of a longer list only some rows are searched for listeners, and the others are taken to be like them. */
export const LONGEST_SEARCHED_LIST = 500;

/** How many code units from the start of the text fit the budget, as JSON. It never ends inside a character. @param {string} text */
export function fittingLength(text, { chars, tokens } = TEXT_BUDGET) {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    chars -= code < 32 ? (code === 10 || code === 9 ? 2 : 6) : code === 34 || code === 92 ? 2 : 1;
    tokens -= tokensAt(text, at);
    if (chars < 0 || tokens < 0) return code >= 0xdc00 && code <= 0xdfff ? at - 1 : at;
  }
  return text.length;
}

/** A page may copy or open something for this long after an action, as when it first asks its server. */
export const AFTERMATH_MS = 10_000;
