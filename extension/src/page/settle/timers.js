// Which of the page's timers an input, an answer or the page's load has started. worker/guard/timers.js keeps their log.
import { sleep } from "../dom/timing.js";
import { inputs, lastInputAt } from "./inputs.js";

/** @typedef {import("../../worker/guard/timers.js").Timer} Timer */
/**
 * An input or an answer, as the span of time in which the page dealt with it. A timer of at most `longestMs` that is set
 * in that span is put down to it. So is a timer that this timer sets, and so on, for as many as `links` in a row.
 * `idleLinks` more are allowed if they are idle callbacks.
 * @typedef {{from: number, to: number, longestMs: number, links: number, idleLinks?: number}} Cause
 */

/** A search field waits this long for the next key. After other causes, a long timer only takes a message away again. */
const LONGEST_MS = { typing: 1000, input: 500, answer: 300 };
/** A framework runs its effects this soon after the event. */
const LAG_MS = 20;
/** A chain of frames or of instant timers is followed for six links. A timer with a real delay counts as three, so that a loop holds nothing up for long. */
const LINKS = { input: 6, answer: 3, delayed: 3, idle: 15 };
/** A frame that is not drawn never runs its callbacks. */
const OVERDUE_MS = 500;
/** On a busy computer, a page has no idle time for much longer. */
const IDLE_OVERDUE_MS = 2000;
/** How long widgets take to commit a value, for a page whose timers cannot all be seen. */
const UNSEEN_MS = 120;

/** The timers that go back to one of the causes. @param {Timer[]} timers in the order in which they were set @param {Cause[]} causes */
export function timersCausedBy(timers, causes) {
  const spans = [...causes];
  return timers.filter(({ setAt, delay, ranAt, isIdle }) => {
    const [cause] = spans
      .filter(
        ({ from, to, longestMs, links, idleLinks }) =>
          (isIdle && idleLinks ? from - IDLE_OVERDUE_MS : from) <= setAt &&
          setAt <= to + LAG_MS &&
          delay <= longestMs &&
          links > 0,
      )
      .sort((a, b) => b.links - a.links);
    if (cause && ranAt !== undefined) {
      const left =
        isIdle && cause.idleLinks
          ? { idleLinks: cause.idleLinks - 1 }
          : { links: cause.links - (delay > 50 ? LINKS.delayed : 1) };
      spans.push({ ...cause, from: setAt + delay - 1, to: ranAt, ...left });
    }
    return cause !== undefined;
  });
}

function readLog() {
  /** @type {{isComplete: boolean, timers: Timer[]}} */
  let log = { isComplete: false, timers: [] };
  const hear = (/** @type {Event} */ event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (Array.isArray(detail?.timers)) log = detail;
  };
  addEventListener("cubby-timer-log", hear);
  dispatchEvent(new Event("cubby-timers"));
  removeEventListener("cubby-timer-log", hear);
  return log;
}

/** The cause that an answer of the server is, or the page's load. @param {number} from @param {number} to @returns {Cause} */
export function answerDuring(from, to) {
  return { from, to, longestMs: LONGEST_MS.answer, links: LINKS.answer };
}

/** A page may draw a list piece by piece, with a frame or an idle callback between. So the callbacks that were waiting at a change get to run, and so does the rest of a queue of idle work. @param {number} at @returns {Cause} */
export function changeAt(at) {
  return { from: at - OVERDUE_MS, to: at, longestMs: 0, links: 1, idleLinks: LINKS.idle };
}

/**
 * Says in how many ms the next timer of the inputs or the other causes is due, if any is pending, and when the last one ran.
 * @param {Cause[]} others @param {number} [limitMs] longer timers are left out
 */
export function pendingTimers(others, limitMs = LONGEST_MS.typing) {
  const { isComplete, timers } = readLog();
  // Lodash's debounce sets one timer at the first key, and that timer sets the next ones between the keys.
  const causes = inputs.map(({ from: own, typedFrom: from = own, to, isTyping }) => {
    return { from, to, longestMs: Math.min(limitMs, LONGEST_MS[isTyping ? "typing" : "input"]), links: LINKS.input };
  });
  const caused = timersCausedBy(timers, [...causes, ...others]);
  const dueIn = caused
    .filter(({ ranAt }) => ranAt === undefined)
    .flatMap(({ setAt, delay, isIdle }) => {
      const ms = setAt + delay - performance.now();
      return ms > -(isIdle ? IDLE_OVERDUE_MS : OVERDUE_MS) ? ms : [];
    });
  const dueInMs = dueIn.length > 0 ? Math.max(Math.min(...dueIn), 8) : undefined;
  return { isComplete, dueInMs, ranAt: Math.max(0, ...caused.map(({ ranAt = 0 }) => ranAt)) };
}

/** Whether an input after this time has set a short timer. @param {number} since @param {number} [longestMs] */
export function hasInputSetTimer(since, longestMs = LONGEST_MS.typing) {
  const causes = inputs.flatMap(({ from, to }) => (from > since ? { from, to, longestMs, links: 1 } : []));
  return timersCausedBy(readLog().timers, causes).length > 0;
}

/** Waits for the timers and frame callbacks that the latest inputs have started. @param {number} [limitMs] longer timers are not awaited */
export async function timersDone(limitMs) {
  const end = performance.now() + 2 * LONGEST_MS.typing;
  while (performance.now() < end) {
    const { isComplete, dueInMs } = pendingTimers([], limitMs);
    const ms = dueInMs ?? (isComplete ? 0 : lastInputAt() + UNSEEN_MS - performance.now());
    if (ms <= 0) return;
    await sleep(Math.ceil(ms));
  }
}
