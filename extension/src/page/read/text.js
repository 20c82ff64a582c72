// The text that a person sees.
import { drawnChildren, drawnParent, hasOwnText, isFrame, MAY_HOST, shadowOf, withReadCache } from "../dom/drawn.js";
import { Lookalikes } from "../tree/lookalikes.js";
import { hidingInside, hidingOf, isHidden } from "../tree/visibility/hiding.js";
import { paintsText } from "../tree/visibility/paint.js";
import { breaksAround, breaksLines, TextBuilder } from "./layout.js";
import { fewOptionsOf } from "./options.js";

/** @typedef {import("../tree/visibility/hiding.js").Hiding} Hiding */

/** Past this many children, an element is read child by child, so that a read can stop at its limit. */
const LONG_LIST = 200;
/** So is one with more than this many elements below it. */
const LARGE_PART = 2000;
const BY_PARTS = Number.POSITIVE_INFINITY;
const DRAWN_OPAQUE = { opacityProperty: true };
/** The children of these are no text of the page. */
const HAS_FALLBACK = new Set(["textarea", "iframe", "canvas", "video", "audio", "object", "progress", "meter"]);

/** Reads the visible text of elements. The browser's innerText does the work wherever it sees what a person does. */
export class TextReader {
  /** Elements that hold a shadow root, a slot or a long list. @type {Set<Element>} */
  #composite = new Set();
  /** The answers of #measure. @type {Map<Element, number>} */
  #sizes = new Map();
  /** The kinds of element below each parent that is read by parts. @type {Map<Node | null, Lookalikes>} */
  #kinds = new Map();
  /** The frames in the scope, whose text is not part of this document's. @type {Element[]} */
  frames = [];
  /** @type {ShadowRoot[]} */
  shadowRoots = [];

  /** @param {Element} scope */
  constructor(scope) {
    this.#scan(scope);
    this.#scanBelow(scope);
  }

