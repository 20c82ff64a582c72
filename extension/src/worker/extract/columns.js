// Puts the rows that were read into the columns that the caller has asked for, and says where a selector did not fit.
import { abridge } from "../../shared/strings.js";

/** @typedef {import("../../page/extract/parts.js").Parts} Parts */
/** @typedef {import("../../page/extract/parts.js").Wanted} Wanted */
/** @typedef {{columns: string[], rows: string[][], parts: Parts[], footer: Map<string, string[]>}} Read */

const MOST_FOOTERS = 10;
const LONGEST_NAME = 200;

/** The columns that have a link, in the order in which they got one, so that none moves in a later reply. @param {Parts[]} parts */
function linkedColumns(parts) {
  return [...new Set(parts.flatMap(({ links = [] }) => links.flatMap((link, at) => (link ? at : []))))];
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
    columns: named || columns.length ? [...names, ...linked.map((at) => `${names[at]} URL`.trim())] : [],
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

/** @param {Parts[]} parts those of all rows so far @param {Wanted} wanted */
export function notesOn(parts, { columns = [], links }) {
  if (parts.length === 0) return [];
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
    links && linkedColumns(parts).length === 0 ? "No cell has a link with an address." : "",
  ];
  return notes.filter(Boolean);
}
