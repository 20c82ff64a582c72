// Fills code, rich and block editors.
import { inFrame } from "./agent.js";
import { Failure } from "./failure.js";
import { parseStroke, strokeEvents } from "./keyboard.js";
import { CONFIRMED, unconfirmed } from "./sender.js";
import { unlessReplaced } from "./target.js";

/**
 * An editor that control_fill has found, and has checked to be enabled and, for real input, reachable.
 * @typedef {object} EditorTarget
 * @property {number} frameId
 * @property {import("./target.js").FramePath} path
 * @property {string} selector within its frame
 * @property {string} value with line feeds for line ends
 * @property {"replace" | "insert" | "keys"} mode
 * @property {boolean} real whether to use trusted input
 */

/**
 * Gives the editor its value, reads it back, and sets the reply's value and target.
 * @param {import("./step.js").Step} step @param {import("./sender.js").Sender} sender @param {EditorTarget} target
 * @returns {Promise<import("./sender.js").Delivery>}
 */
export async function fillEditor(step, sender, { frameId, selector, value, real }) {
  if (!real) await sender.scripted(frameId, "fillByScript", { selector, value });
  else {
    const commands = strokeEvents(parseStroke("Control+A"));
    if (value) commands.push(["Input.insertText", { text: value }]);
    else commands.push(...strokeEvents(parseStroke("Backspace")));
    await sender.real(commands);
  }
  const held = await unlessReplaced(inFrame(step, frameId, "finishFill", { typed: real }));
  if (!held?.verdict) return unconfirmed("The editor could not be read back.");
  if (held.verdict === "dropped") throw new Failure("element_not_actionable", "The page did not keep the value.");
  Object.assign(step.reply, { value: held.value, target: held.target });
  return CONFIRMED;
}
