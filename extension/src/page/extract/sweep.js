// Scrolls through a list, window by window. The worker keeps the place, so that any call can go on from it.
import { drawnParent, encloses } from "../dom/drawn.js";
import { frameOfKey, frameReference } from "../dom/frames.js";
import { pagePane, scrollportOf } from "../dom/panes.js";
import { awaitPaints } from "../dom/timing.js";
import { refOf } from "../selectors/refs.js";
import { lookUp, resolve } from "../selectors/resolve.js";
import { noteScroll } from "../settle/inputs.js";
import { pendingTimers } from "../settle/timers.js";
import { isDisabled } from "../tree/controls.js";
import { isVisible } from "../tree/visibility/visible.js";
import { markupOf, originOf, surveyList, surveyOutside, windowOf } from "./list.js";
import { DISABLED } from "./pager.js";
import { comparePages, isPlaceholder, rowMatcher, rowsAfter } from "./windows.js";

/** @typedef {import("./windows.js").Row} Row */
/** @typedef {import("./list.js").Place} Place */
/** @typedef {ReturnType<typeof windowOf>} Drawn */

/** How long one operation goes on, so that the worker can report progress and be cancelled. */
const SLICE_MS = 700;
const TAIL_ROWS = 30;
/** Less room than this beside the rows is a margin. */
const MARGIN = 100;
/** A timer that a scroll sets may bring rows, if it is no longer than this. So may the one that it sets in turn. */
const SCROLL_TIMER = { longestMs: 5000, links: 6 };

/** When Cubby's latest scrolls began, and when the page had drawn them. @type {{from: number, to: number}[]} */
let scrolls = [];

/** The first row of each page that was read, by which a page with equal rows is seen to be new. @type {WeakSet<Element>} */
const firstRows = new WeakSet();

/** @param {Row} row @returns {Row} */
function plain({ cells, top, height }) {
  return { cells, top, height };
}

/** How much of a pane's content lies above its view. A chat's pane counts its scrollTop from the bottom. @param {Element} pane */
function scrolledBy(pane) {
  return scrollportOf(pane).y - originOf(pane);
}

/** The event makes a list draw at once, and in a hidden tab, which gets none from the browser. @param {Element} pane @param {number} distance */
function scrollPane(pane, distance) {
  const [before, isPage] = [pane.scrollTop, pane === pagePane()];
  dispatchEvent(new Event("cubby-scroll")); // the guard then logs the page's timers
  pane.scrollBy({ top: Math.floor(distance), behavior: "instant" });
  if (Math.abs(pane.scrollTop - before) < 1) return false;
  (isPage ? document : pane).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  return true;
}

/** Notes that the timers since a time are the doing of a scroll. @param {number} from */
function endScroll(from) {
  noteScroll(from);
  scrolls = [...scrolls.slice(-5), { from, to: performance.now() }];
}

/** Whether a timer that a scroll has set is still to run. It may be longer than those that settle waits for. */
function hasScrollTimer() {
  const causes = scrolls.map((span) => ({ ...span, ...SCROLL_TIMER }));
  return causes.length > 0 && pendingTimers(causes, 0).dueInMs !== undefined;
}

/** Lets the page's queued work run. Unlike a timer, this is not slowed in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** The stretch of the pane that holds nothing but the list. @param {Drawn} drawn */
function extentOf({ holder, pane }) {
  const [box, origin] = [holder.getBoundingClientRect(), originOf(pane)];
  const [top, bottom] = encloses(holder, pane) ? [0, pane.scrollHeight] : [box.top - origin, box.bottom - origin];
  return { top, bottom, overflows: bottom - top > pane.clientHeight + 8 };
}

/** @param {Drawn} drawn */
function isBusy({ holder, rows }) {
  return (rows[0]?.element ?? holder).closest("[aria-busy=true]") !== null;
}

/** Finds the list, and says how it is scrolled. `unmatched` is its first row, if no row has any of the named parts. @param {Place} place */
function locateList(place) {
  const { trail, pane, rows, suggested, isLone, groups } = surveyList(place, true);
  const lacksParts = (/** @type {Drawn["rows"][0]} */ { parts }) => parts?.matches?.every((count) => count === 0);
  const unmatched = rows.every(lacksParts) ? rows.find((row) => !isPlaceholder(row))?.cells : undefined;
  return { trail, unmatched, suggested, isLone, groups, scroll: { pane: pane.scrollTop, page: pagePane().scrollTop } };
}

/** Reads a list's first window, and scrolls to its start if it is not there. @param {Place & {before: string[][], first: string[][]}} args the rows of the page before, and of the first */
async function startList({ before, first, ...place }) {
  const survey = surveyList(place);
  const { columns, pager, pane, rows } = survey;
  const [{ top, overflows }, from] = [extentOf(survey), performance.now()];
  const hasMoved = scrolledBy(pane) > top && scrollPane(pane, top - scrolledBy(pane));
  if (hasMoved) await awaitPaints(2).then(() => endScroll(from));
  const cells = rows.map((row) => row.cells);
  return {
    columns,
    hasMoved,
    hasTimer: hasScrollTimer(),
    rows: rows.map(plain),
    position: [location.href, pager.page, pager.statement?.quote].join(),
    change: comparePages(before, cells),
    isFirstAgain: comparePages(first, cells) === "same",
    isRedrawn: rows.length > 0 && !firstRows.has(rows[0].element),
    isLoading: isBusy(survey) || rows.every(isPlaceholder),
    isInPane: pane !== pagePane(),
    // The header takes some of that room.
    lacksStart: overflows && (rows[0]?.top ?? 0) - top > 3 * MARGIN,
  };
}

