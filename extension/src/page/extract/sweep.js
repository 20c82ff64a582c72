// Scrolls through a list, window by window. The worker keeps the place, so that any call can go on from it.
import { drawnParent } from "../dom/drawn.js";
import { pagePane, scrollportOf } from "../dom/panes.js";
import { awaitPaints, sleep } from "../dom/timing.js";
import { lacksColumns } from "./columns.js";
import { findList } from "./find.js";
import { ariaNumber, originOf, readWindow } from "./table.js";
import { comparePages, isPlaceholder, rowMatcher, rowsAfter } from "./windows.js";

/** @typedef {import("./windows.js").Row} Row */
/** @typedef {Parameters<typeof findList>[0]} Place */
/** @typedef {ReturnType<typeof readWindow>} Drawn */

/** How long one operation goes on, so that the worker can report progress and be cancelled. */
const SLICE_MS = 700;
const TAIL_ROWS = 30;
/** No virtual list draws this many rows at once. */
const LONG_WINDOW = 500;
/** Less room than this beside the rows is a margin. */
const MARGIN = 100;
const PICTURES = "img, svg, canvas, video, iframe";

/** The first row of each page that was read, by which a page with equal rows is seen to be new. @type {WeakSet<Element>} */
const firstRows = new WeakSet();

/** The last window of a long list that draws all its rows. @type {{list: Element, text: string | null, drawn: Drawn} | undefined} */
let kept;

/** Reading thousands of rows takes seconds, so they are read again only if they have changed. @param {Element} list */
function windowOf(list) {
  const text = list.textContent;
  if (kept?.list === list && kept.text === text && kept.drawn.rows[0].element.isConnected) return kept.drawn;
  const drawn = readWindow(list);
  kept = drawn.rows.length > LONG_WINDOW ? { list, text, drawn } : undefined;
  return drawn;
}

/** @param {Row} row @returns {Row} */
function plain({ cells, top, height }) {
  return { cells, top, height };
}

/** How much of a pane's content lies above its view. A chat's pane counts its scrollTop from the bottom. @param {Element} pane */
function scrolledBy(pane) {
  return scrollportOf(pane).y - originOf(pane);
}

/** The event makes a list draw at once, and in a hidden tab, which gets none from the browser. @param {Element} pane @param {number} top in its content */
function scrollPane(pane, top) {
  const before = pane.scrollTop;
  pane.scrollBy({ top: Math.floor(top - scrolledBy(pane)), behavior: "instant" });
  return announceScroll(pane, before);
}

/** @param {Element} pane @param {number} before */
function announceScroll(pane, before) {
  if (Math.abs(pane.scrollTop - before) < 1) return false;
  const isPage = pane === pagePane();
  (isPage ? document : pane).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  return true;
}

/** Lets the page's queued work run. Unlike a timer, this is not slowed in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** @param {Element} outer @param {Element} inner */
function holdsOnly(outer, inner) {
  if (outer === document.body || outer.textContent?.trim() !== inner.textContent?.trim()) return false;
  return outer.querySelectorAll(PICTURES).length === inner.querySelectorAll(PICTURES).length;
}

/** The stretch of the pane that holds nothing but the list, with the room that it keeps for rows that are not drawn. @param {Element} list @param {Element} pane */
function extentOf(list, pane) {
  const whole = { top: 0, bottom: pane.scrollHeight };
  if (list.contains(pane)) return whole;
  let box = list;
  for (let outer = drawnParent(box); outer && holdsOnly(outer, box); outer = drawnParent(box)) {
    if (outer === pane) return whole;
    box = outer;
  }
  const [{ top, bottom }, origin] = [box.getBoundingClientRect(), originOf(pane)];
  return { top: top - origin, bottom: bottom - origin };
}

/** @param {Element} list */
function isBusy(list) {
  return list.closest("[aria-busy=true]") !== null;
}

/** Finds the list, and says how it is scrolled. @param {Place} args */
function locateList(args) {
  const { list, trail } = findList(args);
  kept = undefined; // a field may hold another value since the last call
  const { pane } = windowOf(list);
  return { trail, scroll: { pane: pane.scrollTop, page: pagePane().scrollTop } };
}

/** Scrolls to the list's start, and reads its first window. @param {Place & {before?: string[][], first?: string[][]}} args the rows of the page before, and of the first */
async function startList({ before = [], first = [], ...place }) {
  let { list } = findList(place);
  let drawn = windowOf(list);
  const { top } = extentOf(list, drawn.pane);
  if (scrolledBy(drawn.pane) > top && scrollPane(drawn.pane, top)) {
    // A list may draw only once the scrolling has paused.
    await sleep(before.length ? 50 : 250);
    await awaitPaints(2);
    list = findList(place).list;
    drawn = windowOf(list);
  }
  const { columns, footer, headerRows, rows } = drawn;
  const cells = rows.map((row) => row.cells);
  const isRedrawn = rows.length > 0 && !firstRows.has(rows[0].element);
  if (!before.length && isRedrawn) firstRows.add(rows[0].element);
  return {
    columns,
    footer,
    rows: rows.map(plain),
    change: comparePages(before, cells),
    isFirstAgain: comparePages(first, cells) === "same",
    isRedrawn,
    isLoading: isBusy(list) || rows.every(isPlaceholder),
    lacksStart: hasRoomAbove(list, drawn),
    lacksColumns: rows.length > 0 && rows.slice(0, 3).every(({ element }) => lacksColumns(element)),
    statedRows: ariaNumber(list, "rowcount") - headerRows,
    statedColumns: ariaNumber(list, "colcount"),
  };
}

