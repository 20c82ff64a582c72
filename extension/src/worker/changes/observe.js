// Adds `changes` to the outcome of an action or a batch. Nothing that goes wrong here fails or repeats the action.

import { fittingLength, TEXT_BUDGET } from "../../shared/budget.js";
import { abortable } from "../call/abort.js";
import { asFailure, Failure } from "../call/failure.js";
import { Step } from "../call/step.js";
import { sessionOf } from "../tab/session.js";
import { describeTab, findTab } from "../tab/tabs.js";
import { Observation } from "./observation.js";

/** @typedef {import("../call/step.js").Call} Call */
/** @typedef {import("../tab/tabs.js").Tab} Tab */
/** @typedef {import("../call/run.js").Reply} Reply */

const BEGIN_MS = 3000;
const FINISH_MS = 9000;

/** An observation that a dialog has stopped goes on when the dialog is answered. @type {WeakMap<import("../tab/session.js").Dialog, Observation>} */
const stopped = new WeakMap();

/** Does the work in a step of its own, which ends after `ms`. @template T @param {Call} call @param {Tab} tab @param {number} ms @param {(step: Step) => Promise<T>} work */
async function inStep(call, tab, ms, work) {
  const lapse = new AbortController();
  const timer = setTimeout(() => lapse.abort(new Failure("busy", "The page is too busy to answer.")), ms);
  const step = new Step({ ...call, signal: AbortSignal.any([call.signal, lapse.signal]) }, tab);
  try {
    return await abortable(step.signal, work(step));
  } finally {
    clearTimeout(timer);
    step.end();
  }
}

/** What the rest of the reply leaves for `changes`. Beside long reads, which have a budget of their own, that is a quarter. @param {Reply} reply */
function budgetBeside(reply) {
  const rest = JSON.stringify(reply);
  const quarters = [1, 2].find((count) => fittingLength(rest, shareOfBudget(count / 4)) === rest.length) ?? 3;
  return rest.length < 1000 ? TEXT_BUDGET : shareOfBudget(1 - quarters / 4);
}

/** @param {number} share */
function shareOfBudget(share) {
  return { chars: TEXT_BUDGET.chars * share, tokens: TEXT_BUDGET.tokens * share };
}

/** @template {Reply} R @param {Call} call @param {Tab} tab @param {Observation} observation @param {R} reply @returns {Promise<R>} */
async function withChanges(call, tab, observation, reply) {
  /** @type {Reply} */
  let added;
  try {
    if (reply.closed) throw new Failure("tab_not_found", "The tab has closed.");
    added = await inStep(call, await findTab(reply.tab?.id ?? tab.id), FINISH_MS, async (step) => {
      await observation.settle(step);
      const changes = await observation.describe(step, budgetBeside(reply));
      return { note: step.reply.note, changes };
    });
  } catch (error) {
    const { code, message, partial } = asFailure(error);
    const cause = code === "dialog_open" && reply.dialog ? "A dialog is open." : message;
    added = { ...partial, note: `The changes could not be observed. ${cause}` };
  }
  // The title and the address may have changed while the page settled.
  const latest = reply.tab && (await findTab(reply.tab.id).catch(() => undefined));
  const note = [reply.note, added.note].filter(Boolean).join(" ") || undefined;
  return { ...reply, ...(latest && { tab: describeTab(latest) }), ...added, note };
}

/**
 * Runs the work, and adds what it changed. A failure gets that too if the page had been acted on.
 * @template {Reply} R
 * @param {Call} call @param {Tab} tab @param {(call: Call) => Promise<R>} work
 * @param {boolean} leavesPage the work begins with a navigation, so the present page is of no interest
 * @returns {Promise<R>}
 */
export async function observing(call, tab, work, leavesPage) {
  const session = sessionOf(tab.id);
  const observation = (session.dialog && stopped.get(session.dialog)) || new Observation();
  observation.listenTo(tab.id);
  let mayHaveChanged = false;
  /** @param {Step} step */
  const afterStep = (step) => {
    mayHaveChanged ||= step.hasActed;
    observation.follow(step.frameId);
  };
  try {
    // Without a first look, the whole page is given.
    if (!leavesPage) await inStep(call, tab, BEGIN_MS, (step) => observation.begin(step)).catch(() => {});
    return await withChanges(call, tab, observation, await work({ ...call, afterStep }));
  } catch (error) {
    if (!mayHaveChanged || call.signal.aborted) throw error;
    // The cause may have ended other calls too, so it is copied.
    const { code, message, partial } = asFailure(error);
    const failure = new Failure(code, message);
    failure.partial = await withChanges(call, tab, observation, partial ?? {});
    throw failure;
  } finally {
    if (session.dialog) {
      observation.pause();
      stopped.set(session.dialog, observation);
    } else observation.end(call, tab);
  }
}
