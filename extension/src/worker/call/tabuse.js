// Keeps account of one call's use of its tabs: which becomes its caller's own, and who else is told that it works there.

import { beginAction, latestChoice } from "../person/switches.js";
import { borrowTab, dropTab, noteUse, stateOf, takeTab, updateCaller } from "../tab/owntab.js";
import { sessionOf } from "../tab/session.js";
import { visit } from "../tab/sharing.js";
import { findTab } from "../tab/tabs.js";
import { sparePage } from "../tab/whichtab.js";
import { onlyReads } from "../tools/tool.js";
import { asFailure, Failure } from "./failure.js";

/** @typedef {import("../tab/tabs.js").Tab} Tab */
/** @typedef {import("../tools/tool.js").Intent} Intent */

/** A call whose first step fails with one of these codes has not used its tab. @type {import("../protocol.js").ErrorCode[]} */
const REFUSALS = ["invalid_argument", "forbidden", "page_not_accessible", "tab_not_found", "busy"];

export class TabUse {
  /** Why the call went to another tab than its caller may expect. @type {string[]} */
  #notes;
  /** A choice that the person makes during the call is news to its caller. */
  #seenChoice = latestChoice();
  /** @type {(() => void) | undefined} */
  #endAction;
  #signal;
  #asker;
  #isFree;
  #isNamed;

  /** @param {AbortSignal} signal @param {import("../tab/whichtab.js").Asker} asker @param {import("../tab/whichtab.js").Choice} choice @param {boolean} isNamed */
  constructor(signal, asker, { note, isFree }, isNamed) {
    this.#notes = note ? [note] : [];
    this.#signal = signal;
    this.#asker = asker;
    this.#isFree = isFree;
    this.#isNamed = isNamed;
  }

  /** Gives the tab on which a step may run, which is a new one if it would throw somebody else's page away. @param {Tab} tab @param {Intent} intent */
  async spare(tab, intent) {
    if (this.#isNamed) return tab;
    const choice = await sparePage(this.#signal, this.#asker, tab, intent);
    if (choice.note) {
      this.#notes.push(choice.note);
      takeTab(this.#asker.caller.id, choice.tab.id, this.#seenChoice);
      sessionOf(choice.tab.id).debugger.emulateFocus();
    }
    return choice.tab;
  }

  /**
   * Runs the call's steps, and adds to their reply or failure what the caller should know of the tab.
   * @param {Tab} tab @param {Intent} intent that of the whole call @param {Intent[]} intents that of each step
   * @param {() => Promise<import("./run.js").Reply>} run
   */
  async during(tab, intent, intents, run) {
    const { caller } = this.#asker;
    const before = stateOf(caller.id);
    const { others = [], leave } = intent === "opens" ? {} : visit(tab.id, caller);
    if (onlyReads(intent)) sessionOf(tab.id).debugger.stayUnnoticed();
    else if (intent !== "opens") {
      this.#endAction = beginAction(tab.id, caller.id);
      void sessionOf(tab.id).debugger.emulateFocus();
    }
    this.#beginStep(tab, intents[0], this.#isFree);
    const begun = stateOf(caller.id);
    try {
      const reply = await run();
      if (this.#notes.length) reply.note = [...this.#notes, reply.note].join(" ").trim();
      return others.length ? { sharedWith: others, ...reply } : reply;
    } catch (error) {
      const { code, message, partial } = asFailure(error);
      // What a later step or call has recorded stays.
      if (REFUSALS.includes(code) && stateOf(caller.id) === begun) updateCaller(caller.id, before);
      throw new Failure(code, [...this.#notes, message].join(" "), partial);
    } finally {
      // A caller that has closed its tab itself does not miss it.
      if (intents.includes("closes") || intents.includes("answers"))
        await findTab(tab.id).catch(() => dropTab(caller.id, tab.id));
      this.#endAction?.();
      leave?.();
    }
  }

  /** Gives the tab for a later step of a batch. @param {Tab} tab @param {Intent} intent */
  async continueIn(tab, intent) {
    const spared = await this.spare(tab, intent);
    if (spared.id !== tab.id) {
      this.#endAction?.();
      this.#endAction = beginAction(spared.id, this.#asker.caller.id);
    }
    this.#beginStep(spared, intent);
    return spared;
  }

  /** Makes a tab that a step has opened the caller's own. @param {number} tabId */
  takeNewTab(tabId) {
    visit(tabId, this.#asker.caller).leave();
    takeTab(this.#asker.caller.id, tabId, this.#seenChoice);
  }

  /** @param {Tab} tab @param {Intent} intent */
  #beginStep(tab, intent, isFree = false) {
    const callerId = this.#asker.caller.id;
    if (intent === "opens") return;
    if (onlyReads(intent) && !isFree) return noteUse(callerId, tab.id);
    // To close some other tab does not cost the caller its own.
    if (intent === "closes" || intent === "answers") borrowTab(callerId, tab.id);
    takeTab(callerId, tab.id, this.#seenChoice);
  }
}
