// Compares a document, look after look, with what it showed before an action.
import { Clocks } from "./clocks.js";
import { Inputs } from "./inputs.js";
import { Survey } from "./lines.js";
import { matchLines, NEW } from "./match.js";

/** @typedef {import("./lines.js").Line} Line */
/** @typedef {import("./lines.js").Part} Part */
/** `earlier` is the line's earlier self, and `clocks` are its parts that tick. @typedef {{line: Line, earlier?: Line, kind: "same" | "appeared" | "changed" | "moved", clocks?: Set<Part>}} Fate */

const QUIET_MS = 250;
/** A search field waits about 300 ms for the next key, so this counts from the latest typing. */
const TYPING_QUIET_MS = 450;
/** An animation that runs for longer than this after the last change brings nothing in. */
const ANIMATION_MS = 1200;

export class Comparison {
  before = new Survey();
  after = this.before;
  inputs = new Inputs(this.before.roots);
  /** What became of each line of the latest look. @type {Fate[]} */
  fates = [];
  #clocks = new Clocks();
  /** The shapes seen so far. One that comes back, as a spinner's does, is no change. @type {Set<string>} */
  #shapes = new Set();
  #changedAt = 0;
  #lookedAt = 0;
  #isUnsure = false;

  /** Starts the wait for quiet with the first survey, in a document that has appeared since the action. */
  waitFromStart() {
    this.#noteShape(this.before.lines, performance.now());
  }

  /** @param {Line[]} lines @param {number} now */
  #noteShape(lines, now) {
    const shape = lines.map((line) => line.shape).join("\n");
    if (!this.#shapes.has(shape)) this.#changedAt = now;
    this.#shapes.add(shape);
  }

  /** Looks again, and says whether the document has come to rest. @param {boolean} isFirst an action has just ended */
  look(isFirst) {
    const now = performance.now();
    this.after = new Survey();
    const [before, after] = [this.before.lines, this.after.lines];
    this.#noteShape(after, now);
    if (isFirst) this.#changedAt = now;

    const { origins, moved } = matchLines(before, after);
    this.#isUnsure = false;
    this.fates = after.map((line, at) => {
      if (origins[at] !== NEW) return this.#compare(before[origins[at]], line, now);
      const twin = before[moved.get(at) ?? NEW];
      // The same words in another kind of box, as when a chosen option shows in its field, have not moved.
      return twin && isSameKind(twin.element, line.element)
        ? { line, earlier: twin, kind: "moved" }
        : { line, kind: "appeared" };
    });
    // One look alone may have come straight after a long script, before the page drew its result.
    const hasLookedBefore = this.#lookedAt > 0;
    this.#lookedAt = now;

    const stillMs = now - this.#changedAt;
    if (!hasLookedBefore || this.#isUnsure || document.readyState === "loading") return false;
    if (stillMs < QUIET_MS || now - this.inputs.typedAt < TYPING_QUIET_MS) return false;
    return stillMs > ANIMATION_MS || !this.after.roots.some((root) => root.getAnimations().some(isEndingSoon));
  }

  /** @param {Line} earlier @param {Line} line @param {number} now @returns {Fate} */
  #compare(earlier, line, now) {
    if (earlier.exact === line.exact) return { line, earlier, kind: "same" };
    if (earlier.shape !== line.shape) return { line, earlier, kind: "changed" };
    const [old, parts] = [earlier, line].map((one) => one.parts.filter((part) => part.shape));
    const differing = parts.map((part, at) => [old[at] ?? part, part]).filter(([was, is]) => was.text !== is.text);
    const since = this.#lookedAt || this.inputs.at;
    /** @type {Set<Part>} */
    const clocks = new Set();
    for (const [was, part] of differing) {
      const verdict = this.#clocks.judge(was, part, { now, since, isAnswer: this.inputs.drew(part.node) });
      if (verdict === "clock") clocks.add(part);
      this.#isUnsure ||= verdict === "unsure";
    }
    return { line, earlier, clocks, kind: clocks.size === differing.length ? "same" : "changed" };
  }
}

/** @param {Element} one @param {Element} other */
function isSameKind(one, other) {
  return one === other || (one.localName === other.localName && one.classList[0] === other.classList[0]);
}

/** A spinner's animation never ends. @param {Animation} animation */
function isEndingSoon({ playState, effect, currentTime }) {
  return playState === "running" && Number(effect?.getComputedTiming().endTime) - Number(currentTime) < ANIMATION_MS;
}
