// Adds `changes` to the outcome of an action or a batch. Nothing that goes wrong here fails or repeats the action.

import { fittingLength, TEXT_BUDGET } from "../../shared/budget.js";
import { within } from "../call/abort.js";
import { asFailure, Failure } from "../call/failure.js";
import { describeTab, findTab } from "../tab/tabs.js";
import { withoutEchoes } from "./echo.js";
import { Observation } from "./observation.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../call/run.js").Reply} Reply */

const BEGIN_MS = 3000;
const FINISH_MS = 9000;

/** An observation that a dialog has stopped goes on when the dialog is answered. @type {WeakMap<import("../tab/session.js").Dialog, Observation>} */
const stopped = new WeakMap();

/** What the rest of the reply leaves for `changes`. Beside long reads, which have a budget of their own, that is a quarter. @param {object} reply */
function budgetBeside(reply) {
  const rest = JSON.stringify(reply);
  const quarters = [1, 2].find((count) => fittingLength(rest, shareOfBudget(count / 4)) === rest.length) ?? 3;
  return rest.length < 1000 ? TEXT_BUDGET : shareOfBudget(1 - quarters / 4);
}

/** @param {number} share */
function shareOfBudget(share) {
  return { chars: TEXT_BUDGET.chars * share, tokens: TEXT_BUDGET.tokens * share };
}

/** Observes one step, or all steps of a batch. It works inside the first and the last of them. */
export class Observer {
  /** @type {Observation | undefined} */
  #observation;
  #mayHaveChanged = false;
  /** The values that the steps have sent. @type {string[]} */
  #filled = [];
  /** Whether the latest step was a search of the page, which waits for it to settle. */
  #hasSearched = false;
  /** The changes, and what else came to light while the page settled. @type {Reply} */
  #findings = {};

  /** @param {Step} step @param {boolean} leavesPage it is a navigation, so the present page is of no interest */
  async beforeStep(step, leavesPage) {
    if (this.#observation) return;
    const { dialog } = step.session;
    const observation = (dialog && stopped.get(dialog)) || new Observation();
    this.#observation = observation;
    observation.listenTo(step.tab.id);
    // Without a first look, the whole page is given.
    if (!leavesPage) await step.aside(() => within(step.signal, BEGIN_MS, observation.begin(step)).catch(() => {}));
  }

  /** @param {Step} step @param {object} params */
  afterStep(step, params) {
    if ("selector" in params && "value" in params && typeof params.value === "string") this.#filled.push(params.value);
    this.#hasSearched = "query" in params && !("file" in params || "url" in params);
    this.#mayHaveChanged ||= step.hasActed;
    this.#observation?.follow(step.frameId);
  }

  /** Waits for the page to settle, and describes it. A failure gets that too if the page has been acted on. @param {Step} step @param {object} reply all that the call gives so far @param {boolean} hasFailed */
  async finish(step, reply, hasFailed) {
    const observation = this.#observation;
    if (!observation) return;
    if (!hasFailed || (this.#mayHaveChanged && !step.call.signal.aborted))
      this.#findings = await step.aside(() => this.#describe(step, observation, reply));
    this.#observation = undefined;
    if (!step.session.dialog) return void (await step.aside(async () => observation.end(step)));
    observation.pause();
    stopped.set(step.session.dialog, observation);
  }

  /** @param {Step} step @param {Observation} observation @param {Reply} reply */
  async #describe(step, observation, reply) {
    const describing = async () => {
      step.signal.throwIfAborted();
      const read = { text: "text" in reply ? `${reply.text}` : "", isSearch: this.#hasSearched };
      return withoutEchoes(await observation.describeAtRest(step, budgetBeside(reply), read), this.#filled);
    };
    try {
      step.reply.changes = await within(step.signal, FINISH_MS, describing());
      if (step.reply.changes === undefined) throw new Failure("busy", "The page is too busy to answer.");
    } catch (error) {
      const { code, message, partial } = asFailure(error);
      Object.assign(step.reply, partial);
      const isKnown = code === "dialog_open" && reply.dialog;
      const cause = code === "tab_not_found" ? "The tab has closed." : isKnown ? "A dialog is open." : message;
      step.note(`The changes could not be observed. ${cause}`);
    }
  }

  /** Ends an observation that no step has finished. */
  stop() {
    this.#observation?.pause();
  }

  /** Adds the findings to a reply. The title and the address may have changed while the page settled. @template {Reply} R @param {R} reply @returns {Promise<R>} */
  async addTo(reply) {
    const latest = reply.tab && (await findTab(reply.tab.id).catch(() => undefined));
    const note = [reply.note, this.#findings.note].filter(Boolean).join(" ") || undefined;
    return { ...reply, ...(latest && { tab: describeTab(latest) }), ...this.#findings, note };
  }
}

/** Runs work with an observer, and adds the findings to its reply or its failure. @template {Reply} R @param {(observer: Observer) => Promise<R>} work @returns {Promise<R>} */
export async function observing(work) {
  const observer = new Observer();
  try {
    return await observer.addTo(await work(observer));
  } catch (error) {
    if (error instanceof Failure) error.partial = await observer.addTo(error.partial ?? {});
    throw error;
  } finally {
    observer.stop();
  }
}
