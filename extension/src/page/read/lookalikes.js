// Spares a long list the cost of judging every row's style and box.

/** After this many elements of a kind have all been in plain sight, the others are taken to be so too. */
const ENOUGH_LOOKALIKES = 20;

/** Elements with the same tag and attributes, inside parents that are alike in the same way. */
export class Lookalikes {
  /** @type {Map<string, Lookalikes>} */
  #inside = new Map();
  #plainCount = 0;

  get arePlain() {
    return this.#plainCount >= ENOUGH_LOOKALIKES;
  }

  /** Counts one element. After a hidden one, every element of its kind is judged. @param {boolean} isPlain */
  count(isPlain) {
    this.#plainCount += isPlain ? 1 : Number.NEGATIVE_INFINITY;
  }

  /** The kind of a child of these elements. @param {Element} child */
  of(child) {
    let key = child.localName;
    for (const name of child.hasAttributes() ? child.getAttributeNames() : []) {
      const value = name === "href" ? "" : (child.getAttribute(name) ?? "");
      // Rows differ in their numbers, which say nothing of their look.
      key += ` ${name}=${name === "class" || name === "style" ? value : value.replace(/\d+/g, "")}`;
    }
    let kind = this.#inside.get(key);
    if (!kind) {
      kind = new Lookalikes();
      this.#inside.set(key, kind);
    }
    return kind;
  }
}
