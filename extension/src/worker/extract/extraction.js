// The reading of one table, through its windows and pages. It can stop at any point, and go on in a later call.
import { abridge } from "../../shared/strings.js";
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { qualifyRefs } from "../frames/refs.js";
import { onTarget, retryWhileBlocked } from "../frames/target.js";
import { leaveRow } from "../read/pointer.js";
import { awaitsServer, nextChange, settle } from "../settle/settle.js";
import { clickAndFollow } from "../tools/click.js";
import { hintAt } from "./columns.js";
import { doubtAbout } from "./verdict.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {Awaited<ReturnType<import("../frames/pagescript.js").Operations["startList"]>>} Start */

/** How long to wait for a page that keeps changing, for rows that a page at rest shows to be due, for a scroll's timer, and for a server. */
const WAIT_MS = { rest: 800, due: 2500, timer: 6000, server: 10_000 };

/** The reading cannot go on for now. The message tells the agent why. */
export class Stall extends Error {}

/** Gives undefined while the page is between two states. @template T @param {Promise<{result: T}>} lookUp */
async function unlessAbsent(lookUp) {
  try {
    return (await lookUp).result;
  } catch (error) {
    if (error instanceof Blocked || error instanceof Replaced) return undefined;
    throw error;
  }
}

/** @param {Pick<import("./verdict.js").End, "leads" | "statement" | "page" | "hasLaterNumbers" | "isPastFirst">} pager */
function saysAnything({ leads, statement, page, hasLaterNumbers, isPastFirst }) {
  return Boolean(leads.length || statement || page || hasLaterNumbers || isPastFirst);
}

/** A list in a frame may have its pager around that frame, or in another under it. @param {Step} step @param {import("../../page/extract/list.js").Place} place */
async function readEnd(step, place) {
  const { result: end, path } = await onTarget(step, "readEnd", place);
  const { count } = end;
  for (const { frameId, key } of saysAnything(end) ? [] : path.toReversed()) {
    let { pager, bar } = await inFrame(step, frameId, "readPagerOutside", { key, count });
    if (bar && !saysAnything(pager)) {
      // An advertisement's frame may be closed to Cubby.
      const reading = frameIdOf(step, frameId, bar).then((id) => inFrame(step, id, "readPagerOutside", { count }));
      pager = (await reading.catch(() => step.signal.throwIfAborted()))?.pager ?? pager;
    }
    if (saysAnything(pager)) return { ...end, ...pager };
  }
  return end;
}

/** @param {string[]} row @param {string} hint */
function noColumnMatches(row, hint) {
  return new Failure(
    "element_not_found",
    `No row shows a part that matches any selector of columns, so no page was turned. The list begins with ${JSON.stringify(abridge(row.join(" | "), 200))}. Give selectors inside a row, such as td:nth-child(2), or name another list as selector. ${hint}`.trim(),
  );
}

/** Whether the rows of a page have been read before, in this order. Rows that are equal to each other prove nothing. @param {string[][]} read @param {{cells: string[]}[]} page */
function holdsRun(read, page) {
  const texts = page.map(({ cells }) => cells.join("\t"));
  if (texts.length < 2 || new Set(texts).size < texts.length) return false;
  const beginsRun = (/** @type {string[]} */ cells, /** @type {number} */ from) =>
    cells.at(-1) === page[0].cells.at(-1) && texts.every((text, at) => read[from + at]?.join("\t") === text);
  return read.some(beginsRun);
}

export class Extraction {
  /** @type {string[]} */
  columns = [];
  /** @type {string[][]} */
  rows = [];
  /** For each row, its named parts and links, if the call asks for any. @type {import("../../page/extract/parts.js").Parts[]} */
  parts = [];
  /** The footers of all pages, equal ones once. @type {Map<string, string[]>} */
  footer = new Map();
  /** Where each page begins in `rows`. @type {number[]} */
  starts = [];
  /** `opening` awaits a page's first rows, and `turning` has read its last. @type {"opening" | "sweeping" | "turning" | "found" | "ended"} */
  stage = "opening";
  /** Why the end that it saw may not be the table's. */
  doubt = "";
  /** Names the parts of a row, for `columns`. */
  hint = "";
  pages = 0;
  #params;
  /** @type {import("../../page/extract/list.js").Place} */
  #place;
  #frameId = 0;
  #scroll = { pane: 0, page: 0 };
  /** @type {import("../../page/extract/windows.js").Row[]} */
  #tail = [];
  /** @type {Start | undefined} */
  #start;
  /** What the page before the last click showed of the end. @type {import("./verdict.js").End | undefined} */
  #end;
  /** The kind of lead that `next` named, where `next` itself cannot name it on each page. @type {string | undefined} */
  #leadKind;
  #hasSkipped = false;
  #takesBlanks = false;
  /** When the reading last got further. */
  #since = 0;

