// Whether a page has one list that stands out, or several that could be meant. It touches no DOM.
import { contains, isHeaderRow } from "../tree/node.js";
import { plainText } from "../tree/text.js";
import { areAlike, holdsData, isPage, isTable, layersOf, pathTo, rankLists, rowsIn } from "./find.js";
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

/** A list that is built like another, or a table with its header, may be the rest of it. @param {TreeNode} one @param {TreeNode} other */
function areTwins(one, other) {
  if (pathTo(one) !== pathTo(other)) return false;
  const firsts = [one, other].flatMap((list) => rowsIn(list).slice(0, 1));
  if (firsts.length < 2) return false;
  if (!isTable(one)) return areAlike(firsts);
  return firsts.every(isHeaderRow) && plainText(firsts[0]) === plainText(firsts[1]) && rowsIn(one).length > 1;
}

/**
 * The other lists that could as well be meant: its twins, and on a whole page those that are at least half as large or in an open modal.
 * @param {TreeNode} scope @param {TreeNode} best @param {{modal?: TreeNode, address: string}} state
 */
export function rivalsOf(scope, best, { modal, address }) {
  const ranked = rankLists(scope);
  const least = (ranked.find(({ list }) => list === best)?.score ?? 0) / 2;
  const isInFront = (/** @type {TreeNode} */ list) => modal !== undefined && contains(modal, list);
  const found = [best];
  for (const { list, score } of ranked) {
    if (found.length > MOST_RIVALS) break;
    const isLarge = Math.max(score, isTable(list) ? LEAST_TABLE_SCORE : 0) >= least;
    const standsOut = isInFront(best) ? isLarge && isInFront(list) : isLarge || isInFront(list);
    if (!(isPage(scope) && standsOut) && !areTwins(list, best)) continue;
    const isKnown = found.some((other) => contains(other, list) || contains(list, other) || isPieceOf(list, other));
    if (!isKnown && holdsData(list, address)) found.push(list);
  }
  return found.slice(1);
}
