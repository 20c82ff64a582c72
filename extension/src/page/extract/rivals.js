// Whether a page has one list that stands out, or several that could be meant. It touches no DOM.
import { childNodes, contains, isHeaderRow } from "../tree/node.js";
import { plainText } from "../tree/text.js";
import { holdsData, isPage, isTable, kindOf, layersOf, pathOf, rankLists, rowsIn } from "./find.js";
import { shapeOf } from "./groups.js";
import { neighbourOf } from "./table.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

const MOST_RIVALS = 5;
/** An empty table may still be the page's data, so it counts as much as a list of a few words. */
const LEAST_TABLE_SCORE = 25;

/** Kits draw a table's header, totals and pinned columns as tables of their own. @param {TreeNode} part @param {TreeNode} list */
function isPieceOf(part, list) {
  if (!isTable(part)) return false;
  const isBeside = Math.abs(part.box.top - list.box.top) < 2 && Math.abs(part.box.height - list.box.height) < 2;
  const touches = part.box.left <= list.box.right + 2 && part.box.right >= list.box.left - 2;
  const isHeader = rowsIn(part).every(isHeaderRow) && contains(neighbourOf(part, 1) ?? part, list);
  const isFooter = rowsIn(part).length === 1 && neighbourOf(list, 1) === part;
  return layersOf(list).includes(part) || (isBeside && touches) || isHeader || isFooter;
}

/** The same for a list and those that may be the rest of it: tables with its header, or like lists under like headings. @param {TreeNode} list */
function familyOf(list) {
  const { parent } = list;
  if (isTable(list)) {
    const [header, first] = rowsIn(list);
    return first && isHeaderRow(header) ? `${pathOf(list)} ${plainText(header)}` : undefined;
  }
  if (list.role !== "list" || !parent) return undefined;
  const parts = childNodes(parent);
  const before = parts[parts.indexOf(list) - 1];
  return before?.role === "heading" ? [pathOf(list), kindOf(parent), before.tag, shapeOf(list)].join() : undefined;
}

/**
 * The other lists that could as well be meant: those of its family, and on a whole page those that are at least half as large or in an open modal.
 * @param {TreeNode} scope @param {TreeNode} best @param {{modal?: TreeNode, address: string}} state
 */
export function rivalsOf(scope, best, { modal, address }) {
  const ranked = rankLists(scope);
  const least = (ranked.find(({ list }) => list === best)?.score ?? 0) / 2;
  const isInFront = (/** @type {TreeNode} */ list) => modal !== undefined && contains(modal, list);
  const family = familyOf(best);
  const found = [best];
  for (const { list, score } of ranked) {
    if (found.length > MOST_RIVALS) break;
    const isLarge = Math.max(score, isTable(list) ? LEAST_TABLE_SCORE : 0) >= least;
    const standsOut = isInFront(best) ? isLarge && isInFront(list) : isLarge || isInFront(list);
    if (!(isPage(scope) && standsOut) && !(family && familyOf(list) === family)) continue;
    const isKnown = found.some((other) => contains(other, list) || contains(list, other) || isPieceOf(list, other));
    if (!isKnown && holdsData(list, address)) found.push(list);
  }
  return found.slice(1);
}
