// Walks what a person sees in reading order, and writes it as Markdown.
import { isField, tickOf } from "../controls.js";
import { drawnChildren, drawnParent, isFrame, shadowOf } from "../dom.js";
import { codeEditorOfInput, isEditor } from "../editor.js";
import { drawnText, isWindowed } from "../editorview.js";
import { Namer } from "../names.js";
import { isListed } from "../read/elements.js";
import { breaksLines } from "../read/layout.js";
import { abridge } from "../strings.js";
import { hidingInside, hidingOf, isHidden } from "../visibility/hiding.js";
import { paintsText } from "../visibility/paint.js";
import { isVisible } from "../visibility/visible.js";
import { formulasIn } from "./formulas.js";
import { markOf, seenValue } from "./marks.js";
import { drawnByCss, imageText, isCodeBlock } from "./markup.js";
import { scrollingOf } from "./scrollers.js";
import { Shaper } from "./shaper.js";
import { cellsOf, rowsOfGrid } from "./tables.js";
import { clean, FRAME, flatten, hasMarks, REF, token } from "./text.js";

/**
 * What an element takes over from those around it.
 * @typedef {object} Context
 * @property {import("../visibility/hiding.js").Hiding} hiding
 * @property {boolean} [isCode]
 * @property {boolean} [isInLine] in a cell, a heading or another thing that takes one line
 * @property {boolean} [isMuted] in a label, whose text is the name of its field
 */

/** How an element is written depends on how it goes on, so the walk runs this far past its limit. */
const LOOK_AHEAD = 600;
/** The children of these are no text of the page. */
const HAS_FALLBACK = new Set(["canvas", "video", "audio", "object", "progress", "meter"]);
/** These can be controls although they are not drawn. */
const UNDRAWN_CONTROLS = "input, select, textarea, area";
const TALLEST_LINE = 64;

/** @param {string} text */
function lettersOf(text) {
  return text.replace(/[^\p{L}\d]+/gu, "").toLowerCase();
}

