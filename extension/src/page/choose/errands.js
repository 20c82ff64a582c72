// A choice takes several inputs. The page script decides on each, and the worker sends it and comes back for the next.
import { Failure } from "../call/failure.js";
import { sleep } from "../dom/timing.js";

/**
 * `isChoice` marks input that changes the value, as against input that only leads up to that.
 * @typedef {({kind: "click", element: Element} | {kind: "type", field: HTMLInputElement, text: string}
 *   | {kind: "escape"} | {kind: "script", run: () => void}) & {isChoice?: boolean}} Errand
 */
/** `doubt` says why the value could not be read back. @typedef {{target: string, value?: string, doubt?: string}} Outcome */
/** @typedef {Errand | {kind: "wait"} | {kind: "done", outcome: Outcome}} Turn */

/** The worker is answered this often, so that it can tell a long search from a hung page. */
const TURN_MS = 1000;
/** This leaves time to close the list and reply within the call's 30 s. */
const SEARCH_MS = 20_000;
const POLL_MS = 25;

export class Errands {
  /** The errand that the worker has been given. @type {Errand | undefined} */
  current;
  #deadline = performance.now() + SEARCH_MS;
  #lastTurnAt = performance.now();
  /** @type {PromiseWithResolvers<Turn | {kind: "failed", error: unknown}>} */
  #next = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  #sent = Promise.withResolvers();

  /** Whether the time is up, or the worker has stopped asking because its call has ended. */
  get isLate() {
    return performance.now() > Math.min(this.#deadline, this.#lastTurnAt + 4 * TURN_MS);
  }

  /** @param {Promise<Outcome>} choosing */
  endWith(choosing) {
    choosing.then(
      (outcome) => this.#next.resolve({ kind: "done", outcome }),
      (error) => this.#next.resolve({ kind: "failed", error }),
    );
  }

  /** Waits until the worker has sent the input. @param {Errand} errand */
  ask(errand) {
    this.#sent = Promise.withResolvers();
    this.#next.resolve(errand);
    return this.#sent.promise;
  }

  /** Gives the worker its next turn. @param {string} [obstacle] why the last errand could not be sent @returns {Promise<Turn>} */
  async take(obstacle) {
    this.#lastTurnAt = performance.now();
    if (this.current && obstacle) this.#sent.reject(new Failure("element_not_actionable", `${obstacle}.`));
    else if (this.current) this.#sent.resolve();
    this.current = undefined;
    const turn = await Promise.race([this.#next.promise, sleep(TURN_MS)]);
    if (!turn) return { kind: "wait" };
    if (turn.kind === "failed") throw turn.error;
    this.#next = Promise.withResolvers();
    if (turn.kind !== "done" && turn.kind !== "wait") this.current = turn;
    return turn;
  }
}

/** Waits at most `ms` for a condition, and says whether it came true. @param {number} ms @param {() => unknown} holds */
export async function until(ms, holds) {
  for (const end = performance.now() + ms; !holds(); await sleep(POLL_MS)) if (performance.now() > end) return false;
  return true;
}
