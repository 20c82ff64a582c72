// A call on one tab: which tab that is, whether the call may go there, and when its turn comes.
import { checkBatch, runBatch } from "./batch.js";
import { asFailure, Failure } from "./failure.js";
import { describeChange, noteUse, tabChanged, tabLeftBehind } from "./lasttab.js";
import { runInTurn } from "./queue.js";
import { siteOf } from "./record.js";
import { placeRefs } from "./refs.js";
import { runStep } from "./run.js";
import { sessionOf } from "./session.js";
import { visit } from "./sharing.js";
import { beginAction } from "./switches.js";
import { findTab, firstIdOf } from "./tabs.js";
import { tabTool } from "./tools/index.js";
import { trace, traced } from "./trace.js";

/** @typedef {Exclude<import("./calls.js").Request, import("./calls.js").BrowserRequest>} TabRequest */
/** @typedef {import("./tabs.js").Tab} Tab */
/**
 * How a request is run. See TabTool for the words.
 * @typedef {object} Plan
 * @property {boolean} onlyReads
 * @property {boolean} [endsTab]
 * @property {boolean} [isIndependent]
 * @property {(call: import("./step.js").Call, tab: Tab) => Promise<import("./run.js").Reply>} run
 */

/** A call that fails with one of these codes has not used its tab. @type {import("./protocol.js").ErrorCode[]} */
const REFUSALS = ["invalid_argument", "forbidden", "page_not_accessible", "tab_not_found", "busy"];

/** Checks a request's arguments, and says how to run it. @param {TabRequest} request @returns {Plan} */
function planOf({ method, params }) {
  if (method === "batch") {
    checkBatch(params);
    const onlyReads = params.steps.every((step) => tabTool(step.method).onlyReads?.(step.params));
    return { onlyReads, run: (call, tab) => runBatch(call, tab, params) };
  }
  const tool = tabTool(method);
  tool.check?.(params);
  return {
    onlyReads: tool.onlyReads?.(params) ?? false,
    endsTab: tool.endsTab?.(params),
    isIndependent: tool.isIndependent?.(params),
    run: (call, tab) => runStep(call, tab, tool, params),
  };
}

/** @param {AbortSignal} signal @param {TabRequest} request @param {import("./calls.js").Progress} progress */
export async function runOnTab(signal, request, progress) {
  const { id, params, caller, yieldToPerson } = request;
  const plan = planOf(request);
  const tabId = placeRefs(params);
  // Chrome answers tab look-ups in the order they were asked, so calls join their queue in order.
  const found = await traced(id, "find the tab", findTab(tabId));
  const opensTab = plan.isIndependent && !plan.onlyReads;
  const lastId = yieldToPerson && tabId === undefined && !opensTab ? tabLeftBehind(caller.id, found) : undefined;
  const change = lastId === undefined ? "" : await describeChange(found, lastId);
  if (change && !plan.onlyReads) throw tabChanged(change);

  const queuedAt = Date.now();
  const ticket = { id, client: caller.id, signal, mayPass: plan.onlyReads || plan.endsTab === true };
  return runInTurn(plan.isIndependent ? signal : firstIdOf(found.id), ticket, async (hasWaited) => {
    trace(id, `tab ${found.id}, after ${hasWaited ? Date.now() - queuedAt : 0} ms in its queue`);
    signal.throwIfAborted();
    const tab = hasWaited ? await findTab(found.id) : found;
    progress.hasStarted = true;
    progress.site = siteOf(("url" in params && params.url) || tab.url);
    const call = { id, signal, client: caller.id, record: progress.steps, attachments: progress.attachments };
    if (!opensTab) return runAsUse(call, tab, plan, caller, change);
    const reply = await plan.run(call, tab);
    if (reply.tab) {
      visit(reply.tab.id, caller).leave();
      noteUse(caller.id, reply.tab.id);
    }
    return reply;
  });
}

/**
 * Runs the plan, and keeps the records of who uses the tab.
 * @param {import("./step.js").Call} call @param {Tab} tab @param {Plan} plan @param {import("./sharing.js").Caller} caller
 * @param {string} change says that a read has followed the person to another tab
 */
async function runAsUse(call, tab, { onlyReads, run }, caller, change) {
  const { others, leave } = visit(tab.id, caller);
  const endAction = onlyReads ? undefined : beginAction(tab.id);
  if (onlyReads) sessionOf(tab.id).debugger.stayUnnoticed();
  else void sessionOf(tab.id).debugger.emulateFocus();
  try {
    const reply = await run(call, tab);
    noteUse(caller.id, tab.id);
    if (change) reply.note = [change, "This reply is of the user's tab.", reply.note].join(" ").trim();
    return others.length ? { sharedWith: others, ...reply } : reply;
  } catch (error) {
    const failure = asFailure(error);
    // The cause may have ended other calls too, so it is copied.
    if (change)
      throw Object.assign(new Failure(failure.code, `${change} ${failure.message}`), { partial: failure.partial });
    if (!failure.is(...REFUSALS)) noteUse(caller.id, tab.id);
    throw failure;
  } finally {
    endAction?.();
    leave();
  }
}
