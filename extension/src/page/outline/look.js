// How one element is drawn, for the walks that ask this of every element. In a long list, most answers come from the rows before.

import { isListed } from "../read/elements.js";
import { hasListener } from "../tree/listening.js";
import { Lookalikes } from "../tree/lookalikes.js";
import { isRedundant } from "../tree/redundant.js";
import { hidingInside, isHidden } from "../tree/visibility/hiding.js";
import { paintsText } from "../tree/visibility/paint.js";

/** @typedef {import("../tree/visibility/hiding.js").Hiding} Hiding */

const PLAINLY_DRAWN = { opacityProperty: true, visibilityProperty: true };

export class Look {
  /** @type {CSSStyleDeclaration | undefined} */
  #style;
  #isPlainlyDrawn;

  /** @param {Element} element @param {Hiding} outer its parent's @param {Lookalikes} parentKind */
  constructor(element, outer, parentKind) {
    this.element = element;
    this.#isPlainlyDrawn = element.checkVisibility(PLAINLY_DRAWN);
    /** An element that may be hidden is like no other. */
    this.kind = this.#isPlainlyDrawn && !isHidden(outer) ? parentKind.of(element) : new Lookalikes();
    this.display = this.kind.agreed("display", () => this.style.display);
    this.isDrawn = this.#isPlainlyDrawn || this.display === "contents" || element.checkVisibility();
    /** @type {Hiding} */
    this.hiding = outer;
    if (this.isDrawn) this.kind.agreed("hides", () => this.#addOwnHiding(outer));
  }

  /** Gives a new object for an element that hides something, and so never agrees on that. @param {Hiding} outer */
  #addOwnHiding(outer) {
    this.hiding = hidingInside(outer, this.element, this.style);
    return this.hiding !== outer && {};
  }

  get style() {
    this.#style ??= getComputedStyle(this.element);
    return this.#style;
  }

  get isSeen() {
    return !isHidden(this.hiding) && (this.#isPlainlyDrawn || this.style.visibility === "visible");
  }

  /** Whether a person sees the text that stands directly in the element. */
  get showsText() {
    const { element } = this;
    if (!this.isSeen || (element.localName === "details" && !element.hasAttribute("open"))) return false;
    return this.kind.agreed(
      "paints",
      () => this.style.contentVisibility !== "hidden" && paintsText(element, this.style),
    );
  }

  /** Whether an outline marks the element as a control. */
  get isMarked() {
    const { element } = this;
    return this.kind.agreed(
      hasListener(element) ? "listens" : "marked",
      () => isListed(element) && !isRedundant(element),
    );
  }
}
