// Notes what a page shows between two trees, such as a toast that is gone by the second.
import { styleOf, withReadCache } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { descendants } from "../tree/node.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { keyOf } from "./diff.js";
import { linesOf } from "./lines.js";

/** What has changed is read after a few frames, and again once it has faded in. */
const DELAYS_MS = [50, 400];
/** These keep the reading cheap while a page draws much: the nodes of one reading, the text of one element, and all lines. */
const MOST = { nodes: 600, chars: 1000, lines: 500 };
const ANNOUNCED = "[role=alert], [role=status], [aria-live], output";

/** A message mostly says that it is one, floats above the page, or is the first or last thing drawn. @param {Element[]} elements */
function likelyMessagesFirst(elements) {
  const announced = elements.filter((element) => element.matches(ANNOUNCED) || element.querySelector(ANNOUNCED));
  const fromBothEnds = elements.map((_, at) => elements[at % 2 ? elements.length - (at + 1) / 2 : at / 2]);
  const floating = fromBothEnds.filter((element) => /fixed|absolute/.test(styleOf(element).position));
  return new Set([...announced, ...floating, ...fromBothEnds]);
}

export class PassingLines {
  /** @type {Map<string, import("./lines.js").Line>} */
  lines = new Map();
  /** The elements that have changed since the last reading. @type {Set<Element>} */
  #changed = new Set();
  /** Those that were shown, but that a reading had no room for. @type {Set<Element>} */
  #unread = new Set();
  #hasLostText = false;

  /** Whether something that was never read has gone again. */
  get mayHaveMissed() {
    return this.#hasLostText || [...this.#unread].some((element) => !isVisible(element));
  }

  /** @param {MutationRecord[]} records */
  hear(records) {
    for (const { type, target, addedNodes } of records) {
      const holder = target instanceof Element ? target : target.parentElement;
      if (holder && type !== "attributes" && this.#unread.has(holder)) this.#hasLostText = true;
      for (const node of type === "childList" ? addedNodes : [target]) {
        const element = node instanceof Element ? node : node.parentElement;
        if (element) this.noteChange(element);
      }
    }
  }

  /** @param {Element} element */
  noteChange(element) {
    if (this.#changed.size === 0) void this.#readSoon();
    // An option alone would read as a text that no read of the whole page has.
    this.#changed.add(element.closest("select") ?? element);
  }

  async #readSoon() {
    await sleep(DELAYS_MS[0]);
    const elements = [...this.#changed];
    this.#changed.clear();
    withReadCache(() => this.#read(elements));
    await sleep(DELAYS_MS[1]);
    withReadCache(() => this.#read(elements));
  }

  /** @param {Element[]} elements */
  #read(elements) {
    /** @type {Set<Element>} */
    const read = new Set();
    for (const element of likelyMessagesFirst(elements.filter(({ isConnected }) => isConnected))) {
      if (read.has(element)) continue;
      if (read.size < MOST.nodes) {
        const tree = readTree(element, { limit: MOST.chars });
        for (const node of descendants(tree)) read.add(node.element);
        for (const line of linesOf(tree)) this.lines.set(keyOf(line), line);
      } else if (element.checkVisibility({ visibilityProperty: true })) this.#unread.add(element);
    }
    // The oldest lines give way, but no message does.
    for (const key of [...this.lines.keys()].slice(0, -MOST.lines))
      if (!key.startsWith("message ")) this.lines.delete(key);
  }
}
