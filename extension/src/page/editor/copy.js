// Gets all the text of an editor that draws only a part, by the editor's own keys and a copy event.
// The event carries its own data, so the real clipboard is not touched.
import { BUBBLING, dispatchKey } from "../dom/events.js";

/** @type {Record<string, number>} */
const CARET_KEYS = { End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40, ArrowUp: 38, a: 65 };
const MAX_SELECTION_ROUNDS = 60;
/** The page stands still while keys go to a passage, so one that is too far away is given up. */
const PASSAGE_MS = 3000;

/** @param {Element} input @param {KeyboardEventInit} init @returns {boolean} whether the editor took the key */
function offerKey(input, init) {
  const isTaken = !dispatchKey(input, "keydown", init);
  dispatchKey(input, "keyup", init);
  return isTaken;
}

/** @param {Element} input @param {string} combination such as "Control+Shift+End" */
function offerCaretKey(input, combination) {
  const names = combination.split("+");
  const key = names[names.length - 1];
  const [ctrlKey, shiftKey] = [names.includes("Control"), names.includes("Shift")];
  return offerKey(input, { key, code: key === "a" ? "KeyA" : key, keyCode: CARET_KEYS[key], ctrlKey, shiftKey });
}

/** The text that the browser keeps for an unseen input, and its selection. @param {Element} input @returns {{text: string, selectionStart: number, selectionEnd: number} | undefined} */
function bufferOf(input) {
  if (!(input instanceof HTMLTextAreaElement)) return Reflect.get(input, "editContext") ?? undefined;
  return { text: input.value, selectionStart: input.selectionStart, selectionEnd: input.selectionEnd };
}

/** @param {Element} input */
function offerCopy(input) {
  const clipboardData = new DataTransfer();
  input.dispatchEvent(new ClipboardEvent("copy", { ...BUBBLING, clipboardData }));
  return clipboardData;
}

/** What a copy would give. With nothing selected, that is nothing in some editors and the caret's line in others. @param {Element} input */
function copyFrom(input) {
  const clipboardData = offerCopy(input);
  if (clipboardData.types.includes("text/plain")) return clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  // Some editors leave the copying to the browser, and keep their selection selected in the input for that.
  const buffer = bufferOf(input);
  return buffer?.text.slice(buffer.selectionStart, buffer.selectionEnd);
}

/** Selects `text`, which lies next to the caret. A key can pass several characters, so this closes in on it. @param {Element} input @param {string} text @param {boolean} isForward @param {number} [deadline] */
function selectNext(input, text, isForward, deadline = Number.POSITIVE_INFINITY) {
  const [byLine, byCharacter] = isForward ? ["ArrowDown", "ArrowRight"] : ["ArrowUp", "ArrowLeft"];
  let selected = "";
  for (let round = 0; round < MAX_SELECTION_ROUNDS && selected.length < text.length; round++) {
    const rest = isForward ? text.slice(selected.length) : text.slice(0, text.length - selected.length);
    const lines = rest.split("\n").length - 2;
    for (let left = lines > 0 ? lines : Math.ceil(rest.length / 4); left > 0; left--) {
      if (performance.now() > deadline) return false;
      offerCaretKey(input, `Shift+${lines > 0 ? byLine : byCharacter}`);
    }
    selected = copyFrom(input) ?? "";
  }
  return selected === text;
}

/**
 * Which way a selection runs from its anchor, or undefined if there was none and the copy was of the caret's line.
 * @param {{copied: string, nudged: string, before: string, after: string}} texts `nudged` is the copy after Shift+ArrowRight
 */
function directionOf({ copied, nudged, before, after }) {
  if (copied === "") return undefined;
  if (after.startsWith(copied) && (nudged === copied ? after === copied : nudged.startsWith(copied))) return "forward";
  const lost = [...copied].length - [...nudged].length;
  const hasShrunk = [...copied].length === 1 ? lost < -1 : lost === 1 && copied.endsWith(nudged);
  return before.endsWith(copied) && hasShrunk ? "backward" : undefined;
}

