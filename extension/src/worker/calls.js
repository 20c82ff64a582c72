// A call's life: its deadline, its cancellation and its place in its tab's queue.

import { batch } from "./batch.js";
import { asFailure, Failure } from "./failure.js";
import { Queues } from "./queue.js";
import { redactCredentials } from "./redact.js";
import { Scope } from "./scope.js";
import { visit } from "./sharing.js";
import { runStep } from "./step.js";
import { findTab, firstIdOf } from "./tabs.js";
import { browserTools, tabTool } from "./tools/index.js";
import { trace, traced } from "./trace.js";

/** @typedef {{id: number, method: string, params: any, caller: import("./sharing.js").Caller, timeoutMs: number, sentAt: number}} Request */
/** @typedef {{result?: object, error?: {code: string, message: string}, site?: string}} Outcome */

/** @type {Map<number, Scope>} */
const running = new Map();
const queues = new Queues();

/** @param {Request} request */
export async function handleCall(request) {
  trace(request.id, `received ${request.method}, ${Date.now() - request.sentAt} ms after it was sent`);
  const outcome = await runCall(request);
  redactCredentials(outcome);
  return outcome;
}

/** @param {Request} request @returns {Promise<Outcome>} */
async function runCall(request) {
  const left = request.timeoutMs - Math.max(Date.now() - request.sentAt, 0);
  if (left <= 0)
    return {
      error: {
        code: "timeout",
        message: "The browser was asleep until the call's deadline, so nothing was done. Try again.",
      },
    };
  const scope = new Scope();
  const progress = { site: "", hasStarted: false };
  const timer = setTimeout(() => {
    const seconds = Math.round(request.timeoutMs / 1000);
    const message = progress.hasStarted
      ? `The call did not finish within ${seconds} s: the page or its server is stuck. Read the page before you repeat an action; if it does not answer, reload it.`
      : `Earlier calls kept this tab busy for ${seconds} s, so nothing was done. Try again, or use another tab.`;
    scope.abort(new Failure("timeout", message));
  }, left);
  running.set(request.id, scope);
  try {
    const browserTool = browserTools[request.method];
    progress.hasStarted = Boolean(browserTool);
    const work = browserTool ? browserTool(scope, request.params) : runOnTab(scope, request, progress);
    const result = await scope.guard(work).catch(async (reason) => {
      // Work that has begun gets a moment to say how far it came.
      const late = progress.hasStarted && (await new Scope().within(1000, work));
      if (!late) throw reason;
      return late;
    });
    return { result, site: progress.site };
  } catch (error) {
    const { code, message, partial } = asFailure(error);
    return { error: { code, message }, result: partial, site: progress.site };
  } finally {
    clearTimeout(timer);
    if (running.get(request.id) === scope) running.delete(request.id);
  }
}

/** @param {Scope} scope @param {Request} request @param {{site: string, hasStarted: boolean}} progress */
async function runOnTab(scope, { id, method, params, caller }, progress) {
  const tool = method === "batch" ? undefined : tabTool(method);
  (tool ?? batch).check?.(params);
  // Chrome answers tab look-ups in the order they were asked, so calls join their queue in order.
  const found = await traced(id, "find the tab", findTab(params.tabId));
  const isIndependent = tool?.isIndependent?.(params);
  const queuedAt = Date.now();
  return queues.run(isIndependent ? scope : firstIdOf(found.id), async (hasWaited) => {
    trace(id, `tab ${found.id}, after ${hasWaited ? Date.now() - queuedAt : 0} ms in its queue`);
    scope.check();
    const tab = hasWaited ? await findTab(found.id) : found;
    progress.hasStarted = true;
    progress.site = siteOf(params.url ?? tab.url);
    const sharedWith = isIndependent ? [] : visit(tab.id, caller);
    const call = { id, scope, client: caller.id };
    const result = await (tool ? runStep(call, tab, tool, params) : batch.run(call, tab, params));
    return sharedWith.length ? { sharedWith, ...result } : result;
  });
}

/** The host alone: a path or a query can hold secrets. @param {string} [url] */
function siteOf(url = "") {
  if (!URL.canParse(url)) return "";
  const { host, protocol } = new URL(url);
  return protocol.startsWith("http") ? host : protocol;
}

/** @param {number} id @param {{code: string, message: string}} cause */
export function cancelCall(id, { code, message }) {
  trace(id, `cancelled: ${code}`);
  running.get(id)?.abort(new Failure(code, message));
}

/** @param {Failure} reason */
export function endAllCalls(reason) {
  for (const scope of running.values()) scope.abort(reason);
}
