// How much of a reply the calling client passes on to its model. A read that can page gives no more than that.
// Cubby splits whatever is still too large, so a wrong guess here costs a call and loses nothing.
import { cut } from "../../shared/strings.js";

/** A whole reply's room, in UTF-16 code units and in UTF-8 bytes. A client that quotes the reply escapes it once more. @typedef {{chars: number, bytes: number, isQuoted?: boolean}} Limits */

/** What the notes and the short fields of a reply may take. */
const OTHER_FIELDS = 900;
/** The share that a read in a batch leaves for each later read, and the share that it gets even if none is left. */
const SHARES = { later: 0.2, least: 0.1 };

const utf8 = new TextEncoder();

export class ClientRoom {
  #limits;
  /** The share of the reply that the present step may take. */
  #share;

  /** @param {Limits} [limits] an unknown client has none */
  constructor(limits) {
    this.#limits = limits;
    this.#share = this.#shareBeside([], 0);
  }

  get isKnown() {
    return this.#limits !== undefined;
  }

  /** @param {unknown} value */
  #shareOf(value) {
    if (!this.#limits) return 0;
    const json = JSON.stringify(value);
    const text = this.#limits.isQuoted ? JSON.stringify(json) : json;
    return Math.max(text.length / this.#limits.chars, utf8.encode(text).length / this.#limits.bytes);
  }

  /** Whether the client gets this reply in one piece. @param {object} reply */
  holds(reply) {
    return this.#shareOf(reply) <= 1;
  }

  /** @param {object[]} earlier @param {number} laterReads */
  #shareBeside(earlier, laterReads) {
    const left = 1 - this.#shareOf([earlier, " ".repeat(OTHER_FIELDS)]);
    return Math.max(left - laterReads * SHARES.later, left / (laterReads + 1), SHARES.least);
  }

  /** Gives the next step of a batch its share. @param {object[]} earlier the results so far @param {number} laterReads */
  shareWith(earlier, laterReads) {
    this.#share = this.#shareBeside(earlier, laterReads);
  }

  /** Lifts the limit for the next step of a batch. A later step may change the page, and an offset would then lead nowhere. */
  lift() {
    this.#share = Number.POSITIVE_INFINITY;
  }

  /** The largest count up to `most` whose content fits, or 0. @param {number} most @param {(count: number) => unknown} contentOf @param {number} [part] of the step's share */
  fitting(most, contentOf, part = 1) {
    if (!this.#limits) return most;
    const fits = (/** @type {number} */ count) => this.#shareOf(contentOf(count)) <= this.#share * part;
    if (fits(most)) return most;
    let [low, high] = [0, most];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    return low;
  }

  /** How much of the start of a text fits. @param {string} text @param {unknown} [beside] the reply's other long content */
  fittingText(text, beside) {
    // Where the other content leaves next to nothing, Cubby has to split the reply anyway.
    const isCrowded = this.fitting(1, () => beside ?? "", 0.8) === 0;
    return this.fitting(text.length, (length) => [cut(text, length), isCrowded ? "" : beside]);
  }
}
