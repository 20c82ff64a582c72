// Notes what a page shows between two trees, such as a toast that is gone by the second.
import { drawnParent, withReadCache } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { readTree } from "../tree/walk.js";
import { keyOf } from "./diff.js";
import { linesOf } from "./lines.js";

/** What has changed is read after a few frames, and again once it has faded in. */
const DELAYS_MS = [50, 400];
/** These keep the reading cheap while a page draws much. */
const MOST = { siblings: 3, elements: 30, chars: 1000, lines: 500 };

export class PassingLines {
  /** @type {Map<string, import("./lines.js").Line>} */
  lines = new Map();
  /** The latest elements to have changed, by their parents. @type {Map<Element | null, Set<Element>>} */
  #changed = new Map();

  /** @param {MutationRecord[]} records */
  hear(records) {
    const isWaiting = this.#changed.size > 0;
    for (const node of records.flatMap(({ type, target, addedNodes }) =>
      type === "childList" ? [...addedNodes] : target,
    )) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element) continue;
      const siblings = this.#changed.get(drawnParent(element)) ?? [];
      this.#changed.set(drawnParent(element), new Set([...siblings, element].slice(-MOST.siblings)));
    }
    if (!isWaiting && this.#changed.size > 0) void this.#readSoon();
  }

  async #readSoon() {
    await sleep(DELAYS_MS[0]);
    const elements = [...this.#changed.values()].flatMap((siblings) => [...siblings]);
    this.#changed.clear();
    // A message is mostly the first or the last thing that a page draws.
    elements.splice(MOST.elements / 2, elements.length - MOST.elements);
    this.#read(elements);
    await sleep(DELAYS_MS[1]);
    this.#read(elements);
  }

  /** @param {Element[]} elements */
  #read(elements) {
    const trees = withReadCache(() =>
      elements.flatMap((element) => (element.isConnected ? readTree(element, { limit: MOST.chars }) : [])),
    );
    for (const line of trees.flatMap(linesOf)) this.lines.set(keyOf(line), line);
    for (const key of [...this.lines.keys()].slice(0, -MOST.lines)) this.lines.delete(key);
  }
}
