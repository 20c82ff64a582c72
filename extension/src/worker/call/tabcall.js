// A call on one tab: which tab that is, and when the call gets its turn there.

import { noteDelivered } from "../changes/shown.js";
import { placeRefs } from "../frames/refs.js";
import { addLateEffects } from "../settle/late.js";
import { findTab, firstIdOf } from "../tab/tabs.js";
import { chooseTab } from "../tab/whichtab.js";
import { tabTool } from "../tools/index.js";
import { intentOf, onlyReads } from "../tools/tool.js";
import { dropRepeatedAdvice } from "./advice.js";
import { checkBatch, runBatch } from "./batch.js";
import { ClientRoom } from "./clientroom.js";
import { runInTurn } from "./queue.js";
import { siteOf } from "./record.js";
import { ReplySpace } from "./replyspace.js";
import { runStep } from "./run.js";
import { allStored } from "./stored.js";
import { TabUse } from "./tabuse.js";
import { trace, traced } from "./trace.js";

/** @typedef {Exclude<import("./calls.js").Request, import("./calls.js").BrowserRequest>} TabRequest */
/** @typedef {import("../tab/tabs.js").Tab} Tab */
/** @typedef {import("../tools/tool.js").Intent} Intent */
/**
 * How a request is run.
 * @typedef {object} Plan
 * @property {Intent[]} intents that of each step
 * @property {number} images how many image blocks its reply has
 * @property {boolean} [isIndependent] see TabTool
 * @property {(call: import("./step.js").Call, tab: Tab) => Promise<import("./run.js").Reply>} run
 */

/** Checks a request's arguments, and says how to run it. @param {TabRequest} request @returns {Plan} */
function planOf({ method, params, optional }) {
  if (method === "batch") {
    checkBatch(params);
    const intents = params.steps.map((step) => intentOf(tabTool(step.method), step.params));
    const images = params.steps.filter((step) => tabTool(step.method).givesImage?.(step.params)).length;
    return { intents, images, run: (call, tab) => runBatch(call, tab, params) };
  }
  const tool = tabTool(method);
  tool.check?.(params);
  return {
    intents: [intentOf(tool, params)],
    images: tool.givesImage?.(params) ? 1 : 0,
    isIndependent: tool.isIndependent?.(params),
    run: (call, tab) => runStep(call, tab, method, params, { isOptional: optional }),
  };
}

/** The intent that decides which tab all steps run on. @param {Intent[]} intents @returns {Intent} */
function leadingIntent(intents) {
  if (intents[0] === "navigates" || intents.every((intent) => intent === intents[0])) return intents[0];
  return intents.every(onlyReads) ? "reads" : "acts";
}

/** @param {AbortSignal} signal @param {TabRequest} request @param {import("./calls.js").Progress} progress */
export async function runOnTab(signal, request, progress) {
  const { id, params, caller } = request;
  const plan = planOf(request);
  const intent = leadingIntent(plan.intents);
  const namedId = request.runTab ?? placeRefs(params);
  try {
    // Chrome answers tab look-ups in the order they were asked, so calls join their queue in order.
    const choice = await traced(id, "find the tab", chooseTab(request, namedId, intent));
    const use = new TabUse(signal, request, choice, namedId !== undefined);
    const found = await use.spare(choice.tab, plan.intents[0]);

    const queuedAt = Date.now();
    const ticket = { id, client: caller.id, signal, mayOvertake: onlyReads(intent) || intent === "closes" };
    return await runInTurn(plan.isIndependent ? signal : firstIdOf(found.id), ticket, async (hasWaited) => {
      trace(id, `tab ${found.id}, after ${hasWaited ? Date.now() - queuedAt : 0} ms in its queue`);
      signal.throwIfAborted();
      // The person may have begun to type meanwhile.
      const tab = hasWaited ? await use.spare(await findTab(found.id), plan.intents[0]) : found;
      progress.hasStarted = true;
      progress.mayAct = !onlyReads(intent);
      progress.site = siteOf(("url" in params && params.url) || tab.url);
      const { steps: record, attachments } = progress;
      /** @type {import("./step.js").Call} */
      const call = {
        id,
        signal,
        client: caller.id,
        program: caller.program,
        accounts: request.accounts,
        modes: request.modes,
        approval: request.approval,
        isRun: request.runTab !== undefined,
        record,
        attachments,
        space: new ReplySpace(plan.images),
        room: new ClientRoom(request.room),
        use,
      };
      const reply = await use.during(tab, intent, plan.intents, () =>
        plan.run(call, tab).finally(() => call.effects?.stop()),
      );
      noteDelivered(call, reply);
      if (!call.isRun) dropRepeatedAdvice(call, reply);
      return addLateEffects(caller.id, tab, reply);
    });
  } finally {
    await allStored(); // the worker may be stopped as soon as it has replied
  }
}
