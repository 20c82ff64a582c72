// Keeps the pointer that a click has left on a row from changing what a read says of that row.
import { within } from "../call/abort.js";
import { inFrame } from "../frames/pagescript.js";

/** @typedef {import("../call/step.js").Step} Step */

/** A tab that draws nothing does not answer a move. */
const ANSWER_MS = 500;

/** The move leaves the page, so it presses and hovers nothing. @param {Step} step */
export async function movePointerAway({ session, signal }) {
  if (!session.debugger.attached) return;
  const moving = session.debugger.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 });
  await within(signal, ANSWER_MS, moving).catch(() => signal.throwIfAborted());
}

/** @param {Step} step @param {number} [frameId] */
export async function leaveRow(step, frameId = 0) {
  if (await inFrame(step, frameId, "restsOnRow")) await movePointerAway(step);
}
