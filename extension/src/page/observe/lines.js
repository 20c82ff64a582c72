// The page as a list of lines, in a form that is quick to take and to compare.

import { oneLine } from "../../shared/strings.js";
import { drawnChildren, isFrame, shadowOf, withReadCache } from "../dom/drawn.js";
import { isEditor } from "../editor/find.js";
import { Look } from "../outline/look.js";
import { isListed, shownValue } from "../read/elements.js";
import { breaksLines } from "../read/layout.js";
import { isButtonInput, isDisabled, isField, tickOf } from "../tree/controls.js";
import { Lookalikes } from "../tree/lookalikes.js";
import { isVisible } from "../tree/visibility/visible.js";
import { shapeOf } from "./shape.js";

/**
 * A text or a control. `state` is what a control is and holds, and "" for a text. `isSpaced` says that a gap stands before it.
 * @typedef {{node: Node, text: string, state: string, shape: string, isSpaced: boolean}} Part
 */
/**
 * `exact` stands for all that the line shows, and `shape` for all but its digits. `layer` is the dialog, menu or form around it.
 * @typedef {{element: Element, layer?: Element, parts: Part[], exact: string, shape: string}} Line
 */
/** @typedef {{block: Element, layer?: Element, isRow?: boolean}} Place */

const LAYERS = "dialog, form, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
const ROWS = "tr, li, [role=row], [role=listitem]";
const INNER_CONTROLS = "a[href], button, input, select, textarea, [role], [tabindex], [contenteditable]";
const WITHOUT_TEXT = new Set(["select", "textarea", "canvas", "video", "audio", "object", "progress", "meter"]);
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
    if (block) withReadCache(() => this.#visit(block, { block }, undefined));
    this.#endLine();
  }

  /** @param {Element} element @param {Place} outer @param {Look | undefined} parent */
  #visit(element, outer, parent) {
    const look = new Look(element, parent?.hiding ?? {}, parent?.kind ?? new Lookalikes());
    const { display, kind } = look;
    if (!look.isDrawn) {
      // A label is all that shows of many a checkbox.
      if (element.matches("input[type=checkbox], input[type=radio]") && isListed(element))
        this.#add(element, "", stateOf(element), outer);
      return;
    }
    let place = outer;
    const isBlock = !outer.isRow && (breaksLines(display) || element.localName === "br");
    if (isBlock) {
      this.#endLine();
      place = { ...place, block: element, isRow: isRow(element) };
    }
    if (kind.agreed("layer", () => element.matches(LAYERS))) place = { ...place, layer: element };
    const isBox = display !== "inline" && display !== "contents";
    this.#isSpaced ||= isBox;
    if (this.#addOwn(look, place)) this.#visitChildren(look, place);
    this.#isSpaced ||= isBox;
    if (isBlock) this.#endLine();
  }

  /** Adds the element if it is a control or a frame, and says whether its content is still to come. @param {Look} look @param {Place} place */
  #addOwn(look, place) {
    const { element } = look;
    if (isFrame(element)) {
      if (element.clientWidth > 1 && element.clientHeight > 1 && isVisible(element)) this.frames.push(element);
      return false;
    }
    const lacksText = WITHOUT_TEXT.has(element.localName);
    if (!look.isMarked) return !lacksText;
    const hasValue = lacksText || look.kind.agreed("holds", () => isField(element) || isEditor(element));
    const label = hasValue ? "" : labelOf(look);
    this.#add(element, label ?? "", stateOf(element), place);
    return label === undefined;
  }

  /** @param {Look} look @param {Place} place */
  #visitChildren(look, place) {
    const shadow = shadowOf(look.element);
    if (shadow) this.roots.push(shadow);
    for (const child of drawnChildren(look.element)) {
      if (child instanceof Element) this.#visit(child, place, look);
      else if (child instanceof Text) this.#addText(child, look, place);
    }
  }

  /** @param {Text} node @param {Look} parent @param {Place} place */
  #addText(node, parent, place) {
    const { data } = node;
    this.#isSpaced ||= /^\s/.test(data);
    const text = oneLine(data);
    if (text && parent.showsText) this.#add(node, text, "", place);
    this.#isSpaced ||= /\s$/.test(data);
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

/** The text of a control, unless that is a box with content of its own. @param {Look} look */
function labelOf(look) {
  const { element: control, kind } = look;
  const isAsWritten = () => kind.agreed("as written", () => look.style.textTransform === "none");
  if (!control.firstElementChild && !shadowOf(control) && isAsWritten()) return shortText(control.textContent);
  if (control.querySelector(INNER_CONTROLS) && !control.matches("button")) return undefined;
  // innerText sees nothing of a shadow root or a slot.
  if (shadowOf(control) || control.querySelector("slot")) return undefined;
  return shortText(control instanceof HTMLElement ? control.innerText : control.textContent);
}

/** @param {string} content */
function shortText(content) {
  const text = oneLine(content);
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
