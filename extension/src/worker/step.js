// One tool's run on one tab. Access, dialogs, crashes and side effects are handled here for every tool.
import { checkAccess, mayShowFiles } from "./access.js";
import { announceWithoutDebugger } from "./announcer.js";
import { isCausedBy } from "./classify.js";
import { Effects } from "./effects.js";
import { listen } from "./events.js";
import { asFailure, Failure, tabNotFound } from "./failure.js";
import { PRINT_PROMPT } from "./prompts.js";
import { reportReverts } from "./reverts.js";
import { Scope } from "./scope.js";
import { sessionOf } from "./session.js";
import { describeTab, findTab, wake } from "./tabs.js";

/** The call that a step belongs to, and the ID of its client. @typedef {{id: number, scope: Scope, client: string}} Call */
/**
 * @typedef {object} TabTool
 * @property {"page" | "tab"} needs "page" for a live document that may be touched; "tab" works on any tab
 * @property {boolean} [acts] the reply is `{tab}` with what the action set off
 * @property {boolean} [mayAskForFiles] its input can open a file chooser
 * @property {(params: any) => boolean} [isIndependent] the tab only says where to work, so the call waits for none
 * @property {(params: any) => void} [check] refuses bad arguments before anything runs
 * @property {(step: Step, params: any) => Promise<object | void>} run
 */

/** A preview that the person opened from the menu stops the page for less than this. */
const PRINT_PROBE_MS = 300;
const FIRST_LEASE_MS = 500;

export class Step {
  /** Whether what it sends to the page carries a lease. See page/lease.js. */
  isAction = false;
  leaseMs = FIRST_LEASE_MS;
  /** When the latest input was sent. */
  actedAt = Number.NEGATIVE_INFINITY;
  /** The frame of the step's target. */
  frameId = 0;
  /** Whether the page has been given its input. A dialog from then on is an effect, not a failure. */
  hasActed = false;
  /** Whether the input so far only leads up to the action, so that an interruption is a failure. */
  isPreparing = false;
  /** Whether the end of the tab is a success. */
  expectsClose = false;
  /** A step that was asked to wait gives a busy page until this time. */
  waitsUntil = 0;
  /** @type {Record<string, unknown>} */
  reply = {};
  /** @type {Effects | undefined} */
  effects;

  /** @type {Promise<unknown> | undefined} */
  catchingChoosers;
  #needsPage = false;
  #stopListening = () => {};

  /** @param {Call} call @param {import("./tabs.js").Tab} tab */
  constructor({ id, scope, client }, tab) {
    this.callId = id;
    this.scope = scope.child();
    this.client = client;
    this.tab = tab;
    this.session = sessionOf(tab.id);
    this.moveTo(tab);
  }

  /** Goes on in another tab. @param {import("./tabs.js").Tab} tab */
  moveTo(tab) {
    this.#stopListening();
    this.tab = tab;
    this.session = sessionOf(tab.id);
    const { callIds } = this.session;
    callIds.push(this.callId);
    const stop = listen(tab.id, (name) => {
      const { dialog } = this.session;
      if (/^(Page.javascriptDialogOpening|dialog)$/.test(name) && dialog) this.scope.abort(dialogOpen(dialog));
      else if (name === "print" && this.#needsPage) void this.#endIfStillPrinting();
      else if (name === "Inspector.targetCrashed" && this.#needsPage) this.scope.abort(crashed());
      else if (name === "closed") this.scope.abort(tabNotFound(tab.id));
    });
    this.#stopListening = () => {
      this.#stopListening = () => {};
      callIds.splice(callIds.indexOf(this.callId), 1);
      stop();
    };
  }

  /** A frame that is removed after it has printed never says that its dialog has closed, so the page is asked. */
  async #isStoppedByPrinting() {
    const asking = chrome.scripting.executeScript({
      target: { tabId: this.tab.id },
      injectImmediately: true,
      func: () => {},
    });
    if (
      await new Scope().within(
        PRINT_PROBE_MS,
        asking.catch(() => true),
      )
    )
      this.session.prompts.isPrinting = false;
    return this.session.prompts.isPrinting;
  }

