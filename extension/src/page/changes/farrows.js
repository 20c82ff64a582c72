// Keeps a comparison quick on a huge page: the rows of a long list that are far from the window are read only if something happens in them.
import { boxOf, closestDrawn, remembered, windowSize } from "../dom/drawn.js";

const LONG_LIST = 500;
/** When more rows than this change, come or go, the list is as good as new. */
const MOST_TOUCHED = 100;

/** @param {Element} list */
function isLong(list) {
  return list.childElementCount > LONG_LIST;
}

export class FarRows {
  /** @type {Set<Element>} */
  skipped = new Set();
  /** The rows that the first tree lacks, and the second has to have. @type {Set<Element>} */
  touched = new Set();
  /** @type {Set<Node>} */
  #lists = new Set();
  #cameOrWent = 0;

  get isOverrun() {
    return this.touched.size + this.#cameOrWent > MOST_TOUCHED;
  }

  /** Decides for the first tree. @param {Element} element */
  admit(element) {
    const list = element.parentElement;
    if (!list || !remembered(isLong, list)) return true;
    const [{ top, bottom }, { height }] = [boxOf(element), windowSize()];
    if (top < 2 * height && bottom > -height) return true;
    this.#lists.add(list);
    this.skipped.add(element);
    return false;
  }

  /** @param {EventTarget | null} target of a mutation or an input @param {number} [cameOrWent] how many of its children did */
  touch(target, cameOrWent = 0) {
    if (this.skipped.size === 0 || !(target instanceof Node)) return;
    if (this.#lists.has(target)) this.#cameOrWent += cameOrWent;
    const row = closestDrawn(target instanceof Element ? target : target.parentElement, (one) =>
      this.skipped.delete(one),
    );
    if (row) this.touched.add(row);
  }
}
