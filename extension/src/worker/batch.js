// Runs several steps on one tab. Each runs as a call of its own would, but no other call comes between them.
import { asFailure, Failure } from "./failure.js";
import { observing } from "./observe.js";
import { ReadBudget, shorten } from "./results.js";
import { roomOf } from "./room.js";
import { runStep, runUnobserved } from "./run.js";
import { describeTab, findTab } from "./tabs.js";
import { tabTool } from "./tools/index.js";

/** @typedef {import("./protocol.js").BatchStep} BatchStep */
/** @typedef {import("./protocol.js").Params["batch"]} BatchParams */
/** @typedef {import("./run.js").Reply} Reply */
/** @typedef {import("./step.js").Call} Call */
/** @typedef {import("./tabs.js").Tab} Tab */

/** @param {unknown} error @param {BatchStep[]} steps @param {number} index @param {object[]} results */
function failureAt(error, steps, index, results) {
  const { code, message, partial } = asFailure(error);
  const failure = new Failure(
    code,
    `Step ${index + 1} of ${steps.length} (${steps[index].tool}) failed, and the steps after it did not run. ${message}`,
  );
  failure.partial = { ...partial, failedStep: index + 1, results };
  return failure;
}

/** @param {BatchParams} params */
export function checkBatch({ steps }) {
  for (const [index, { method, params }] of steps.entries()) {
    try {
      roomOf(params); // all steps share one reply
      tabTool(method).check?.(params);
    } catch (error) {
      const { code, message } = asFailure(error);
      throw new Failure(code, `Step ${index + 1} is wrong, so no step ran. ${message}`);
    }
  }
}

/** @param {Call} call @param {Tab} tab @param {BatchStep[]} steps @param {typeof runStep} run */
async function runSteps(call, tab, steps, run) {
  /** @type {Reply[]} */
  const results = [];
  const budget = new ReadBudget();
  for (const [index, step] of steps.entries()) {
    try {
      const result = await run(call, await findTab(tab.id), tabTool(step.method), step.params);
      results.push(budget.admit(step, result, call.attachments));
    } catch (error) {
      throw failureAt(error, steps, index, results);
    }
  }
  return { results };
}

/** Gives the tab once, and the steps' results without it. @param {Tab} tab @param {Reply[]} results */
async function inShort(tab, results) {
  const latest = describeTab(await findTab(tab.id).catch(() => tab));
  return { tab: latest, results: results.map((result) => shorten(result, latest.id)) };
}

/** @param {Call} call @param {Tab} tab @param {BatchStep[]} steps @param {typeof runStep} run */
async function runBriefly(call, tab, steps, run) {
  try {
    return await inShort(tab, (await runSteps(call, tab, steps, run)).results);
  } catch (error) {
    if (error instanceof Failure) Object.assign(error.partial ?? {}, await inShort(tab, error.partial?.results ?? []));
    throw error;
  }
}

/** @param {Call} call @param {Tab} tab @param {BatchParams} params @returns {Promise<import("./protocol.js").Replies["batch"]>} */
export function runBatch(call, tab, { steps, observe, brief }) {
  if (!observe) return (brief ? runBriefly : runSteps)(call, tab, steps, runStep);
  const run = (/** @type {Call} */ observed) => runBriefly(observed, tab, steps, runUnobserved);
  return observing(call, tab, run, steps[0].method === "navigate");
}
