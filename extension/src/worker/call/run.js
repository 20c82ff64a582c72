// Runs one tool on one tab, and makes its reply or failure. Side effects and interruptions are handled here for every tool.

import { observing } from "../changes/observe.js";
import { reportReverts } from "../fill/reverts.js";
import { demandOf } from "../modes/demand.js";
import { underModes } from "../modes/enforce.js";
import { giveWayToTyping, guarded } from "../person/giveway.js";
import { withGuardsReports } from "../person/turns.js";
import { checkAccess, mayShowFiles } from "../rules/access.js";
import { requireAccount } from "../rules/accounts.js";
import { isAllowed, isFromAllowedSites, OffSite, requireAllowed } from "../rules/sites.js";
import { checkBoxAfter, checkBoxBefore } from "../tab/boxcheck.js";
import { describeTab, findTab, recallTab } from "../tab/tabs.js";
import { tabTool } from "../tools/index.js";
import { intentOf, onlyReads } from "../tools/tool.js";
import { abortable, NEVER_ABORTED, sleep } from "./abort.js";
import { isCausedBy } from "./classify.js";
import { asFailure, Failure } from "./failure.js";
import { unlessAbsent } from "./optional.js";
import { recording, siteOf } from "./record.js";
import { FIRST_LEASE_MS, Step } from "./step.js";

/** @typedef {import("../protocol.js").TabMethod} TabMethod */
/** @typedef {import("../tools/tool.js").TabTool<TabMethod>} TabTool */
/** @typedef {import("../protocol.js").Params[TabMethod]} Params */
/** @typedef {import("./step.js").Draft & {tab?: import("../protocol.js").Tab}} Reply */

const WAS_SENT = " The action had been sent and may have taken effect: check the page before you repeat it.";

/** A step that is observed. `isLast` says that no other follows, and `earlier` has the replies of those before it. @typedef {{observer: import("../changes/observe.js").Observer, isLast: boolean, earlier?: Reply[]}} Observed */

/** @param {import("./step.js").Call} call @param {import("../tab/tabs.js").Tab} tab @param {TabMethod} method @param {Params} params @param {{observed?: Observed, isOptional?: boolean}} [how] @returns {Promise<Reply>} */
export async function runStep(call, tab, method, params, { observed, isOptional = false } = {}) {
  if (!observed && "observe" in params && params.observe)
    return observing((observer) =>
      runStep(call, tab, method, params, { observed: { observer, isLast: true }, isOptional }),
    );
  const tool = tabTool(method);
  return recording(call.record, tab, params, async (record) => {
    const step = new Step(call, tab, { isAction: tool.acts, waitMs: tool.waitMs?.(params), record });
    step.isOptional = isOptional;
    if (call.modes) step.demand = demandOf(method, params);
    /** @type {Reply | undefined} */
    let reply;
    try {
      await observed?.observer.beforeStep(step, "url" in params);
      reply = await attempt(step, tool, params);
      return reply;
    } finally {
      observed?.observer.afterStep(step, params);
      if (observed && (observed.isLast || !reply))
        await observed.observer.finish(step, { ...reply, ...observed.earlier }, !reply);
      if (tool.mayAskForFiles) step.session.choosers.endAction();
      step.end();
      // A step that has ended can send no more.
      record.sentNothing = !step.hasActed;
    }
  });
}

/** @param {Step} step @param {TabTool} tool @param {Params} params @returns {Promise<Reply>} */
async function attempt(step, tool, params, mayRestart = true) {
  try {
    return withPrompt(step, withGuardsReports(step.client, step.tab.id, await runTool(step, tool, params)));
  } catch (error) {
    const lostDebugger = isCausedBy(error, "notAttached", "offLimits", "detached") && !step.session.debugger.attached;
    if (!lostDebugger || step.hasActed || !mayRestart)
      return withPrompt(step, await replyOrFailure(step, tool, params, error));
  }
  // Another extension's frame has cost the tab its debugger before anything was sent. Each tool has a way without it.
  step.reply = {};
  return attempt(step, tool, params, false);
}

/** @param {Step} step @param {TabTool} tool @param {Params} params */
async function runTool(step, tool, params) {
  const { signal } = step;
  signal.throwIfAborted();
  if ("url" in params) requireAllowed(params.url, "The address is on");
  if (!tool.onAnySite?.(params)) requireAllowed(step.tab.url);
  requireAccount(step, tool, params);
  await giveWayToTyping(step, intentOf(tool, params));
  if (tool.needs === "page" && !tool.onAnySite?.(params)) await step.enterPage();
  await checkBoxBefore(step);
  const { choosers } = step.session;
  if (choosers.hasMissedOne)
    step.note("After its reply, the last action asked for a file. Use control_upload with its selector.");
  choosers.hasMissedOne = false;
  if (tool.mayAskForFiles) choosers.beginAction();
  const run = async () => (await underModes(step, step.demand, () => guarded(step, tool, params))) ?? {};
  const result = await (step.isOptional ? unlessAbsent(step, params, run) : run());
  if (!result) {
    step.record.skipped = true;
    return { skipped: true, note: step.reply.note };
  }
  await reportReverts(step);
  if (tool.acts) return { ...actionReply(step, await arrivedTab(step, tool, params)), ...result };
  if (onlyReads(intentOf(tool, params))) step.call.effects?.handTo(step);
  if (step.effects?.hasNews) await step.effects.report();
  if (mayShowFiles(step.tab.url)) await abortable(signal, checkAccess(await findTab(step.tab.id)));
  return { ...step.reply, ...result };
}

