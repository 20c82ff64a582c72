// The closed part of a custom list: where a person clicks to open it, and what it shows as chosen.

import { oneLine } from "../../shared/strings.js";
import { closestDrawn, elementAt, encloses, walk } from "../dom/drawn.js";
import { wrappersOf } from "../fill/widgets.js";
import { centerInView } from "../input/pointer.js";
import { isControl } from "../tree/controls.js";
import { isSecret } from "../tree/secrets.js";
import { blockOf, drawnTexts, isDrawn } from "./drawn.js";
import { isDecoration, optionsIn } from "./options.js";

const TEXT_INPUT = "input:is(:not([type]), [type=text], [type=search])";
export const OPENER = `${TEXT_INPUT}, [role=combobox], [aria-haspopup]:not([aria-haspopup=false], [role^=menuitem])`;
const REMOVER = /remove|close|delete|删除|移除/i;

/** The controls in a box that may open a list. @param {Element} box */
export function openersIn(box) {
  /** @type {Element[]} */
  const found = [];
  walk(box, (element) => {
    if (element.matches(OPENER) && element.checkVisibility() && !element.matches("[aria-hidden=true]"))
      found.push(element);
    return found.length < 9;
  });
  return found.filter((one) => !found.some((inner) => inner !== one && encloses(one, inner)));
}

/** The list that hangs open from a wrapper, as after an earlier click. @param {Element} wrapper */
export function listHangingFrom(wrapper) {
  const { top, bottom } = wrapper.getBoundingClientRect();
  return [...wrapper.querySelectorAll("div, ul, ol, dl")].find((inner) => {
    if (!/absolute|fixed/.test(getComputedStyle(inner).position) || !isDrawn(inner)) return false;
    const own = inner.getBoundingClientRect();
    const hangs = Math.abs(own.top - bottom) < 16 || Math.abs(own.bottom - top) < 16;
    return hangs && optionsIn([inner]).length > 1;
  });
}

/** @param {Element} element */
function hasFrame(element) {
  const style = getComputedStyle(element);
  const isLined = Number.parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
  return isLined || element.querySelector(":scope > fieldset") !== null;
}

/** The box that a person takes for the field. A text input is often only a sliver of it. @param {Element} opener */
export function frameOf(opener) {
  if (!opener.matches("input") || hasFrame(opener)) return opener;
  const own = wrappersOf(opener, 5).filter((outer) => openersIn(outer).length === 1);
  const hasCursor = (/** @type {Element} */ outer) => /pointer|text/.test(getComputedStyle(outer).cursor);
  const framed = own.find((outer) => hasFrame(outer) && outer.getBoundingClientRect().height < 200);
  return framed ?? own.findLast(hasCursor) ?? own[0] ?? opener;
}

/** @param {Element} element */
function hitAtCentre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return elementAt(left + width / 2, top + height / 2);
}

export class Field {
  /** The boxes of the open list, whose texts are not the field's. @type {Element[]} */
  lists = [];

  /** @param {Element} element the field, a part of it, or a wrapper */
  constructor(element) {
    const isOwn = (/** @type {Element} */ opener) =>
      encloses(frameOf(opener), element) || element.matches("input[aria-hidden=true]");
    const around = () => wrappersOf(element, 4).flatMap((outer) => openersIn(outer).filter(isOwn));
    /** @type {Element} */
    this.opener = openersIn(element)[0] ?? around()[0] ?? element;
    const frame = frameOf(this.opener);
    this.frame = frame === element && !isControl(frame) ? (firstControlIn(frame) ?? frame) : frame;
    this.box = encloses(element, frame) ? element : frame;
    const open = listHangingFrom(this.box);
    if (open) this.lists.push(open);
  }

  get input() {
    const { opener } = this;
    return opener instanceof HTMLInputElement && !isSecret(opener) ? opener : undefined;
  }

  /** Whether the field says that its list is open, or undefined if it does not say. */
  get isExpanded() {
    const declaring = closestDrawn(this.opener, (outer) => outer === this.box || outer.hasAttribute("aria-expanded"));
    const state = declaring?.getAttribute("aria-expanded");
    return state ? state === "true" : undefined;
  }

  /** The texts that the field draws, such as its tags. What stands in its input may be only a search, and is left out. */
  tags() {
    const skips = (/** @type {Element} */ inner) =>
      inner !== this.box &&
      (this.lists.includes(inner) ||
        inner.matches("legend, [role=listbox], [aria-live], [aria-hidden=true]:not(:has([role=combobox]))") ||
        (inner.matches("label") && !encloses(inner, this.opener)));
    const lines = Map.groupBy(drawnTexts(this.box, skips), ({ holder }) => blockOf(holder));
    return [...lines.values()].flatMap((line) => {
      const own = line.filter(({ text }) => !isDecoration(text));
      const holders = Map.groupBy(own, ({ holder }) => holder);
      return [...holders].map(([holder, texts]) => ({ holder, text: oneLine(texts.map(({ text }) => text).join("")) }));
    });
  }

  /** All that the field shows. */
  texts() {
    return [...this.tags().map(({ text }) => text), oneLine(this.input?.value)].filter(Boolean);
  }

  /** What to click to open the list. The field's middle may be the cross of a tag, and its arrow may turn into one. */
  handle() {
    if (!encloses(this.frame, hitAtCentre(this.frame))) centerInView(this.frame);
    if (this.frame.matches("button, input")) return this.frame;
    const inner = [this.input, ...this.tags().map(({ holder }) => holder)];
    const clear = inner.find((one) => one && encloses(this.frame, one) && hitAtCentre(one) === one && isDrawn(one));
    const middle = hitAtCentre(this.frame);
    const isWide = middle && encloses(this.frame, middle) && middle.getBoundingClientRect().width > 30;
    return clear ?? (isWide ? middle : this.frame);
  }

  /** The cross that takes a tag away. @param {Element} holder what holds the tag's text */
  removerOf(holder) {
    const isOwnTag = (/** @type {Element} */ tag) =>
      tag !== this.frame &&
      encloses(this.box, tag) &&
      !encloses(tag, this.opener) &&
      isDecoration(tag.textContent.replace(holder.textContent, ""));
    const parts = [holder, ...wrappersOf(holder)].filter(isOwnTag).flatMap((tag) => [...tag.querySelectorAll("*")]);
    return parts.find((part) => {
      const says = REMOVER.test(`${part.classList} ${part.ariaLabel}`) || /^[×✕✖]$/.test(part.textContent.trim());
      return says && !encloses(part, holder) && isDrawn(part);
    });
  }
}

/** @param {Element} wrapper */
function firstControlIn(wrapper) {
  return [...wrapper.querySelectorAll("*")].find((inner) => isDrawn(inner) && isControl(inner));
}
