// Puts the rows that were read into the columns that the caller has asked for, and says where a selector did not fit.
import { abridge } from "../../shared/strings.js";

/** @typedef {import("../../page/extract/parts.js").Parts} Parts */
/** @typedef {import("../../page/extract/parts.js").Wanted} Wanted */
/** @typedef {{columns: string[], rows: string[][], parts: Parts[], footer: Map<string, string[]>}} Read */

const MOST_FOOTERS = 10;
const LONGEST_NAME = 200;

/**
 * The columns that have an address which no other gives in that row.
 * They are in the order in which they got one, so that none moves in a later reply. @param {Parts[]} parts
 */
function linkedColumns(parts) {
  /** @type {number[]} */
  const linked = [];
  for (const { links = [] } of parts)
    for (const [at, link] of links.entries())
      if (link && !linked.some((other) => links[other] === link)) linked.push(at);
  return linked;
}

/** @param {string[]} row @param {number} width */
function filled(row, width) {
  return Array.from({ length: width }, (_, at) => row[at] ?? "");
}

/** Gives all rows the same number of cells. The addresses come last. @param {Read} read @param {Wanted} wanted @param {number} from */
export function tableFrom({ columns, rows, parts, footer }, wanted, from) {
  const ownWidth = rows.reduce((most, row) => Math.max(most, row.length), columns.length);
  const named = wanted.columns?.map(({ name }) => name);
  const names = named ?? filled(columns, ownWidth).map((name) => abridge(name, LONGEST_NAME));
  const linked = linkedColumns(parts);
  return {
    columns: named || columns.length ? [...names, ...linked.map((at) => `${names[at] || `Column ${at + 1}`} URL`)] : [],
    rows: rows.slice(from).map((cells, row) => {
      const { texts = filled(cells, ownWidth), links } = parts[from + row] ?? {};
      return [...texts, ...linked.map((at) => links?.[at] ?? "")];
    }),
    footer: [...footer.values()]
      .slice(-MOST_FOOTERS)
      .map((row) => filled(row, ownWidth).map((cell) => abridge(cell, LONGEST_NAME))),
    linkColumns: linked.length,
  };
}

/** @param {{selector: string, text: string}[]} [suggested] */
export function hintAt(suggested = []) {
  const parts = suggested.map(({ selector, text }) => `${selector} for ${JSON.stringify(text)}`);
  return parts.length > 1 ? `In columns, these selectors name the parts of a row: ${parts.join(", ")}.` : "";
}

/** @param {Read & {hint: string}} read @param {Wanted} wanted @param {boolean} isPreview the reply shows only the first rows */
export function notesOn({ parts, rows, hint, columns: headings }, { columns = [], links }, isPreview) {
  if (rows.length === 0) return [];
  const isUnnamed = columns.length === 0 && (headings.length === 0 || rows[0].some((cell) => cell.includes("\n")));
  const quoted = (/** @type {(matches: number[]) => boolean} */ test) =>
    columns
      .filter((_, at) => test(parts.map(({ matches }) => matches?.[at] ?? 0)))
      .map(({ name }) => JSON.stringify(name))
      .join(", ");
  const absent = quoted((matches) => matches.every((count) => count === 0));
  const ambiguous = quoted((matches) => matches.some((count) => count > 1));
  const notes = [
    absent && `No row shows a part that matches the selector of ${absent}, so those cells are empty.`,
    ambiguous &&
      `The selector of ${ambiguous} is ambiguous: it matches several parts of a row. The cell has them all, one on each line. Narrow it to get one.`,
    absent || ambiguous || (isPreview && isUnnamed) ? hint : "",
    links && linkedColumns(parts).length === 0 ? "No cell has a link with an address." : "",
  ];
  return notes.filter(Boolean);
}