/** @param {Step} step @param {import("../tab/tabs.js").Tab} tab @returns {Reply} */
function actionReply({ reply, looseMatch }, tab) {
  return { tab: describeTab(tab), ...reply, ...looseMatch };
}

/** Gives an action's tab once its effects are reported. A click that leads to another site has happened as asked; a navigation has not. @param {Step} step @param {TabTool} tool @param {Params} params */
async function arrivedTab(step, tool, params) {
  await step.effects?.report();
  const tab = await (tool.needs === "page" ? recallTab : findTab)(step.tab.id);
  await checkBoxAfter(step);
  const hasArrived = !step.reply.download;
  if (tool.onAnySite?.(params) && hasArrived) step.record.site = siteOf(tab.url);
  if (isAllowed(tab.url)) return tab;
  const refusal = new OffSite(
    "The tab has gone on to",
    'If that leads back, as a sign-in does, use control_wait with until "url".',
  );
  if ("url" in params && hasArrived) throw new Failure(refusal.code, refusal.message, { tab: describeTab(tab) });
  step.note(refusal.message);
  return tab;
}

/** @param {Step} step @param {Reply} reply @returns {Reply} */
function withPrompt({ session }, reply) {
  const prompt = session.prompts.current;
  return prompt ? { prompt, ...reply } : reply;
}

/** An action that has opened a dialog or closed its tab has worked, so that error becomes a reply. Any other is thrown, and says whether input was sent. @param {Step} step @param {TabTool} tool @param {Params} params @param {unknown} error */
async function replyOrFailure(step, tool, params, error) {
  const cause = asFailure(error);
  if (cause.code === "timeout" && tool.needs === "page") step.session.suspectHang();
  // A failure would invite a repeat, though the page's server may have all that the action sent.
  if (tool.acts && tool.needs === "page" && step.hasSentAction && step.session.crashed) {
    step.markUnconfirmed(
      'The input went out, and then the tab crashed, so it may have taken effect. Bring the tab back with control_tab and action "reload".',
    );
    return actionReply(step, step.tab);
  }
  const isEffect = tool.acts && step.hasSentAction && cause.is("dialog_open", "tab_not_found");
  if (isEffect || (tool.acceptsClose?.(params) && cause.code === "tab_not_found")) return interruptedReply(step, cause);

  await checkBoxAfter(step);
  const prompt = step.session.prompts.current;
  // The cause may have ended other calls too, so it is copied.
  const failure = new Failure(cause.code, cause.message, prompt ? { prompt, ...cause.partial } : cause.partial);
  if (cause.is("element_not_found", "element_not_actionable")) {
    step.reply.note = undefined;
    await reportReverts(step);
    if (step.reply.note) failure.partial = { ...failure.partial, note: step.reply.note };
  }
  if (prompt?.kind === "signIn" && isCausedBy(error, "errorPage")) failure.message = "The page has not loaded.";
  if (prompt && !failure.message.includes(prompt.message)) failure.message += ` ${prompt.message}`;
  if (cause.is("cancelled", "paused", "forbidden", "timeout") && (tool.acts || step.hasActed)) {
    // Input that is still under way has to arrive or lapse before the reply.
    await sleep(NEVER_ABORTED, Math.min(step.actedAt + step.leaseMs - performance.now(), FIRST_LEASE_MS));
    failure.message += step.hasActed ? WAS_SENT : " The action was not sent.";
  } else if (step.hasActed && tool.needs === "page" && cause.is("page_not_accessible", "tab_not_found", "internal"))
    failure.message += WAS_SENT;
  throw failure;
}

/** The reply of an action that opened a dialog or closed its own tab. @param {Step} step @param {Failure} interruption @returns {Promise<Reply>} */
async function interruptedReply(step, interruption) {
  await step.effects?.reportOpenedTabs();
  if (interruption.code === "tab_not_found") return { ...actionReply(step, step.tab), closed: true };
  if (step.session.dialog?.type === "beforeunload") step.note("The tab is still on its page.");
  if (step.session.dialog && !isFromAllowedSites(step.session.dialog)) step.note(interruption.message);
  else if (step.session.dialog) step.note("The page is stopped until you answer its dialog with control_dialog.");
  return { ...actionReply(step, await findTab(step.tab.id)), ...interruption.partial };
}
