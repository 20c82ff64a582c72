// The text of a node, laid out in lines as the browser's innerText would. It touches no DOM.
import { abridge, oneLine } from "../../shared/strings.js";
import { escapeImitations, finishDraft, KEPT_BREAK, keepSpacing, PARAGRAPH, tidy, withSigns } from "./draft.js";
import { isBlank, isBlock, isEmbedded, isPicture, isRun } from "./node.js";

/** @typedef {import("./node.js").TreeNode} TreeNode */
/**
 * @typedef {object} TextOptions
 * @property {(control: import("./node.js").Control, node: TreeNode) => string} [field] what stands for an input, a text area or a select
 * @property {(node: TreeNode) => unknown} [skips] such a node is left out
 * @property {boolean} [isRead] It is the text of a read: what stands out from the rows around it gets **, and imitations of marks are escaped.
 */

/** Stands for an inline box, which parts words, and keeps the spaces on both its sides. */
const BOX = "\ufdd9";
const LONGEST_REPEAT = 100;
/** \p{RGI_Emoji} would be exact, but takes each page 20 ms to compile. */
const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Regional_Indicator})[\p{Extended_Pictographic}\p{Emoji_Component}]*$/u;

/** The words alone, without marks or pictures. It is the text to search in. @param {TreeNode} node @param {TextOptions} [options] */
export function plainText(node, options) {
  return layOut(draftOf(node, { ...options, isPlain: true }));
}

/** The text to show: ~~struck~~, ^(raised), _(lowered), ![picture] and $formula$. @param {TreeNode} node @param {TextOptions} [options] */
export function markedText(node, options = {}) {
  return layOut(draftOf(node, options));
}

/** A field's value, or the tick of a box. It suits the `field` option. @param {import("./node.js").Control} control */
export function fieldValue({ checked, shown }) {
  return checked === undefined ? shown : checked ? "[x]" : "[ ]";
}

/** An emoji is its own name. @param {TreeNode} picture */
export function pictureText({ name }) {
  return !name || EMOJI.test(name) ? name : `![${name.replace(/[[\]]/g, "")}]`;
}

/** @param {TreeNode} document */
export function documentMark({ name }) {
  return `[document ${name.replace(/[[\]@]/g, "")}]{not read}`;
}

/**
 * Gives a row one text for each column. A cell's text stands in each row that it spans, so that a row makes sense alone.
 * Across, it stands once, so that no number is doubled, unless it is a heading.
 * @param {TreeNode} row @param {(cell: TreeNode) => string} write is called once for each of the row's own cells
 */
export function columnTexts({ cells = [], columns = cells }, write) {
  return columns.map((cell, at) => {
    const isFirst = cell !== columns[at - 1];
    if (!cell || (!isFirst && cell.role !== "columnheader")) return "";
    if (isFirst && (columns === cells || cells.includes(cell))) return write(cell);
    return abridge(oneLine(markedText(cell)), LONGEST_REPEAT);
  });
}

/** @param {string} draft */
function layOut(draft) {
  const spaced = draft.replace(/ {2,}/g, " ").replace(/ ?([\t\ufdd3]) ?/g, "$1");
  const trimmed = spaced.replace(/(?<=^|[\n\ufdd4])[ \ufdd9]+|[ \ufdd9]+(?=[\n\ufdd4]{0,20}$)/g, "");
  const parted = trimmed.replace(/(?<=[^\s\ufdd2-\ufdd9])\ufdd9+(?=[^\s\ufdd2-\ufdd9])/g, " ");
  return finishDraft(tidy(parted.replace(/ ?\ufdd9[ \ufdd9]*/g, (gap) => keepSpacing(gap.replaceAll(BOX, "")))));
}

/** @param {TreeNode} node @param {TextOptions & {isPlain?: boolean}} options @returns {string} */
function draftOf(node, options) {
  if (node.tag === "br") return node.visibility === "seen" ? KEPT_BREAK : "";
  const text = contentOf(node, options);
  if (node.tag === "select") return `${BOX}\n${text}\n`;
  if (node.layout === "inline-box")
    return !text.trim() ? BOX : node.control || node.tag === "button" ? ` ${text} ` : text;
  if (!isBlock(node)) return node.layout === "cell" && !node.parent?.cells ? `${text} ` : text;
  // The words on the two sides of a hidden box stay on their line.
  if (node.floats && node.visibility !== "seen" && isBlank(node)) return " ";
  return node.tag === "p" ? PARAGRAPH + text + PARAGRAPH : `\n${text}\n`;
}

/** @param {TreeNode} node @param {TextOptions & {isPlain?: boolean}} options @returns {string} */
function contentOf(node, options) {
  const { control } = node;
  if (options.skips?.(node)) return " ";
  if (control?.isField && !control.isEditor) {
    const value = options.field?.(control, node);
    return value ? ` ${keepSpacing(value)} ` : "";
  }
  if (!options.isPlain && node.visibility === "seen") {
    if (node.formula) return `$${oneLine(node.formula.tex)}$`;
    if (isEmbedded(node)) return `\n${documentMark(node)}\n`;
    if (isPicture(node)) return pictureText(node);
  }
  if (node.cells?.[0].layout === "cell" || node.tag === "")
    return columnTexts(node, (cell) => tidy(contentOf(cell, options))).join("\t");
  // An editor's text may be written back, so it stays as it is.
  if (control?.isEditor && options.isRead) return contentOf(node, { ...options, isRead: false });
  let text = "";
  for (const child of node.children) {
    if (!isRun(child)) text += draftOf(child, options);
    else {
      const { marks } = child;
      const safe = options.isRead && !marks.code ? escapeImitations(child.text) : child.text;
      const words = child.isPreformatted ? keepSpacing(safe) : safe;
      text += options.isPlain
        ? words
        : withSigns(words, options.isRead || !marks.standsOut ? marks : { ...marks, standsOut: false });
    }
  }
  return text;
}
