// Tells a clock from a counter. Both change only their digits, but a clock goes on by itself.

/** @typedef {import("./lines.js").Part} Part */

/** What still ticks this long after it began is a clock. A number that counts up to its value has arrived by then. */
const RUNNING_MS = 900;
/** What has stood still for this long is none. */
const STILL_MS = 1300;
const REMEMBER_MS = 60_000;
const TIME_OF_DAY = /\d:\d\d:\d\d/;

/** When an element was found to be a clock, which spares the next actions the wait. @type {WeakMap<object, number>} */
const known = new WeakMap();

export class Clocks {
  /** The course of each part of the first look that has since ticked. @type {Map<Part, {text: string, firstAt: number, lastAt: number, isClock: boolean}>} */
  #ticks = new Map();

  /**
   * Judges a part that differs from its earlier self by no more than a tick.
   * @param {Part} earlier @param {Part} part
   * @param {{now: number, since: number, isAnswer: boolean}} look `since` is the earliest time of the change, and `isAnswer` says that an input's handler made it
   * @returns {"clock" | "change" | "unsure"}
   */
  judge(earlier, part, { now, since, isAnswer }) {
    if (isAnswer && !TIME_OF_DAY.test(part.text)) return "change";
    const holder = part.state ? part.node : (part.node.parentNode ?? part.node);
    const isKnown = now - (known.get(holder) ?? Number.NEGATIVE_INFINITY) < REMEMBER_MS;
    const ticks = this.#ticks.get(earlier) ?? { text: part.text, firstAt: since, lastAt: now, isClock: isKnown };
    this.#ticks.set(earlier, ticks);
    if (ticks.text !== part.text && !ticks.isClock) {
      Object.assign(ticks, { text: part.text, lastAt: now, isClock: now - ticks.firstAt >= RUNNING_MS });
      if (ticks.isClock) known.set(holder, now);
    }
    if (ticks.isClock) return "clock";
    return now - ticks.lastAt < STILL_MS ? "unsure" : "change";
  }
}
