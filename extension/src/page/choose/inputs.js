// A choice takes several inputs. The page script decides on each, and the worker sends it and comes back for the next.
import { Failure } from "../call/failure.js";
import { sleep } from "../dom/timing.js";
import { until } from "../settle/rest.js";
import { pendingTimers } from "../settle/timers.js";

/**
 * `isChoice` marks input that changes the value, and does not only lead up to that. `link` is the text of a link that it chooses.
 * @typedef {({kind: "click", element: Element} | {kind: "type", field: HTMLInputElement, text: string}
 *   | {kind: "escape"} | {kind: "script", run: () => void}) & {isChoice?: boolean, link?: string}} Input
 */
/** `doubt` says why the value could not be read back. @typedef {{target: string, value?: string, doubt?: string}} Outcome */
/** @typedef {Input | {kind: "wait"} | {kind: "done", outcome: Outcome}} Instruction */

/** The worker is answered this often, so that it can tell a long search from a hung page. */
const ANSWER_MS = 1000;
/** This leaves time to close the list and reply within the call's 30 s. */
const SEARCH_MS = 20_000;
/** The longest wait for what an input should bring about, on a page that does not come to rest. */
const RESTLESS_MS = 2000;
/** A timer that has just run may have begun a request of which the worker has not heard yet. */
const REQUEST_LAG_MS = 400;
const ANY_SHORT_TIMER = { from: 0, to: Number.POSITIVE_INFINITY, longestMs: 1000, links: 1 };

export class InputChannel {
  /** The input that the worker is sending. @type {Input | undefined} */
  current;
  /** Whether the page has a connection open on which its server can send at any time, such as a WebSocket. */
  hasStream = false;
  #deadline = performance.now() + SEARCH_MS;
  #askedAt = performance.now();
  /** @type {PromiseWithResolvers<Instruction>} */
  #next = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} */
  #sent = Promise.withResolvers();

  /** Whether the time is up, or the worker has stopped asking because its call has ended. */
  get isLate() {
    return performance.now() > Math.min(this.#deadline, this.#askedAt + 4 * ANSWER_MS);
  }

  /** @param {Promise<Outcome>} choosing */
  endWith(choosing) {
    choosing.then(
      (outcome) => this.#next.resolve({ kind: "done", outcome }),
      (error) => this.#next.reject(error),
    );
  }

  /** Waits until the worker has sent the input. @param {Input} input */
  send(input) {
    this.#sent = Promise.withResolvers();
    this.#next.resolve(input);
    return this.#sent.promise;
  }

  /**
   * Waits for what the latest input should bring about, and says whether it came. Cubby reports it if not, so rest alone
   * is not enough: while a timer or a stream may still bring it, the page gets up to `patienceMs`.
   * @param {() => unknown} holds @param {number} patienceMs
   */
  async expect(holds, patienceMs) {
    const end = performance.now() + patienceMs;
    while (!(await until(holds, { ms: RESTLESS_MS }))) {
      const { dueInMs, ranAt } = pendingTimers([ANY_SHORT_TIMER]);
      const mayStillCome = this.hasStream || dueInMs || performance.now() - ranAt < REQUEST_LAG_MS;
      if (!mayStillCome || performance.now() > end) return Boolean(holds());
      await sleep(50);
    }
    return true;
  }

  /** Tells the worker what to do next. @param {string} [obstacle] why the last input could not be sent @returns {Promise<Instruction>} */
  async next(obstacle) {
    this.#askedAt = performance.now();
    if (this.current && obstacle) this.#sent.reject(new Failure("element_not_actionable", `${obstacle}.`));
    else if (this.current) this.#sent.resolve();
    this.current = undefined;
    const instruction = await Promise.race([this.#next.promise, sleep(ANSWER_MS)]);
    if (!instruction) return { kind: "wait" };
    this.#next = Promise.withResolvers();
    if (instruction.kind !== "done" && instruction.kind !== "wait") this.current = instruction;
    return instruction;
  }
}
