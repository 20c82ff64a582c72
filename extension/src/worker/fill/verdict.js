// Whether a field or an editor has kept its value, judged from what the page script read back. Nothing here touches the page.
import { abridge } from "../../shared/strings.js";

/** @typedef {NonNullable<ReturnType<import("../../page/fill/readback.js").ReadBack["report"]>>} Report */
/** @typedef {{kind: import("../../page/fill/widgets.js").FieldKind, byKeys: boolean, wasLeft: boolean, waitsFor?: "range" | "confirmation"}} Circumstances */
/** The notes of "no" and "unknown" say why, and what to do. @typedef {{kept: "yes" | "no" | "unknown", notes: string[], isUnchosen?: boolean}} Verdict */
/** All of an editor's text, and where its selection is, if that is known. @typedef {{text: string, selected?: [number, number]}} Content */

const MAX_QUOTE = 200;
const WAITS_FOR = {
  range: "The text is typed, but the range counts only once its other end is filled too.",
  confirmation:
    "The text is typed, but the picker may drop it unless you confirm: press Enter or click its own button, for each end of a range.",
};

/** @param {Report} report @param {Circumstances} circumstances */
function whyNotKept({ target, value, isUnchanged }, { kind, byKeys, wasLeft }) {
  const length = value && value.length > 200 ? `… (${value.length} characters)` : "";
  const now = value === undefined ? "something else" : JSON.stringify(value.slice(0, 200)) + length;
  const change = isUnchanged ? "The field is as it was before." : "The field was changed.";
  let remedy = "Read the page to see what it accepts.";
  if (kind === "slider") remedy = "Give a value on one of its steps, or drag it with control_mouse.";
  else if (wasLeft) remedy = "Give a value in its range and in the format that it shows, or pick one in its pop-up.";
  else if (kind === "text" && !byKeys) remedy = 'Check what the field accepts, or try mode "keys".';
  return `The page did not keep the value${wasLeft ? " once the field was left" : ""}: ${target} now holds ${now}. ${change} ${remedy}`;
}

/** @param {Verdict["kept"]} kept @param {string} note @returns {Verdict} */
function verdictOf(kept, note) {
  return { kept, notes: [note] };
}

/** @param {Report | undefined} report undefined if the field has gone @param {Circumstances} circumstances @returns {Verdict} */
export function judgeField(report, circumstances) {
  if (!report) return verdictOf("unknown", "The field went away after the input, so its value could not be read back.");
  const { comparison, target, value, isInvalid } = report;
  if (report.onlyTakesKeys)
    return verdictOf(
      "unknown",
      "The text was sent once. The field is hidden and only passes keys on, as in a terminal, so what was typed before may still be there.",
    );
  if (report.isListed) return verdictOf("yes", "The page took the value as an item, and cleared the field.");
  if (report.isCleared && report.wasHeld && !isInvalid && !circumstances.wasLeft)
    return verdictOf(
      "unknown",
      "The page cleared the field when it was told of the change. It may have taken the value, or refused it.",
    );
  if (comparison === "different") return verdictOf("no", whyNotKept(report, circumstances));
  if (isInvalid && circumstances.kind === "sections" && /\d/.test(value ?? ""))
    return verdictOf(
      "no",
      `The page marks the value as invalid: ${target} was changed, and now holds ${JSON.stringify(value)}. Give a date or time that it allows.`,
    );
  if (circumstances.waitsFor) return verdictOf("unknown", WAITS_FOR[circumstances.waitsFor]);
  if (comparison === "unclear")
    return verdictOf("unknown", "The page put the date's parts in another order, which may be another day.");
  if (report.hasEmptyBoxes)
    return verdictOf("unknown", "Some boxes are still empty, and the page may take only a whole code.");
  const notes = [];
  if (comparison === "reformatted") notes.push("The page reformatted the value; check it.");
  if (isInvalid) notes.push("The page marks the field as invalid; read its message.");
  if (report.offersOptions)
    notes.push(
      "The text is typed, but no option is chosen from the field's list. If the field needs one, use control_choose.",
    );
  return { kept: "yes", notes, isUnchosen: report.offersOptions };
}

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
