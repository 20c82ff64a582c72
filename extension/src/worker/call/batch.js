// Runs several steps on one tab. Each runs as a call of its own would, but no other call comes between them.

import { observing } from "../changes/observe.js";
import { CUT_SHORT } from "../input/sender.js";
import { reportSteps } from "../link/connection.js";
import { noteHeldStep, previewBatch } from "../modes/batch.js";
import { describeTab, findTab, recallTab } from "../tab/tabs.js";
import { tabTool } from "../tools/index.js";
import { intentOf, onlyReads } from "../tools/tool.js";
import { asFailure, Failure } from "./failure.js";
import { fitResult, shorten } from "./results.js";
import { runStep } from "./run.js";

/** @typedef {import("../protocol.js").BatchStep} BatchStep */
/** @typedef {import("../protocol.js").Params["batch"]} BatchParams */
/** @typedef {import("../changes/observe.js").Observer} Observer */
/** @typedef {import("./run.js").Reply} Reply */
/** @typedef {import("./step.js").Call} Call */
/** @typedef {import("../tab/tabs.js").Tab} Tab */

const PAGED_METHODS = ["page", "extract", "logs"];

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

/** Gives the tab once, and the steps' results without it. @param {Tab} tab @param {Reply[]} results */
async function inShort(tab, results) {
  const latest = describeTab(await findTab(tab.id).catch(() => tab));
  return { tab: latest, results: results.map((result) => shorten(result, latest.id)) };
}

/** @param {BatchStep[]} steps */
function allRead(steps) {
  return steps.every(({ method, params }) => onlyReads(intentOf(tabTool(method), params)));
}

/** @param {Call} call @param {Reply[]} results those so far @param {BatchStep[]} later the steps after the next one */
function shareRoom({ room }, results, later) {
  if (!room.isKnown) return;
  if (allRead(later)) room.shareWith(results, later.filter(({ method }) => PAGED_METHODS.includes(method)).length);
  else room.lift();
}

/** @param {Call} call @param {Tab} firstTab @param {BatchStep[]} steps @param {boolean} [isBrief] @param {Observer} [observer] @returns {Promise<Reply & {results: Reply[]}>} */
async function runSteps(call, firstTab, steps, isBrief, observer) {
  // A batch that was held in its middle goes on from there.
  const { from = 0, results = [], attachments = 0 } = call.approval ?? {};
  call.attachments.push(...Array(attachments).fill(""));
  let tab = firstTab; // a navigation may exchange it for a new one
  const soFar = () => (isBrief ? inShort(tab, results) : { results });
  for (const [index, step] of steps.entries()) {
    if (index < from) continue;
    try {
      const tool = tabTool(step.method);
      if (index > from) tab = await call.use.continueIn(await recallTab(tab.id), intentOf(tool, step.params));
      shareRoom(call, results, steps.slice(index + 1));
      if (call.approval) call.approval.next = call.approval.expected?.get(index);
      const observed = observer && { observer, isLast: index === steps.length - 1, earlier: results };
      const reply = await runStep(call, tab, step.method, step.params, { observed, isOptional: step.optional });
      // A later step could submit half a value.
      if (reply.note?.includes(CUT_SHORT) && !allRead(steps.slice(index + 1)))
        throw new Failure("element_not_actionable", reply.note);
      results.push(fitResult(call.space, step, reply));
      if (index < steps.length - 1) reportSteps(call.id, call.record);
    } catch (error) {
      const { code, message, partial } = asFailure(error);
      await noteHeldStep(call, tab, steps, index);
      const account = `Step ${index + 1} of ${steps.length} (${step.tool}) failed, and the steps after it did not run.`;
      throw new Failure(code, `${account} ${message}`, { ...partial, failedStep: index + 1, ...(await soFar()) });
    }
  }
  return soFar();
}

/** @param {Call} call @param {Tab} tab @param {BatchParams} params @returns {Promise<import("../protocol.js").Replies["batch"]>} */
export async function runBatch(call, tab, { steps, observe, brief }) {
  await previewBatch(call, tab, steps);
  if (observe) return observing((observer) => runSteps(call, tab, steps, true, observer));
  return runSteps(call, tab, steps, brief);
}
