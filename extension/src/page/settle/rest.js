// The page's side of the one wait: whether this document is at rest, and if not, why and for how long.
import { early } from "../call/early.js";
import { EMBEDDED } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { inputs, lastInputAt } from "./inputs.js";
import { onNextChange, watchPage } from "./mutations.js";
import { answerDuring, changeAt, pendingTimers, timersDone } from "./timers.js";

/** How long the page has to stand still after each of these. The last two serve where its timers cannot all be seen. */
const QUIET_MS = { change: 100, timer: 30, unseenTimer: 250, unseenTyping: 450 };
/** A longer animation is decoration, and brings nothing in. */
const ANIMATION_MS = 1200;
/** An animation of these properties changes nothing that a read shows. */
const PAINT = /color|shadow|^(background|border|outline|fill|stroke|filter|offset$|easing|composite|computedOffset)/i;
/** How long a page whose scripts are running is given to finish. */
const SCRIPT_MS = 300;
const FIELD_STATES = ["value", "checked", "indeterminate", "selected"];

/** `ms` is the time after which the reason may have passed. @typedef {{reason: string, ms: number}} Unrest */

/** Whether an animation can bring content in or take it away. @param {Animation} animation */
function movesContent({ playState, effect }) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  if (!effect.target?.hasChildNodes()) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => !PAINT.test(key)));
}

/** @param {Animation} animation */
function timeLeftOf(animation) {
  const endTime = Number(animation.effect?.getComputedTiming().endTime);
  return endTime <= ANIMATION_MS && movesContent(animation) ? Math.max(endTime - Number(animation.currentTime), 10) : 0;
}

/** @param {number} answeredAt when the server's latest answer came, by Date.now() @returns {Unrest | undefined} */
function findUnrest(answeredAt) {
  const { changedAt, roots } = watchPage();
  if (document.readyState === "loading") return { reason: "the document", ms: 30 };
  const now = performance.now();
  const answerAt = now - (Date.now() - answeredAt);
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // The worker hears of an answer a little before or after the page does.
  const answers = [answerDuring(answerAt - 50, answerAt + 30), answerDuring(0, load?.domContentLoadedEventEnd ?? 0)];
  const { isComplete, dueInMs, ranAt } = pendingTimers(document.hidden ? answers : [...answers, changeAt(changedAt)]);
  if (dueInMs) return { reason: "a timer", ms: dueInMs };

  const stirredAt = Math.max(changedAt, lastInputAt(), answerAt);
  const ends = [stirredAt + QUIET_MS.change, ranAt + QUIET_MS.timer];
  if (!isComplete) {
    const typedAt = inputs.findLast(({ isTyping }) => isTyping)?.from ?? Number.NEGATIVE_INFINITY;
    ends.push(stirredAt + QUIET_MS.unseenTimer, typedAt + QUIET_MS.unseenTyping);
  }
  if (Math.max(...ends) > now) return { reason: "quiet", ms: Math.max(...ends) - now };

  // A hidden page's animations stand still.
  if (document.hidden || now - stirredAt > ANIMATION_MS) return undefined;
  const animations = [...roots].flatMap((root) => root.getAnimations());
  const ms = animations.reduce((longest, animation) => Math.max(longest, timeLeftOf(animation)), 0);
  return ms > 0 ? { reason: "an animation", ms } : undefined;
}

/** Says why the document is not at rest, if it is not. @param {{answeredAt: number}} args */
async function checkRest({ answeredAt }) {
  const unrest = findUnrest(answeredAt);
  if (unrest || document.hidden) return unrest;
  // A framework that renders in slices changes nothing until its last one. A background task runs only after them all.
  await Promise.race([scheduler.postTask(() => {}, { priority: "background" }), sleep(SCRIPT_MS)]);
  return findUnrest(answeredAt);
}

/** What the fields held at the last mark, and how often that has changed. A script sets a value without any mutation. */
let fields = { values: "", changeCount: 0 };

/** Gives a mark that stays the same while the document shows the same, or nothing where a frame or an animation can change that unseen. */
function markState() {
  const { changeCount, roots } = watchPage();
  if ([...roots].some((root) => root.querySelector(EMBEDDED) || root.getAnimations().some(movesContent)))
    return undefined;
  const all = [...roots].flatMap((root) => [...root.querySelectorAll("input, textarea, option")]);
  const values = JSON.stringify(all.map((field) => FIELD_STATES.map((name) => Reflect.get(field, name))));
  if (values !== fields.values) fields = { values, changeCount: fields.changeCount + 1 };
  // A custom element draws itself once it is defined, and makes no mutation that could be heard.
  const awaited = [...roots].map((root) => root.querySelectorAll(":not(:defined)").length);
  return [
    performance.timeOrigin,
    location.href,
    awaited,
    document.adoptedStyleSheets.length,
    changeCount,
    fields.changeCount,
    inputs.at(-1)?.from,
  ].join();
}

/** Only the worker sees requests. While one is open, it gives the present as the time of the answer. */
async function isAtRest() {
  if (findUnrest(0)) return false;
  const answeredAt = Number(await early?.report({ type: "answeredAt" })) || 0;
  return !(await checkRest({ answeredAt }));
}

/**
 * Waits until a condition holds, and says whether it does. It gives up when the page is at rest, or after `ms`.
 * @param {() => unknown} holds @param {{ms?: number, orRest?: boolean}} [limits]
 */
export async function until(holds, { ms = 4000, orRest = true } = {}) {
  const end = performance.now() + ms;
  while (!holds()) {
    if (performance.now() >= end) return false;
    const changed = new Promise((resolve) => onNextChange(() => resolve(undefined)));
    if (orRest && (await isAtRest())) return Boolean(holds());
    await Promise.race([changed, sleep(QUIET_MS.change / 2)]);
    await sleep(); // the script that made the change may have more to do
  }
  return true;
}

/** @param {number} [ms] */
export function untilRest(ms) {
  return until(() => false, { ms });
}

function reportChange() {
  void early?.report({ type: "changed" });
}

/** Has the worker told of the next change, so that it need not ask again and again. */
export function reportNextChange() {
  onNextChange(reportChange);
}

/** Says whether the page has drawn a frame within a second, and so has run the callbacks that waited for one. */
function awaitFrame() {
  return Promise.race([new Promise(requestAnimationFrame).then(() => true), sleep(1000).then(() => false)]);
}

export const settleOperations = { awaitFrame, checkRest, markState, reportNextChange, timersDone: () => timersDone() };
