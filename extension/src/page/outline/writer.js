// Walks what a person sees in reading order, and writes it as Markdown.

import { drawnChildren, drawnParent, isFrame, shadowOf } from "../dom/drawn.js";
import { codeEditorOfInput, isEditor } from "../editor/find.js";
import { drawnText, isWindowed } from "../editor/view.js";
import { isListed } from "../read/elements.js";
import { breaksLines } from "../read/layout.js";
import { isField, tickOf } from "../tree/controls.js";
import { rowsOfGrid } from "../tree/flatgrid.js";
import { formulasIn } from "../tree/formulas.js";
import { Lookalikes } from "../tree/lookalikes.js";
import { Namer } from "../tree/names.js";
import { scrollingOf } from "../tree/scrollers.js";
import { hidingOf, isHidden } from "../tree/visibility/hiding.js";
import { isVisible } from "../tree/visibility/visible.js";
import { Look } from "./look.js";
import { markOf, seenValue } from "./marks.js";
import { drawnByCss, imageText, isCodeBlock } from "./markup.js";
import { isNameOfField, nameAndRest } from "./naming.js";
import { Shaper } from "./shaper.js";
import { cellsOf } from "./tables.js";
import { clean, FRAME, REF, token } from "./text.js";

/**
 * What an element takes over from those around it.
 * @typedef {object} Context
 * @property {boolean} [isCode]
 * @property {boolean} [isInLine] in a cell, a heading or another thing that takes one line
 * @property {boolean} [isMuted] in a label, whose text is the name of its field
 */
/** @typedef {Pick<Look, "hiding" | "kind">} Parent */

/** How an element is written depends on how it goes on, so the walk runs this far past its limit. */
const LOOK_AHEAD = 600;
/** The children of these are no text of the page. */
const HAS_FALLBACK = new Set(["canvas", "video", "audio", "object", "progress", "meter"]);
/** These can be controls although they are not drawn. */
const UNDRAWN_CONTROLS = "input, select, textarea, area";
const TALLEST_LINE = 64;

/** @param {Look} box laid out by flex */
function isOneLine({ element, style }) {
  return style.flexDirection.startsWith("row") && element.getBoundingClientRect().height <= TALLEST_LINE;
}

/** Valid only while the page does not change, and inside withReadCache. */
export class Writer {
  /** @type {import("./marks.js").ControlMark[]} */
  marks = [];
  /** The options of each select that a query has found. @type {Map<Element, HTMLOptionElement[]>} */
  foundOptions = new Map();
  /** What has been written out of its turn. @type {Set<Element>} */
  #written = new Set();
  /** The kind of each element whose children are written by themselves. @type {Map<Element | null, Lookalikes>} */
  #kinds = new Map();
  #namer = new Namer();
  /** @type {ReturnType<typeof formulasIn>} */
  #formulas = new Map();
  /** The unseen input of each code editor, by its box. @type {Map<Element, Element>} */
  #editorInputs = new Map();
  #room;
  #isMarkdown;
  #shaper;

  /** @param {Element} scope @param {number} limit @param {boolean} isMarkdown */
  constructor(scope, limit, isMarkdown) {
    this.#room = limit + LOOK_AHEAD;
    this.#isMarkdown = isMarkdown;
    this.#shaper = new Shaper(isMarkdown);
    this.#survey(scope.parentElement ?? scope);
  }

  get isFull() {
    return this.#room < 0;
  }

  /** Writes an element, and leaves it out of whatever is written later. @param {Element} element */
  write(element) {
    const text = this.#element(element, {}, this.#parentOf(element));
    this.#written.add(element);
    return text;
  }

  /** Does the same for the cells of a row that has no element. @param {Element[]} cells */
  writeRow(cells) {
    const text = this.#row(cells, {}, this.#parentOf(cells[0]), "");
    for (const cell of cells) this.#written.add(cell);
    return text;
  }

