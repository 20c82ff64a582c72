// Hears the input that a document gets, and notes what the page's handlers draw in answer.

const EVENTS = "pointerdown mousedown pointerup mouseup click keydown keyup input change wheel pointerover".split(" ");

export class Inputs {
  /** When the latest input came. */
  at = performance.now();
  hasAny = false;
  typedAt = Number.NEGATIVE_INFINITY;
  /** @type {Event | undefined} */
  #latest;
  /** @type {WeakSet<Node>} */
  #answers = new WeakSet();
  /** The nodes that are or hold an answer. @type {WeakSet<Node>} */
  #holders = new WeakSet();
  #listening = new AbortController();
  #observer = new MutationObserver((records) => this.#noteAnswers(records));

  /** @param {(Document | ShadowRoot)[]} roots */
  constructor(roots) {
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const type of EVENTS) addEventListener(type, (event) => this.#hear(event), options);
    for (const root of roots) this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
  }

  /** @param {Event} event */
  #hear(event) {
    this.#latest = event;
    // The browser also sends this when the page moves under a resting pointer.
    if (event.type === "pointerover") return;
    this.at = performance.now();
    this.hasAny = true;
    if (event.type === "input") this.typedAt = this.at;
  }

  /** Records arrive after each handler, while their event is still on its way. @param {MutationRecord[]} records */
  #noteAnswers(records) {
    if (!this.#latest?.eventPhase) return;
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "characterData" ? [target] : addedNodes) {
        this.#answers.add(node);
        for (const outer of withAncestors(node)) this.#holders.add(outer);
      }
    }
  }

  /** Whether a handler of the input has drawn this node, or something in it. @param {Node} node */
  drew(node) {
    return this.#holders.has(node) || [...withAncestors(node)].some((outer) => this.#answers.has(outer));
  }

  stop() {
    this.#listening.abort();
    this.#observer.disconnect();
  }
}

/** @param {Node | null} node */
function* withAncestors(node) {
  for (let outer = node; outer; outer = outer.parentNode) yield outer;
}
