// Keeps the person's place while an editor is read: the focus, the selection and what is scrolled.

import { Descend } from "../call/failure.js";
import { drawnParent, focusedElement, isFrame, walk } from "../dom/drawn.js";
import { BUBBLING } from "../dom/events.js";
import { awaitPaints, sleep } from "../dom/timing.js";
import { resolve } from "../selectors/resolve.js";
import { copyWhole } from "./copy.js";
import { editorOf, inputOf } from "./find.js";

const WHEEL_ROUNDS = 6;

/** @type {(() => void) | undefined} */
let focusRestorer;

/** Waits for an editor to bring its model and the page into line, which it does at the next paint. */
export async function letEditorUpdate() {
  await awaitPaints(1);
  await sleep();
}

/** @param {HTMLElement} input */
export async function focusEditor(input) {
  // The body of a frame counts as focused also while another frame has the focus.
  if (focusedElement() === input && (input !== document.body || document.hasFocus())) return;
  input.focus({ preventScroll: true });
  await letEditorUpdate();
}

/** Notes the focus and the selection for restoreFocus, in the frame that has them. @param {{selector?: string}} _ */
function rememberFocus(_) {
  const focused = focusedElement();
  if (focused && isFrame(focused)) throw new Descend(focused);
  const selection = getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  focusRestorer = () => {
    const now = focusedElement();
    if (now === focused && document.hasFocus()) return;
    if (now instanceof HTMLElement) now.blur();
    if (!document.hasFocus() || (now && isFrame(now))) window.focus();
    // A field keeps its own selection, and has it again with the focus.
    if (!focused?.matches("input, textarea")) {
      if (anchorNode?.isConnected && focusNode?.isConnected)
        selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      else selection?.removeAllRanges();
    }
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.focus({ preventScroll: true });
  };
  return {};
}

function restoreFocus() {
  const restore = focusRestorer;
  focusRestorer = undefined;
  restore?.();
  return {};
}

/** Returns the function that scrolls everything in and around the editor back. @param {HTMLElement} editor */
function rememberScroll(editor) {
  /** @type {Element[]} */
  const boxes = [];
  walk(editor, (inner) => Boolean(inner.localName !== "span" && boxes.push(inner)));
  const sheet = boxes.reduce((tallest, box) => (box.clientHeight > tallest.clientHeight ? box : tallest));
  for (let outer = drawnParent(editor); outer; outer = drawnParent(outer)) boxes.push(outer);
  const places = boxes.map((box) => ({ box, top: box.scrollTop, left: box.scrollLeft }));
  const offset = () => {
    const [inner, outer] = [sheet.getBoundingClientRect(), editor.getBoundingClientRect()];
    return [inner.left - outer.left, inner.top - outer.top];
  };
  const wanted = offset();
  return async () => {
    // An editor corrects its scroll position once it has measured the lines that came into view.
    for (let round = 0; round < 2; round++) {
      await letEditorUpdate();
      for (const { box, top, left } of places)
        if (box.scrollTop !== top || box.scrollLeft !== left) box.scrollTo({ top, left, behavior: "instant" });
    }
    await letEditorUpdate();
    for (const axis of [1, 0]) if (sheet.isConnected) await wheelBack(sheet, axis, () => offset()[axis] - wanted[axis]);
  };
}

/** Some editors move a sheet of lines themselves, which only the wheel can undo. @param {Element} sheet @param {number} axis @param {() => number} distance */
async function wheelBack(sheet, axis, distance) {
  let gain = 1;
  for (let round = 0, left = distance(); round < WHEEL_ROUNDS && Math.abs(left) >= 1; round++) {
    // The first turn is a short one, to learn how far the wheel moves this editor.
    const delta = round === 0 ? Math.sign(left) * Math.min(Math.abs(left), 120) : Math.round(left / gain);
    // Some editors read only the older wheelDelta fields, which count the other way.
    const turn = axis ? { deltaY: delta, wheelDeltaY: -delta } : { deltaX: delta, wheelDeltaX: -delta };
    sheet.dispatchEvent(new WheelEvent("wheel", { ...BUBBLING, ...turn }));
    await letEditorUpdate();
    const moved = left - distance();
    if (moved === 0) return;
    [gain, left] = [moved / delta, left - moved];
  }
}

/** Copies all of an editor's text. It leaves the focus in the editor. @param {{selector: string}} args */
export async function copyEditor({ selector }) {
  const editor = editorOf(resolve(selector));
  if (!editor) return undefined;
  const input = inputOf(editor);
  const scrollBack = rememberScroll(editor);
  await focusEditor(input);
  const whole = copyWhole(input);
  await scrollBack();
  return whole;
}

export const placeOperations = { rememberFocus, restoreFocus };
