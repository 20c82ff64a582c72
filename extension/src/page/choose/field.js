// The closed part of a custom list: where a person clicks to open it, and what it shows as chosen.
import { oneLine } from "../../shared/strings.js";
import { closestDrawn, elementAt, encloses } from "../dom/drawn.js";
import { centerInView } from "../input/pointer.js";
import { isControl } from "../tree/controls.js";
import { descendants } from "../tree/node.js";
import { isSecret } from "../tree/secrets.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { frameOf, wrappersOf } from "../tree/wrappers.js";
import { DECORATION, optionsIn, textsIn } from "./options.js";

const TEXT_INPUT = "input:is(:not([type]), [type=text], [type=search])";
export const OPENER = `${TEXT_INPUT}, [role=combobox], [aria-haspopup]:not([aria-haspopup=false], [role^=menuitem])`;
const NO_CHOICE = "legend, [role=listbox], [aria-live], [aria-hidden=true]:not(:has([role=combobox]))";
const REMOVER = /remove|close|delete|删除|移除/i;

/** The elements in a box that have a place in the layout and match a selector. @param {Element} box @param {string} selector @param {boolean} [textOnly] false adds hidden inputs that have a stand-in */
export function partsOf(box, selector, textOnly = true) {
  return descendants(readTree(box, { textOnly }), ({ element }) => element.matches(selector)).map(
    ({ element }) => element,
  );
}

/** The controls in a box that may open a list. @param {Element} box */
export function openersIn(box) {
  const found = partsOf(box, OPENER).filter((one) => one.ariaHidden !== "true");
  return found.filter((one) => !found.some((inner) => inner !== one && encloses(one, inner)));
}

/** The list that hangs open from a wrapper, as after an earlier click. @param {Element} wrapper */
export function listHangingFrom(wrapper) {
  const tree = readTree(wrapper, { textOnly: true });
  return descendants(tree, ({ floats }) => floats).find(({ box, element }) => {
    const hangs = Math.abs(box.top - tree.box.bottom) < 16 || Math.abs(box.bottom - tree.box.top) < 16;
    return hangs && optionsIn([element]).length > 1;
  })?.element;
}

/** @param {Element} element */
function hitAtCentre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return elementAt(left + width / 2, top + height / 2);
}

export class Field {
  /** @param {Element} element the field, a part of it, or a wrapper */
  constructor(element) {
    const isOwn = (/** @type {Element} */ opener) =>
      encloses(frameOf(opener), element) || element.matches("input[aria-hidden=true]");
    const around = () =>
      wrappersOf(element, 4).flatMap((outer) => [...outer.querySelectorAll(OPENER)].filter(isVisible).filter(isOwn));
    /** The control that takes the focus and has the ARIA state. @type {Element} */
    this.opener = openersIn(element)[0] ?? around().find((one) => one.ariaHidden !== "true") ?? element;
    const frame = frameOf(this.opener);
    const inner = frame === element && !isControl(frame) && partsOf(frame, "*").filter(isVisible).find(isControl);
    /** What a person takes for the field. */
    this.frame = inner || frame;
    /** The frame, or the wrapper that the caller gave. */
    this.box = encloses(element, frame) ? element : frame;
  }

  get input() {
    const { opener } = this;
    return opener instanceof HTMLInputElement && !isSecret(opener) ? opener : undefined;
  }

  /** Whether the field says that its list is open, or undefined if it does not say. */
  get isExpanded() {
    const declaring = closestDrawn(this.opener, (outer) => outer === this.box || outer.hasAttribute("aria-expanded"));
    return declaring?.ariaExpanded ? declaring.ariaExpanded === "true" : undefined;
  }

  get isUncovered() {
    return encloses(this.frame, hitAtCentre(this.frame));
  }

  /** The texts that the field draws beside its input. @param {Element[]} lists their texts are not the field's */
  tags(lists) {
    const isOwn = (/** @type {Element} */ inner) =>
      !lists.includes(inner) && !inner.matches(NO_CHOICE) && (!inner.matches("label") || encloses(inner, this.opener));
    const tree = readTree(this.box, { textOnly: true, only: (inner) => inner === this.box || isOwn(inner) });
    return [...Map.groupBy(textsIn(tree), ({ holder }) => holder.element)]
      .map(([holder, texts]) => ({ holder, text: oneLine(texts.map(({ text }) => text).join("")) }))
      .filter(({ text }) => text);
  }

  /** What to click to open the list. The field's middle may be the cross of a tag. @param {Element[]} lists */
  clickTarget(lists) {
    if (!this.isUncovered) centerInView(this.frame);
    if (this.frame.matches("button, input")) return this.frame;
    const inner = [this.input, ...this.tags(lists).map(({ holder }) => holder)];
    const clear = inner.find((one) => one && encloses(this.frame, one) && hitAtCentre(one) === one);
    const middle = hitAtCentre(this.frame);
    return clear ?? (middle && this.isUncovered && middle.getBoundingClientRect().width > 30 ? middle : this.frame);
  }

  /** The cross that takes a tag away. @param {Element} holder what holds the tag's text */
  removerOf(holder) {
    const isOwnTag = (/** @type {Element} */ tag) =>
      tag !== this.frame &&
      encloses(this.box, tag) &&
      !encloses(tag, this.opener) &&
      DECORATION.test(tag.textContent.replace(holder.textContent, ""));
    const parts = [holder, ...wrappersOf(holder)].filter(isOwnTag).flatMap((tag) => [...tag.querySelectorAll("*")]);
    return parts.find((part) => {
      const says = REMOVER.test(`${part.classList} ${part.ariaLabel}`) || /^[×✕✖]$/.test(part.textContent.trim());
      return says && !encloses(part, holder) && isVisible(part);
    });
  }
}
