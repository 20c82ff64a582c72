// Runs the person's operations, and keeps what the window says about them.

import { ask } from "./session.js";
import { redraw, refresh } from "./store.js";

/** @typedef {{id: number, text: string, kind: "brief" | "lasting" | "failure"}} Toast */

const toastMs = 6000;
const mostToasts = 3;

/** @type {Set<Toast>} */
export const toasts = new Set();
let lastToast = 0;

/**
 * @param {string} text
 * @param {Toast["kind"]} [kind] A brief one goes by itself, and the others when the person leaves the screen.
 */
export function tell(text, kind = "brief") {
  const toast = { id: ++lastToast, text, kind };
  for (const shown of toasts) if (shown.text === text || toasts.size >= mostToasts) toasts.delete(shown);
  toasts.add(toast);
  if (kind === "brief") setTimeout(() => dismiss(toast), toastMs);
  redraw();
}

/** @param {Toast} toast */
export function dismiss(toast) {
  toasts.delete(toast);
  redraw();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs an operation that changes something. It resolves once the view has the change.
 * @type {typeof ask}
 */
export async function change(name, argument, options) {
  const result = await ask(name, argument, options).finally(refresh);
  const notes = /** @type {{notes?: string[]} | null} */ (result)?.notes;
  if (notes?.length) tell(notes.join("\n"), "lasting");
  return result;
}

/** The IDs of the buttons whose work is under way. @type {Set<string>} */
export const busy = new Set();

/**
 * Does the work of a button, never twice at once, and shows its failure.
 * @param {string} id
 * @param {() => unknown} work
 */
export async function perform(id, work) {
  if (busy.has(id)) return;
  busy.add(id);
  redraw();
  try {
    await work();
  } catch (error) {
    tell(messageOf(error), "failure");
  }
  busy.delete(id);
  redraw();
}

/** @type {Promise<unknown>[]} */
const lanes = [Promise.resolve(), Promise.resolve()];

/**
 * Opens or closes a browser, two at a time. A page gets six connections, and a pause must always find one free.
 * @param {"launch" | "close" | "set-up-extension"} operation
 * @param {string} name
 */
export function inTurn(operation, name) {
  const done = (lanes.shift() ?? Promise.resolve()).then(() => change(operation, { name }));
  lanes.push(done.catch(() => {}));
  return done;
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string} [instance] The name of the browser whose setting it is.
 */
export const saveSetting = (key, value, instance) => change("save-settings", { changes: [{ instance, key, value }] });

/**
 * Returns a reader of something that the view does not hold. It asks Cubby again when its stamp is another.
 * @template Value
 * @param {(stamp: string | number) => Promise<Value>} load
 * @returns {(stamp: string | number) => Value | undefined}
 */
export function loaded(load) {
  /** @type {{stamp?: string | number, value?: Value}} */
  let latest = {};
  return (stamp) => {
    if (stamp !== latest.stamp) {
      /** @type {typeof latest} */
      const mine = { stamp };
      latest = mine;
      load(stamp).then(
        (value) => {
          mine.value = value;
          redraw();
        },
        (error) => tell(messageOf(error), "failure"),
      );
    }
    return latest.value;
  };
}