/** The header takes some of that room. @param {Element} list @param {Drawn} drawn */
function hasRoomAbove(list, { pane, rows }) {
  const { top, bottom } = extentOf(list, pane);
  return bottom - top > pane.clientHeight + 8 && (rows[0]?.top ?? 0) - top > 3 * MARGIN;
}

/** @param {Element} list @param {Drawn} drawn @param {Row} last */
function hasRoomBelow(list, { pane }, last) {
  const { top, bottom } = extentOf(list, pane);
  return bottom - top > pane.clientHeight + 8 && bottom - last.top - last.height > Math.max(MARGIN, 2 * last.height);
}

/**
 * Reads on from the rows in `tail`, or from the window's start if there are none. `state` says why it stopped:
 * `more` for time, `found`, `end`, `undrawn` before empty room, `loading`, or `lost` if the tail is not in its place.
 * @param {Place & {tail: Row[], find?: string, wanted: number, takesBlanks: boolean}} args
 */
async function sweepList({ tail, find, wanted, takesBlanks, ...place }) {
  const until = performance.now() + SLICE_MS;
  const matches = find === undefined ? () => false : rowMatcher(find);
  /** @type {Row[]} */
  const rows = [];
  /** @param {"more" | "found" | "end" | "undrawn" | "loading" | "lost"} state */
  const stop = (state) => ({ rows, tail, state, isHidden: document.hidden, isInPane: pane !== pagePane() });
  let { list } = findList(place);
  let drawn = windowOf(list);
  let { pane } = drawn;
  if (drawn.rows.length) firstRows.add(drawn.rows[0].element);
  for (let misses = 0; ; ) {
    const after = rowsAfter(tail, drawn.rows);
    const blank = takesBlanks ? -1 : (after?.findIndex(isPlaceholder) ?? -1);
    const fresh = after?.slice(0, blank < 0 ? undefined : blank) ?? [];
    const hit = fresh.findIndex(matches);
    for (const row of hit < 0 ? fresh : fresh.slice(0, hit + 1)) rows.push(plain(row));
    if (hit >= 0) return stop("found");
    if (fresh.length) tail = [...tail, ...fresh.slice(-TAIL_ROWS).map(plain)].slice(-TAIL_ROWS);
    misses = fresh.length ? 0 : misses + 1;
    const last = tail.at(-1);
    if (fresh.length && (rows.length >= wanted || performance.now() > until)) return stop("more");
    if (misses > 2 || !last) {
      if (!after) return stop("lost");
      if (blank >= 0 || isBusy(list)) return stop("loading");
      return stop(last && hasRoomBelow(list, drawn, last) ? "undrawn" : "end");
    }
    // The last row stays in view, so that the next window overlaps this one. It may have moved since it was read.
    const { top, height } = (after && drawn.rows[drawn.rows.length - after.length + fresh.length - 1]) || last;
    scrollPane(pane, Math.max(top, top + height - pane.clientHeight / 2));
    await (misses ? awaitPaints(1) : nextTask());
    list = findList(place).list;
    drawn = windowOf(list);
    if (drawn.rows.length) pane = drawn.pane;
  }
}

/** Brings a row that was just read into view. @param {Place & {row: Row}} args */
async function showRow({ row, ...place }) {
  const { rows, pane } = windowOf(findList(place).list);
  const [nearest] = rows
    .filter(({ cells }) => cells.find(Boolean) === row.cells.find(Boolean))
    .sort((a, b) => Math.abs(a.top - row.top) - Math.abs(b.top - row.top));
  const element = nearest?.element.checkVisibility() ? nearest.element : nearest?.element.firstElementChild;
  const before = pane.scrollTop;
  element?.scrollIntoView({ block: "center", behavior: "instant" });
  announceScroll(pane, before);
  await awaitPaints(2);
}

/** @param {Place & {scroll: {pane: number, page: number}}} args */
async function restoreScroll({ scroll, ...place }) {
  const { pane } = windowOf(findList(place).list);
  for (const box of new Set([pane, pagePane()])) {
    const before = box.scrollTop;
    box.scrollTo({ top: box === pagePane() ? scroll.page : scroll.pane, behavior: "instant" });
    if (announceScroll(box, before)) await awaitPaints(1);
  }
}

export const sweepOperations = { locateList, startList, sweepList, showRow, restoreScroll };
