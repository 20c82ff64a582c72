import { asFailure, Failure } from "./failure.js";
import { runStep } from "./step.js";
import { findTab } from "./tabs.js";
import { tabTool } from "./tools/index.js";

/** @typedef {{tool: string, method: string, params: unknown}} BatchStep */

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

/** Each step runs as a call of its own would, but none of another client's comes between. */
export const batch = {
  check(/** @type {{steps: BatchStep[]}} */ { steps }) {
    for (const [index, { method, params }] of steps.entries()) {
      try {
        tabTool(method).check?.(params);
      } catch (error) {
        const { code, message } = asFailure(error);
        throw new Failure(code, `Step ${index + 1} is wrong, so no step ran. ${message}`);
      }
    }
  },
  /** @param {import("./step.js").Call} call @param {import("./tabs.js").Tab} tab @param {{steps: BatchStep[]}} params */
  async run(call, tab, { steps }) {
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
  },
};