  /** @param {Element | ShadowRoot} root */
  #scanBelow(root) {
    for (const element of root.querySelectorAll(MAY_HOST)) this.#scan(element);
  }

  /** @param {Element} element */
  #scan(element) {
    if (isFrame(element)) this.frames.push(element);
    const shadow = shadowOf(element);
    const isLong =
      isLongSelect(element) || (element.childElementCount > LONG_LIST && !element.matches("optgroup, datalist"));
    if (shadow || isLong || element.localName === "slot") this.#markComposite(element);
    if (!shadow) return;
    this.shadowRoots.push(shadow);
    this.#scanBelow(shadow);
  }

  /** @param {Element | null} element */
  #markComposite(element) {
    for (let outer = element; outer && !this.#composite.has(outer); outer = drawnParent(outer))
      this.#composite.add(outer);
  }

  /** Reads until there is more than `enough`. @param {Element} element @param {number} [enough] */
  read(element, enough = Number.POSITIVE_INFINITY) {
    return withReadCache(() => {
      const outer = hidingOf(drawnParent(element));
      // A read of the select itself gives all its options.
      if (this.#isWhole(element, outer) || (isLongSelect(element) && !isHidden(outer))) return element.innerText;
      const out = new TextBuilder(enough);
      this.#append(element, outer, out, false);
      return out.text;
    });
  }

  /** Whether innerText can read the element in one piece. @param {Element} element @param {Hiding} outer @returns {element is HTMLElement} */
  #isWhole(element, outer) {
    if (this.#composite.has(element) || !(element instanceof HTMLElement)) return false;
    const siblings = this.#kinds.get(element.parentNode) ?? new Lookalikes();
    this.#kinds.set(element.parentNode, siblings);
    return (this.#sizes.get(element) ?? this.#measure(element, outer, siblings.of(element))) !== BY_PARTS;
  }

  /**
   * Counts the elements of a part, and gives BY_PARTS as soon as they are too many or innerText would be wrong.
   * The limit of a read plays no part in this, so that every page of a text is laid out alike.
   * @param {Element} element @param {Hiding} outer @param {Lookalikes} kind @returns {number}
   */
  #measure(element, outer, kind) {
    let [hiding, size] = [outer, 1];
    if (!kind.arePlain || isHidden(outer) || !element.checkVisibility(DRAWN_OPAQUE)) {
      if (!element.hasChildNodes() || HAS_FALLBACK.has(element.localName)) return 1;
      if (element instanceof SVGElement && !element.textContent?.trim()) return 1;
      const style = getComputedStyle(element);
      if (!element.checkVisibility() && style.display !== "contents") return 1;
      hiding = hidingInside(outer, element, style);
      // innerText leaves out what `content-visibility: auto` has put off drawing.
      const isPlain = !isHidden(hiding) && !hiding.deferred && paintsText(element, style);
      kind.count(isPlain);
      if (!isPlain && (element.localName === "select" || hasOwnText(element))) size = BY_PARTS;
    }
    for (let child = element.firstElementChild; child && size <= LARGE_PART; child = child.nextElementSibling)
      size += this.#measure(child, hiding, kind.of(child));
    if (size > LARGE_PART) size = BY_PARTS;
    // A small part is quicker to measure again than to remember.
    if (size > 8) this.#sizes.set(element, size);
    return size;
  }

  /** @param {Element} element @param {Hiding} outer @param {TextBuilder} out @param {boolean} isTight whether blocks get no blank lines */
  #append(element, outer, out, isTight) {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== "contents" && !element.checkVisibility()) return;
    if (element.localName === "br") {
      if (!isHidden(outer)) out.endLine();
      return;
    }
    const breaks = element.localName === "p" && !isTight ? 2 : Number(breaksLines(display));
    if (isLongSelect(element)) {
      if (style.visibility !== "visible" || isHidden(hidingInside(outer, element, style))) return;
      out.breakLines(1);
      out.add(fewOptionsOf(element));
      out.breakLines(1);
    } else if (this.#isWhole(element, outer)) {
      const text = HAS_FALLBACK.has(element.localName) ? "" : element.innerText;
      const isShallow = isTight || display === "table-row" || display === "table-cell" || !text;
      out.breakLines(isShallow ? breaks : breaksAround(element, "firstChild"));
      out.add(text, display.startsWith("inline-") || element.localName === "img");
      out.breakLines(isShallow ? breaks : breaksAround(element, "lastChild"));
    } else {
      const hiding = hidingInside(outer, element, style);
      const ownBreaks = isHidden(hiding) && /absolute|fixed/.test(style.position) ? 0 : breaks;
      out.breakLines(ownBreaks);
      this.#appendChildren(element, hiding, style, out);
      out.breakLines(ownBreaks);
      // Words on the two sides of a hidden box stay apart.
      if (ownBreaks < breaks) out.space();
    }
    if (display === "table-cell" && element.nextElementSibling) out.endCell();
  }

  /** @param {Element} element @param {Hiding} hiding @param {CSSStyleDeclaration} style @param {TextBuilder} out */
  #appendChildren(element, hiding, style, out) {
    const isTight = this.#composite.has(element);
    const showsText =
      style.visibility === "visible" &&
      style.contentVisibility !== "hidden" &&
      !element.matches("details:not([open])") &&
      !isHidden(hiding) &&
      paintsText(element, style);
    for (const child of drawnChildren(element)) {
      if (out.isFull) return;
      if (child instanceof Element) this.#append(child, hiding, out, isTight);
      else if (child instanceof Text && showsText) out.addStyled(child.data, style);
      else if (child instanceof Text && /\s/.test(child.data)) out.space();
    }
  }
}

/** @param {Element} element @returns {element is HTMLSelectElement} */
function isLongSelect(element) {
  return element instanceof HTMLSelectElement && element.length > LONG_LIST;
}
