// Turns the draft of an outline into its text. It touches no DOM.
import { defuse, defuseLines } from "../../shared/outlinetext.js";
import { searchable } from "../../shared/strings.js";
import { finishDraft, KEPT_BREAK, KEPT_SPACE, PARAGRAPH, tidy } from "../tree/draft.js";

/** These begin the line of a table's row. */
export const ROW = "\ufdd5";
export const HEADER_ROW = "\ufdd6";
const TOKEN = /\ufdd7(\d+)\ufdd8/;

/** What stands in the text for a control or a frame. `label` is text that need not be repeated beside it. @typedef {{text: string, label?: string}} Mark */

/** Stands for the mark with this index until the text is finished. @param {number} index */
export function token(index) {
  return `\ufdd7${index}\ufdd8`;
}

/** @param {string} text */
export function hasMarks(text) {
  return TOKEN.test(text);
}

/** Keeps page text from reading as Markdown. @param {string} text */
export function escapeMarkdown(text) {
  return text.replace(
    /[*`]|\\(?![\p{L}\d\s])|(?<![\p{L}\d])_|_(?![\p{L}\d])|<(?=[a-z/!])|\](?=\()|~(?=~)|^#(?=#* )/giu,
    "\\$&",
  );
}

/** @param {string} text */
export function flatten(text) {
  return text
    .replace(/(?:\ufdd2\ufdd2)?[ \n\ufdd3-\ufdd6]+/g, " ")
    .replace(/ {2,}/g, " ")
    .trim();
}

/** Begins the first line with `first`, and each other with `rest`. @param {string} text tidy @param {string} first @param {string} rest */
export function indent(text, first, rest) {
  const [head, tail] = [first, rest].map((prefix) => prefix.replaceAll(" ", KEPT_SPACE));
  const blank = KEPT_BREAK + rest.trim() + KEPT_BREAK;
  return head + text.replace(/[\n\ufdd3\ufdd4]/g, (gap) => (gap === PARAGRAPH ? blank : KEPT_BREAK) + tail);
}

/** More backticks than the text has in a row. @param {string} text @param {number} least */
export function backticksFor(text, least) {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** @param {string} code @param {string} language @param {string} [whole] all the code, of which a read may hold only the start */
export function fence(code, language, whole = code) {
  const lines = tidy(code.replaceAll(PARAGRAPH, "\n"))
    .replace(/\ufdd3\n|\n/g, KEPT_BREAK)
    .replace(/\ufdd3$/, "");
  const ticks = backticksFor(whole, 3);
  return lines && [ticks + language, lines, ticks].join(KEPT_BREAK);
}

/** Joins the rows that follow each other into tables, and rules off their heads. @param {string} text @param {boolean} isMarkdown */
function joinRows(text, isMarkdown) {
  /** @type {string[]} */
  const lines = [];
  let above = { columns: 0, isHeader: false, end: 0 };
  for (const line of text.split("\n")) {
    const [, prefix, kind, cells] = /^(.*?)([\ufdd5\ufdd6])(.*)$/s.exec(line) ?? [];
    if (!kind) {
      lines.push(line);
      if (/[^\s>]/.test(line)) above.columns = 0;
      continue;
    }
    const [columns, isHeader] = [cells.split(/(?<!\\)\|/).length - 2, kind === HEADER_ROW];
    const continues = columns === above.columns && (above.isHeader || !isHeader);
    if (continues) lines.length = above.end;
    lines.push(prefix + cells);
    if (!continues && (isMarkdown || isHeader))
      lines.push(`${prefix.replace(/[^>]/g, " ")}|${(isMarkdown ? " --- |" : "-|").repeat(columns)}`);
    above = { columns, isHeader, end: lines.length };
  }
  return lines.join("\n");
}

/** @param {string} text @param {string} label */
function isLabel(text, label) {
  const bare = (/** @type {string} */ words) => searchable(words).replace(/[:：*]/g, "");
  return text.length < 200 && bare(text) !== "" && bare(text) === bare(label);
}

/**
 * Gives the final text, and its marks in their order there.
 * @template {Mark} M @param {string} draft @param {M[]} marks @param {boolean} isMarkdown
 */
export function finish(draft, marks, isMarkdown) {
  const joined = joinRows(finishDraft(tidy(draft), isMarkdown), isMarkdown);
  const pieces = (isMarkdown ? defuseLines(joined) : defuse(joined)).split(TOKEN);
  /** @type {M[]} */
  const used = [];
  for (let at = 1; at < pieces.length; at += 2) {
    const mark = marks[Number(pieces[at])];
    used.push(mark);
    pieces[at] = mark.text;
    // What follows a mark must not read as its value or its state.
    if (!isMarkdown) pieces[at + 1] = pieces[at + 1].replace(/^[ \p{Cf}]*(?=\{|=\s*")/u, "$&\\");
    const { label } = mark;
    if (!label) continue;
    const [before, after] = [pieces[at - 1], pieces[at + 1]];
    const start = before.trimEnd().lastIndexOf("\n") + 1;
    const beside = after.split("\n", 1)[0];
    if (isLabel(before.slice(start), label)) pieces[at - 1] = before.slice(0, start) || (at > 1 ? " " : "");
    else if (isLabel(beside, label)) pieces[at + 1] = after.slice(beside.trimEnd().length);
  }
  return { text: pieces.join(""), marks: used };
}
