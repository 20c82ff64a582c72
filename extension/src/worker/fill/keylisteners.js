// Text that goes in at once brings no keypress, and only a scripted keyup. Real keys take longer, so only a field that listens for them gets them.
import { within } from "../call/abort.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {{keypress?: boolean, keyup?: boolean}} KeyListeners */

const ANSWER_MS = 500;

/** Runs in the page, as the debugger's console would. @param {"any" | "focused"} which @param {(target: unknown) => object} listenersOf @returns {KeyListeners} */
function findInPage(which, listenersOf) {
  let focused = document.activeElement;
  for (let inner = focused; inner; ) {
    focused = inner;
    inner = (inner.shadowRoot ?? Reflect.get(inner, "contentDocument"))?.activeElement;
  }
  const fields = which === "any" ? [...document.querySelectorAll("input, textarea")] : [focused];
  const types = fields.flatMap((field) => Object.keys(listenersOf(field)));
  return { keypress: types.includes("keypress"), keyup: types.includes("keyup") };
}

/** Which key events the focused field, or any field of the top document, listens for. It never fails. @param {Step} step @param {"any" | "focused"} which @returns {Promise<KeyListeners>} */
export async function keyListeners({ session, signal }, which) {
  if (!session.debugger.attached) return {};
  const expression = `(${findInPage})("${which}", getEventListeners)`;
  const asking = session.debugger.send("Runtime.evaluate", {
    expression,
    includeCommandLineAPI: true,
    returnByValue: true,
    silent: true,
  });
  return (await within(signal, ANSWER_MS, asking).catch(() => undefined))?.result.value ?? {};
}
