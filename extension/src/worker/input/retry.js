// Paces the repeats of an attempt that is blocked, and limits how long each kind of obstacle is given to go away.
import { sleep } from "../call/abort.js";
import { Blocked, Replaced } from "../call/failure.js";
import { nextChange } from "../settle/settle.js";

/** @type {Record<Blocked["kind"], number>} */
const GIVE_UP_MS = {
  missing: 3000,
  disabled: 1500,
  moving: 2000,
  unreachable: 1000,
  covered: 1000,
  hasStandIn: 300,
  takesNoKeys: -1,
  busy: 10_000,
  noDebugger: -1,
  typing: -1,
};
/** No event tells that the browser has drawn an element in its new place, or that a frame has changed. */
const PAUSE_MS = { least: 30, most: 100 };

export class Retry {
  #step;
  /** When each kind of obstacle was first met. @type {Map<string, number>} */
  #since = new Map();

  /** @param {import("../call/step.js").Step} step */
  constructor(step) {
    this.#step = step;
  }

  /** Pauses for an obstacle that may still go away, and throws any other error. @param {unknown} error @returns {Promise<undefined>} */
  async waitOut(error) {
    if (!(error instanceof Blocked || error instanceof Replaced)) throw error;
    const kind = error instanceof Blocked ? error.kind : "missing";
    const since = this.#since.get(kind) ?? performance.now();
    this.#since.set(kind, since);
    if (performance.now() - since > GIVE_UP_MS[kind]) throw error;
    const pausing = sleep(this.#step.signal, PAUSE_MS.least);
    await Promise.all([pausing, kind === "moving" || kind === "busy" || nextChange(this.#step, PAUSE_MS.most)]);
  }
}
