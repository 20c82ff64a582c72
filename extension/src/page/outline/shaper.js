// Gives text the shape that its element has: a heading, a list item, a row, code.

import { destination, EMPHASIS, headingLevel, ListNumbers, languageOf } from "./markup.js";
import { isHeaderRow, Spans } from "./tables.js";
import {
  backticksFor,
  clean,
  enclose,
  escapeMarkdown,
  fence,
  flatten,
  HEADER_ROW,
  indent,
  KEPT_BREAK,
  KEPT_SPACE,
  PARAGRAPH,
  ROW,
  tidy,
} from "./text.js";

/** @typedef {import("./writer.js").Context} Context */

/** @param {string} text */
function keepSpacing(text) {
  return text.replace(/\r?\n/g, KEPT_BREAK).replaceAll(" ", KEPT_SPACE);
}

export class Shaper {
  #spans = new Spans();
  #numbers = new ListNumbers();
  #isMarkdown;
  /** What stands between two blocks. */
  #gap;

  /** @param {boolean} isMarkdown */
  constructor(isMarkdown) {
    this.#isMarkdown = isMarkdown;
    this.#gap = isMarkdown ? PARAGRAPH : "\n";
  }

  /** @param {Element} element @param {Context} outer @param {boolean} isCodeBlock @returns {Context} */
  contextInside(element, outer, isCodeBlock) {
    if (isCodeBlock) return { ...outer, isCode: true };
    if (element.localName === "code" && !outer.isCode) return { ...outer, isCode: true, isInLine: true };
    return headingLevel(element) ? { ...outer, isInLine: true } : outer;
  }

  /** @param {string} data @param {string} collapse the CSS for its spaces @param {Context} context */
  text(data, collapse, context) {
    const text = this.#isMarkdown && !context.isCode ? escapeMarkdown(data) : data;
    if (collapse === "collapse")
      return text.replace(/[ \t\n\r\f]+/g, " ").replaceAll("\u00a0", context.isCode ? KEPT_SPACE : " ");
    if (context.isCode) return keepSpacing(text);
    return text
      .replace(/\n\s*\n/g, PARAGRAPH)
      .replaceAll("\n", this.lineBreak(context))
      .replace(/ {2,}/g, keepSpacing)
      .replaceAll(PARAGRAPH, this.#gap);
  }

  /** @param {Context} context */
  lineBreak({ isCode }) {
    if (isCode) return KEPT_BREAK;
    return this.#isMarkdown ? `${KEPT_SPACE}${KEPT_SPACE}\n` : "\n";
  }

  /** Sets text apart from what is around it. The items of a list stay close. @param {Element} element @param {string} text @param {Context} context */
  block(element, text, { isCode }) {
    const gap = isCode || (this.#isMarkdown && element.matches("li, li > ul, li > ol")) ? "\n" : this.#gap;
    return gap + text + gap;
  }

  /** Joins blocks that stand side by side, unless they have a shape that needs its lines. @param {string} text */
  oneLine(text) {
    return /[\ufdd2\ufdd3\ufdd5\ufdd6]/.test(text) ? text : ` ${flatten(text)} `;
  }

  /** @param {Element} element @param {string} source */
  code(element, source) {
    return this.#gap + fence(keepSpacing(clean(source)), languageOf(element)) + this.#gap;
  }

  /** @param {{tex: string, isBlock: boolean}} formula @param {Context} context */
  formula({ tex, isBlock }, { isInLine }) {
    if (!isBlock || isInLine) return `$${flatten(clean(tex))}$`;
    return this.#gap + keepSpacing(`$$\n${clean(tex)}\n$$`) + this.#gap;
  }

  /** @param {[Element, string][]} cells each with its text */
  row(cells) {
    const texts = this.#spans.place(cells).map((text) => flatten(text).replaceAll("|", "\\|"));
    if (!texts.some(Boolean)) return "";
    const kind = cells.length > 1 && isHeaderRow(cells.map(([cell]) => cell)) ? HEADER_ROW : ROW;
    return `${this.#gap}${kind}| ${texts.join(" | ")} |${this.#gap}`;
  }

  /** @param {import("./look.js").Look} look @param {string} content @param {Context} outer @param {boolean} isCodeBlock */
  shape(look, content, outer, isCodeBlock) {
    const { element } = look;
    const tag = element.localName;
    if (tag === "hr" && this.#isMarkdown && !outer.isInLine) return "---";
    if (!content || outer.isCode) return content;
    if (isCodeBlock) return this.#gap + fence(content, languageOf(element), element.textContent) + this.#gap;
    let text = this.#inline(element, content);
    // A ticked box often strikes out the text beside it by CSS alone, so each element is asked.
    if (look.style.textDecorationLine.includes("line-through") || tag === "del")
      text = enclose(text.replaceAll("~~", ""), "~~");
    if (outer.isInLine) return text;
    const level = headingLevel(element);
    if (level) return flatten(text) && `${this.#gap}${"#".repeat(level)}${KEPT_SPACE}${flatten(text)}${this.#gap}`;
    if (tag === "blockquote") return tidy(text) && indent(tidy(text), "> ", "> ");
    return tag === "li" ? this.#item(element, look.style, text) : text;
  }

  /** @param {Element} element @param {string} text */
  #inline(element, text) {
    if (!this.#isMarkdown) return text;
    if (element.localName === "code") {
      const [code, ticks] = [flatten(text), backticksFor(text, 1)];
      return code && (ticks.length > 1 ? `${ticks} ${code} ${ticks}` : ticks + code + ticks);
    }
    const address = element instanceof HTMLAnchorElement && destination(element.href);
    if (address) return enclose(text, "[", `]${address}`).replace(/\[(#+\ufdd2)/g, "$1[");
    const signs = EMPHASIS.get(element.localName);
    return signs ? enclose(text, ...signs) : text;
  }

  /** @param {Element} item @param {CSSStyleDeclaration} style @param {string} content */
  #item(item, style, content) {
    const text = tidy(content);
    if (!text || text.startsWith(ROW)) return content;
    // Menus and tabs are lists without marks. A list that counts by CSS has none either, but shows numbers.
    const isBare = style.listStyleType === "none" || !style.display.includes("list-item");
    const number =
      isBare && !getComputedStyle(item, "::before").content.includes("counter") ? undefined : this.#numbers.of(item);
    if (isBare && number === undefined && !this.#isMarkdown) return content;
    const marker = number === undefined ? "- " : `${number}. `;
    return indent(text, marker, " ".repeat(marker.length));
  }
}