/** Valid only while the page does not change, and inside withReadCache. */
export class Writer {
  /** @type {import("./marks.js").ControlMark[]} */
  marks = [];
  /** What has been written out of its turn. @type {Set<Element>} */
  #written = new Set();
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
    const text = this.#element(element, { hiding: hidingOf(drawnParent(element)) });
    this.#written.add(element);
    return text;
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
    return this.#add(markOf(control, name));
  }

  /** @param {Element} element @param {Context} outer @returns {string} */
  #element(element, outer) {
    if (this.#written.has(element)) return "";
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== "contents" && !element.checkVisibility()) return this.#undrawn(element);
    if (element.localName === "br") return isHidden(outer.hiding) ? "" : this.#shaper.lineBreak(outer);
    const hiding = hidingInside(outer.hiding, element, style);
    const context = hiding === outer.hiding ? outer : { ...outer, hiding };
    const text = this.#leaf(element, style, context) ?? this.#branch(element, style, display, context);
    if (!breaksLines(display)) return display === "table-cell" ? `${text} ` : text;
    if (!text && /absolute|fixed/.test(style.position)) return " ";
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

  /** Writes an element whose children are not walked, and gives undefined for any other. @param {Element} element @param {CSSStyleDeclaration} style @param {Context} context */
  #leaf(element, style, context) {
    const isSeen = () => !isHidden(context.hiding) && style.visibility === "visible";
    const formula = this.#formulas.get(element);
    if (formula) return isSeen() ? this.#count(this.#shaper.formula(formula(), context)) : "";
    if (isFrame(element))
      return element.clientWidth > 1 && element.clientHeight > 1 && isVisible(element)
        ? this.#shaper.block(element, this.#add({ element, text: FRAME }), context)
        : "";
    const input = this.#editorInputs.get(element);
    const holdsValue = isField(element) || element.localName === "select";
    if (!this.#isMarkdown) {
      if (input || holdsValue || isEditor(element))
        return isListed(input ?? element) ? this.#mark(input ?? element) : holdsValue ? "" : undefined;
      return undefined;
    }
    if (input || (isEditor(element) && isWindowed(element)))
      return isSeen() ? this.#count(this.#shaper.code(element, drawnText(element))) : "";
    if (holdsValue) {
      const tick = tickOf(element);
      if (!isVisible(element)) return "";
      return tick === undefined ? ` ${this.#text(seenValue(element), "preserve", context)} ` : `[${tick ? "x" : " "}] `;
    }
    // A button's text is no content, unless it is that of a heading or a cell.
    return element.localName === "button" && !context.isInLine ? " " : undefined;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {string} display @param {Context} outer */
  #branch(element, style, display, outer) {
    const isControl = !this.#isMarkdown && isListed(element);
    const hasChildren = element.firstElementChild !== null;
    const cells = hasChildren && !outer.isInLine && !outer.isCode && display !== "inline" && cellsOf(element, display);
    if (cells) return this.#row(cells, outer, isControl ? this.#mark(element, "") : "");

    const isCode = !outer.isCode && !outer.isInLine && isCodeBlock(element, style);
    let context = this.#shaper.contextInside(element, outer, isCode);
    if (this.#isNameOfField(element)) context = { ...context, isMuted: true };
    const scrolling = display !== "inline" && !isHidden(outer.hiding) ? scrollingOf(element, style) : undefined;
    const rows = display === "grid" && !context.isInLine && !context.isCode && rowsOfGrid(element, style);
    const room = this.#room;
    let text = rows ? this.#rows(rows, context) : this.#children(element, style, context);
    if (hasChildren && display.endsWith("flex") && !context.isCode && this.#isOneLine(element, style))
      text = this.#shaper.oneLine(text);
    if (isControl) text = this.#control(element, text, room);
    text = this.#shaper.shape(element, style, text, outer, isCode);
    if (!scrolling || (this.#isMarkdown && !scrolling.isPartial)) return text;
    const mark = this.#isMarkdown ? "" : `[scrollable ${REF}]{${scrolling.state}}`;
    return `${this.#add({ element, text: mark, isPartial: scrolling.isPartial }).trim()}\n${text}`;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style */
  #isOneLine(element, style) {
    return style.flexDirection.startsWith("row") && element.getBoundingClientRect().height <= TALLEST_LINE;
  }

  /** @param {Element} element */
  #isNameOfField(element) {
    const field = !this.#isMarkdown && element instanceof HTMLLabelElement && element.control;
    if (!field || !isListed(field)) return false;
    return lettersOf(this.#namer.nameOf(field)).includes(lettersOf(element.textContent));
  }

  /** Puts a control's mark in the place of its content, or before it if the name does not say it all. @param {Element} element @param {string} content @param {number} room before the content */
  #control(element, content, room) {
    const name = this.#namer.nameOf(element);
    const isLarge = hasMarks(content) || content.length > 400;
    if (!isLarge && lettersOf(name).includes(lettersOf(content))) {
      this.#room = room;
      return this.#mark(element, content.includes("~~") ? flatten(content) : name);
    }
    const isOwnName = element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
    // A short content says all that a name made from it would.
    const shortName = content.length < 200 && hasMarks(content) ? "" : abridge(name, 40);
    return this.#mark(element, isOwnName ? name : shortName) + (isLarge ? content : `${flatten(content)} `);
  }

  /** @param {Element[][]} rows @param {Context} context */
  #rows(rows, context) {
    let text = "";
    for (const cells of rows) if (!this.isFull) text += this.#row(cells, context, "");
    return text;
  }

  /** @param {Element[]} cells @param {Context} outer @param {string} mark of the row itself */
  #row(cells, outer, mark) {
    const context = { ...outer, isInLine: true };
    const drawn = cells.filter((cell) => cell.checkVisibility() || getComputedStyle(cell).display === "contents");
    const row = this.#shaper.row(drawn.map((cell, at) => [cell, (at ? "" : mark) + this.#element(cell, context)]));
    if (row) this.#room -= 2 * drawn.length;
    return row;
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Context} context */
  #children(element, style, context) {
    const tag = element.localName;
    if (HAS_FALLBACK.has(tag)) return "";
    const isSeen = !context.isMuted && !isHidden(context.hiding) && style.visibility === "visible";
    if (element instanceof HTMLImageElement) return isSeen ? this.#count(imageText(element, this.#isMarkdown)) : "";
    if (
      element instanceof SVGElement &&
      !element.textContent.trim() &&
      !element.querySelector("a, [role], [tabindex], [onclick]")
    )
      return "";
    const shadow = shadowOf(element);
    if (shadow) this.#survey(shadow);
    /** @type {boolean | undefined} */
    let showsText;
    let text = isSeen ? this.#text(drawnByCss(element, "::before"), "collapse", context) : "";
    for (const child of drawnChildren(element)) {
      if (this.isFull) return text;
      if (child instanceof Element) text += this.#element(child, context);
      else if (child instanceof Text) {
        showsText ??=
          isSeen &&
          style.contentVisibility !== "hidden" &&
          !(tag === "details" && !element.hasAttribute("open")) &&
          paintsText(element, style);
        text += showsText ? this.#text(child.data, style.whiteSpaceCollapse, context) : " ";
      }
    }
    return isSeen ? text + this.#text(drawnByCss(element, "::after"), "collapse", context) : text;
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
