// A list of options, with the submenus that it opens. This class serves one that stands open in the page, such as a radio group.
import { whatAppeared } from "../changes/diff.js";
import { closestDrawn, drawnParent, elementAt, encloses, focusedElement, rootOf } from "../dom/drawn.js";
import { tickTargetOf } from "../fill/widgets.js";
import { isControl } from "../tree/controls.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { wrappersOf } from "../tree/wrappers.js";
import { listHangingFrom, openersIn, partsOf } from "./field.js";
import { textsOf } from "./match.js";
import { DECLARED_OPTION, hasClass, isMarked, optionsIn, TICK, textsIn, tickOptions } from "./options.js";

/** @typedef {import("./options.js").Option} Option */

export const LIST = "[role=listbox], [role=menu], [role=tree]";
const NEAR_PX = 48;

/** The outermost box that floats over the page and holds `inner`, but not `anchor`. @param {Element | null} inner @param {Element} anchor */
export function floatingAround(inner, anchor) {
  let floating;
  for (let box = inner; box && !encloses(box, anchor); box = drawnParent(box))
    if (/absolute|fixed/.test(getComputedStyle(box).position) && box.clientHeight > 1) floating = box;
  return floating;
}

/** @param {Element} one @param {Element} other */
export function areNear(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < NEAR_PX;
}

/** The box that floats just below or above an element. @param {Element} anchor */
export function hangingOn(anchor) {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const boxes = [bottom + 20, top - 20].map((y) => floatingAround(elementAt(left + 20, y), anchor));
  return boxes.find((box) => box && Math.abs(box.getBoundingClientRect().left - left) < NEAR_PX);
}

/** Whether an element is drawn in the first line of a field. @param {Element} element @param {Element} frame */
function isInField(element, frame) {
  const [own, field] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  return encloses(frame, element) && own.bottom <= field.bottom + 4 && own.top >= field.top - 20 && own.height <= 48;
}

function readPage() {
  return readTree(document.documentElement, { textOnly: true });
}

export class List {
  /** The boxes that have been a part of the list. @type {Element[]} */
  boxes = [];
  /** The page before the latest input that can open a list. @type {import("../tree/node.js").TreeNode | undefined} */
  #before;
  /** @type {Element | null} */
  #focusedBefore = null;
  #ticks;

  /** @param {Element} anchor what new boxes have to be near @param {() => Element[]} [ticks] gives the options, if they are radio buttons or checkboxes */
  constructor(anchor, ticks) {
    this.anchor = anchor;
    this.#ticks = ticks;
  }

  /** The boxes of the list that a person sees now. */
  roots() {
    const seen = [...new Set(this.boxes)].filter(isVisible);
    return seen.filter((one) => !seen.some((outer) => outer !== one && encloses(outer, one)));
  }

  options() {
    return this.#ticks ? tickOptions(this.#ticks()) : optionsIn(this.roots());
  }

  /** The options that the list marks. In a list that stands open, "active" cannot mean only that the pointer is on it. */
  marked() {
    const options = this.options();
    const marked = options.filter(isMarked);
    return marked.length ? marked : options.filter(({ element }) => hasClass(element, "active|current|on"));
  }

  /** The texts that show what is chosen. */
  shown() {
    return textsOf(this.marked());
  }

  /** Notes what the page shows, so that what the next input opens can be told from it. */
  rememberPage() {
    [this.#before, this.#focusedBefore] = [readPage(), focusedElement()];
  }

  /** The boxes that have appeared since then. A popup comes whole, though its rows arrive one by one. */
  appeared() {
    const { anchor } = this;
    const boxes = (this.#before ? whatAppeared(this.#before, readPage()) : []).map((region) => {
      const words = textsIn(region).find(({ text }) => text.trim())?.holder ?? region;
      return floatingAround(words.element, anchor) ?? region.element;
    });
    // A popup that holds only a search box has no words, but takes the focus.
    const focused = focusedElement();
    const isEntered = this.#before && focused instanceof HTMLInputElement && focused !== this.#focusedBefore;
    const entered = isEntered && floatingAround(focused, anchor);
    if (entered) boxes.push(entered);
    const isMessage = (/** @type {Element} */ box) =>
      closestDrawn(box, (one) => one.matches("[role=alert], [role=status]"));
    return [...new Set(boxes)].filter((box) => !encloses(box, anchor) && !isInField(box, anchor) && !isMessage(box));
  }

  /** Takes what has appeared beside the list for a part of it, and says whether there was any. */
  adoptAppeared() {
    const open = this.roots();
    const near = this.appeared().filter((box) => {
      if (open.some((root) => encloses(root, box))) return false;
      return [this.anchor, ...open].some((known) => areNear(known, box)) || encloses(box, focusedElement());
    });
    const floating = near.filter((box) => floatingAround(box, this.anchor));
    const found = floating.length || open.length ? floating : near;
    this.boxes.push(...found);
    return found.length > 0;
  }
}

/** @param {Element} box */
function ticksIn(box) {
  return partsOf(box, TICK, false).filter((tick) => tickTargetOf(tick) && !tick.parentElement?.closest(TICK));
}

/** The radio buttons or checkboxes that belong with this one. @param {Element} tick */
function groupOf(tick) {
  if (tick instanceof HTMLInputElement && tick.name) {
    const inputs = [...rootOf(tick).querySelectorAll("input")];
    return inputs.filter(({ name, form, type }) => name === tick.name && form === tick.form && type === tick.type);
  }
  const group = tick.closest("[role=radiogroup], [role=group], fieldset");
  return (group ? [group] : wrappersOf(tick)).map(ticksIn).find((ticks) => ticks.length > 1) ?? [tick];
}

/** Options without roles stand one below the other, or are controls side by side. A field's tags are neither. @param {Option[]} options */
function looksLikeList(options) {
  const [first, second] = options.slice(-2).map(({ element }) => element);
  if (!second || first.localName !== second.localName || first.parentNode !== second.parentNode) return false;
  const isBelow = second.getBoundingClientRect().top >= first.getBoundingClientRect().bottom - 2;
  return (isControl(first) && isControl(second)) || (isBelow && (options.length > 2 || first.matches("li")));
}

/** The open list that an element is, or undefined if it has to be opened. @param {Element} element */
export function openListAt(element) {
  const listOf = (/** @type {(() => Element[]) | undefined} */ ticks) =>
    Object.assign(new List(element, ticks), { boxes: [element] });
  // Some kits give the role of the list to the button that opens it.
  if (element.matches("[aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false])")) return undefined;
  if (element.matches(`:is(${TICK}):not([aria-expanded])`)) return listOf(() => groupOf(element));
  const isDeclared = element.matches(`${LIST}, [role=menubar], [role=radiogroup]`);
  const openers = openersIn(element);
  const opensList = openers.some((opener) => opener.matches("[role=combobox], [aria-haspopup], [readonly]"));
  if ((!isDeclared && (opensList || element.matches("button"))) || listHangingFrom(element)) return undefined;
  const options = optionsIn([element]);
  if (options.some((option) => option.element.matches(DECLARED_OPTION))) return listOf(undefined);
  if (ticksIn(element).length > 0) return listOf(() => ticksIn(element));
  const isList = isDeclared ? !element.querySelector(DECLARED_OPTION) : openers.length === 0 && looksLikeList(options);
  return isList ? listOf(undefined) : undefined;
}
