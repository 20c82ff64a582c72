// What became of each line between two trees. It touches no DOM.
import { closest } from "../tree/node.js";
import { linesOf, shapeOf } from "./lines.js";
import { matchLines, NEW } from "./match.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {import("./lines.js").Line} Line */
/** A line of the later tree, and its earlier self. @typedef {{line: Line, earlier?: Line, kind: "same" | "appeared" | "changed" | "moved"}} Change */

const LAYERS = new Set(["dialog", "alertdialog", "form", "menu", "listbox"]);

/** Gives a change for each later line. @param {Line[]} before @param {Line[]} after @param {boolean} [isNewAddress] */
export function diffLines(before, after, isNewAddress = false) {
  const { origins, moved } = matchLines(before, after);
  /** @type {Change[]} */
  const changes = after.map((line, at) => {
    const [earlier, twin] = [before[origins[at]], before[moved.get(at) ?? NEW]];
    if (earlier) return { line, earlier, kind: earlier.exact === line.exact ? "same" : "changed" };
    // The same words in another kind of box, as when a chosen option shows in its field, have not moved.
    const hasMoved = twin?.box.tag === line.box.tag && twin.box.className === line.box.className;
    return hasMoved ? { line, earlier: twin, kind: "moved" } : { line, kind: "appeared" };
  });
  markNewViews(changes, before, isNewAddress);
  return changes;
}

/** The boxes of these lines, and all nodes around them. @param {Line[]} lines */
function nodesAround(lines) {
  /** @type {Set<TreeNode>} */
  const nodes = new Set();
  for (const { box } of lines) closest(box, (node) => nodes.has(node) || !nodes.add(node));
  return nodes;
}

/**
 * New elements with old words are mostly a redraw, which is no change. They are another view, and so new as a whole,
 * at a new address, under a new heading, and in a new dialog, form or list in which anything differs.
 * @param {Change[]} changes @param {Line[]} before @param {boolean} isNewAddress
 */
function markNewViews(changes, before, isNewAddress) {
  const known = new Set([...nodesAround(before)].map(({ element }) => element));
  const newLayerOf = (/** @type {Line} */ { box }) =>
    closest(box, ({ role, element }) => LAYERS.has(role) && !known.has(element));
  const layers = new Set(changes.flatMap(({ line, kind }) => (kind !== "same" && newLayerOf(line)) || []));
  /** @type {Change | undefined} */
  let heading;
  for (const change of changes) {
    const { line } = change;
    if (line.box.level) heading = change;
    if (known.has(line.box.element)) continue;
    const isUnderNewHeading = heading && heading.line.shape !== heading.earlier?.shape;
    if (isNewAddress || isUnderNewHeading || layers.has(newLayerOf(line) ?? line.box)) change.kind = "appeared";
  }
}

/** Gives what has appeared as the largest nodes that hold nothing old. A line that shares its box with old ones stays a line. @param {Change[]} changes */
export function appearedRegions(changes) {
  const holdsOld = nodesAround(changes.flatMap(({ line, kind }) => (kind === "appeared" ? [] : line)));
  const regions = changes
    .filter(({ kind }) => kind === "appeared")
    .map(({ line }) => {
      if (holdsOld.has(line.box)) return line;
      return closest(line.box, ({ parent }) => !parent || holdsOld.has(parent)) ?? line;
    });
  return [...new Set(regions)];
}

/** A node that shows one line and nothing else. @param {Line} line @returns {TreeNode} */
export function nodeOfLine({ box, content }) {
  const [first] = content;
  if ("element" in first && first.element === box.element) return first;
  return { ...box, children: content, control: undefined, cells: undefined, scroll: undefined, code: undefined };
}

/** The parts of the later tree that the earlier one did not show, in their order. @param {TreeNode} before @param {TreeNode} after */
export function whatAppeared(before, after) {
  const regions = appearedRegions(diffLines(linesOf(before), linesOf(after)));
  return regions.map((region) => ("content" in region ? nodeOfLine(region) : region));
}

/** How surely a line is a message: 2 if the page says so, and 1 if it floats above the page. @param {Line} line */
function rankOf({ parts: [{ node }] }) {
  if (closest(node, ({ role }) => role === "alert" || role === "status")) return 2;
  return closest(node, ({ floats }) => floats) ? 1 : 0;
}

/** Each message counts by itself. Other lines that differ only in their digits count as one. @param {Line} line */
export function keyOf(line) {
  return rankOf(line) ? `message ${line.text}` : shapeOf(line.text);
}

/** A text without its marks, digits and spacing. @param {string} text */
function lettersOf(text) {
  return text.replace(/\P{L}/gu, "");
}

/** The lines seen between two trees that are in neither, messages first. @param {Line[]} seen @param {Line[]} before @param {Change[]} changes */
export function cameAndWent(seen, before, changes) {
  if (seen.length === 0) return [];
  const lasting = before.concat(changes.map(({ line }) => line));
  // An answer that streams in is drawn again and again, each time with more of its text.
  const wordsOf = (/** @type {Line} */ { text }) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const reported = changes.map(({ line, kind }) => (kind === "same" ? "" : wordsOf(line))).join("");
  const keys = new Set(lasting.flatMap((line) => [keyOf(line), shapeOf(line.text)]));
  const partsByElement = Map.groupBy(
    lasting.flatMap(({ parts }) => parts),
    ({ node }) => node.element,
  );
  // A piece of a line that lasts is nothing new. Nor is an icon.
  const lasts = (/** @type {Line["parts"][0]} */ { node, text }) =>
    !text ||
    node.role === "img" ||
    partsByElement.get(node.element)?.some((part) => lettersOf(part.text).includes(lettersOf(text)));
  return seen
    .filter((line) => !reported.includes(wordsOf(line)) && !keys.has(keyOf(line)) && !line.parts.every(lasts))
    .sort((one, other) => rankOf(other) - rankOf(one));
}
