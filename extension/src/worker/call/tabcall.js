// A call on one tab: when its turn comes, and what it leaves in the account of who uses the tab.

import { placeRefs } from "../frames/refs.js";
import { beginAction, latestChoice } from "../person/switches.js";
import { borrowTab, dropTab, noteUse, stateOf, takeTab, updateCaller } from "../tab/owntab.js";
import { sessionOf } from "../tab/session.js";
import { visit } from "../tab/sharing.js";
import { findTab, firstIdOf } from "../tab/tabs.js";
import { chooseTab, sparePage } from "../tab/whichtab.js";
import { tabTool } from "../tools/index.js";
import { intentOf, onlyReads } from "../tools/tool.js";
import { checkBatch, runBatch } from "./batch.js";
import { asFailure, Failure } from "./failure.js";
import { runInTurn } from "./queue.js";
import { siteOf } from "./record.js";
import { ReplySpace } from "./replyspace.js";
import { runStep } from "./run.js";
import { allStored } from "./stored.js";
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

/** A call whose first step fails with one of these codes has not used its tab. @type {import("../protocol.js").ErrorCode[]} */
const REFUSALS = ["invalid_argument", "forbidden", "page_not_accessible", "tab_not_found", "busy"];

/** Checks a request's arguments, and says how to run it. @param {TabRequest} request @returns {Plan} */
function planOf({ method, params }) {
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
    run: (call, tab) => runStep(call, tab, tool, params),
  };
}

/** The intent that decides which tab all steps run on. @param {Intent[]} intents @returns {Intent} */
function leadingIntent(intents) {
  if (intents[0] === "navigates" || intents.every((intent) => intent === intents[0])) return intents[0];
  return intents.every(onlyReads) ? "reads" : "acts";
}

/** Keeps account of one call's use of its tabs. */
class TabUse {
  /** Why the call went to another tab than its caller may expect. @type {string[]} */
  notes = [];
  /** A choice that the person makes during the call is news to its caller. */
  #seenChoice = latestChoice();
  #signal;
  #request;
  #isNamed;

  /** @param {AbortSignal} signal @param {TabRequest} request @param {boolean} isNamed */
  constructor(signal, request, isNamed) {
    this.#signal = signal;
    this.#request = request;
    this.#isNamed = isNamed;
  }

  /** Gives the tab on which a step may run. @param {Tab} tab @param {Intent} intent */
  async spare(tab, intent) {
    if (this.#isNamed) return tab;
    const choice = await sparePage(this.#signal, this.#request, tab, intent);
    if (choice.note) {
      this.notes.push(choice.note);
      this.take(choice.tab.id);
      sessionOf(choice.tab.id).debugger.emulateFocus();
    }
    return choice.tab;
  }

  /** @param {number} tabId */
  take(tabId) {
    takeTab(this.#request.caller.id, tabId, this.#seenChoice);
  }

  /** @param {Tab} tab @param {Intent} intent */
  begin(tab, intent, isFree = false) {
    const callerId = this.#request.caller.id;
    if (intent === "opens") return;
    if (onlyReads(intent) && !isFree) return noteUse(callerId, tab.id);
    // To close some other tab does not cost the caller its own.
    if (intent === "closes" || intent === "answers") borrowTab(callerId, tab.id);
    this.take(tab.id);
  }

  /** A caller that has closed its tab itself does not miss it. @param {Tab} tab */
  async endClosing(tab) {
    await findTab(tab.id).catch(() => dropTab(this.#request.caller.id, tab.id));
  }
}

/** @param {AbortSignal} signal @param {TabRequest} request @param {import("./calls.js").Progress} progress */
export async function runOnTab(signal, request, progress) {
  const { id, params, caller } = request;
  const plan = planOf(request);
  const intent = leadingIntent(plan.intents);
  const namedId = placeRefs(params);
  try {
    // Chrome answers tab look-ups in the order they were asked, so calls join their queue in order.
    const choice = await traced(id, "find the tab", chooseTab(request, namedId, intent));
    const use = new TabUse(signal, request, namedId !== undefined);
    if (choice.note) use.notes.push(choice.note);
    const found = await use.spare(choice.tab, plan.intents[0]);

    const queuedAt = Date.now();
    const ticket = { id, client: caller.id, signal, mayOvertake: onlyReads(intent) || intent === "closes" };
    return await runInTurn(plan.isIndependent ? signal : firstIdOf(found.id), ticket, async (hasWaited) => {
      trace(id, `tab ${found.id}, after ${hasWaited ? Date.now() - queuedAt : 0} ms in its queue`);
      signal.throwIfAborted();
      // The person may have begun to type meanwhile.
      const tab = hasWaited ? await use.spare(await findTab(found.id), plan.intents[0]) : found;
      progress.hasStarted = true;
      progress.site = siteOf(("url" in params && params.url) || tab.url);
      const { steps: record, attachments } = progress;
      const call = { id, signal, client: caller.id, record, attachments, space: new ReplySpace(plan.images) };
      return runAsUse(call, { ...choice, tab }, plan, caller, use);
    });
  } finally {
    await allStored(); // the worker may be stopped as soon as it has replied
  }
}

/**
 * Runs the plan, and keeps account of who uses the tab.
 * @param {import("./step.js").Call} call @param {import("../tab/whichtab.js").Choice} choice @param {Plan} plan
 * @param {import("../tab/sharing.js").Caller} caller @param {TabUse} use
 */
async function runAsUse(call, { tab, isFree }, { intents, run }, caller, use) {
  const intent = leadingIntent(intents);
  const before = stateOf(caller.id);
  const { others, leave } = intent === "opens" ? { others: [], leave() {} } : visit(tab.id, caller);
  let endAction = onlyReads(intent) || intent === "opens" ? undefined : beginAction(tab.id, caller.id);
  if (onlyReads(intent)) sessionOf(tab.id).debugger.stayUnnoticed();
  else if (intent !== "opens") void sessionOf(tab.id).debugger.emulateFocus();
  use.begin(tab, intents[0], isFree);
  const begun = stateOf(caller.id);
  /** @type {import("./step.js").Call["nextStep"]} */
  const nextStep = async (current, next) => {
    const spared = await use.spare(current, next);
    if (spared.id !== current.id) {
      endAction?.();
      endAction = beginAction(spared.id, caller.id);
    }
    use.begin(spared, next);
    return spared;
  };
  /** @param {number} tabId */
  const tookNewTab = (tabId) => {
    visit(tabId, caller).leave();
    use.take(tabId);
  };
  Object.assign(call, { nextStep, tookNewTab });
  try {
    const reply = await run(call, tab);
    if (use.notes.length) reply.note = [...use.notes, reply.note].join(" ").trim();
    return others.length ? { sharedWith: others, ...reply } : reply;
  } catch (error) {
    const failure = asFailure(error);
    // What a later step or call has recorded stays.
    if (failure.is(...REFUSALS) && stateOf(caller.id) === begun) updateCaller(caller.id, before);
    // The cause may have ended other calls too, so it is copied.
    const message = [...use.notes, failure.message].join(" ");
    throw Object.assign(new Failure(failure.code, message), { partial: failure.partial });
  } finally {
    call.effects?.stop();
    if (intents.includes("closes") || intents.includes("answers")) await use.endClosing(tab);
    endAction?.();
    leave();
  }
}