  /** @param {Element} element @returns {Parent} */
  #parentOf(element) {
    const parent = drawnParent(element);
    const kind = this.#kinds.get(parent) ?? new Lookalikes();
    this.#kinds.set(parent, kind);
    return { hiding: hidingOf(parent), kind };
  }

  /** Finds the elements that are known by what they hold. @param {Element | ShadowRoot} root */
  #survey(root) {
    for (const [drawing, formula] of formulasIn(root)) this.#formulas.set(drawing, formula);
    for (const input of root.querySelectorAll("textarea, [role=textbox]")) {
      const box = codeEditorOfInput(input);
      if (box) this.#editorInputs.set(box, input);
    }
  }

  /** @param {import("./marks.js").ControlMark} mark */
  #add(mark) {
    this.#room -= mark.text.length;
    return ` ${token(this.marks.push(mark) - 1)} `;
  }

  /** @param {Element} control */
  #mark(control, name = this.#namer.nameOf(control)) {
    return this.#add(markOf(control, name, this.foundOptions.get(control)));
  }

  /** @param {Element} element @param {Context} context @param {Parent} parent @returns {string} */
  #element(element, context, parent) {
    if (this.#written.has(element)) return "";
    const look = new Look(element, parent.hiding, parent.kind);
    const { display } = look;
    if (!look.isDrawn) return this.#undrawn(element);
    if (element.localName === "br") return isHidden(parent.hiding) ? "" : this.#shaper.lineBreak(context);
    const text = this.#leaf(look, context) ?? this.#branch(look, context);
    if (!breaksLines(display)) return display === "table-cell" ? `${text} ` : text;
    if (!text && /absolute|fixed/.test(look.style.position)) return " ";
    return this.#shaper.block(element, text, context);
  }

  /** @param {Element} element */
  #undrawn(element) {
    if (this.#isMarkdown) return "";
    const controls = element.matches(UNDRAWN_CONTROLS)
      ? [element]
      : [...element.querySelectorAll("input[type=file], area")];
    return controls.map((control) => (isListed(control) ? this.#mark(control) : "")).join("");
  }

  /** Writes an element whose children are not walked, and gives undefined for any other. @param {Look} look @param {Context} context */
  #leaf(look, context) {
    const { element } = look;
    const formula = this.#formulas.get(element);
    if (formula) return look.isSeen ? this.#count(this.#shaper.formula(formula(), context)) : "";
    if (isFrame(element))
      return element.clientWidth > 1 && element.clientHeight > 1 && isVisible(element)
        ? this.#shaper.block(element, this.#add({ element, text: FRAME }), context)
        : "";
    const input = this.#editorInputs.get(element);
    const holdsValue = isField(element) || element.localName === "select";
    if (!(input || holdsValue || look.kind.agreed("editor", () => isEditor(element))))
      // A button's text is no content, unless it is that of a heading or a cell.
      return this.#isMarkdown && element.localName === "button" && !context.isInLine ? " " : undefined;
    if (!this.#isMarkdown)
      return (input ? isListed(input) : look.isMarked) ? this.#mark(input ?? element) : holdsValue ? "" : undefined;
    if (input || (isEditor(element) && isWindowed(element)))
      return look.isSeen ? this.#count(this.#shaper.code(element, drawnText(element))) : "";
    if (!holdsValue) return undefined;
    if (!isVisible(element)) return "";
    const tick = tickOf(element);
    if (tick !== undefined) return `[${tick ? "x" : " "}] `;
    const found = this.foundOptions.get(element)?.map(({ label }) => label);
    return ` ${this.#text(found?.join(", ") ?? seenValue(element), "preserve", context)} `;
  }

  /** @param {Look} look @param {Context} outer */
  #branch(look, outer) {
    const { element, display, kind } = look;
    const isControl = !this.#isMarkdown && look.isMarked;
    const hasChildren = element.firstElementChild !== null;
    const cells = hasChildren && !outer.isInLine && !outer.isCode && display !== "inline" && cellsOf(look);
    if (cells) return this.#row(cells, outer, look, isControl ? this.#mark(element, "") : "");

    const isCode = !outer.isCode && !outer.isInLine && isCodeBlock(look);
    let context = this.#shaper.contextInside(element, outer, isCode);
    if (!this.#isMarkdown && isNameOfField(element, this.#namer)) context = { ...context, isMuted: true };
    const clips = display !== "inline" && kind.agreed("clips", () => look.style.overflowY !== "visible");
    const scrolling = clips && !isHidden(look.hiding) ? scrollingOf(element, look.style) : undefined;
    const rows = display === "grid" && !context.isInLine && !context.isCode && rowsOfGrid(element);
    const room = this.#room;
    let text = rows ? this.#rows(rows, context, look) : this.#children(look, context);
    if (hasChildren && display.endsWith("flex") && !context.isCode && !context.isInLine && isOneLine(look))
      text = this.#shaper.oneLine(text);
    if (isControl) text = this.#control(look, text, room);
    text = this.#shaper.shape(look, text, outer, isCode);
    if (!scrolling || (this.#isMarkdown && !scrolling.isPartial)) return text;
    const mark = this.#isMarkdown ? "" : `[scrollable ${REF}]{${scrolling.state}}`;
    return `${this.#add({ element, text: mark, isPartial: scrolling.isPartial }).trim()}\n${text}`;
  }

  /** Puts a control's mark before its content, or in its place. @param {Look} look @param {string} content @param {number} room before the content */
  #control(look, content, room) {
    const { name, rest } = nameAndRest(look, content, this.#namer);
    if (!rest) this.#room = room;
    return this.#mark(look.element, name) + rest;
  }

  /** @param {Element[][]} rows @param {Context} context @param {Parent} grid */
  #rows(rows, context, grid) {
    let text = "";
    for (const cells of rows) if (!this.isFull) text += this.#row(cells, context, grid, "");
    return text;
  }

  /** @param {Element[]} cells @param {Context} outer @param {Parent} parent @param {string} mark of the row itself */
  #row(cells, outer, parent, mark) {
    const context = { ...outer, isInLine: true };
    const drawn = cells.filter((cell) => cell.checkVisibility() || getComputedStyle(cell).display === "contents");
    const row = this.#shaper.row(
      drawn.map((cell, at) => [cell, (at ? "" : mark) + this.#element(cell, context, parent)]),
    );
    if (row) this.#room -= 2 * drawn.length;
    return row;
  }

  /** @param {Look} look @param {Context} context */
  #children(look, context) {
    const { element, kind } = look;
    if (HAS_FALLBACK.has(element.localName)) return "";
    const isSeen = !context.isMuted && look.isSeen;
    if (element instanceof HTMLImageElement) return isSeen ? this.#count(imageText(element, this.#isMarkdown)) : "";
    if (
      element instanceof SVGElement &&
      !element.textContent.trim() &&
      !element.querySelector("a, [role], [tabindex], [onclick]")
    )
      return "";
    const shadow = shadowOf(element);
    if (shadow) this.#survey(shadow);
    const drawn = (/** @type {string} */ pseudo) =>
      isSeen
        ? this.#text(
            kind.agreed(pseudo, () => drawnByCss(element, pseudo)),
            "collapse",
            context,
          )
        : "";
    let text = drawn("::before");
    for (const child of drawnChildren(element)) {
      if (this.isFull) return text;
      if (child instanceof Element) text += this.#element(child, context, look);
      else if (child instanceof Text) text += isSeen ? this.#ownText(child.data, look, context) : " ";
    }
    return text + drawn("::after");
  }

  /** @param {string} data @param {Look} look @param {Context} context */
  #ownText(data, look, context) {
    if (!look.showsText) return " ";
    return this.#text(
      data,
      look.kind.agreed("spaces", () => look.style.whiteSpaceCollapse),
      context,
    );
  }

  /** @param {string} data @param {string} collapse the CSS for its spaces @param {Context} context */
  #text(data, collapse, context) {
    return data && this.#count(this.#shaper.text(clean(data), collapse, context));
  }

  /** @param {string} text */
  #count(text) {
    this.#room -= text.trim().length;
    return text;
  }
}
