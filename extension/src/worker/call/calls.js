// A call's life: its deadline and its cancellation.

import { readFile } from "../documents/file.js";
import { setClipboard } from "../person/clipboard.js";
import { noteIdle, settings } from "../person/person.js";
import { withGuardsReports } from "../person/turns.js";
import { setSites } from "../rules/sites.js";
import { browserTool, browserTools } from "../tools/index.js";
import { abortable, NEVER_ABORTED, within } from "./abort.js";
import { ClientRoom } from "./clientroom.js";
import { asFailure, Failure } from "./failure.js";
import { redact } from "./redact.js";
import { runOnTab } from "./tabcall.js";
import { trace } from "./trace.js";

/** @typedef {import("../protocol.js").Params} Params */
/** @typedef {import("./step.js").StepRecord} StepRecord */
/** @typedef {{id: number, caller: import("../tab/sharing.js").Caller, timeoutMs: number, sentAt: number, sites?: string[], accounts?: import("../rules/accounts.js").HeldSite[], modes?: import("../modes/verdict.js").Modes, approval?: import("../modes/enforce.js").Approval, revision?: number, yieldToPerson?: boolean, idleMs?: number, runTab?: number, optional?: boolean, room?: import("./clientroom.js").Limits, clipboard?: import("../person/clipboard.js").Clipboard}} Envelope */
/** @typedef {Envelope & {[Method in keyof Params]: {method: Method, params: Params[Method]}}[keyof Params]} Request */
/** @typedef {Extract<Request, {method: import("../tools/tool.js").BrowserMethod}>} BrowserRequest */
/** @typedef {{result?: object, error?: import("../link/connection.js").WireError, site?: string, steps?: StepRecord[], attachments?: string[]}} Outcome */
/** What a call has come to so far, which a failure reports too. @typedef {{hasStarted: boolean, mayAct?: boolean, site: string, steps: StepRecord[], attachments: string[]}} Progress */

const SLEPT = "The browser was asleep until the call's deadline, so nothing was done. Try again.";
const MAY_HAVE_ACTED = " The call had begun and may have taken effect: check the page before you repeat it.";

/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {Request} request */
export async function handleCall(request) {
  // Thumbnails come every second, and would push the agents' calls out of the trace.
  if (request.method === "thumbnail") return runCall(request);
  trace(request.id, `received ${request.method}, ${Date.now() - request.sentAt} ms after it was sent`);
  // Cubby's own calls, and the raise of a launch, do not carry the person's rules.
  if (request.sites) {
    setSites(request.sites, request.revision);
    settings.yieldToPerson = request.yieldToPerson ?? false;
  }
  noteIdle(request.idleMs, request.sentAt);
  if (request.clipboard) setClipboard(request.caller.id, request.clipboard);
  const outcome = await runCall(request);
  /** @type {import("./run.js").Reply | undefined} */
  const reply = outcome.result;
  // A page can copy something while its changes are observed.
  if (reply?.tab) outcome.result = withGuardsReports(request.caller.id, reply.tab.id, reply);
  redact(outcome);
  return outcome;
}

/** @param {Request} request @returns {Promise<Outcome>} */
async function runCall(request) {
  const left = request.timeoutMs - Math.max(Date.now() - request.sentAt, 0);
  if (left <= 0) return { error: { code: "timeout", message: SLEPT } };
  const controller = new AbortController();
  const { signal } = controller;
  /** @type {Progress} */
  const progress = { hasStarted: false, site: "", steps: [], attachments: [] };
  const { steps, attachments } = progress;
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
    /** @type {Promise<object>} */
    const work = isForBrowser(request)
      ? browserTool(request.method)(signal, request.params, request)
      : request.method === "page" && request.params.file // it needs no tab
        ? readFile(signal, request.params.file, request.params, new ClientRoom(request.room))
        : runOnTab(signal, request, progress);
    const result = await abortable(signal, work).catch(async (reason) => {
      // Work that has begun gets a moment to say how far it came.
      const late = progress.hasStarted && (await within(NEVER_ABORTED, 1000, work));
      if (late) return late;
      // Without this, a pause would read as a refusal, and the caller would act again.
      throw progress.mayAct ? new Failure(reason.code, reason.message + MAY_HAVE_ACTED) : reason;
    });
    return { result, site: progress.site, steps, attachments };
  } catch (error) {
    const { code, message, partial } = asFailure(error);
    return { error: { code, message }, result: partial, site: progress.site, steps, attachments };
  } finally {
    clearTimeout(timer);
    if (running.get(request.id) === controller) running.delete(request.id);
  }
}

/** @param {Request} request @returns {request is BrowserRequest} */
function isForBrowser(request) {
  return Object.hasOwn(browserTools, request.method);
}

/** @param {number} id @param {import("../link/connection.js").WireError} cause */
export function cancelCall(id, { code, message }) {
  trace(id, `cancelled: ${code}`);
  running.get(id)?.abort(new Failure(code, message));
}

/** @param {Failure} reason */
export function endAllCalls(reason) {
  for (const controller of running.values()) controller.abort(reason);
}