/** The text on both sides of the selection's anchor. It leaves the caret at the anchor. @param {Element} input */
function textAroundAnchor(input) {
  if (!offerCaretKey(input, "Control+Shift+Home")) return undefined;
  const before = copyFrom(input) ?? "";
  offerCaretKey(input, "Control+Shift+End");
  const after = copyFrom(input) ?? "";
  if (/\n./s.test(before) && /\n./s.test(after)) {
    offerCaretKey(input, "ArrowLeft");
    return { before, after, isBack: true };
  }
  // A single line may be the copy of no selection, so the whole text has to decide.
  offerCaretKey(input, "Control+Home");
  offerCaretKey(input, "Control+Shift+End");
  let whole = copyFrom(input);
  if (whole === undefined) return undefined;
  if (whole === "\n" && !bufferOf(input)?.text.includes("\n") && bufferOf(input)) whole = "";
  const anchor = before + after === whole ? before.length : after === whole ? 0 : whole.length;
  const sides = { before: whole.slice(0, anchor), after: whole.slice(anchor) };
  const isNearStart = anchor < whole.length / 2;
  const way = isNearStart ? sides.before : sides.after;
  offerCaretKey(input, isNearStart ? "Control+Home" : "Control+End");
  const isBack = selectNext(input, way, isNearStart);
  if (way) offerCaretKey(input, isNearStart ? "ArrowRight" : "ArrowLeft");
  return { ...sides, isBack };
}

/**
 * Selects a passage, coming from the nearer end of the text, and checks each move by a copy.
 * `lineEnd` is the editor's own, which it may insist on in a paste.
 * @param {Element} input @param {{before: string, passage: string, after: string}} sides
 */
export function selectBetween(input, { before, passage, after }) {
  if (!offerCaretKey(input, "Control+Home")) return { isSelected: false, lineEnd: "\n" };
  offerCaretKey(input, "Control+Shift+End");
  const lineEnd = offerCopy(input).getData("text/plain").includes("\r\n") ? "\r\n" : "\n";
  const isForward = before.length <= after.length;
  const [way, deadline] = [isForward ? before : after, performance.now() + PASSAGE_MS];
  offerCaretKey(input, isForward ? "Control+Home" : "Control+End");
  if (!selectNext(input, way, isForward, deadline)) return { isSelected: false, lineEnd };
  if (way) offerCaretKey(input, isForward ? "ArrowRight" : "ArrowLeft");
  return { isSelected: selectNext(input, passage, isForward, deadline), lineEnd };
}

/** Copies from an editor that leaves the caret keys to the browser, where scripted keys move nothing. @param {Element} input */
function copyAfterSelectAll(input) {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
  const hasBuffer = bufferOf(input) !== undefined;
  if (!hasBuffer) selection?.selectAllChildren(input);
  // An editor that does not answer a copy has no more to give than it draws.
  const text = copyFrom(input) !== undefined && (offerCaretKey(input, "Control+a") || !hasBuffer) && copyFrom(input);
  if (range && !hasBuffer)
    selection?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  return typeof text === "string" ? { text, selected: undefined } : undefined;
}

/**
 * All the text of the editor that has the focus, or undefined if it does not give it.
 * `selected` is where the selection is, unless it could not be put back.
 * @param {Element} input @returns {{text: string, selected: [number, number] | undefined} | undefined}
 */
export function copyWhole(input) {
  const copied = copyFrom(input) ?? "";
  const nudged = offerCaretKey(input, "Shift+ArrowRight") ? (copyFrom(input) ?? "") : copied;
  const sides = textAroundAnchor(input);
  if (!sides) return copyAfterSelectAll(input);
  const { before, after, isBack } = sides;
  const direction = directionOf({ copied, nudged, before, after });
  const isForward = direction === "forward";
  const length = direction ? copied.length : 0;
  const reachesEnd = length > 0 && copied === (isForward ? after : before);
  const isSelected = reachesEnd
    ? offerCaretKey(input, isForward ? "Control+Shift+End" : "Control+Shift+Home")
    : length === 0 || selectNext(input, copied, isForward);
  const start = before.length - (isForward ? 0 : length);
  return { text: before + after, selected: isBack && isSelected ? [start, start + length] : undefined };
}
