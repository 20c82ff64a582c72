// A list that its field opens. It is the box that the field names by ARIA, or else what appears beside the field upon Cubby's input.
import { oneLine } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { encloses, focusedElement, rootOf } from "../dom/drawn.js";
import { letPageReact } from "../fill/reaction.js";
import { until } from "../settle/rest.js";
import { isVisible } from "../tree/visibility/visible.js";
import { listHangingFrom, OPENER } from "./field.js";
import { floatingAround, hangingOn, LIST, List } from "./list.js";
import { bestFits, FIT, textsOf } from "./match.js";
import { isMarked, optionsIn } from "./options.js";

/** The longest wait for a list that a timer or a stream may still open. */
const OPEN_MS = 2000;
const CLOSE_MS = 1000;

/** The boxes that each field has opened. @type {WeakMap<Element, Element[]>} */
const earlierBoxes = new WeakMap();

/** The field was clicked, and no options were found. `boxes` is what it opened instead. */
export class NoList extends Failure {
  /** @param {Element[]} boxes */
  constructor(boxes) {
    super(
      "element_not_actionable",
      boxes.length
        ? "The element was clicked, and Cubby finds no options in what opened. Nothing was chosen. Go on with control_click in it:"
        : "The element was clicked, and no list opened. Read the page to see whether the click changed it, and give the list's own field.",
    );
    this.boxes = boxes;
  }
}

/** @param {Element | undefined} element @returns {element is HTMLInputElement} */
function takesText(element) {
  return element instanceof HTMLInputElement && !element.readOnly && !element.disabled;
}

export class Popup extends List {
  /** The input that holds Cubby's search, and what it held before. @type {{field: HTMLInputElement, text: string} | undefined} */
  searched;
  #texts;
  #inputs;

  /** @param {import("./field.js").Field} field @param {string[]} texts the wanted options @param {import("./inputs.js").InputChannel} inputs */
  constructor(field, texts, inputs) {
    super(field.frame);
    this.field = field;
    this.#texts = texts;
    this.#inputs = inputs;
    // A list that is still fading out from the last choice would be taken for a part of the page.
    if (field.isExpanded === false) this.boxes = earlierBoxes.get(field.opener)?.filter(isVisible) ?? [];
    earlierBoxes.set(field.opener, this.boxes);
    const hanging = listHangingFrom(field.box);
    if (hanging) this.boxes.push(hanging);
  }

  /** ARIA may name a hidden copy for screen readers, so the floating box around that counts. */
  roots() {
    const { opener, isExpanded } = this.field;
    const ids = ["aria-controls", "aria-owns"].flatMap((name) => opener.getAttribute(name)?.split(/\s+/) ?? []);
    for (const named of isExpanded === false ? [] : ids.flatMap((id) => rootOf(opener).getElementById(id) ?? [])) {
      const box = floatingAround(named, opener) ?? (named.matches(LIST) ? named : undefined);
      if (box && !this.boxes.includes(box)) this.boxes.push(box);
    }
    return super.roots();
  }

  get isOpen() {
    return this.field.isExpanded !== false && this.roots().length > 0;
  }

  marked() {
    return this.isOpen ? this.options().filter(isMarked) : [];
  }

  tags() {
    return this.field.tags([...this.roots(), ...this.boxes]);
  }

  shown() {
    return [...textsOf(this.tags()), oneLine(this.field.input?.value)].filter(Boolean);
  }

  /** What the field shows, without the text of an input that takes keys, which may be only a search. */
  committed() {
    return this.field.input?.readOnly ? this.shown() : textsOf(this.tags());
  }

  /** The input that searches the list, in the list or in the field. */
  get searchField() {
    const inList = this.roots().flatMap((root) => [...root.querySelectorAll(OPENER)].filter(isVisible));
    return [...inList, this.field.input].find(takesText);
  }

  /**
   * Whether a click on the field only shows or hides these boxes, so that a second one is safe.
   * A plain button may have paid, and the box may be its tooltip or its receipt.
   * @param {Element[]} boxes
   */
  #onlyToggles(boxes) {
    const { opener, frame, isExpanded } = this.field;
    if (boxes.every((box) => box.matches("[role=tooltip], :has([role=tooltip])"))) return false;
    if (isExpanded !== undefined || opener.matches(OPENER) || boxes.some((box) => box.matches(LIST))) return true;
    const options = optionsIn(boxes);
    const isOffered = this.#texts.some((text) => bestFits(options, text).fit >= FIT.piece);
    return options.length > 1 && (isOffered || !frame.matches("button, a, input, [role=button]"));
  }

  #clickField() {
    return this.#inputs.send({ kind: "click", element: this.field.clickTarget(this.boxes) });
  }

  /** Clicks the field, and says whether a list has opened. @param {boolean} mayOpenNone */
  async #openByClick(mayOpenNone) {
    this.rememberPage();
    await this.#clickField();
    const hasOpened = () => this.roots().length > 0 || this.adoptAppeared();
    return this.#inputs.expect(hasOpened, mayOpenNone ? 0 : OPEN_MS);
  }

  async open() {
    if (this.isOpen) return;
    const { box, frame, input } = this.field;
    await until(() => this.roots().length === 0, { ms: CLOSE_MS });
    const near = hangingOn(frame);
    const hanging = near && this.#onlyToggles([near]) ? near : undefined;
    // A field that takes text may open its list only for a search.
    if (await this.#openByClick(Boolean(hanging) || takesText(input))) return;
    // A list that was open before has either been closed by the click, or left so.
    if (hanging && !isVisible(hanging)) await this.#openByClick(false);
    else if (hanging && (this.field.isExpanded || encloses(box, focusedElement()))) this.boxes.push(hanging);
    if (this.roots().length === 0 && !this.searchField) throw new NoList(this.appeared());
  }

  /** @param {HTMLInputElement} field @param {string} text */
  async search(field, text) {
    this.searched ??= { field, text: field.value };
    if (field.value === text) return;
    if (!this.isOpen) this.rememberPage();
    await this.#inputs.send({ kind: "type", field, text });
  }

  /** Puts back what the input held, as some fields keep a search as their value. Says whether it typed. */
  async endSearch() {
    const { searched } = this;
    this.searched = undefined;
    if (!searched || !isVisible(searched.field) || [searched.text, ""].includes(searched.field.value)) return false;
    await this.#inputs.send({ kind: "type", ...searched });
    await letPageReact();
    return true;
  }

  /** Says whether the list has closed by the time the page is at rest. */
  awaitClosing() {
    return until(() => !this.isOpen, { ms: CLOSE_MS });
  }

  /** Closes the list, and leaves the field so that it drops a search. Escape comes last, since it may also close a dialog around the field. */
  async close() {
    const { field } = this;
    const focused = focusedElement();
    if (focused instanceof HTMLElement && encloses(field.box, focused) && (this.isOpen || takesText(field.input))) {
      await this.#inputs.send({ kind: "script", run: () => focused.blur() });
      await this.awaitClosing();
    }
    if (this.isOpen && this.#onlyToggles(this.roots()) && field.isUncovered) {
      await this.#clickField();
      await this.awaitClosing();
    }
    if (this.isOpen) await this.#inputs.send({ kind: "escape" });
    // The list may go on fading, unless it has a backdrop that would take the next click.
    await until(() => !this.isOpen && (field.isUncovered || this.roots().length === 0), { ms: CLOSE_MS });
  }
}
