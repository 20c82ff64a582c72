// The reading of one table, through its windows and pages. It can stop at any point, and go on in a later call.
import { sleep } from "../call/abort.js";
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { runStep } from "../call/run.js";
import { onTarget, retryWhileBlocked } from "../frames/target.js";
import { findTab } from "../tab/tabs.js";
import { click } from "../tools/click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../../page/extract/windows.js").Row} Row */
/** @typedef {Awaited<ReturnType<import("../frames/pagescript.js").Operations["startList"]>>} Start */

const POLL_MS = 50;
/** How long each sign has to last before it is believed. */
const WAIT_MS = { end: 400, undrawn: 2500, loading: 3000, lost: 3000, alike: 2000, request: 8000, page: 12_000 };

/** The reading cannot go on for now. The message tells the agent why. */
export class Stall extends Error {}

/** Gives undefined while the page is between two states. @template T @param {Promise<T>} lookUp */
function unlessAbsent(lookUp) {
  return lookUp.catch((error) => {
    if (error instanceof Blocked || error instanceof Replaced) return undefined;
    throw error;
  });
}

/** Whether a request that followed the last scroll or click is still open. @param {Step} step */
function awaitsServer({ session }) {
  return session.navigation.isWaitingForServer || session.traffic.hold(Number.POSITIVE_INFINITY).ms > 0;
}

export class Extraction {
  /** @type {string[]} */
  columns = [];
  /** @type {string[][]} */
  rows = [];
  /** `opening` awaits a page's first rows, and `turning` has read its last. @type {"opening" | "sweeping" | "turning" | "found" | "ended"} */
  stage = "opening";
  /** Why the end that it saw may not be the table's. */
  doubt = "";
  pages = 0;
  #params;
  /** @type {import("../../page/extract/find.js").Trail | undefined} */
  #trail;
  /** @type {Row[]} */
  #tail = [];
  /** Where each page begins in `rows`. @type {number[]} */
  #starts = [];
  /** @type {Start | undefined} */
  #start;
  #pagerPlace = "";
  #takesBlanks = false;
  /** When the present wait began. */
  #since = 0;
  /** When a request was last seen to be open. */
  #busyAt = Number.NEGATIVE_INFINITY;
  /** How many rows the last look at a page that is coming saw. */
  #seen = -1;
  #scroll = { pane: 0, page: 0 };

  /** @param {import("../protocol.js").Params["extract"]} params */
  constructor(params) {
    this.#params = params;
  }

  get #place() {
    return { selector: this.#params.selector, trail: this.#trail };
  }