  async #endIfStillPrinting() {
    await new Scope().sleep(PRINT_PROBE_MS);
    if (this.session.prompts.isPrinting) this.scope.abort(printing());
  }

  end() {
    this.#stopListening();
    this.effects?.stop();
    if (this.catchingChoosers) void this.session.catchFileChoosers(false);
    this.scope.abort(new Failure("internal", "The step has ended."));
  }

  /** Call it just before the input or navigation. */
  beginActing() {
    this.scope.check();
    this.hasActed = true;
    this.actedAt = performance.now();
    this.effects ??= new Effects(this);
    return this.effects;
  }

  /** @param {string} sentence */
  note(sentence) {
    this.reply.note = this.reply.note ? `${this.reply.note} ${sentence}` : sentence;
  }

  /** Marks the reply as that of input that went out unseen. @param {string} sentence says what to check */
  doubt(sentence) {
    this.reply.unconfirmed = true;
    this.note(`${sentence} Check the page before you repeat it.`);
  }

  /** A page that is always busy for longer than the lease would otherwise never get its input. */
  extendLease() {
    this.leaseMs *= 2;
  }

  /** @param {string} purpose */
  requireDebugger(purpose) {
    if (this.session.attached) return;
    throw new Failure(
      "page_not_accessible",
      `The browser refuses its debugger on this page (${this.session.refusal}), which ${purpose} would need. Reading, control_click and control_fill still work.`,
    );
  }

  /** Makes sure that the tab shows a live page that may be touched. */
  async enterPage() {
    const { scope, session } = this;
    this.#needsPage = true;
    if (session.dialog) throw dialogOpen(session.dialog);
    if (session.prompts.isPrinting && (await this.#isStoppedByPrinting())) throw printing();
    if (session.crashed) throw crashed();
    if (this.tab.discarded || this.tab.status === "unloaded") this.tab = await wake(scope, this.tab);
    await scope.guard(checkAccess(this.tab));
    await scope.guard(session.attach());
    if (!session.attached) await scope.within(500, announceWithoutDebugger(this.tab.id));
    if (this.tab.frozen) session.thaw();
  }
}

/** @param {import("./session.js").Dialog} dialog */
function dialogOpen(dialog) {
  const failure = new Failure(
    "dialog_open",
    `The page is stopped by its ${dialog.type} dialog ${JSON.stringify(dialog.message.slice(0, 500))}. Answer it with control_dialog.`,
  );
  failure.partial = { dialog };
  return failure;
}

function printing() {
  return new Failure("dialog_open", PRINT_PROMPT.message);
}

function crashed() {
  return new Failure(
    "page_not_accessible",
    'The tab has crashed. Bring it back with control_tab and action "reload", or navigate it.',
  );
}

/** @param {Call} call @param {import("./tabs.js").Tab} tab @param {TabTool} tool @param {unknown} params @returns {Promise<object>} */
export async function runStep(call, tab, tool, params, mayRestart = true) {
  const step = new Step(call, tab);
  try {
    return withPrompt(step, await runTool(step, tool, params));
  } catch (error) {
    const lostDebugger = isCausedBy(error, "notAttached", "offLimits", "detached") && !step.session.attached;
    if (!lostDebugger || step.hasActed || !mayRestart) return withPrompt(step, await replyDespite(step, tool, error));
  } finally {
    step.end();
  }
  // Another extension's frame has cost the tab its debugger before anything was sent. Each tool has a way without it.
  return runStep(call, tab, tool, params, false);
}

/** @param {Step} step @param {TabTool} tool @param {unknown} params */
async function runTool(step, tool, params) {
  const { scope } = step;
  step.isAction = Boolean(tool.acts);
  scope.check();
  if (tool.needs === "page") await step.enterPage();
  if (tool.mayAskForFiles) step.catchingChoosers = step.session.catchFileChoosers(true);
  const result = await scope.guard(tool.run(step, params));
  await reportReverts(step);
  if (tool.acts) return { tab: describeTab(await settledTab(step)), ...step.reply, ...result };
  if (mayShowFiles(step.tab.url)) await scope.guard(checkAccess(await findTab(step.tab.id)));
  return { ...step.reply, ...result };
}

/** @param {Step} step @param {object} reply */
function withPrompt({ session }, reply) {
  const prompt = session.prompts.current;
  return prompt ? { prompt, ...reply } : reply;
}

/** Gives the reply where the error is an effect of the action, and else throws it as a failure. @param {Step} step @param {TabTool} tool @param {unknown} error */
async function replyDespite(step, tool, error) {
  const cause = asFailure(error);
  if (cause.code === "timeout" && tool.needs === "page") step.session.suspectHang();
  const isEffect = tool.acts && step.hasActed && !step.isPreparing && /^(dialog_open|tab_not_found)$/.test(cause.code);
  if (isEffect || (step.expectsClose && cause.code === "tab_not_found")) return interruptedReply(step, cause);

  // The cause may have ended other calls too, so it is copied.
  const failure = new Failure(cause.code, cause.message);
  const prompt = step.session.prompts.current;
  failure.partial = prompt ? { prompt, ...cause.partial } : cause.partial;
  if (cause.code.startsWith("element_")) {
    step.reply.note = undefined;
    await reportReverts(step);
    if (step.reply.note) failure.partial = { ...failure.partial, note: step.reply.note };
  }
  if (prompt?.kind === "signIn" && isCausedBy(error, "errorPage")) failure.message = "The page has not loaded.";
  if (prompt && !failure.message.includes(prompt.message)) failure.message += ` ${prompt.message}`;
  if (/^(cancelled|paused|forbidden|timeout)$/.test(cause.code) && (tool.acts || step.hasActed)) {
    // Input that is still under way has to arrive or lapse before the reply.
    await new Scope().sleep(Math.min(step.actedAt + step.leaseMs - performance.now(), FIRST_LEASE_MS));
    failure.message += step.hasActed
      ? " The action had been sent and may have taken effect: check the page before you repeat it."
      : " The action was not sent.";
  }
  throw failure;
}

/** The tab after what an action has set off. Mostly that is nothing, so the look-up does not wait to learn it. @param {Step} step */
async function settledTab({ effects, tab }) {
  const before = effects?.events;
  const [early] = await Promise.all([findTab(tab.id).catch(() => undefined), effects?.settle()]);
  return early && effects?.events === before ? early : findTab(tab.id);
}

/** The reply of an action that opened a dialog or closed its own tab. @param {Step} step @param {Failure} interruption */
async function interruptedReply(step, interruption) {
  await step.effects?.reportOpenedTabs();
  if (interruption.code === "tab_not_found") return { tab: describeTab(step.tab), ...step.reply, closed: true };
  if (step.session.dialog?.type === "beforeunload") step.note("The tab is still on its page.");
  if (step.session.dialog) step.note("The page is stopped until you answer its dialog with control_dialog.");
  return { tab: describeTab(await findTab(step.tab.id)), ...step.reply, ...interruption.partial };
}
