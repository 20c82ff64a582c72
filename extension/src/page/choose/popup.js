// Opens and closes a field's list. Only what the field names, or what appears beside it upon Cubby's own input, counts as that list.
import { elementAt, encloses, focusedElement, rootOf } from "../dom/drawn.js";
import { awaitPaints } from "../dom/timing.js";
import { drawnTexts, floatingAround, gapBetween, isDrawn, walkDrawn } from "./drawn.js";
import { until } from "./errands.js";
import { OPENER, openersIn } from "./field.js";
import { bestFits, FIT } from "./match.js";
import { optionsIn } from "./options.js";
import { NoList } from "./refusals.js";

const NEAR_PX = 48;
const OPEN_MS = 2500;
/** A field that can be typed in may open its list only for a search. */
const OPEN_UNSEARCHED_MS = 700;
const CLOSE_MS = 500;
const FADE_MS = 1500;
const LIST = "[role=listbox], [role=menu], [role=tree]";

/** @param {Element | undefined} element @returns {element is HTMLInputElement} */
function takesText(element) {
  return element instanceof HTMLInputElement && !element.readOnly && !element.disabled;
}

export class Popup {
  /** What was drawn before the latest input. It is undefined while no new list is expected. @type {WeakSet<Element> | undefined} */
  #before;
  /** The input that holds a search of ours, and what it held before. @type {{field: HTMLInputElement, text: string} | undefined} */
  #searched;
  /** The texts that have been looked for in the list. @type {Set<string>} */
  #sought = new Set();
  #field;
  #errands;

  /** @param {import("./field.js").Field} field @param {import("./errands.js").Errands} errands */
  constructor(field, errands) {
    this.#field = field;
    this.#errands = errands;
  }

  /** Notes what is drawn, so that what the next input opens can be told from it. */
  expectMore() {
    const before = new WeakSet();
    walkDrawn(document.documentElement, (element) => Boolean(before.add(element)));
    this.#before = before;
  }

  /** What appears from now on is an effect of the choice, and no part of the list. */
  expectNoMore() {
    this.#before = undefined;
  }

