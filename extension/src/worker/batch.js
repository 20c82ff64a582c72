// Runs several steps on one tab. Each runs as a call of its own would, but no other call comes between them.
import { asFailure, Failure } from "./failure.js";
import { runStep } from "./run.js";
import { findTab } from "./tabs.js";
import { tabTool } from "./tools/index.js";

/** @typedef {import("./protocol.js").BatchStep} BatchStep */
/** @typedef {import("./protocol.js").Params["batch"]} BatchParams */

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
      tabTool(method).check?.(params);
    } catch (error) {
      const { code, message } = asFailure(error);
      throw new Failure(code, `Step ${index + 1} is wrong, so no step ran. ${message}`);
    }
  }
}

/** @param {import("./step.js").Call} call @param {import("./tabs.js").Tab} tab @param {BatchParams} params @returns {Promise<import("./protocol.js").Replies["batch"]>} */
export async function runBatch(call, tab, { steps }) {
  /** @type {object[]} */
  const results = [];
  for (const [index, { method, params }] of steps.entries()) {
    try {
      results.push(await runStep(call, await findTab(tab.id), tabTool(method), params));
    } catch (error) {
      throw failureAt(error, steps, index, results);
    }
  }
  return { results };
}
