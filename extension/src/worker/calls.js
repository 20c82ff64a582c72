// A call's life: its deadline, its cancellation and its place in its tab's queue.

import { abortable, NEVER_ABORTED, within } from "./abort.js";
import { checkBatch, runBatch } from "./batch.js";
import { asFailure, Failure } from "./failure.js";
import { Queues } from "./queue.js";
import { redact } from "./redact.js";
import { placeRefs } from "./refs.js";
import { runStep } from "./run.js";
import { visit } from "./sharing.js";
import { setSites } from "./sites.js";
import { findTab, firstIdOf } from "./tabs.js";
import { browserTool, browserTools, tabTool } from "./tools/index.js";
import { trace, traced } from "./trace.js";

/** @typedef {import("./protocol.js").Params} Params */
/** @typedef {import("./step.js").StepRecord} StepRecord */
/** @typedef {{id: number, caller: import("./sharing.js").Caller, timeoutMs: number, sentAt: number, sites?: string[], yieldToPerson?: boolean}} Envelope */
/** @typedef {Envelope & {[Method in keyof Params]: {method: Method, params: Params[Method]}}[keyof Params]} Request */
/** @typedef {Extract<Request, {method: import("./tools/tool.js").BrowserMethod}>} BrowserRequest */
/** @typedef {{result?: object, error?: import("./connection.js").WireError, site?: string, steps?: StepRecord[], attachments?: string[]}} Outcome */
/** What a call has come to so far, which a failure reports too. @typedef {{hasStarted: boolean, site: string, steps: StepRecord[], attachments: string[]}} Progress */

/** @type {Map<number, AbortController>} */
const running = new Map();
const queues = new Queues();

/** @param {Request} request */
export async function handleCall(request) {
  // Thumbnails come every second, and would push the agents' calls out of the trace.
  if (request.method === "thumbnail") return runCall(request);
  trace(request.id, `received ${request.method}, ${Date.now() - request.sentAt} ms after it was sent`);
  setSites(request.sites);
  const outcome = await runCall(request);
  redact(outcome);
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
  const controller = new AbortController();
  const { signal } = controller;
  /** @type {Progress} */
  const progress = { hasStarted: false, site: "", steps: [], attachments: [] };
  const timer = setTimeout(() => {
    const seconds = Math.round(request.timeoutMs / 1000);
    const message = progress.hasStarted
      ? `The call did not finish within ${seconds} s: the page or its server is stuck. Read the page before you repeat an action; if it does not answer, reload it.`
      : `Earlier calls kept this tab busy for ${seconds} s, so nothing was done. Try again, or use another tab.`;
    controller.abort(new Failure("timeout", message));
  }, left);
  running.set(request.id, controller);
  try {
    progress.hasStarted = isForBrowser(request);
    const work = isForBrowser(request)
      ? browserTool(request.method)(signal, request.params)
      : runOnTab(signal, request, progress);
    const result = await abortable(signal, work).catch(async (reason) => {
      // Work that has begun gets a moment to say how far it came.
      const late = progress.hasStarted && (await within(NEVER_ABORTED, 1000, work));
      if (!late) throw reason;
      return late;
    });
    return { result, site: progress.site, steps: progress.steps, attachments: progress.attachments };
  } catch (error) {
    const { code, message, partial } = asFailure(error);
    return {
      error: { code, message },
      result: partial,
      site: progress.site,
      steps: progress.steps,
      attachments: progress.attachments,
    };
  } finally {
    clearTimeout(timer);
    if (running.get(request.id) === controller) running.delete(request.id);
  }
}

/** @param {Request} request @returns {request is BrowserRequest} */
function isForBrowser(request) {
  return Object.hasOwn(browserTools, request.method);
}

/** Checks a request's arguments, and says how to run it. @param {Exclude<Request, BrowserRequest>} request */
function planOf({ method, params }) {
  /** @typedef {(call: import("./step.js").Call, tab: import("./tabs.js").Tab) => Promise<object>} Run */
  if (method === "batch") {
    checkBatch(params);
    return { isIndependent: false, run: /** @type {Run} */ (call, tab) => runBatch(call, tab, params) };
  }
  const tool = tabTool(method);
  tool.check?.(params);
  return {
    isIndependent: tool.isIndependent?.(params),
    run: /** @type {Run} */ (call, tab) => runStep(call, tab, tool, params),
  };
}

/** @param {AbortSignal} signal @param {Exclude<Request, BrowserRequest>} request @param {Progress} progress */
async function runOnTab(signal, request, progress) {
  const { id, params, caller } = request;
  const { isIndependent, run } = planOf(request);
  // Chrome answers tab look-ups in the order they were asked, so calls join their queue in order.
  const found = await traced(id, "find the tab", findTab(placeRefs(params)));
  const queuedAt = Date.now();
  return queues.run(isIndependent ? signal : firstIdOf(found.id), async (hasWaited) => {
    trace(id, `tab ${found.id}, after ${hasWaited ? Date.now() - queuedAt : 0} ms in its queue`);
    signal.throwIfAborted();
    const tab = hasWaited ? await findTab(found.id) : found;
    progress.hasStarted = true;
    progress.site = siteOf(("url" in params && params.url) || tab.url);
    const sharedWith = isIndependent ? [] : visit(tab.id, caller);
    const call = { id, signal, client: caller.id, record: progress.steps, attachments: progress.attachments };
    const result = await run(call, tab);
    return sharedWith.length ? { sharedWith, ...result } : result;
  });
}

/** Gives only the host, because a path or a query can hold secrets. @param {string} [url] */
function siteOf(url = "") {
  if (!URL.canParse(url)) return "";
  const { host, protocol } = new URL(url);
  return protocol.startsWith("http") ? host : protocol;
}

/** @param {number} id @param {import("./connection.js").WireError} cause */
export function cancelCall(id, { code, message }) {
  trace(id, `cancelled: ${code}`);
  running.get(id)?.abort(new Failure(code, message));
}

/** @param {Failure} reason */
export function endAllCalls(reason) {
  for (const controller of running.values()) controller.abort(reason);
}
