// The page as a list of lines, in a form that is quick to take and to compare.
import { isButtonInput, isDisabled, isField, tickOf } from "../controls.js";
import { drawnChildren, isFrame, shadowOf, withReadCache } from "../dom.js";
import { isEditor } from "../editor.js";
import { isListed, shownValue } from "../read/elements.js";
import { breaksLines } from "../read/layout.js";
import { oneLine } from "../strings.js";
import { hidingInside, isHidden } from "../visibility/hiding.js";
import { paintsText } from "../visibility/paint.js";
import { isVisible } from "../visibility/visible.js";
import { shapeOf } from "./shape.js";

/**
 * A text or a control. `state` is what a control is and holds, and "" for a text. `isSpaced` says that a gap stands before it.
 * @typedef {{node: Node, text: string, state: string, shape: string, isSpaced: boolean}} Part
 */
/**
 * `exact` stands for all that the line shows, and `shape` for all but its digits. `layer` is the dialog, menu or form around it.
 * @typedef {{element: Element, layer?: Element, parts: Part[], exact: string, shape: string}} Line
 */
/** @typedef {{hiding: import("../visibility/hiding.js").Hiding, block: Element, layer?: Element, isRow?: boolean}} Place */

const LAYERS = "dialog, form, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
const ROWS = "tr, li, [role=row], [role=listitem]";
const INNER_CONTROLS = "a[href], button, input, select, textarea, [role], [tabindex], [contenteditable]";
const WITHOUT_TEXT = "select, textarea, canvas, video, audio, object, progress, meter";
const TRAITS = ["role", "type", "aria-label", "aria-expanded", "aria-selected", "aria-pressed", "aria-current"];
const LONGEST_ROW = 400;
const LONGEST_LABEL = 120;

export class Survey {
  /** @type {Line[]} */
  lines = [];
  /** @type {(Document | ShadowRoot)[]} */
  roots = [document];
  /** The frames that a person can see. @type {Element[]} */
  frames = [];
  /** @type {Line | undefined} */
  #line;
  #isSpaced = false;

  constructor() {
    const block = document.body ?? document.documentElement;
    if (block) withReadCache(() => this.#visit(block, { hiding: {}, block }));
    this.#endLine();
  }

  /** @param {Element} element @param {Place} outer */
  #visit(element, outer) {
    const style = getComputedStyle(element);
    if (style.display !== "contents" && !element.checkVisibility()) {
      // A label is all that shows of many a checkbox.
      if (element.matches("input[type=checkbox], input[type=radio]") && isListed(element))
        this.#add(element, "", stateOf(element), outer);
      return;
    }
    const place = { ...outer, hiding: hidingInside(outer.hiding, element, style) };
    const isBlock = !outer.isRow && (breaksLines(style.display) || element.localName === "br");
    if (isBlock) {
      this.#endLine();
      place.block = element;
      place.isRow = isRow(element);
    }
    if (element.matches(LAYERS)) place.layer = element;
    const isBox = style.display !== "inline" && style.display !== "contents";
    this.#isSpaced ||= isBox;
    if (this.#addOwn(element, place)) this.#visitChildren(element, style, place);
    this.#isSpaced ||= isBox;
    if (isBlock) this.#endLine();
  }

  /** Adds the element if it is a control or a frame, and says whether its content is still to come. @param {Element} element @param {Place} place */
  #addOwn(element, place) {
    if (isFrame(element)) {
      if (element.clientWidth > 1 && element.clientHeight > 1 && isVisible(element)) this.frames.push(element);
      return false;
    }
    if (!isListed(element)) return !element.matches(WITHOUT_TEXT);
    const hasValue = isField(element) || element.matches(WITHOUT_TEXT) || isEditor(element);
    const label = hasValue ? "" : labelOf(element);
    this.#add(element, label ?? "", stateOf(element), place);
    return label === undefined;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Place} place */
  #visitChildren(element, style, place) {
    /** @type {boolean | undefined} */
    let showsText;
    const children = [...drawnChildren(element)];
    if (children[0]?.parentNode instanceof ShadowRoot) this.roots.push(children[0].parentNode);
    for (const child of children) {
      if (child instanceof Element) this.#visit(child, place);
      if (!(child instanceof Text)) continue;
      this.#isSpaced ||= /^\s/.test(child.data);
      const text = oneLine(child.data);
      if (!text) continue;
      showsText ??=
        style.visibility === "visible" &&
        style.contentVisibility !== "hidden" &&
        !element.matches("details:not([open])") &&
        !isHidden(place.hiding) &&
        paintsText(element, style);
      if (showsText) this.#add(child, text, "", place);
      this.#isSpaced ||= /\s$/.test(child.data);
    }
  }

  /** @param {Node} node @param {string} text @param {string} state @param {Place} place */
  #add(node, text, state, { block, layer }) {
    this.#line ??= { element: block, layer, parts: [], exact: "", shape: "" };
    const shape = shapeOf(text) + state;
    const isSpaced = this.#isSpaced;
    this.#line.parts.push({ node, text, state, shape, isSpaced });
    this.#isSpaced = false;
    // A part without a shape is punctuation or a spinner.
    if (!shape) return;
    this.#line.exact += `${isSpaced && this.#line.exact ? " " : ""}${text}${state}`;
    this.#line.shape += `${shape}\n`;
  }

  #endLine() {
    if (this.#line?.shape) this.lines.push(this.#line);
    this.#line = undefined;
  }
}

/** A short row counts as one line, so that a change in it is told with the row's name. @param {Element} element */
function isRow(element) {
  return element.matches(ROWS) && !element.querySelector(ROWS) && oneLine(element.textContent).length <= LONGEST_ROW;
}

/** The text of a control, unless that is a box with content of its own. @param {Element} control */
function labelOf(control) {
  if (control.querySelector(INNER_CONTROLS) && !control.matches("button")) return undefined;
  // innerText sees nothing of a shadow root or a slot.
  if (shadowOf(control) || control.querySelector("slot")) return undefined;
  const text = oneLine(control instanceof HTMLElement ? control.innerText : control.textContent);
  return text.length > LONGEST_LABEL ? undefined : text;
}

/** It never holds a password, only whether there is one. @param {Element} control */
function stateOf(control) {
  const value =
    shownValue(control) ?? (isField(control) && (isButtonInput(control) ? control.value : control.value !== ""));
  const options = control instanceof HTMLSelectElement ? control.textContent : "";
  const isOpen = control.matches("details[open] > summary");
  const traits = TRAITS.map((name) => control.getAttribute(name));
  return ["\0", control.localName, value, options, tickOf(control), isDisabled(control), isOpen, ...traits].join("\t");
}
