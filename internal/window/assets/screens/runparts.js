// How a run shows, in a list and on its own screen.

import { h } from "../dom.js";
import { t } from "../words.js";

/** @import {Outcome, Run} from "../types.js" */

/** @returns {Record<Outcome, [words: string, tone?: string]>} */
export const outcomes = () => ({
  done: [t("Succeeded"), "is-good"],
  unconfirmed: [t("Unconfirmed"), "is-warning"],
  failed: [t("Failed"), "is-bad"],
  signed_out: [t("Signed out"), "is-warning"],
  other_account: [t("Another account"), "is-bad"],
  refused: [t("Refused"), "is-warning"],
  waiting: [t("Waiting")],
});

/**
 * Lists the outcomes that a run has, each with its count.
 * @param {Run} run
 * @param {string} [kept] This one is listed even if no result has it.
 */
export const tallyOf = ({ counts }, kept) =>
  Object.entries(outcomes())
    .map(([outcome, [words, tone]]) => ({ outcome, words, tone, count: counts[/** @type {Outcome} */ (outcome)] ?? 0 }))
    .filter(({ outcome, count }) => count > 0 || outcome === kept);

/** @param {Run} run */
export const tallyTags = (run) =>
  tallyOf(run).map(({ words, tone, count }) => h("span.tag", { class: tone }, t("{0}: {1}", words, count)));

/** @param {Run} run */
export const titleOfRun = ({ task, description }) => task || description || t("Steps without a saved task");

/** @param {Run} run */
export function stateOfRun({ state }) {
  const words = { running: t("Running"), done: t("Ended"), stopped: t("Stopped") };
  const tones = { running: "is-working", done: undefined, stopped: "is-running" };
  return h("span.state", { class: tones[state] }, words[state]);
}

/** @param {Run} run */
export function progressOf({ state, total, counts }) {
  const share = 1 - (counts.waiting ?? 0) / Math.max(total, 1);
  const props = { role: "progressbar", "aria-label": t("Progress"), "aria-valuenow": Math.floor(share * 100) };
  return state === "running" && h("div.progress", { ...props, "--share": share });
}

/** @param {string[]} steps */
export const stepList = (steps) =>
  h(
    "ol.steps",
    {},
    steps.map((step) => h("li", {}, step)),
  );
