// Reads the tree of a list, alone or with the page around it, and measures its rows in the box that scrolls them.
import { abridge, oneLine } from "../../shared/strings.js";
import { Blocked, Descend, Failure } from "../call/failure.js";
import { closestDrawn, drawnParent, isFrame } from "../dom/drawn.js";
import { contentRectOf, isPane, pagePane } from "../dom/panes.js";
import { resolve } from "../selectors/resolve.js";
import { SelectorWriter } from "../selectors/write.js";
import { stillSince } from "../settle/mutations.js";
import { openModal } from "../tree/modal.js";
import { contains, controlsIn, descendants } from "../tree/node.js";
import { isLaidOut } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { findList, isTable, layersOf, trailOf } from "./find.js";
import { describeGroups } from "./groups.js";
import { readPager } from "./pager.js";
import { partsReader } from "./parts.js";
import { rivalsOf } from "./rivals.js";
import { holderOf, lacksColumns, scrollsByScript } from "./room.js";
import { suggestParts } from "./suggest.js";
import { boxOfRow, readTable } from "./table.js";
import { inDrawnOrder } from "./windows.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {{selector?: string, trail?: import("./find.js").Trail} & import("./parts.js").Wanted} Place */

/** No virtual list draws this many rows at once. */
const LONG_WINDOW = 500;
const TALLEST_BAR = 120;

/** The last survey, which spares each window the search for its list. @type {{key: string, at: number, survey: ReturnType<typeof readSurvey>} | undefined} */
let latest;

/** The tree has only a node's first class. @param {{element: Element}} node */
export function markupOf({ element }) {
  const isCurrent = element.matches(
    "[aria-current]:not([aria-current=false]), [aria-selected=true], [aria-pressed=true]",
  );
  const states = [isCurrent && "current", element.matches("[disabled], [aria-disabled=true]") && "disabled"];
  return [element.getAttribute("class"), element.getAttribute("rel"), ...states].filter(Boolean).join(" ");
}

/** Virtual lists often hide their overflow, and draw their own scroll bar. @param {Element} box */
function scrollsDown(box) {
  const root = document.documentElement;
  if (box === root || (box === document.body && getComputedStyle(root).overflow === "visible")) return false;
  return box.scrollHeight > box.clientHeight + 8 && /auto|scroll|hidden/.test(getComputedStyle(box).overflowY);
}

/** Where the top of a pane's content lies in the window. @param {Element} pane */
export function originOf(pane) {
  const { y } = contentRectOf(pane);
  return isPane(pane) ? y : y - pane.scrollTop;
}

/** @param {TreeNode[]} layers @param {number} main which of them scrolls @param {Place} place */
function readWindow(layers, main, place) {
  const readParts = partsReader(place);
  const tables = layers.map((layer) => readTable(layer, markupOf));
  const first = tables[main].rows[0]?.row;
  const pane = closestDrawn(drawnParent((first ?? layers[main]).element), scrollsDown) ?? pagePane();
  const origin = originOf(pane);
  const headings = tables.flatMap(({ columns }) => columns);
  const rows = tables[main].rows.flatMap((line) => {
    const { top, height } = boxOfRow(line.row);
    // A row counts once each layer has drawn its piece.
    const pieces = tables.flatMap(({ rows }, at) =>
      at === main ? line : (rows.find(({ row }) => Math.abs(boxOfRow(row).top - top) < 2) ?? []),
    );
    if (pieces.length < tables.length) return [];
    const cells = pieces.flatMap((piece) => piece.cells);
    const parts = readParts?.({
      pieces: pieces.flatMap((piece) => piece.pieces),
      nodes: pieces.flatMap((piece) => Array.from(piece.nodes)),
      headings,
    });
    return { element: line.row.element, cells, parts, top: top - origin, height };
  });
  const isOutOfOrder = rows.length > 0 && (first.floats || rows[0].top > rows[rows.length - 1].top);
  return { tables, pane, rows: isOutOfOrder ? inDrawnOrder(rows, pane.scrollTop) : rows };
}

/** Whether a table hides rows, and has a control that may show them. @param {TreeNode} table */
function isCollapsed(table) {
  // A hidden row with words in only one cell is a message, or the template for a new row.
  const hidesData = (/** @type {Element} */ row) =>
    !row.checkVisibility() && [...row.children].filter((cell) => cell.textContent.trim()).length > 1;
  return controlsIn(table).length > 0 && [...table.element.querySelectorAll("tr:has(td)")].some(hidesData);
}

