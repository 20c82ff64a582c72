// Tells the guard in the page's own world that what happens now is an agent's doing. See worker/guard/turn.js.
import { focusedElement } from "../dom/drawn.js";
import { expectsInput, isWatching, UNPROVEN_GRACE_MS } from "../input/watch.js";
import { listenForInput } from "../settle/inputs.js";
import { listenForValidation } from "../settle/validation.js";
import { isSecret } from "../tree/secrets.js";
import { early } from "./early.js";
import { inputDeadline } from "./lease.js";

/** @typedef {import("../../worker/guard/turn.js").Order} Order */
/** @typedef {import("../../worker/person/turns.js").ClipboardKey} ClipboardKey */

/** Says whether a guard has heard it. @param {Order} order */
export function tellGuard(order) {
  return !dispatchEvent(new CustomEvent("cubby-turn", { detail: order, cancelable: true }));
}

/** A page may copy a number without the gaps that it shows. @param {string} text */
function isSecretText(text) {
  const bare = (/** @type {string} */ value) => value.replace(/[\s-]/g, "");
  const fields = [focusedElement(), ...document.querySelectorAll("input")];
  return (
    bare(text) !== "" &&
    fields.some((field) => field instanceof HTMLInputElement && bare(field.value) === bare(text) && isSecret(field))
  );
}
if (early) Object.assign(early, { isSecretText, expectsInput });

function inputMs() {
  return inputDeadline() - performance.now() + UNPROVEN_GRACE_MS;
}

/** Runs an operation. Real input is the agent's from the one that aims it to the one that takes its receipt. @template T @param {() => Promise<T>} operation */
export async function expectingInput(operation) {
  const wasWatching = isWatching();
  listenForInput();
  listenForValidation();
  try {
    return await operation();
  } finally {
    if (isWatching()) tellGuard({ inputMs: inputMs() });
    else if (wasWatching) tellGuard({ inputMs: -1 });
  }
}

/** Prepares the guard for a key that copies or pastes. Says whether there is a guard. @param {ClipboardKey} key */
export function prepareClipboardKey({ paste }) {
  const focused = focusedElement();
  return tellGuard({ inputMs: inputMs(), paste: paste ?? null, isSecret: focused !== null && isSecret(focused) });
}

/** Has the guard do what the browser would do for a real key. @param {ClipboardKey} key */
export function imitateClipboardKey({ command }) {
  dispatchEvent(new CustomEvent("cubby-clipboard", { detail: command, cancelable: true }));
}
