// The only way to give a page input. A Sender knows whether anything that it sent can have reached the page.
import { abortable, sleep, within } from "../call/abort.js";
import { isCausedBy } from "../call/classify.js";
import { Blocked } from "../call/failure.js";
import { callPage, inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { preparePress } from "../person/front.js";
import { sendOwnKeys } from "../person/person.js";
import { refuseUnderBox } from "../tab/boxcheck.js";
import { modifierEvents } from "./keyboard.js";
import { releaseAfterDialog } from "./release.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {typeof import("../../page/main.js").inputs} Inputs */
/** @template {keyof import("../tab/debugger.js").Commands} Method @typedef {[method: Method, params: import("../tab/debugger.js").CommandParams<Method>]} CommandOf */
/** @typedef {CommandOf<"Input.dispatchKeyEvent"> | CommandOf<"Input.dispatchMouseEvent"> | CommandOf<"Input.dispatchDragEvent"> | CommandOf<"Input.insertText">} Command */
/** @typedef {ReturnType<typeof import("../../page/input/watch.js").endWatch>} Receipt */
/** The input did what was asked. @typedef {{status: "confirmed"}} Confirmed */
/** The input went out, and its result could not be seen. `doubt` tells the agent what to check. @typedef {{status: "sent", doubt: string}} Sent */
/** @typedef {NotSent | Sent | Confirmed} Delivery */

/** How long the report of a page that has gone may take to arrive. */
const LEAVING_REPORT_MS = 250;
/** A busy page takes the release of a key later, and the reply does not wait for that. */
const RELEASE_MS = 500;

/** Begins the doubt about input that is known to be incomplete. */
export const CUT_SHORT = "Only a part of the input reached the page.";

/** Proof that no input reached the page. Only this module can make one, and nothing else permits another attempt. */
class NotSent {
  status = /** @type {const} */ ("notSent");
  #obstacle;

  /** @param {Blocked} obstacle */
  constructor(obstacle) {
    this.#obstacle = obstacle;
  }

  get obstacle() {
    return this.#obstacle;
  }
}

/** @type {Confirmed} */
export const CONFIRMED = { status: "confirmed" };

/** @param {string} doubt @returns {Sent} */
export function unconfirmed(doubt) {
  return { status: "sent", doubt };
}

/** @param {Command} command */
function editsText([method, params]) {
  if (method !== "Input.dispatchKeyEvent") return method === "Input.insertText";
  const { key, text } = params;
  return key === "Backspace" || key === "Delete" || Boolean(text && text !== "\r");
}

export class Sender {
  #step;
  /** Whether input has gone out that is not proved to have been stopped. */
  #isUnderWay = false;
  /** Whether any input has certainly or possibly reached the page, so that no later proof covers it. */
  #mayHaveArrived = false;
  /** Whether the debugger was cut off after a part of the input had gone out. */
  lostDebugger = false;
  #retract;
  /** The bits of the modifier keys that are down. */
  #modifiers = 0;

  /** @param {Step} step */
  constructor(step) {
    this.#step = step;
    this.#retract = step.checkpoint();
  }

  /** Runs one attempt. An obstacle that it throws permits another attempt only if no input has gone out. @param {(sender: Sender) => Promise<Delivery>} attempt @returns {Promise<Delivery>} */
  async run(attempt) {
    try {
      return await attempt(this);
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      return this.#stopped(error);
    }
  }

  /** Sends trusted input. The events go together, which takes a third of the time of awaiting each. @param {Command[]} commands */
  async real(commands) {
    const step = this.#step;
    if (!this.#isUnderWay) refuseUnderBox(step);
    // The browser delivers input faster than other commands. Without this wait, a click could open a file chooser before it is caught.
    const { catching } = step.session.choosers;
    if (catching) await within(step.signal, 200, catching);
    if (commands.some(([, params]) => "type" in params && params.type === "mousePressed")) await preparePress(step);
    const wasUnderWay = this.#begin();
    const held = this.#modifiers ? { modifiers: this.#modifiers } : {};
    const send = () =>
      Promise.allSettled(
        commands.map(([method, params]) => step.session.debugger.send(method, { ...params, ...held })),
      );
    if (commands.some(editsText)) this.#noteEdit(step.frameId);
    const hasKeys = commands.some(([method]) => method === "Input.dispatchKeyEvent");
    const outcomes = await abortable(step.signal, hasKeys ? sendOwnKeys(step.tab.id, send) : send());
    const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
    const isRefusal = (/** @type {unknown} */ error) => isCausedBy(error, "notAttached", "offLimits");
    if (!wasUnderWay && errors.length === commands.length && errors.length > 0 && errors.every(isRefusal)) {
      this.#isUnderWay = false;
      throw debuggerRefused(step);
    }
    for (const error of errors) {
      // The input itself can close the tab, or take it where the debugger may not follow.
      if (!isRefusal(error) && !isCausedBy(error, "detached", "documentGone", "tabGone")) throw error;
      this.lostDebugger = true;
    }
  }

  /** Holds modifier keys during mouse input, and releases them however that ends. @param {string[]} names @param {() => Promise<Delivery>} work */
  async holding(names, work) {
    if (names.length === 0) return work();
    const { signal, session, tab } = this.#step;
    const { down, up, bits } = modifierEvents(names);
    /** @type {Promise<unknown> | undefined} */
    let releasing;
    const sendUp = () =>
      sendOwnKeys(tab.id, () =>
        Promise.allSettled(up.map(([method, params]) => session.debugger.send(method, params))),
      );
    const release = () => {
      this.#modifiers = 0;
      if (!releasing) releaseAfterDialog(this.#step, sendUp);
      releasing ??= sendUp();
      return releasing;
    };
    // A pause ends the debugger at once, so the release cannot wait for the error to come up.
    signal.addEventListener("abort", release);
    try {
      await this.real(down);
      this.#modifiers = bits;
      return await work();
    } finally {
      signal.removeEventListener("abort", release);
      await within(signal, RELEASE_MS, release());
    }
  }

  /**
   * Gives input by script, and returns the operation's result: undefined if the page was replaced meanwhile.
   * An operation that reports an obstacle has to do so before its first event.
   * @template {keyof Inputs} Name
   * @param {number} frameId @param {Name} name @param {Parameters<Inputs[Name]>[0]} args
   * @returns {Promise<Awaited<ReturnType<Inputs[Name]>> | undefined>}
   */
  async scripted(frameId, name, args) {
    // Script that stands in for real input does not reach under a box either.
    if (!this.#isUnderWay && !this.#step.ignoresCovers && this.#step.session.debugger.attached)
      refuseUnderBox(this.#step);
    const wasUnderWay = this.#begin();
    try {
      const result = await unlessReplaced(callPage(this.#step, frameId, name, args));
      this.#mayHaveArrived = true;
      if (name !== "clickByScript" && name !== "releaseByScript") this.#noteEdit(frameId);
      return /** @type {Awaited<ReturnType<Inputs[Name]>> | undefined} */ (result);
    } catch (error) {
      if (error instanceof Blocked) this.#isUnderWay = wasUnderWay;
      throw error;
    }
  }

  /** Gives what has no events of its own, and whose arrival the browser acknowledges: files, the answer to a dialog, a script. @template T @param {() => Promise<T>} give */
  direct(give) {
    this.#begin();
    this.#mayHaveArrived = true;
    return give();
  }

  /** Ends input that was interrupted, also after the step's end. It completes no click and no drop. @param {Command} command */
  cancel([method, params]) {
    this.#step.session.debugger.post(method, params);
  }

  /** Ends the page's watch, and says what became of the trusted input. @param {number} frameId @param {string} what such as "click" */
  async confirm(frameId, what) {
    // Events from a debugger that was cut off may still be under way. After their lease the page stops them, so the receipt is then final.
    if (this.lostDebugger) await sleep(this.#step.signal, this.#step.leaseMs);
    const { effects } = this.#step;
    const receipt = await unlessReplaced(inFrame(this.#step, frameId, "endWatch"));
    if (!receipt)
      await this.#step.until(
        "the report of a page that has gone",
        LEAVING_REPORT_MS,
        () => effects?.hasLanded !== undefined,
      );
    return { delivery: this.judge(receipt, what), receipt };
  }

  /** Like confirm, for a receipt that came with another operation's result. @param {Receipt | undefined} receipt @param {string} what @returns {Delivery} */
  judge(receipt, what) {
    const step = this.#step;
    if (receipt?.download) step.effects?.expectDownload(receipt.download);
    const obstacle = receipt && this.#obstacleIn(receipt, what);
    if (obstacle) {
      if (obstacle.kind === "busy") step.extendLease();
      this.#isUnderWay = this.#mayHaveArrived;
      return this.#stopped(obstacle);
    }
    this.#mayHaveArrived = true;
    if (!receipt) {
      const { effects } = step;
      return effects && (effects.hasLanded ?? effects.navigation.stage !== "none")
        ? CONFIRMED
        : unconfirmed(`The page was replaced as the ${what} was sent.`);
    }
    if (receipt.arrival === "landed") return CONFIRMED;
    return unconfirmed(`The ${what} was sent once, but was not seen to reach the element.`);
  }

  /** @param {Receipt} receipt @param {string} what */
  #obstacleIn({ arrival, hearsFirst }, what) {
    if (arrival === "late") return new Blocked("busy", `The page was too busy to take the ${what}`);
    if (arrival === "offTarget") return new Blocked("unreachable", `The ${what} would have gone to another element`);
    return arrival === "unseen" && hearsFirst && this.lostDebugger ? debuggerRefused(this.#step) : undefined;
  }

  /** @param {number} frameId */
  #noteEdit(frameId) {
    Object.assign(this.#step.session, { isEditing: true, editedFrameId: frameId });
  }

  #begin() {
    this.#step.beginActing();
    const wasUnderWay = this.#isUnderWay;
    this.#isUnderWay = true;
    return wasUnderWay;
  }

  /** @param {Blocked} obstacle @returns {Delivery} */
  #stopped(obstacle) {
    if (this.#isUnderWay) return unconfirmed(`${CUT_SHORT} ${obstacle.reason}.`);
    this.#retract();
    return new NotSent(obstacle);
  }
}

/** @param {Step} step */
export function debuggerRefused({ session }) {
  return new Blocked("noDebugger", `The browser refuses its debugger on this page (${session.debugger.refusal})`);
}
