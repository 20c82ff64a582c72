// A list that the page has split: into one list for each day or letter, or one table for each entry. It touches no DOM.
import { abridge, oneLine } from "../../shared/strings.js";
import { childNodes, descendants, hasOwnText, isBlank, isHeaderRow } from "../tree/node.js";
import { areSideBySide } from "../tree/passes.js";
import { plainText } from "../tree/text.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

/** More text than this beside the groups makes their box a page of its own. */
const MOST_BESIDE = 200;
const MOST_NAMED = 12;
/** @type {WeakMap<TreeNode, TreeNode[]>} */
const known = new WeakMap();

/** @param {TreeNode} node */
function isTableOfOneRow(node) {
  const rows = node.role === "table" && childNodes(node).length < 3 ? descendants(node, ({ tag }) => tag === "tr") : [];
  const shown = rows.filter((row) => !isBlank(row));
  return shown.length === 1 && !isHeaderRow(shown[0]);
}

/** Whether a node has words outside certain of its parts. @param {TreeNode} node @param {(part: TreeNode) => boolean} isLeftOut @returns {boolean} */
export function hasTextOutside(node, isLeftOut) {
  return !isLeftOut(node) && (hasOwnText(node) || childNodes(node).some((part) => hasTextOutside(part, isLeftOut)));
}

/** @param {TreeNode} node */
export function isLink({ control }) {
  return control?.role === "link";
}

/** The same for the lists that one template has made. Tabs, a pager or "See also" beside them differ in it. @param {TreeNode} list */
export function shapeOf(list) {
  const [first = list, second] = childNodes(list);
  const isBar = second !== undefined && areSideBySide([first.box, second.box]);
  return [list.tag, list.className, isBar, hasTextOutside(first, isLink)].join();
}

/** The groups that a box's part stands for. @param {TreeNode} part */
function groupsOfPart(part) {
  if (part.role === "list" || isTableOfOneRow(part)) return isBlank(part) ? [] : [part];
  const inner = childNodes(part);
  return inner.length > 0 && inner.every(isTableOfOneRow) && !hasOwnText(part) ? inner : [];
}

/** @param {TreeNode} box */
function findGroups(box) {
  const parts = box.cells || hasOwnText(box) ? [] : childNodes(box);
  const found = parts.map(groupsOfPart);
  const groups = found.flat();
  if (groups.length < 2) return [];
  const shapes = groups.map((group) => `${group.box.left} ${group.role === "table" ? "" : shapeOf(group)}`);
  if (new Set(shapes).size > 1) return [];
  const [first, last] = [found.findIndex(({ length }) => length), found.findLastIndex(({ length }) => length)];
  const isApart = (/** @type {TreeNode} */ part, /** @type {number} */ at) =>
    (at > first && at < last) || plainText(part).length > MOST_BESIDE || descendants(part, ({ cells }) => cells).length;
  const hasOthers = parts.some(
    (part, at) => !found[at].length && part.role !== "heading" && !isBlank(part) && isApart(part, at),
  );
  return hasOthers ? [] : groups;
}

/** The lists that stand below each other in a box, with nothing but headings between them. @param {TreeNode} box */
export function groupsIn(box) {
  if (box.children.length < 2) return [];
  const groups = known.get(box) ?? findGroups(box);
  known.set(box, groups);
  return groups;
}

/** No row has its group's heading, so the reply names each heading that is shown, with its number of rows. @param {TreeNode} box @param {TreeNode[]} rows */
export function describeGroups(box, rows) {
  /** @type {{name: string, count: number}[]} */
  const headings = [];
  const own = new Set(rows);
  for (const part of groupsIn(box).length ? childNodes(box) : []) {
    if (part.role === "heading" && !isBlank(part)) headings.push({ name: oneLine(plainText(part)), count: 0 });
    else if (headings.length) headings[headings.length - 1].count += descendants(part, (node) => own.has(node)).length;
  }
  const named = headings.flatMap(({ name, count }) => (count ? `${JSON.stringify(abridge(name, 40))} (${count})` : []));
  return named.length > 1 ? named.slice(0, MOST_NAMED).join(", ") + (named.length > MOST_NAMED ? ", …" : "") : "";
}