/** The candidates get CSS and no refs, since a ref would end at the first turn of a page. @param {TreeNode} scope @param {TreeNode} best */
function refuseRivals(scope, best) {
  const open = openModal();
  const [modal] = descendants(scope, ({ element }) => element === open);
  const rivals = rivalsOf(scope, best, { modal, address: location.href });
  if (rivals.length === 0) return;
  const selectors = new SelectorWriter();
  const lines = [best, ...rivals].map((list) => {
    const { columns, rows } = readTable(list, markupOf);
    const start = oneLine([...columns, ...(rows[0]?.cells ?? [])].filter(Boolean).join(" | "));
    return `${selectors.write(list.element)} (rows drawn: ${rows.length}) ${JSON.stringify(abridge(start, 80))}`;
  });
  const where = window === top ? "" : ", after that of the frame and >>>";
  throw new Failure("ambiguous", `Several lists could be meant. Give one as selector${where}:\n${lines.join("\n")}`);
}

/** @param {Place} place */
function readSurvey(place) {
  const { selector, trail } = place;
  const named = selector ? resolve(selector) : document.documentElement;
  if (isFrame(named)) throw new Descend(named, "html");
  const [scope] = descendants(readTree(document.documentElement), ({ element }) => element === named);
  const list = scope && findList(scope, { trail, address: location.href });
  if (!list || list.visibility === "hidden") {
    const where = selector ? "there" : 'on the page. For one in a frame, a menu or a side bar, give that as "selector"';
    throw new Blocked("missing", `No table or repeated list is shown ${where}`);
  }
  if (!trail && !contains(list, scope)) refuseRivals(scope, list);
  const layers = layersOf(list);
  const main = layers.indexOf(list);
  const { tables, pane, rows } = readWindow(layers, main, place);
  const nodes = tables.flatMap((table) => table.rows.map(({ row }) => row));
  const stated = (/** @type {string} */ name) => Number(list.element.getAttribute(name)) || 0;
  return {
    layers: layers.map(({ element }) => element),
    holder: holderOf(list).element,
    main,
    pane,
    rows,
    trail: trailOf(scope, list),
    isLone: !trail && rows.length === 1 && !isTable(list),
    groups: trail ? "" : describeGroups(list, nodes),
    columns: tables.flatMap(({ columns }) => columns),
    footer: tables[main].footer,
    suggested: trail ? undefined : suggestParts(nodes.slice(0, 3)),
    pager: readPager(list, nodes, { markupOf, address: location.href, count: rows.length }),
    signs: {
      statedRows: stated("aria-rowcount") - tables[main].otherRows,
      statedColumns: stated("aria-colcount"),
      lacksColumns: rows.length > 0 && tables[main].rows.slice(0, 3).every(({ row }) => lacksColumns(row)),
      isCollapsed: rows.length === 0 && isCollapsed(list),
      scrollsByScript: scrollsByScript(list, pane),
    },
  };
}

/**
 * Reads the pager of a list that is in another document: around that one's frame, or else in all of this document.
 * `bar` is a low frame under the list's, which may hold the pager.
 * @param {Element | undefined} frame @param {number} count the list's rows
 */
export function surveyOutside(frame, count) {
  const tree = readTree(document.documentElement);
  const frames = descendants(tree, ({ role, visibility }) => role === "frame" && visibility === "seen");
  const list = frames.find(({ element }) => element === frame) ?? { ...tree, parent: tree, children: [] };
  if (!frames.includes(list)) tree.children.unshift(list);
  const bar = frames.find(({ box }) => box.height < TALLEST_BAR && Math.abs(box.top - list.box.bottom) < TALLEST_BAR);
  const pager = readPager(list, [], { markupOf, address: location.href, count });
  return { pager, bar: bar === list ? undefined : bar?.element };
}

/** @param {Place} place */
function keyOf({ selector, trail, columns, links }) {
  return JSON.stringify([selector, trail, columns, links]);
}

/** The last survey, if it is of this place and its list is still there. @param {Place} place */
function knownAt(place) {
  const list = latest?.survey.layers[latest.survey.main];
  return latest?.key === keyOf(place) && list?.isConnected && isLaidOut(list) ? latest : undefined;
}

/** Reading thousands of rows takes seconds, so they are read again only if the page has changed. @param {Place} place */
function unchangedAt(place) {
  const known = knownAt(place);
  return known?.at === stillSince() && known.survey.rows.length > LONG_WINDOW ? known.survey : undefined;
}

/** Reads a list with all that the page around it says. @param {Place} place @param {boolean} [isAfresh] a field's value changes without a mutation */
export function surveyList(place, isAfresh = false) {
  const survey = (!isAfresh && unchangedAt(place)) || readSurvey(place);
  latest = { key: keyOf({ ...place, trail: survey.trail }), at: stillSince(), survey };
  return survey;
}

/** Reads only the rows that a list draws now. @param {Place} place @returns {Pick<ReturnType<typeof readSurvey>, "holder" | "pane" | "rows">} */
export function windowOf(place) {
  const survey = knownAt(place)?.survey;
  if (!survey || survey.rows.length > LONG_WINDOW) return surveyList(place);
  const layers = survey.layers.map((layer) => readTree(layer));
  const { pane, rows } = readWindow(layers, survey.main, place);
  return { holder: survey.holder, pane: rows.length ? pane : survey.pane, rows };
}