  /** The lists that the field names as its own. A name may point at a hidden copy for screen readers, so the box around it counts. */
  #named() {
    const { opener, isExpanded } = this.#field;
    if (isExpanded === false) return [];
    const ids = ["aria-controls", "aria-owns"].flatMap((name) => opener.getAttribute(name)?.split(/\s+/) ?? []);
    const named = ids.flatMap((id) => rootOf(opener).getElementById(id) ?? []);
    return named.flatMap((list) => floatingAround(list, opener) ?? (list.matches(LIST) ? list : [])).filter(isDrawn);
  }

  /** @param {Element[]} open the lists that are known */
  #appeared(open) {
    const before = this.#before;
    const { frame, opener } = this.#field;
    /** @type {Element[]} */
    const found = [];
    if (!before) return found;
    walkDrawn(document.documentElement, (element) => {
      if (open.includes(element)) return false;
      if (before.has(element) || encloses(element, opener)) return true;
      const floats = Boolean(floatingAround(element, frame));
      const isInField = encloses(frame, element) && !isOutside(element, frame);
      const isNear = [frame, ...open].some((known) => gapBetween(known, element) < NEAR_PX);
      const isEntered = floats && encloses(element, focusedElement());
      const isMessage = element.matches("[role=alert], [role=status]");
      if (isInField || isMessage || !(isNear || isEntered) || (open.length > 0 && !floats)) return false;
      if (drawnTexts(element).some(({ text }) => text.trim()) || openersIn(element).length) found.push(element);
      return false;
    });
    const floating = found.filter((element) => floatingAround(element, frame));
    // A list whose rows arrive one by one is found by its first row.
    return floating.length ? floating.map((element) => floatingAround(element, frame) ?? element) : found;
  }

  /** The boxes of the list that are drawn now. */
  roots() {
    const known = [...this.#field.lists.filter(isDrawn), ...this.#named()];
    const all = [...new Set([...known, ...this.#appeared(known)])];
    const roots = all.filter((one) => !all.some((outer) => outer !== one && encloses(outer, one)));
    this.#field.lists = [...new Set([...this.#field.lists, ...roots])];
    return roots;
  }

  options() {
    return optionsIn(this.roots());
  }

  get isOpen() {
    return this.#field.isExpanded !== false && this.roots().length > 0;
  }

  /** The input that searches the list, in the list or in the field. */
  get searchField() {
    return [...this.roots().flatMap(openersIn), this.#field.input].find(takesText);
  }

  /** A list that hangs on the field already, as after an earlier click. */
  #hanging() {
    const { frame } = this.#field;
    const { left, top, bottom } = frame.getBoundingClientRect();
    const boxes = [bottom + 20, top - 20].map((y) => floatingAround(elementAt(left + 20, y), frame));
    return boxes.find((box) => box && Math.abs(box.getBoundingClientRect().left - left) < NEAR_PX);
  }

  /** Takes the list that hangs on the field for its own. */
  adoptHanging() {
    const hanging = this.#hanging();
    if (hanging) this.#field.lists.push(hanging);
  }

  get #claimsToBeOpen() {
    const { box, isExpanded } = this.#field;
    return isExpanded || box.parentElement?.ariaExpanded === "true" || encloses(box, focusedElement());
  }

  async #clickField() {
    const element = this.#field.handle();
    this.expectMore();
    await this.#errands.ask({ kind: "click", element });
  }

  /**
   * Whether a click on the field is known to do no more than show or hide these boxes, so that a second one is safe.
   * A plain button may have paid, and the box may be its tooltip or its receipt.
   * @param {Element[]} boxes
   */
  #onlyToggles(boxes) {
    const { opener, frame, isExpanded } = this.#field;
    if (boxes.every((box) => box.matches("[role=tooltip], :has([role=tooltip])"))) return false;
    if (isExpanded !== undefined || opener.matches(OPENER) || boxes.some((box) => box.matches(LIST))) return true;
    const options = optionsIn(boxes);
    const isOffered = [...this.#sought].some((text) => bestFits(options, text).fit >= FIT.piece);
    return options.length > 1 && (isOffered || !frame.matches("button, a, input, [role=button]"));
  }

  /** @param {string} text the option that is wanted */
  async open(text) {
    this.#sought.add(text);
    if (this.isOpen) return;
    // A list that is fading out would be taken for a part of the page.
    await until(FADE_MS, () => this.roots().length === 0);
    const near = this.#hanging();
    const hanging = near && this.#onlyToggles([near]) ? near : undefined;
    await this.#clickField();
    const isWaiting = () => hanging || (takesText(this.#field.input) && this.#field.isExpanded !== true);
    const start = performance.now();
    await until(OPEN_MS, () => this.roots().length || (isWaiting() && performance.now() - start > OPEN_UNSEARCHED_MS));
    if (hanging && this.roots().length === 0) {
      // The list was open before. The click has either left it so, or closed it.
      if (!isDrawn(hanging)) await this.#clickField();
      else if (this.#claimsToBeOpen) this.#field.lists.push(hanging);
      await until(OPEN_MS, () => this.roots().length);
    }
    if (this.roots().length === 0 && !this.searchField) throw new NoList();
    await this.settle();
  }

  /** Waits for the list to stand still, since a list that grows into place has no true sizes. */
  async settle() {
    await awaitPaints(2);
    const isRunning = (/** @type {Animation} */ { playState, effect }) =>
      playState === "running" &&
      Number(effect?.getComputedTiming().endTime) < FADE_MS &&
      effect instanceof KeyframeEffect &&
      effect.getKeyframes().some((frame) => "transform" in frame || "height" in frame || "maxHeight" in frame);
    await until(FADE_MS, () => !this.roots().some((root) => root.getAnimations({ subtree: true }).some(isRunning)));
  }

  /** @param {HTMLInputElement} field @param {string} text */
  async search(field, text) {
    this.#searched ??= { field, text: field.value };
    if (field.value === text) return;
    this.expectMore();
    await this.#errands.ask({ kind: "type", field, text });
  }

  /** Puts back what the input held, as some fields keep a search as their value. Says whether it typed. */
  async endSearch() {
    const searched = this.#searched;
    this.#searched = undefined;
    if (!searched?.field.checkVisibility() || [searched.text, ""].includes(searched.field.value)) return false;
    await this.#errands.ask({ kind: "type", ...searched });
    await this.settle();
    return true;
  }

  /** After a choice, the input is the page's to fill or clear. */
  forgetSearch() {
    this.#searched = undefined;
  }

  /** Closes the list, and leaves the field so that it drops a search. Escape comes last, since it may also close a dialog around the field. */
  async close() {
    this.expectNoMore();
    const { box, frame, input } = this.#field;
    const focused = focusedElement();
    const isClosed = () => !this.isOpen;
    if (focused instanceof HTMLElement && encloses(box, focused) && (this.isOpen || takesText(input))) {
      await this.#errands.ask({ kind: "script", run: () => focused.blur() });
      await until(CLOSE_MS, isClosed);
    }
    const handle = this.isOpen && this.#onlyToggles(this.roots()) && this.#field.handle();
    const { left, top, width, height } = frame.getBoundingClientRect();
    if (handle && encloses(frame, elementAt(left + width / 2, top + height / 2))) {
      await this.#errands.ask({ kind: "click", element: handle });
      await until(CLOSE_MS, isClosed);
    }
    if (this.isOpen) await this.#errands.ask({ kind: "escape" });
    await until(FADE_MS, () => this.roots().length === 0);
  }
}

/** Whether an element is drawn above or below the first line of a field. @param {Element} element @param {Element} frame */
function isOutside(element, frame) {
  const [own, field] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  return own.bottom > field.bottom + 4 || own.top < field.top - 20 || own.height > 48;
}
