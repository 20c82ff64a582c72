// Spares a long list the cost of judging every row's style and box.

/** After this many elements of a kind have all been in plain sight, the others are taken to be so too. */
const ENOUGH_LOOKALIKES = 20;
/** These attributes hold a row's data, and style sheets rarely go by their values. */
const DATA = new Set("href src srcset alt title aria-label value name placeholder datetime".split(" "));

/** Elements with the same tag and attributes, inside parents that are alike in the same way. */
export class Lookalikes {
  /** @type {Map<string, Lookalikes> | undefined} */
  #inside;
  /** @type {Map<string, {answer: unknown, count: number}>} */
  #answers = new Map();
  #plainCount = 0;

  get arePlain() {
    return this.#plainCount >= ENOUGH_LOOKALIKES;
  }

  /** Counts one element. After a hidden one, every element of its kind is judged. @param {boolean} isPlain */
  count(isPlain) {
    this.#plainCount += isPlain ? 1 : Number.NEGATIVE_INFINITY;
  }

  /** Gives the answer that enough of these elements have all had, and else asks. @template T @param {string} question @param {() => T} ask @returns {T} */
  agreed(question, ask) {
    const known = this.#answers.get(question);
    if (known && known.count >= ENOUGH_LOOKALIKES) return /** @type {T} */ (known.answer);
    const answer = ask();
    if (known) known.count += answer === known.answer ? 1 : Number.NEGATIVE_INFINITY;
    else this.#answers.set(question, { answer, count: 1 });
    return answer;
  }

  /** The kind of a child of these elements. @param {Element} child */
  of(child) {
    let key = child.hasChildNodes() ? child.localName : `${child.localName}/`;
    for (const name of child.hasAttributes() ? child.getAttributeNames() : []) {
      const value = DATA.has(name) ? "" : (child.getAttribute(name) ?? "");
      // Rows differ in their numbers, which say nothing of their look.
      key += ` ${name}=${name === "class" || name === "style" ? value : value.replace(/\d+/g, "")}`;
    }
    this.#inside ??= new Map();
    let kind = this.#inside.get(key);
    if (!kind) {
      kind = new Lookalikes();
      this.#inside.set(key, kind);
    }
    return kind;
  }
}
