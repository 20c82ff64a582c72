// Writes a tree as an outline or as Markdown. It touches no DOM.
import { FRAME, REF } from "../../shared/outlinetext.js";
import { abridge } from "../../shared/strings.js";
import { linesHolding } from "../read/query.js";
import {
  enclose,
  escapeImitations,
  KEPT_BREAK,
  KEPT_SPACE,
  keepSpacing,
  PARAGRAPH,
  tidy,
  withSigns,
} from "../tree/draft.js";
import {
  controlsIn,
  isBlock,
  isEmbedded,
  isHeaderRow,
  isPicture,
  isRun,
  isShownFrame,
  runsIn,
  TALLEST_LINE,
} from "../tree/node.js";
import { columnTexts, documentMark, fieldValue, pictureText, plainText } from "../tree/text.js";
import {
  backticksFor,
  escapeMarkdown,
  fence,
  finish,
  flatten,
  HEADER_ROW,
  hasMarks,
  indent,
  ROW,
  token,
} from "./finish.js";
import { isLabelled, isPartial, markOf } from "./marks.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** A control, a pane, a frame or another of Cubby's own marks. @typedef {import("./finish.js").Mark & {node?: TreeNode, isPartial?: boolean}} OutlineMark */
/**
 * What a node takes over from those around it.
 * @typedef {object} Context
 * @property {boolean} [isCode]
 * @property {boolean} [isInLine] in a cell, a heading or another thing that takes one line
 * @property {boolean} [isMuted] in a label, whose text is the name of its field
 */

/** @type {Record<string, string>} */
const EMPHASIS = { b: "**", strong: "**", i: "*", em: "*" };

/** The outline of a node, without what its frames hold. @param {TreeNode} node @param {(element: Element) => string} refOf */
export function renderOutline(node, refOf) {
  const writer = new OutlineWriter([node]);
  const { text, marks } = writer.finish(writer.write(node));
  const refs = marks.flatMap((mark) => (mark.node && mark.text.includes(REF) ? refOf(mark.node.element) : [])).values();
  return text.replaceAll(FRAME, "[frame]").replaceAll(REF, () => refs.next().value ?? "");
}

/** @param {string} text */
function lettersOf(text) {
  return text.replace(/[^\p{L}\d]+/gu, "").toLowerCase();
}

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /\d+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** Whether a name has all of a text, in whole words: "Small" does not say "S", nor "Page 12" "1". @param {string} name @param {string} text */
function says(name, text) {
  const [whole, part] = [lettersOf(name), lettersOf(text)];
  if (part === "" || part === whole) return true;
  const edges = [0];
  for (const word of name.match(WORD) ?? []) edges.push(edges[edges.length - 1] + lettersOf(word).length);
  return edges.some((at) => whole.startsWith(part, at) && edges.includes(at + part.length));
}