/**
 * Reads on from the rows in `tail`, or from the window's start if there are none. `state` says why it stopped:
 * `more` for time, `found`, `end`, `undrawn` before empty room, `loading`, or `lost` if the tail is not in its place.
 * @param {Place & {tail: Row[], find?: string, wanted: number, takesBlanks: boolean}} args
 */
async function sweepList({ tail, find, wanted, takesBlanks, ...place }) {
  const until = performance.now() + SLICE_MS;
  const matches = find === undefined ? () => false : rowMatcher(find);
  /** @type {string[][]} */
  const rows = [];
  /** @type {import("./parts.js").Parts[]} */
  const parts = [];
  let [drawn, scrolledAt] = [windowOf(place), 0];
  /** @param {"more" | "found" | "end" | "undrawn" | "loading" | "lost"} state */
  const stop = (state) => {
    if (scrolledAt) endScroll(scrolledAt);
    const saysLoading = state === "end" && rows.length === 0 && surveyList(place).pager.isLoading;
    const isInPane = drawn.pane !== pagePane();
    return { rows, parts, tail, state, saysLoading, hasTimer: hasScrollTimer(), isHidden: document.hidden, isInPane };
  };
  if (drawn.rows.length) firstRows.add(drawn.rows[0].element);
  for (let misses = 0; ; drawn = windowOf(place)) {
    const { pane } = drawn;
    const after = rowsAfter(tail, drawn.rows);
    const blank = takesBlanks ? -1 : (after?.findIndex(isPlaceholder) ?? -1);
    const fresh = after?.slice(0, blank < 0 ? undefined : blank) ?? [];
    const hit = fresh.find(matches);
    for (const row of hit ? fresh.slice(0, fresh.indexOf(hit) + 1) : fresh) {
      rows.push(row.cells);
      if (row.parts) parts.push(row.parts);
    }
    if (hit) return showRow(hit.element, pane).then(() => stop("found"));
    tail = [...tail, ...fresh.slice(-TAIL_ROWS).map(plain)].slice(-TAIL_ROWS);
    misses = fresh.length ? 0 : misses + 1;
    if (fresh.length && (rows.length >= wanted || performance.now() > until)) return stop("more");
    // The last row stays in view, so that the next window overlaps this one. It may have moved since it was read.
    const last = (after && drawn.rows[drawn.rows.length - after.length + fresh.length - 1]) || tail.at(-1);
    const now = performance.now();
    const goal = last && Math.max(last.top, last.top + last.height - pane.clientHeight / 2);
    if (goal !== undefined && misses <= 2 && scrollPane(pane, goal - scrolledBy(pane))) scrolledAt ||= now;
    if (scrolledAt && misses <= 2) await (misses ? awaitPaints(1) : nextTask());
    else if (!after) return stop("lost");
    else if (blank >= 0 || isBusy(drawn)) return stop("loading");
    else {
      const { bottom, overflows } = extentOf(drawn);
      const hasRoom = last && overflows && bottom - last.top - last.height > Math.max(MARGIN, 2 * last.height);
      return stop(hasRoom ? "undrawn" : "end");
    }
  }
}

/** A row with `display: contents` has no box to scroll to. @param {Element} row @param {Element} pane */
async function showRow(row, pane) {
  (row.checkVisibility() ? row : row.firstElementChild)?.scrollIntoView({ block: "center", behavior: "instant" });
  pane.dispatchEvent(new Event("scroll"));
  await awaitPaints(2);
}

/** @param {ReturnType<typeof surveyList>["pager"]} pager */
function withRefs(pager) {
  return { ...pager, leads: pager.leads.map(({ element, ...lead }) => ({ ...lead, ref: refOf(element) })) };
}

/** Says what the page shows of the list's end. @param {Place} place */
function readEnd(place) {
  const { pager, footer, signs, rows } = surveyList(place);
  return { ...withRefs(pager), ...signs, footer, count: rows.length };
}

/** @param {{key?: number, count: number}} args `key` is that of the list's frame, if that is in this document */
function readPagerOutside({ key = -1, count }) {
  const { pager, bar } = surveyOutside(frameOfKey(key), count);
  return { pager: withRefs(pager), bar: bar && frameReference(bar) };
}

/** Many pagers mark their end only by a class, on the control or on the item around it. @param {{selector: string}} args */
function checkNext({ selector }) {
  const control = lookUp(selector) && resolve(selector);
  if (!control || !isVisible(control)) return undefined;
  const boxes = [control, drawnParent(control), control.childElementCount === 1 ? control.firstElementChild : null];
  const isOff = isDisabled(control) || boxes.some((element) => element && DISABLED.test(markupOf({ element })));
  return { ref: refOf(control), isOff };
}

/** @param {Place & {scroll: {pane: number, page: number}}} args */
async function restoreScroll({ scroll, ...place }) {
  for (const box of new Set([windowOf(place).pane, pagePane()]))
    if (scrollPane(box, (box === pagePane() ? scroll.page : scroll.pane) - box.scrollTop)) await awaitPaints(1);
}

export const extractOperations = {
  locateList,
  startList,
  sweepList,
  readEnd,
  readPagerOutside,
  checkNext,
  restoreScroll,
};
