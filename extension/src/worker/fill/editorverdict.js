// Judges what an editor holds after a fill. Only the exact text counts.
import { abridge } from "../../shared/strings.js";

/** All of an editor's text, and where its selection is, if that is known. @typedef {{text: string, selected?: [number, number]}} Content */

const MAX_QUOTE = 200;

/** Whether `held` is `before` with `value` in the place of some part of it. @param {string} before @param {string} value @param {string} held @param {(part: string) => boolean} mayBeRemoved */
function isSplice(before, value, held, mayBeRemoved) {
  const removed = before.length + value.length - held.length;
  for (let at = 0; removed >= 0 && at + removed <= before.length; at++) {
    const fits = held.startsWith(value, at) && held.endsWith(before.slice(at + removed));
    if (fits && mayBeRemoved(before.slice(at, at + removed))) return true;
    if (held[at] !== before[at]) break;
  }
  return false;
}

/**
 * Returns the test of whether an editor's text is what the fill asked for.
 * @param {{before?: Content, value: string, mode: string, isPiece: boolean, pieceText: string, hasCaret: boolean, hasSelection: boolean, isCode: boolean}} fill
 * @returns {(held: string) => boolean}
 */
export function expectationOf({ before, value, mode, isPiece, pieceText, hasCaret, hasSelection, isCode }) {
  // The browser types a space as a no-break space wherever it would collapse, so rich text does not tell the two apart.
  const plain = (/** @type {string} */ text) => (isCode ? text : text.replaceAll("\u00a0", " "));
  const [old, wanted] = [plain(before?.text ?? ""), plain(value)];
  const test = (/** @type {string} */ held) => {
    if (mode !== "insert")
      return isPiece ? isSplice(old, wanted, held, (gone) => gone === plain(pieceText)) : held === wanted;
    if (!before) return false;
    if (!hasCaret && !isPiece) return held === old + wanted;
    if (before.selected) return held === old.slice(0, before.selected[0]) + wanted + old.slice(before.selected[1]);
    return isSplice(old, wanted, held, (gone) => (gone !== "") === (hasCaret && hasSelection));
  };
  return (held) => test(plain(held));
}

/** @param {string} text */
function quote(text) {
  return JSON.stringify(abridge(text, MAX_QUOTE));
}

/** The message for a fill that did not happen as asked. @param {string} target @param {{before?: string, held: string, wanted?: string}} texts */
export function describeDifference(target, { before, held, wanted }) {
  const lines = held.split("\n");
  const size = held.length > MAX_QUOTE ? ` (${held.length} characters, ${lines.length} lines)` : "";
  if (held === before) {
    return `The page did not keep the value, and was not changed: ${target} still holds ${quote(held)}${size}. It may be read-only, or refuse this text.`;
  }
  const asked = wanted?.split("\n") ?? [];
  const at = asked.findIndex((line, index) => line !== lines[index]);
  const where =
    size && at >= 0 && at < lines.length ? ` Line ${at + 1} is ${quote(lines[at])}, not ${quote(asked[at])}.` : "";
  return `The page did not keep the value as it was given, and was changed: ${target} now holds ${quote(held)}${size}.${where} Read it with its selector, and check what it accepts.`;
}