/** An address as Markdown takes it. A script or embedded data is none, and a sign-in's name and password are left out. @param {string} [url] */
function destination(url) {
  if (!url || /^(javascript|data|blob):/.test(url)) return "";
  const bare = url.replace(/^([a-z][\w+.-]*:\/\/)[^/?#]*@/, "$1");
  return `(${bare.replaceAll("(", "%28").replaceAll(")", "%29").replaceAll(" ", "%20")})`;
}

/** Writes drafts, in which a token stands for each mark, and finishes them. */
export class OutlineWriter {
  /** @type {OutlineMark[]} */
  #marks = [];
  #fieldNames;
  #isMarkdown;
  #pattern;

  /** @param {TreeNode[]} trees that all nodes to write are in @param {{isMarkdown?: boolean, pattern?: RegExp}} [options] */
  constructor(trees, { isMarkdown = false, pattern } = {}) {
    const marked = trees.flatMap(controlsIn).filter(({ control }) => !control.isRedundant);
    this.#fieldNames = new Map(marked.map(({ element, name }) => [element, name]));
    this.#isMarkdown = isMarkdown;
    this.#pattern = pattern;
    /** What stands between two blocks. */
    this.gap = isMarkdown ? PARAGRAPH : "\n";
  }

  /** Gives the text, with REF for each ref and FRAME for each frame, and its marks in their order. @param {string} draft */
  finish(draft) {
    return finish(draft, this.#marks, this.#isMarkdown);
  }

  /** A line of Cubby's own, which no page can write. @param {string} text @param {TreeNode} [node] */
  ownLine(text, node) {
    return this.gap + this.#add({ text, node }) + this.gap;
  }

  /** @param {TreeNode} node @param {Context} [context] @returns {string} */
  write(node, context = {}) {
    if (node.tag === "br") return node.visibility === "seen" ? this.#lineBreak(context) : "";
    const text = this.#leaf(node, context) ?? this.#branch(node, context);
    if (!isBlock(node)) return node.layout === "cell" ? `${text} ` : text;
    if (!text && node.floats) return " ";
    // The items of a list stay close.
    const isOfList = node.tag === "li" || (node.role === "list" && node.parent?.tag === "li");
    const gap = context.isCode || isOfList ? "\n" : this.gap;
    return gap + text + gap;
  }

  /** @param {OutlineMark} mark */
  #add(mark) {
    return token(this.#marks.push(mark) - 1);
  }

  /** @param {TreeNode} node @param {string} [name] */
  #mark(node, name = node.name) {
    const text = markOf(name === node.name ? node : { ...node, name }, REF, this.#pattern);
    const label = isLabelled(node) ? name : undefined;
    return this.#add({ node, text, label, isPartial: node.control && isPartial(node.control) });
  }

  /** Writes a node whose children are not written, and gives undefined for any other. @param {TreeNode} node @param {Context} context */
  #leaf(node, context) {
    const { control, formula } = node;
    const isSeen = node.visibility === "seen";
    if (formula && !isSeen) return "";
    if (formula?.isBlock && !context.isInLine) return this.gap + keepSpacing(`$$\n${formula.tex}\n$$`) + this.gap;
    if (formula) return `$${flatten(formula.tex)}$`;
    if (node.role === "frame") return isShownFrame(node) ? this.ownLine(FRAME, node) : "";
    if (isEmbedded(node)) return this.ownLine(documentMark(node), node);
    if (!this.#isMarkdown) return control?.isField ? (control.isRedundant ? "" : ` ${this.#mark(node)} `) : undefined;
    // A button's text is no content, unless it is that of a heading or a cell.
    if (node.tag === "button" && !context.isInLine) return " ";
    if (control?.isWindowed) return this.gap + fence(keepSpacing(control.shown), "") + this.gap;
    if (!control?.isField || control.isEditor) return undefined;
    if (control.checked !== undefined) return `${fieldValue(control)} `;
    const searched = control.options?.map(({ label }) => label).join("\n") ?? control.shown;
    const text = (this.#pattern && linesHolding(searched, this.#pattern)) || control.shown;
    return ` ${this.#run({ text, marks: {}, isPreformatted: true }, context)} `;
  }

  /** @param {TreeNode} node @param {Context} outer */
  #branch(node, outer) {
    const isControl = !this.#isMarkdown && node.control && !node.control.isRedundant;
    const isFree = !outer.isInLine && !outer.isCode;
    if (isFree && ((node.columns ?? node.cells)?.length ?? 0) > 1) return this.#row(node, outer, isControl);

    const isCodeBlock = isFree && node.code !== undefined;
    let context = outer;
    if (isCodeBlock) context = { ...outer, isCode: true };
    else if (node.tag === "code" && !outer.isCode) context = { ...outer, isCode: true, isInLine: true };
    else if (node.level) context = { ...outer, isInLine: true };
    if (!this.#isMarkdown && this.#isNameOfField(node)) context = { ...context, isMuted: true };

    let text = isPicture(node) && !context.isMuted ? this.#picture(node) : "";
    for (const child of node.children) text += isRun(child) ? this.#run(child, context) : this.write(child, context);
    // Blocks that stand side by side share a line, unless they have a shape that needs its lines.
    const isLine =
      node.layout === "line" ||
      (node.layout === "inline-box" && node.box.height <= TALLEST_LINE && text.includes("\n"));
    if (isLine && !context.isCode && !context.isInLine && !/[\ufdd2\ufdd3\ufdd5\ufdd6]/.test(text))
      text = ` ${flatten(text)} `;
    if (isControl) text = this.#control(node, text);
    if (isCodeBlock) text &&= this.gap + fence(text, node.code?.language ?? "", node.code?.source) + this.gap;
    else if (!outer.isCode) text = this.#shape(node, text, outer);

    const { scroll } = node;
    if (!scroll) return text;
    const mark = this.#isMarkdown ? "" : `[scrollable ${REF}]{${scroll.range}${scroll.isPartial ? ", partial" : ""}}`;
    return mark || scroll.isPartial ? `${this.#add({ node, text: mark, isPartial: scroll.isPartial })}\n${text}` : text;
  }

  /** Whether a node is a label, all of whose text is in its field's name. @param {TreeNode} node */
  #isNameOfField(node) {
    const name = node.labelFor && this.#fieldNames.get(node.labelFor);
    return name !== undefined && says(name, plainText(node));
  }

  /** Puts a control's mark in the place of its content, or before it where the name does not say it all. @param {TreeNode} node @param {string} content */
  #control(node, content) {
    const isLarge = hasMarks(content) || content.length > 400;
    const hasAriaName = node.control?.hasAriaName;
    const isNamedPicture = hasAriaName && /^\s*!\[[^\]]*\]\s*$/.test(content);
    if (isNamedPicture || (!isLarge && says(node.name, content))) {
      const runs = runsIn(node);
      return ` ${runs.length > 0 && runs.every(({ marks }) => marks.raised) ? "^" : ""}${this.#mark(node)} `;
    }
    // A short content says all that a name made from it would.
    const shortName = content.length < 200 && hasMarks(content) ? "" : abridge(node.name, 40);
    return ` ${this.#mark(node, hasAriaName ? node.name : shortName)} ${isLarge ? content : `${flatten(content)} `}`;
  }

  /** @param {TreeNode} row @param {Context} outer @param {boolean} [isControl] */
  #row(row, outer, isControl) {
    const context = { ...outer, isInLine: true };
    const texts = columnTexts(row, (cell) => this.write(cell, context));
    if (isControl) texts[0] = `${this.#mark(row, "")} ${texts[0]}`;
    const cells = texts.map((text) => flatten(text).replaceAll("|", "\\|"));
    if (!cells.some(Boolean)) return "";
    return `${this.gap}${isHeaderRow(row) ? HEADER_ROW : ROW}| ${cells.join(" | ")} |${this.gap}`;
  }

  /** @param {import("../tree/node.js").Run} run @param {Context} context */
  #run({ text: words, marks, isPreformatted }, context) {
    if (context.isMuted) return " ";
    if (context.isCode) return isPreformatted ? keepSpacing(words) : words.replaceAll("\u00a0", KEPT_SPACE);
    const text = this.#isMarkdown ? escapeMarkdown(words) : escapeImitations(words);
    if (!isPreformatted) return withSigns(text.replaceAll("\u00a0", " "), marks);
    const lines = text
      .replace(/\n\s*\n/g, PARAGRAPH)
      .replaceAll("\n", this.#lineBreak(context))
      .replace(/ {2,}/g, keepSpacing);
    return withSigns(lines.replaceAll(PARAGRAPH, this.gap), marks);
  }

  /** @param {Context} context */
  #lineBreak({ isCode }) {
    if (isCode) return KEPT_BREAK;
    return this.#isMarkdown ? `${KEPT_SPACE}${KEPT_SPACE}\n` : "\n";
  }

  /** @param {TreeNode} node */
  #picture(node) {
    const text = pictureText(node);
    if (!this.#isMarkdown || (text && !text.startsWith("!["))) return text;
    const name = escapeMarkdown(text.slice(2, -1));
    const address = name || node.box.width >= 100 ? destination(node.url) : "";
    return address ? `![${name}]${address}` : name && ` ${name} `;
  }

  /** Gives text the shape that its node has: a link, a heading, a quotation, a list item. @param {TreeNode} node @param {string} content @param {Context} outer */
  #shape(node, content, { isInLine }) {
    if (node.tag === "hr" && this.#isMarkdown && !isInLine) return "---";
    const text = content && this.#isMarkdown ? markdownOf(node, content) : content;
    if (!text || isInLine) return text;
    if (node.level) return flatten(text) && this.gap + "#".repeat(node.level) + KEPT_SPACE + flatten(text) + this.gap;
    if (node.tag === "blockquote") return tidy(text) && indent(tidy(text), "> ", "> ");
    const marker = node.marker || (node.tag === "li" && this.#isMarkdown ? "-" : "");
    const item = marker && tidy(text);
    return item && !item.startsWith(ROW) ? indent(item, `${marker} `, " ".repeat(marker.length + 1)) : text;
  }
}

/** Code, links and emphasis. @param {TreeNode} node @param {string} text */
function markdownOf({ tag, url }, text) {
  if (tag === "code") {
    const [code, ticks] = [flatten(text), backticksFor(text, 1)];
    return code && (ticks.length > 1 ? `${ticks} ${code} ${ticks}` : ticks + code + ticks);
  }
  const address = tag === "a" && destination(url);
  if (address) return enclose(text, "[", `]${address}`).replace(/\[(#+\ufdd2)/g, "$1[");
  if (!Object.hasOwn(EMPHASIS, tag)) return text;
  // What stands out is bold already.
  return EMPHASIS[tag] === "**" && text.includes("\ufde4") ? text : enclose(text, EMPHASIS[tag]);
}
