// The one wait. It joins what the worker sees of a tab, its navigation and its requests, with what each document says of itself (page/settle).
import { sleep } from "../call/abort.js";
import { Failure, Replaced } from "../call/failure.js";
import { traced } from "../call/trace.js";
import { inFrame } from "../frames/pagescript.js";
import { listen } from "../tab/events.js";
import { recallTab } from "../tab/tabs.js";
import { flushEvents } from "./effects.js";

/** @typedef {import("../call/step.js").Step} Step */
/** Why a tab has not come to rest. @typedef {"server" | "changing"} Reason */

const SETTLE_MS = 4000;
/** The events after which a look at the page can find something else. @type {Set<import("../tab/events.js").TabEvent["name"]>} */
const CHANGES = new Set(["changed", "updated", "committed", "parsed", "moved"]);

/** Whether the tab waits for a navigation, or for a request that its latest input or load has started. @param {Step} step */
export function awaitsServer({ session }) {
  return session.navigation.isWaitingForServer || session.traffic.isAwaiting;
}

/** Gives the reason of the frame that needs longest to come to rest, if any does. @param {Step} step @param {Iterable<number>} frameIds */
async function findUnrest(step, frameIds) {
  step.tab = await recallTab(step.tab.id);
  await step.enterPage();
  const { answeredAt } = step.session.traffic;
  const asking = [...frameIds].map((frameId) =>
    inFrame(step, frameId, "checkRest", { answeredAt }).catch((error) => {
      if (frameId !== 0) return step.signal.throwIfAborted(); // the frame has gone
      if (error instanceof Replaced) return { reason: "the next document", ms: 10 };
      throw error;
    }),
  );
  const reasons = (await Promise.all(asking)).filter((unrest) => unrest !== undefined);
  return reasons.sort((a, b) => b.ms - a.ms)[0];
}

/** The page may have begun a request or a navigation while it was asked. @param {Step} step @param {number} answeredAt */
async function hasNews(step, answeredAt) {
  // The debugger's events travel apart from the page's answer, and on a busy computer they come later.
  if (!awaitsServer(step)) await flushEvents(step);
  step.signal.throwIfAborted();
  await step.effects?.awaitNavigationStart();
  return awaitsServer(step) || step.session.traffic.answeredAt !== answeredAt;
}

/**
 * Waits until the tab is at rest. If it is not after `ms`, it says why. Quiet counts from the last change, so a second call costs no time.
 * `whileQuiet` runs when the page only has to stand still a little longer.
 * @param {Step} step @param {{frames?: () => Iterable<number>, ms?: number, whileQuiet?: () => Promise<void>}} [scope]
 * @returns {Promise<Reason | undefined>}
 */
export async function settle(step, { frames = () => [0], ms = SETTLE_MS, whileQuiet } = {}) {
  const end = performance.now() + ms;
  const left = () => end - performance.now();
  for (;;) {
    const { navigation, traffic } = step.session;
    if (!(await step.until("the next page", left(), () => !navigation.isWaitingForServer))) return "server";
    const { answeredAt } = traffic;
    const unrest = await findUnrest(step, frames());
    if (!unrest && !(await hasNews(step, answeredAt))) return undefined;
    if (left() <= 0) return awaitsServer(step) ? "server" : "changing";
    if (awaitsServer(step)) await step.until("the server", left(), () => !awaitsServer(step));
    else if (unrest) {
      const waiting = traced(step.callId, `wait for ${unrest.reason}`, sleep(step.signal, Math.min(unrest.ms, left())));
      await Promise.all([waiting, unrest.reason === "quiet" && whileQuiet?.()]);
    }
  }
}

/**
 * Like settle, and it also gives `answerMs` to the requests of `isPending`, which settle would pass over. Each answer can lead to a further request.
 * A page that cannot or may not be read has nothing else to wait for.
 * @param {Step} step @param {() => boolean} isPending @param {{answerMs: number, ms?: number}} limits
 * @returns {Promise<Reason | undefined>}
 */
export async function settleAnswers(step, isPending, { answerMs, ms }) {
  const end = performance.now() + answerMs;
  while (await step.until("the answer", end - performance.now(), () => !isPending())) {
    const reason = await settle(step, { ms }).catch((error) => {
      if (!(error instanceof Failure && error.is("page_not_accessible", "forbidden"))) throw error;
      return awaitsServer(step) ? "server" : undefined;
    });
    if (!isPending()) return reason;
  }
  return "server";
}

/** @param {Step} step @param {Reason | undefined} reason */
export function noteUnrest(step, reason) {
  if (!reason) return;
  const state = reason === "server" ? "waiting for its server" : "changing";
  step.note(
    `The page was still ${state} after ${SETTLE_MS / 1000} s. For what follows, use control_wait with observe.`,
  );
}

/** Begins to listen before a look at the page, so that no change between the look and the wait is missed. @param {Step} step */
export function listenForChange(step) {
  let hasChanged = false;
  const stop = listen(step.tab.id, ({ name }) => {
    hasChanged ||= CHANGES.has(name);
  });
  /** Waits at most `ms` for a change since the listening began. @param {number} ms */
  const awaitChange = (ms) => step.until("a change", ms, () => hasChanged);
  return { awaitChange, stop };
}

/** Waits until the top document changes, for at most `ms`. @param {Step} step @param {number} ms */
export async function nextChange(step, ms) {
  const { awaitChange, stop } = listenForChange(step);
  try {
    // A page that cannot report is simply given the whole time.
    await inFrame(step, 0, "reportNextChange").catch(() => {});
    await awaitChange(ms);
  } finally {
    stop();
  }
}
