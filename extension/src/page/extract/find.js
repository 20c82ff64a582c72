// Finds the table or list that is meant, and finds it again after the page has drawn it anew.

import { Blocked, Descend } from "../call/failure.js";
import { closestDrawn, drawnParent, isFrame, shadowOf, walk } from "../dom/drawn.js";
import { resolve } from "../selectors/resolve.js";
import { rowsOfGrid } from "../tree/flatgrid.js";
import { isLaidOut, isShown, kindOf, partsOf, ROW } from "./cells.js";

/** The kinds of a list's ancestors, and which of the elements with those it is. It outlasts a navigation. @typedef {{kinds: string, index: number}} Trail */

export const TABLE = "table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]";
const DECLARED_LIST = "ul, ol, [role=list], [role=listbox], [role=feed], [role=tree]";
const SURROUNDINGS = "nav, header, footer, aside, [role=navigation], [role=menu], [role=menubar], [role=tablist]";
/** A row counts for at most this many characters, so that a page's few large sections do not pass for a list. */
const LONG_ROW = 200;

/** The rows of a table with its header, the first cells of a grid without rows, or the repeated children of any other element. @param {Element} list */
export function rowsIn(list) {
  if (list.matches(TABLE)) {
    /** @type {Element[]} */
    const rows = [];
    walk(list, (element) => {
      if (!element.matches(ROW)) return true;
      rows.push(element);
      return false;
    });
    if (rows.length) return rows;
  }
  const ofGrid = rowsOfGrid(list);
  if (ofGrid) return ofGrid.map(([first]) => first);
  const parts = partsOf(list).filter(hasContent);
  const [commonest = []] = [...Map.groupBy(parts, (part) => part.localName).values()].sort(
    (a, b) => b.length - a.length,
  );
  return commonest;
}

/** A grid may pin columns by laying further grids over itself. Gives them all, from left to right. @param {Element} list */
export function layersOf(list) {
  const [outer, own] = [drawnParent(list), list.getBoundingClientRect()];
  if (!outer || !list.matches(TABLE)) return [list];
  const isLayer = (/** @type {Element} */ other) => {
    const { top, left, right } = other.getBoundingClientRect();
    return other.matches(TABLE) && Math.abs(top - own.top) < 2 && left < own.right - 2 && right > own.left + 2;
  };
  const middleOf = (/** @type {Element} */ layer) => {
    const { left, right } = layer.getBoundingClientRect();
    return (left + right) / 2;
  };
  const others = partsOf(outer).filter((other) => other !== list && isLayer(other));
  return [list, ...others].sort((a, b) => middleOf(a) - middleOf(b));
}

/** @param {Element} element */
function sizeOf(element) {
  const text = `${element.textContent}${shadowOf(element)?.textContent ?? ""}`;
  return Math.min(text.slice(0, 20 * LONG_ROW).replace(/\s+/g, "").length, LONG_ROW);
}

/** A virtual list keeps the room of its other rows with empty boxes. @param {Element} element */
function hasContent(element) {
  return element.childElementCount > 0 || sizeOf(element) > 0;
}

/** How much an element looks like the page's data. @param {Element} list */
function scoreOf(list) {
  const isTable = list.matches(TABLE);
  if (!isTable && (list.childElementCount < 2 || list.matches("select, svg, p")) && !shadowOf(list))
    return Number(list.matches(DECLARED_LIST) && sizeOf(list) > 0);
  const cells = rowsOfGrid(list)?.flat();
  if (cells) return cells.reduce((sum, cell) => sum + sizeOf(cell), 0) / (list.closest(SURROUNDINGS) ? 10 : 1);
  const rows = rowsIn(list).filter(isLaidOut);
  if (!isTable && (rows.length < 2 || rows[0].matches(`${ROW}, td, th, p, h1, h2, h3, h4`))) return 0;
  const sizes = rows.map(sizeOf).sort((a, b) => a - b);
  let score = rows.length * (sizes[(sizes.length - 1) >> 1] ?? 0);
  if (isTable) score = 4 * score + 1;
  else {
    const model = rows[rows.length >> 1];
    const isOfKind = (/** @type {Element} */ row) => kindOf(row) === kindOf(model);
    const isOfShape = (/** @type {Element} */ row) => row.childElementCount === model.childElementCount;
    score *= ((rows.filter(isOfKind).length + rows.filter(isOfShape).length) / (2 * rows.length)) ** 2;
    if (rows.length === 2) score /= 2;
  }
  if (rows.length < 5 && rows.some((row) => row.querySelector(TABLE))) score /= 20;
  return list.closest(SURROUNDINGS) ? score / 10 : score;
}

/** @param {Element} scope */
function largestList(scope) {
  let [largest, most] = [/** @type {Element | undefined} */ (undefined), 0];
  walk(scope, (element) => {
    if (!isLaidOut(element)) return false;
    const score = scoreOf(element);
    if (score > most && isShown(element)) [largest, most] = [element, score];
    return !element.matches(ROW) || element.querySelector(TABLE) !== null;
  });
  return largest && layersOf(largest).sort((a, b) => b.clientWidth - a.clientWidth)[0];
}

/** Classes are left out, since they come and go with a list's state. @param {Element | null} element @returns {string} */
function kindsOf(element) {
  return element ? `${kindsOf(drawnParent(element))}/${element.localName}` : "";
}

/** @param {Element} scope @param {string} kinds */
function elementsAlong(scope, kinds) {
  /** @type {Element[]} */
  const found = [];
  walk(scope, (element) => {
    if (kinds.endsWith(`/${kindOf(element)}`) && kinds === trailKinds(element) && isLaidOut(element))
      found.push(element);
    return true;
  });
  return found;
}

/** @param {Element} list */
function trailKinds(list) {
  return `${kindsOf(drawnParent(list))}/${kindOf(list)}`;
}

/** The list that was read last, which spares most searches. @type {{list: Element, trail: Trail} | undefined} */
let latest;

/** @param {{selector?: string, trail?: Trail}} args @returns {{list: Element, trail: Trail}} */
export function findList({ selector, trail }) {
  const isLatest = trail && latest?.trail.kinds === trail.kinds && latest.trail.index === trail.index;
  if (isLatest && latest?.list.isConnected && isLaidOut(latest.list)) return latest;
  const scope = selector ? resolve(selector) : document.documentElement;
  if (isFrame(scope)) throw new Descend(scope, "html");
  const around = scope.matches(`${ROW}, thead, tbody, [role=rowgroup]`) ? scope : null;
  const named = scope.matches(`${TABLE}, ${DECLARED_LIST}`) ? scope : closestDrawn(around, (box) => box.matches(TABLE));
  const list = named ?? (trail ? elementsAlong(scope, trail.kinds)[trail.index] : largestList(scope));
  if (!list || !isShown(list)) {
    const where = selector ? "there" : 'on the page. For one in a frame, give the frame as "selector"';
    throw new Blocked("missing", `No table or repeated list is shown ${where}`);
  }
  const kinds = trailKinds(list);
  latest = { list, trail: { kinds, index: elementsAlong(scope, kinds).indexOf(list) } };
  return latest;
}
