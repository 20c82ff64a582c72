// What a tool works with during its run on one tab: the tab, the signal that ends the run, and the reply so far.

import { inFrame } from "../frames/pagescript.js";
import { checkAccess } from "../rules/access.js";
import { isFromAllowedSites, isOnAllowedSite, OffSite, requireAllowed, WITHHELD } from "../rules/sites.js";
import { requestsOf } from "../runs/watch.js";
import { Effects } from "../settle/effects.js";
import { announceWithoutDebugger } from "../tab/announcer.js";
import { listen, untilEvent } from "../tab/events.js";
import { PRINT_PROMPT } from "../tab/prompts.js";
import { sessionOf } from "../tab/session.js";
import { wake } from "../tab/tabs.js";
import { abortable, NEVER_ABORTED, sleep, within } from "./abort.js";
import { Failure, tabNotFound } from "./failure.js";
import { siteOf } from "./record.js";
import { traced } from "./trace.js";

/** @typedef {import("./record.js").StepRecord} StepRecord */
/**
 * The call that a step belongs to.
 * @typedef {object} Call
 * @property {number} id
 * @property {AbortSignal} signal
 * @property {string} client its caller's ID
 * @property {string} [program] which program gets the reply, where several are one caller
 * @property {import("../rules/accounts.js").HeldSite[]} [accounts] the account checks that can stop it
 * @property {import("../modes/verdict.js").Modes} [modes]
 * @property {import("../modes/enforce.js").Approval} [approval] what the person has approved of it
 * @property {boolean} [isRun] it is a step of a run, in that run's own tab
 * @property {StepRecord[]} record
 * @property {string[]} attachments those of its reply
 * @property {import("./replyspace.js").ReplySpace} space
 * @property {import("./clientroom.js").ClientRoom} room
 * @property {Effects} [effects] those of its latest action, which are followed until the call ends
 * @property {import("./tabuse.js").TabUse} use
 */
/** @typedef {import("../protocol.js").Replies} Replies */
/** The reply fields that are gathered while a step runs. @typedef {import("../protocol.js").CommonFields & Partial<Omit<Replies["fill"] & Replies["mouse"], "tab">>} Draft */

/** A print preview that the person opened from the menu stops the page for less than this. */
const PRINT_PROBE_MS = 300;
export const FIRST_LEASE_MS = 500;

export class Step {
  /** How long an action's input stays valid on its way to the page. See page/call/lease.js. */
  leaseMs = FIRST_LEASE_MS;
  /** When the latest input was sent. */
  actedAt = Number.NEGATIVE_INFINITY;
  /** The frame of the step's target. */
  frameId = 0;
  /** Whether it is skipped if its target is absent. */
  isOptional = false;
  /** The selectors whose words no frame was found to have as well. @type {Set<string>} */
  checkedInFrames = new Set();
  /** Whether the caller has asked for scripted input, which goes through covers. */
  ignoresCovers = false;
  /** Where the page's latest answer found its element uncovered. @type {import("../input/pointer.js").Point | undefined} */
  clearPoint;
  /** What an action's selector took, if it could have meant something else. @type {{matches: number, target: string} | undefined} */
  looseMatch;
  /** What it asks of the modes. @type {import("../modes/demand.js").Demand} */
  demand = { least: "read" };
  /** What the modes have allowed, which the page checks again. @type {import("../../page/modes/permit.js").Permit & {frameId: number, selector?: string} | undefined} */
  permit;
  /** @type {Draft} */
  reply = {};
  /** @type {Effects | undefined} */
  effects;
  /** Lets go of the blank tab that stands in front of this one. See standin.js. @type {(() => void) | undefined} */
  releaseStandIn;
  #hasActed = false;
  #isPreparing = false;
  #controller = new AbortController();
  #needsPage = false;
  #stopListening = () => {};

