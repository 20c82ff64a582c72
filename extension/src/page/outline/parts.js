// The parts of a page that an outline gives: all of it with a modal first, or those that hold a query. It touches no DOM.
import { PARAGRAPH, tidy } from "../tree/draft.js";
import { childNodes, closest, controlsIn, descendants, isHeaderRow, isShownFrame } from "../tree/node.js";
import { tableOf } from "../tree/rows.js";
import { hasMarks } from "./finish.js";
import { OutlineWriter } from "./render.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

/** Of a longer place, only the lines that hold the query or a control are given. */
const LONGEST_PLACE = 2000;
const MOST_UNNAMED_FIELDS = 3;

/** @param {TreeNode} tree @param {TreeNode[]} front an open modal, and what has opened above it @param {boolean} isMarkdown */
export function writePage(tree, front, isMarkdown) {
  const writer = new OutlineWriter([...front, tree], { isMarkdown });
  if (front.length === 0) return writer.finish(writer.write(tree));
  const modal = front.map((layer) => writer.write(layer)).join(writer.gap);
  return writer.finish(writer.ownLine("[modal]") + modal + writer.ownLine("[end of modal]") + writer.write(tree));
}

/** A table's row comes with the table's header. @param {TreeNode} tree @param {import("../read/query.js").Found} found @param {number} limit @param {boolean} isMarkdown */
export function writeMatches(tree, { contexts, controls, pattern }, limit, isMarkdown) {
  const writer = new OutlineWriter([tree], { isMarkdown, pattern });
  const places = withNeighbours([...contexts.keys(), ...controls]);
  /** @type {Set<TreeNode | undefined>} */
  const written = new Set();
  let draft = "";
  for (const place of places) {
    // A token is shorter than its mark, and only the signs and gaps of a draft are longer than their text.
    if (draft.length > 3 * limit + LONGEST_PLACE) break;
    if (closest(place.parent, (outer) => places.has(outer))) continue;
    const table = place.cells && tableOf(place);
    const header = table && !written.has(table) ? headerOf(table, place) : [];
    written.add(table);
    for (const node of [...header, place]) {
      if (!written.has(node)) draft += writer.gap + shortened(tidy(writer.write(node)), pattern, writer.gap);
      written.add(node);
    }
  }
  const frames = descendants(tree, isShownFrame).filter((frame) => !closest(frame, (outer) => written.has(outer)));
  return writer.finish(draft + frames.map((frame) => writer.write(frame)).join(""));
}

/** Adds what an agent needs next and no words would find: a form's text fields that have no name, and the button that applies a select. @param {TreeNode[]} places */
function withNeighbours(places) {
  /** @type {Set<TreeNode>} */
  const all = new Set();
  /** @type {Set<TreeNode>} */
  const forms = new Set();
  const inRow = (/** @type {TreeNode} */ node) => closest(node, ({ cells }) => cells);
  for (const place of places) {
    const form = !inRow(place) && closest(place, ({ tag }) => tag === "form");
    if (form && !forms.has(form) && controlsIn(place).length > 0) {
      forms.add(form);
      const unnamed = controlsIn(form).filter((node) => node.control.role === "textbox" && !node.name && !inRow(node));
      for (const field of unnamed.slice(0, MOST_UNNAMED_FIELDS)) all.add(field);
    }
    all.add(place);
    const siblings = place.control?.options && place.parent ? childNodes(place.parent) : [];
    const next = siblings[siblings.indexOf(place) + 1];
    if (next?.control?.role === "button") all.add(next);
  }
  return all;
}

/** A table that scrolls often has its header in a table of its own above it. @param {TreeNode} table @param {TreeNode} row */
function headerOf(table, row) {
  const isAbove = (/** @type {TreeNode} */ other) => isHeaderRow(other) && Math.abs(other.box.left - row.box.left) < 2;
  const own = descendants(table, (other) => isAbove(other) && other.box.top <= row.box.top);
  const around = table.parent?.parent;
  const tables = around && own.length === 0 ? descendants(around, ({ role }) => role === "table") : [];
  const before = descendants(tables[tables.indexOf(table) - 1] ?? row, ({ cells }) => cells);
  return before.every(isAbove) ? [...own, ...before] : own;
}

/** @param {string} draft @param {RegExp} pattern @param {string} gap */
function shortened(draft, pattern, gap) {
  if (draft.length <= LONGEST_PLACE) return draft;
  const isWanted = (/** @type {string} */ line) =>
    hasMarks(line) || pattern.test(line.replace(/[\ufdd2-\ufdef]/g, " "));
  return (
    draft
      .split(new RegExp(`[\n\ufdd3${PARAGRAPH}]`))
      .filter(isWanted)
      .join(gap) || draft
  );
}