  /** @param {import("../protocol.js").Params["extract"]} params */
  constructor(params) {
    this.#params = params;
    this.#place = { selector: params.selector, columns: params.columns, links: params.links };
  }

  /** Begins a call: finds the list, and notes how it is scrolled. @param {Step} step */
  async enter(step) {
    const { result, frameId } = await retryWhileBlocked(step, () => onTarget(step, "locateList", this.#place));
    this.hint ||= hintAt(result.suggested);
    if (result.isLone) step.note('The list has one item, which may also be a message such as "No results".');
    if (result.groups) step.note(`The rows of the first page stand under these headings: ${result.groups}.`);
    // Pages that were turned for nothing could not be turned back.
    if (result.unmatched && !this.pages && this.#params.next) throw noColumnMatches(result.unmatched, this.hint);
    [this.#place.trail, this.#scroll, this.#frameId] = [result.trail, result.scroll, frameId];
    await leaveRow(step, frameId);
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
  }

  /** @param {number} ms */
  #isWithin(ms) {
    return performance.now() - this.#since < ms;
  }

  /** A page with a ticker never comes to rest, so only its server gets a long wait. @param {Step} step */
  async #settle(step) {
    const scope = { frames: () => new Set([0, this.#frameId]), ms: WAIT_MS.rest };
    while ((await settle(step, scope)) === "server") if (!this.#isWithin(WAIT_MS.server)) return;
  }

  /** Waits for the page to change, unless rows have been due for too long. Says whether it has waited. @param {Step} step */
  async #awaitRows(step, ms = WAIT_MS.due) {
    if (!this.#isWithin(ms)) return false;
    await nextChange(step, WAIT_MS.rest / 4);
    return true;
  }

  /** @param {Step} step */
  async #open(step) {
    await this.#settle(step);
    const before = this.rows.slice(this.starts.at(-1));
    const first = this.starts.length > 1 ? this.rows.slice(0, this.starts[1]) : [];
    step.session.traffic.noteInput();
    const start = await unlessAbsent(onTarget(step, "startList", { ...this.#place, before, first }));
    // At its start a list draws other rows, and a chat loads earlier ones.
    const isRewinding = start?.hasMoved && (!this.pages || start.isInPane);
    if (isRewinding && this.#isWithin(WAIT_MS.server)) return;
    if (!this.pages && start?.hasTimer && (await this.#awaitRows(step, WAIT_MS.timer))) return;
    const isNew = !this.pages || start?.change === "other" || start?.change === "longer";
    if ((!start || !isNew || start.isLoading || start.lacksStart) && (await this.#awaitRows(step))) return;
    if (!start || (this.pages && !this.#isAnotherPage(step, start, isNew))) {
      if (!this.#end) throw new Stall("The list is still loading.");
      // Some pagers leave their control on at their last page.
      const isLast = this.#end.isPastFirst || this.#end.statement?.isLast;
      if (start && isLast && !awaitsServer(step)) return this.#judge({ ...this.#end, leads: [] });
      throw new Stall(
        "next was clicked once, and no other rows have come. The page may be slow, or this may be the last one.",
      );
    }
    if (start.change === "other" && start.isFirstAgain) return this.#stop("next led back to the first page.");
    if (start.change === "other" && holdsRun(this.rows, start.rows))
      return this.#stop("next led to rows that were read already.");
    this.pages++;
    this.#start = { ...start, lacksStart: start.lacksStart || Boolean(isRewinding) };
    if (!this.columns.length) this.columns = start.columns;
    // A "load more" control adds rows to those that were read.
    const kept = start.change === "longer" ? before.length : 0;
    this.#tail = start.rows.slice(Math.max(0, kept - 30), kept);
    if (!kept) this.starts.push(this.rows.length);
    this.stage = "sweeping";
  }

  /** Equal rows, or none, are another page only if the pager has moved. @param {Step} step @param {Start} start @param {boolean} isNew */
  #isAnotherPage(step, { rows, change, isLoading, isRedrawn, position }, isNew) {
    if (rows.length && (isLoading || isNew)) return !isLoading;
    return (
      !awaitsServer(step) && position !== this.#start?.position && (!rows.length || isRedrawn || change === "alike")
    );
  }

  /** @param {Step} step @param {number} wanted */
  async #sweep(step, wanted) {
    const { find, next } = this.#params;
    const look = async () => {
      const args = { ...this.#place, tail: this.#tail, find, wanted, takesBlanks: this.#takesBlanks };
      const { result } = await retryWhileBlocked(step, () => onTarget(step, "sweepList", args));
      this.#tail = result.tail;
      for (const cells of result.rows) this.rows.push(cells);
      for (const parts of result.parts) this.parts.push(parts);
      if (result.state === "found") this.stage = "found";
      return result;
    };
    step.session.traffic.noteInput();
    const first = await look();
    if (first.state === "end" && next && !first.isInPane) this.stage = "turning";
    if (first.state === "more" || this.stage !== "sweeping") return;
    // The end is believed only if it is still the end once the page is at rest.
    if (first.rows.length) this.#since = performance.now();
    await this.#settle(step);
    const { rows, state, isHidden, isInPane, saysLoading, hasTimer } = await look();
    if (rows.length || ((state !== "end" || saysLoading) && (await this.#awaitRows(step)))) return;
    // A timer that has run since the first look may only just have sent its request.
    if ((first.hasTimer || hasTimer) && (await this.#awaitRows(step, WAIT_MS.timer))) return;

    const hasGrown = this.rows.length - (this.starts.at(-1) ?? 0) > (this.#start?.rows.length ?? 0);
    const remedy = isHidden ? " A hidden tab may not draw: activate it with control_tab." : "";
    if (state === "lost")
      throw new Stall(`The last rows that were read are no longer in their place: the list may have changed.${remedy}`);
    if (state === "undrawn" && (hasGrown || isInPane || isHidden))
      throw new Stall(`The list has room for more rows, and did not draw them.${remedy}`);
    if (awaitsServer(step) && hasGrown) throw new Stall("The list is still waiting for its server.");
    if (state === "loading" && this.#takesBlanks) throw new Stall("The list says that it is still loading.");
    if (state === "loading") this.#takesBlanks = true;
    else this.stage = "turning";
  }

  /** The control to click, as a selector, if there is one that is on. @param {Step} step @param {string} next @param {import("./verdict.js").End} end */
  async #findNext(step, next, { leads }) {
    const followed = leads.find(({ kind }) => kind === this.#leadKind);
    if (this.#leadKind) return followed && qualifyRefs(followed.ref);
    const isRef = /(^|> )@\d+$/.test(next);
    const control = await unlessAbsent(onTarget(step, "checkNext", { selector: next }));
    if (!control && isRef) throw new Stall("next no longer names a control. Name it by its text or by CSS.");
    // A ref ends with its page, and a page's number leads to that page alone.
    const lead = leads.find(({ ref }) => ref === control?.ref);
    if (lead && (isRef || Number(lead.label))) this.#leadKind = lead.kind;
    return control && !control.isOff ? next : undefined;
  }

  /** @param {Step} step */
  async #turn(step) {
    const { next } = this.#params;
    const end = await retryWhileBlocked(step, () => readEnd(step, this.#place));
    for (const cells of end.footer) this.footer.set(JSON.stringify(cells), cells);
    const selector = next && (await this.#findNext(step, next, end));
    if (Number(end.page) > Number(this.#end?.page) + 1) this.#hasSkipped = true;
    // A control may stay off for a moment after its rows have come, so that alone does not show the end.
    const showsEnd = end.statement?.isLast || (end.page && !end.hasLaterNumbers);
    if (next && !selector && !showsEnd && (await this.#awaitRows(step, WAIT_MS.rest))) return;
    if (next && !selector && this.pages === 1) step.note("next is disabled or matches nothing, so one page was read.");
    if (!selector) return this.#judge(end);

    // Whatever becomes of the click, it is not sent again, unless its failure proves that nothing was done.
    [this.stage, this.#end] = ["opening", end];
    const { navigationFailed, openedTabs } = await clickAndFollow(step, selector).catch((error) => {
      if (error instanceof Failure && error.is("element_not_found", "element_not_actionable", "ambiguous"))
        this.stage = "turning";
      throw error;
    });
    if (navigationFailed) throw new Stall(`The next page failed to load (${navigationFailed.error}). Reload the tab.`);
    if (openedTabs?.length) this.#stop("next opened another tab.");
  }

  /** @param {import("./verdict.js").End} end */
  #judge(end) {
    const columns = this.rows.reduce((most, row) => Math.max(most, row.length), this.columns.length);
    const reading = { rows: this.rows.length, columns, hasTurned: this.pages > 1, hasSkipped: this.#hasSkipped };
    this.#stop(doubtAbout(end, { ...reading, lacksStart: this.#start?.lacksStart }));
  }

  /** @param {string} doubt */
  #stop(doubt) {
    [this.stage, this.doubt] = ["ended", doubt];
  }
}