  /** @param {Call} call @param {import("../tab/tabs.js").Tab} tab @param {{isAction?: boolean, waitMs?: number, record?: StepRecord}} [declared] */
  constructor(call, tab, { isAction = false, waitMs = 0, record = { site: "" } } = {}) {
    const { id, signal, client } = call;
    /** @readonly */
    this.call = call;
    /** Its line of the activity record. */
    this.record = record;
    this.callId = id;
    /** Whether its target has to match exactly one element. See page/selectors/strict.js. */
    this.isStrict = Boolean(call.isRun);
    this.signal = AbortSignal.any([signal, this.#controller.signal]);
    /** Whether what it sends to the page carries a lease. */
    this.isAction = isAction;
    /** A step that was asked to wait gives a busy page until this time. @readonly */
    this.waitsUntil = performance.now() + waitMs;
    this.client = client;
    this.tab = tab;
    this.session = sessionOf(tab.id);
    this.moveTo(tab);
  }

  /** Goes on in another tab. @param {import("../tab/tabs.js").Tab} tab */
  moveTo(tab) {
    this.#stopListening();
    this.tab = tab;
    this.session = sessionOf(tab.id);
    const { callIds } = this.session.debugger;
    callIds.push(this.callId);
    const stop = listen(tab.id, ({ name }) => {
      const { dialog } = this.session;
      if ((name === "Page.javascriptDialogOpening" || name === "dialog") && dialog)
        this.#controller.abort(dialogOpen(dialog));
      else if (name === "print" && this.#needsPage) void this.#endIfStillPrinting();
      else if (name === "Inspector.targetCrashed" && this.#needsPage) this.#controller.abort(crashed());
      else if (name === "closed") this.#controller.abort(tabNotFound(tab.id));
    });
    this.#stopListening = () => {
      this.#stopListening = () => {};
      callIds.splice(callIds.indexOf(this.callId), 1);
      stop();
    };
  }

  /** Asks the page whether it still runs, because a frame that is removed after it has printed never reports the end of its dialog. */
  async #isStoppedByPrinting() {
    const asking = chrome.scripting.executeScript({
      target: { tabId: this.tab.id },
      injectImmediately: true,
      func: () => {},
    });
    const answers = asking.catch(() => true);
    if (await within(NEVER_ABORTED, PRINT_PROBE_MS, answers)) this.session.prompts.isPrinting = false;
    return this.session.prompts.isPrinting;
  }

  async #endIfStillPrinting() {
    await sleep(NEVER_ABORTED, PRINT_PROBE_MS);
    if (this.session.prompts.isPrinting) this.#controller.abort(printing());
  }

  end() {
    this.#stopListening();
    this.effects?.endAction();
    this.releaseStandIn?.();
    this.#controller.abort(new Failure("internal", "The step has ended."));
  }

  /** Waits at most `ms` for the tab's events to make a condition true, and says whether they did. @param {string} reason for the trace @param {number} ms @param {() => unknown} holds may give a promise */
  async until(reason, ms, holds) {
    if (await holds()) return true;
    return traced(this.callId, `wait for ${reason}`, untilEvent(this.signal, this.tab.id, ms, holds));
  }

  /**
   * Runs work that is no part of the action, such as observing it. Its calls to the page have no lease, and stay out of the activity record.
   * It gets an empty reply to add to, which is returned.
   * @param {() => Promise<unknown>} work
   */
  async aside(work) {
    const { reply, record, isAction, frameId } = this;
    Object.assign(this, { reply: {}, record: { site: "" }, isAction: false });
    try {
      await work();
      return { ...this.reply };
    } finally {
      Object.assign(this, { reply, record, isAction, frameId });
    }
  }

  /** Whether any input may have reached the page. */
  get hasActed() {
    return this.#hasActed;
  }

  /** Whether the action itself has gone out. A dialog or a closed tab is then its effect, and no failure. */
  get hasSentAction() {
    return this.#hasActed && !this.#isPreparing;
  }

  /** Runs input that only leads up to the action, such as the click before an upload. A dialog that it opens is a failure, since the action never follows. @template T @param {() => Promise<T>} work */
  async prepare(work) {
    this.#isPreparing = true;
    const result = await work();
    this.#isPreparing = false; // a failure leaves it set
    return result;
  }

  /** Returns a function that takes back each later beginActing, for input that provably did not arrive. */
  checkpoint() {
    const hadActed = this.#hasActed;
    return () => {
      this.#hasActed = hadActed;
    };
  }

  /** Starts to watch for effects. It has to be called just before each input or navigation. */
  beginActing() {
    this.signal.throwIfAborted();
    this.#hasActed = true;
    this.actedAt = performance.now();
    if (!this.effects) {
      // The answer to a dialog belongs to the action that opened it, whose requests still count.
      if (!this.session.dialog) requestsOf(this.tab.id)?.noteAction();
      this.call.effects?.stop();
      this.call.effects = this.effects = new Effects(this);
    }
    this.effects.hasPageAnswered = false;
    return this.effects;
  }

  /** @param {string} sentence */
  note(sentence) {
    if (!this.reply.note?.includes(sentence)) this.reply.note = `${this.reply.note ?? ""} ${sentence}`.trim();
  }

  /** Sends data beside the reply, where no JSON parser has to go through it, and returns its number. @param {string} base64 */
  addAttachment(base64) {
    return this.call.attachments.push(base64) - 1;
  }

  /** Marks the reply as that of input that went out unseen. @param {string} sentence says what to check */
  markUnconfirmed(sentence) {
    this.reply.unconfirmed = true;
    this.note(`${sentence} Check the page before you repeat it.`);
  }

  /** Doubles the lease, so that a page that is always busy for longer still gets its input. */
  extendLease() {
    this.leaseMs *= 2;
  }

  /** @param {string} purpose */
  requireDebugger(purpose) {
    if (this.session.debugger.attached) return;
    throw new Failure(
      "page_not_accessible",
      `The browser refuses its debugger on this page (${this.session.debugger.refusal}), which ${purpose} would need. Reading, control_click and control_fill still work.`,
    );
  }

  /** Makes sure that the tab shows a live page that may be touched. */
  async enterPage() {
    const { signal, session } = this;
    this.#needsPage = true;
    this.record.site = siteOf(this.tab.url);
    requireAllowed(this.tab.url);
    if (session.dialog) throw dialogOpen(session.dialog);
    if (session.prompts.isPrinting && (await this.#isStoppedByPrinting())) throw printing();
    if (session.crashed) throw crashed();
    if (this.tab.discarded || this.tab.status === "unloaded") this.tab = await wake(signal, this.tab);
    await abortable(signal, checkAccess(this.tab));
    await abortable(signal, session.debugger.attach());
    if (!session.debugger.attached) await within(signal, 500, announceWithoutDebugger(this.tab.id));
    if (this.tab.frozen) session.debugger.thaw();
    // Only a blank page itself can say which site has made it, and every call to a page has it check that.
    if (!isOnAllowedSite(this.tab.url ?? "")) await inFrame(this, 0, "viewport");
  }
}

/** @param {import("../tab/session.js").Dialog} dialog */
function dialogOpen(dialog) {
  if (!isFromAllowedSites(dialog))
    return new Failure("dialog_open", foreignDialog().message, { dialog: { type: dialog.type, message: WITHHELD } });
  const text = JSON.stringify(dialog.message.slice(0, 500));
  const message = `The page is stopped by its ${dialog.type} dialog ${text}. Answer it with control_dialog.`;
  return new Failure("dialog_open", message, { dialog });
}

export function foreignDialog() {
  return new OffSite(
    "The page is stopped by a dialog that may be from",
    "Ask the user to answer it, or navigate the tab.",
  );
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