  get #waited() {
    return performance.now() - this.#since;
  }

  /** Begins a call: finds the list, and notes how it is scrolled. @param {Step} step */
  async enter(step) {
    const { result } = await retryWhileBlocked(step, () => onTarget(step, "locateList", this.#place));
    this.#trail = result.trail;
    this.#scroll = result.scroll;
    // Somebody may have turned the page since the last call, which a look for its last rows shows.
    if (this.stage === "turning") this.stage = "sweeping";
    this.#since = performance.now();
  }

  /** @param {Step} step */
  async leave(step) {
    if (this.stage === "found") return;
    // The rows are worth more than a page that cannot be scrolled back.
    await onTarget(step, "restoreScroll", { ...this.#place, scroll: this.#scroll }).catch(() => {});
  }

  /** Does the next short piece of work. @param {Step} step @param {number} wanted how many more rows are of use */
  async advance(step, wanted) {
    const [stage, count] = [this.stage, this.rows.length];
    if (stage === "opening") await this.#open(step);
    else if (stage === "sweeping") await this.#sweep(step, wanted);
    else await this.#turn(step);
    if (stage !== this.stage || count !== this.rows.length) this.#since = performance.now();
    else await sleep(step.signal, POLL_MS);
  }

  /** @param {Step} step */
  async #open(step) {
    const before = this.rows.slice(this.#starts.at(-1));
    const first = this.#starts.length > 1 ? this.rows.slice(0, this.#starts[1]) : [];
    const start = (await unlessAbsent(onTarget(step, "startList", { ...this.#place, before, first })))?.result;
    if (!start || !(await this.#isReady(step, start))) {
      if (this.#waited < WAIT_MS.page) return;
      throw new Stall(
        this.pages
          ? "next was clicked once, and no other rows have come. The page may be slow, or this may be the last one."
          : "The list is still loading.",
      );
    }
    if (start.change === "other" && start.isFirstAgain) return this.#end("next led back to the first page.");
    this.pages++;
    this.#start = start;
    if (!this.columns.length) this.columns = start.columns;
    // A "load more" control adds rows to those that were read.
    const kept = start.change === "longer" ? before.length : 0;
    this.#tail = start.rows.slice(Math.max(0, kept - 30), kept);
    if (!kept) this.#starts.push(this.rows.length);
    this.stage = "sweeping";
  }

  /** Whether these are the rows of a page that has not been read. @param {Step} step @param {Start} start */
  async #isReady(step, { rows, change, isLoading, isRedrawn, lacksStart }) {
    const isSteady = this.#seen === rows.length;
    this.#seen = rows.length;
    if (awaitsServer(step) && (this.pages || isLoading) && this.#waited < WAIT_MS.request) return false;
    if ((isLoading || lacksStart) && this.#waited < WAIT_MS.loading) return false;
    if (!this.pages) return true;
    if (!rows.length) return (await this.#checkNext(step))?.state !== "ready" && this.#waited > WAIT_MS.request;
    if (isLoading || !isSteady) return false;
    if (change === "other" || change === "longer") return true;
    if (this.#waited < WAIT_MS.alike || (change === "same" && !isRedrawn)) return false;
    return (await this.#checkNext(step))?.place !== this.#pagerPlace;
  }

  /** @param {Step} step @param {number} wanted */
  async #sweep(step, wanted) {
    const { find, next } = this.#params;
    if (this.#waited < POLL_MS) step.session.traffic.noteInput();
    if (awaitsServer(step) && this.#waited < WAIT_MS.request) this.#busyAt = performance.now();
    // The page needs a moment to draw what its server has just sent.
    const isQuiet = performance.now() - this.#busyAt > WAIT_MS.end;
    const args = { ...this.#place, tail: this.#tail, find, wanted, takesBlanks: this.#takesBlanks };
    const { result } = await retryWhileBlocked(step, () => onTarget(step, "sweepList", args));
    const { rows, state } = result;
    this.#tail = result.tail;
    for (const { cells } of rows) this.rows.push(cells);
    if (state === "found") {
      this.stage = "found";
      await onTarget(step, "showRow", { ...this.#place, row: rows[rows.length - 1] });
    } else if (state === "end" && next && !result.isInPane) this.stage = "turning";
    else if (state !== "more" && !rows.length && isQuiet && this.#waited > WAIT_MS[state])
      this.#judge(step, { ...result, state });
  }

  /** Decides what it means that no more rows come. @param {Step} step @param {{state: keyof typeof WAIT_MS, isHidden: boolean, isInPane: boolean}} stop */
  #judge(step, { state, isHidden, isInPane }) {
    if (awaitsServer(step) && this.#waited < WAIT_MS.request) return;
    const hasGrown = this.rows.length - (this.#starts.at(-1) ?? 0) > (this.#start?.rows.length ?? 0);
    const remedy = isHidden ? " A hidden tab may not draw: activate it with control_tab." : "";
    if (state === "lost")
      throw new Stall(`The last rows that were read are no longer in their place: the list may have changed.${remedy}`);
    if (state === "undrawn" && (hasGrown || isInPane || isHidden))
      throw new Stall(`The list has room for more rows, and did not draw them.${remedy}`);
    if (awaitsServer(step) && hasGrown) throw new Stall("The list is still waiting for its server.");
    if (state === "loading" && !this.#takesBlanks) this.#takesBlanks = true;
    else if (state === "loading") throw new Stall("The list says that it is still loading.");
    else this.stage = "turning";
  }

  /** @param {Step} step */
  async #checkNext(step) {
    return (await unlessAbsent(onTarget(step, "checkNext", { selector: this.#params.next ?? "" })))?.result;
  }

  /** @param {Step} step */
  async #turn(step) {
    const { next } = this.#params;
    const control = next ? await this.#checkNext(step) : undefined;
    if (next && control?.state === "ready") {
      this.#pagerPlace = control.place;
      return this.#click(step, next);
    }
    // A pager is often off while its page loads.
    if (next && this.#waited < (awaitsServer(step) ? WAIT_MS.request : 2 * WAIT_MS.end)) return;
    if (next && (!control || (control.state === "missing" && next.startsWith("@"))))
      throw new Stall("next no longer names a control. Name it by its text or by CSS.");
    const offer = control?.state === "disabled" ? "no" : (await onTarget(step, "offersNextPage", this.#place)).result;
    if (offer === "surely")
      return this.#end(`The table has further pages. ${next ? "next matches nothing" : "Pass their control as next"}.`);
    if (control?.state === "missing" && this.pages === 1) step.note("next matches nothing, so one page was read.");
    const { statedRows = 0, statedColumns = 0, footer = [], lacksStart, lacksColumns } = this.#start ?? {};
    if (this.pages === 1 && !this.#params.find) this.rows.push(...footer);
    if (statedRows > this.rows.length + 1) return this.#end(`The table says that it has ${statedRows} rows.`);
    if (statedColumns > this.rows.reduce((most, row) => Math.max(most, row.length), this.columns.length))
      return this.#end(`The table has ${statedColumns} columns, and draws only those in view.`);
    if (lacksColumns) return this.#end("The table draws only the columns in view. Scroll it sideways for the others.");
    if (lacksStart) return this.#end("The list has room for earlier rows, and did not draw them.");
    // Once next has turned a page, it is known which control does that.
    const mayGoOn = offer === "perhaps" && this.pages === 1;
    this.#end(mayGoOn ? "A control just after the list may lead to more rows. If it does, pass it as next." : "");
  }

  /** The click is a step of its own, so it has a lease and its navigation is followed. @param {Step} step @param {string} selector */
  async #click(step, selector) {
    step.beginActing();
    const call = { id: step.callId, signal: step.signal, client: step.client, record: [], attachments: [] };
    const tab = await findTab(step.tab.id);
    // Whatever becomes of the click, it is not sent again, unless its failure proves that nothing was done.
    this.stage = "opening";
    this.#seen = -1;
    const tool = /** @type {import("../call/run.js").TabTool} */ (click);
    const { navigationFailed, openedTabs } = await runStep(call, tab, tool, { selector }).catch((error) => {
      if (error instanceof Failure && error.is("element_not_found", "element_not_actionable", "ambiguous"))
        this.stage = "turning";
      throw error;
    });
    if (navigationFailed) throw new Stall(`The next page failed to load (${navigationFailed.error}). Reload the tab.`);
    if (openedTabs?.length) this.#end("next opened another tab.");
  }

  /** @param {string} doubt */
  #end(doubt) {
    this.stage = "ended";
    this.doubt = doubt;
  }
}
