// Runs the person's operations, and keeps what the window says about them.

import { ask } from "./session.js";
import { redraw, refresh, sleep, store } from "./store.js";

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
 * Does what may have to open or close a browser, two at a time. A page gets six connections, and a pause must always find one free.
 * @param {"launch" | "close" | "set-up-extension" | "open-site" | "check-accounts"} operation
 * @param {string} name
 * @param {object} [more]
 */
export function inTurn(operation, name, more) {
  const done = (lanes.shift() ?? Promise.resolve()).then(() => change(operation, { name, ...more }));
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

/** A run changes with every row, and the window reads it no more often than this. */
const rereadPauseMs = 250;

/**
 * Returns a reader of tasks or runs. While a screen calls it, it reads anew after each change, and gives what it had until then.
 * @template {string} Name
 * @param {Name} name
 * @returns {(argument?: object) => {value?: import("./types.js").Result<Name>, mistake?: string}}
 */
export function followed(name) {
  let latest = {};
  let asked = "";
  let isReading = false;
  // What was read on an earlier visit is not shown, since it would move under the pointer a moment later.
  addEventListener("hashchange", () => {
    [latest, asked] = [{}, ""];
  });
  const read = async (/** @type {object} */ argument) => {
    isReading = true;
    latest = await ask(name, argument).then(
      (value) => ({ value }),
      (error) => ({ mistake: messageOf(error) }),
    );
    redraw();
    await sleep(rereadPauseMs);
    isReading = false;
    redraw();
  };
  return (argument = {}) => {
    const wanted = JSON.stringify([store.tasksVersion, argument]);
    if (wanted !== asked && !isReading && store.link === "live") {
      asked = wanted;
      read(argument);
    }
    return latest;
  };
}
