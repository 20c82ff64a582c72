// Runs several steps on one tab. Each runs as a call of its own would, but no other call comes between them.

import { observing } from "../changes/observe.js";
import { describeTab, findTab, recallTab } from "../tab/tabs.js";
import { tabTool } from "../tools/index.js";
import { intentOf } from "../tools/tool.js";
import { asFailure, Failure } from "./failure.js";
import { fitResult, shorten } from "./results.js";
import { runStep } from "./run.js";

/** @typedef {import("../protocol.js").BatchStep} BatchStep */
/** @typedef {import("../protocol.js").Params["batch"]} BatchParams */
/** @typedef {import("../changes/observe.js").Observer} Observer */
/** @typedef {import("./run.js").Reply} Reply */
/** @typedef {import("./step.js").Call} Call */
/** @typedef {import("../tab/tabs.js").Tab} Tab */

/** @param {BatchParams} params */
export function checkBatch({ steps }) {
  for (const [index, { method, params }] of steps.entries()) {
    try {
      tabTool(method).check?.(params);
    } catch (error) {
      const { code, message } = asFailure(error);
      throw new Failure(code, `Step ${index + 1} is wrong, so no step ran. ${message}`);
    }
  }
}

/** `place` has the batch's tab, which a navigation may exchange for a new one. @param {Call} call @param {{tab: Tab}} place @param {BatchStep[]} steps @param {Observer} [observer] */
async function runSteps(call, place, steps, observer) {
  /** @type {Reply[]} */
  const results = [];
  for (const [index, step] of steps.entries()) {
    try {
      const tool = tabTool(step.method);
      if (index > 0) place.tab = await call.use.continueIn(await recallTab(place.tab.id), intentOf(tool, step.params));
      const observed = observer && { observer, isLast: index === steps.length - 1, earlier: results };
      results.push(fitResult(call.space, step, await runStep(call, place.tab, tool, step.params, observed)));
    } catch (error) {
      const { code, message, partial } = asFailure(error);
      const account = `Step ${index + 1} of ${steps.length} (${step.tool}) failed, and the steps after it did not run.`;
      throw new Failure(code, `${account} ${message}`, { ...partial, failedStep: index + 1, results });
    }
  }
  return { results };
}

/** Gives the tab once, and the steps' results without it. @param {Tab} tab @param {Reply[]} results */
async function inShort(tab, results) {
  const latest = describeTab(await findTab(tab.id).catch(() => tab));
  return { tab: latest, results: results.map((result) => shorten(result, latest.id)) };
}

/** @param {Call} call @param {{tab: Tab}} place @param {BatchStep[]} steps @param {Observer} [observer] */
async function runBriefly(call, place, steps, observer) {
  try {
    const { results } = await runSteps(call, place, steps, observer);
    return await inShort(place.tab, results);
  } catch (error) {
    if (error instanceof Failure)
      Object.assign(error.partial ?? {}, await inShort(place.tab, error.partial?.results ?? []));
    throw error;
  }
}

/** @param {Call} call @param {Tab} tab @param {BatchParams} params @returns {Promise<import("../protocol.js").Replies["batch"]>} */
export function runBatch(call, tab, { steps, observe, brief }) {
  if (observe) return observing((observer) => runBriefly(call, { tab }, steps, observer));
  return (brief ? runBriefly : runSteps)(call, { tab }, steps);
}
