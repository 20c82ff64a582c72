// Finds the option that a text means: among those that are drawn, then by the list's search, then by scrolling.
import { Failure } from "../call/failure.js";
import { awaitPaints } from "../dom/timing.js";
import { until } from "./errands.js";
import { bestFits, FIT, quoted } from "./match.js";
import { isBranch, optionsUnder } from "./options.js";
import { ambiguous, disabled, missing } from "./refusals.js";
import { paneOf, Scroller } from "./scroll.js";

/** @typedef {import("./options.js").Option} Option */
/** A pop-up, or a list that stands open in the page. @typedef {{roots: () => Element[], options: () => Option[], popup?: import("./popup.js").Popup}} List */
/** `under` is the branch that holds the option. `mayLead` says that further texts follow. @typedef {{under?: Option, mayLead?: boolean}} Place */

const LOAD_MS = 6000;
/** A list that has not changed for this long is complete. A search may first wait for more keys, and then for its server. */
const QUIET_MS = { opened: 200, asked: 1200 };
const LOADING = /^(loading|searching|(正在)?(加载|搜索)中?)[\s.…]*$/i;

export class Finder {
  #list;
  #errands;

  /** @param {List} list @param {import("./errands.js").Errands} errands */
  constructor(list, errands) {
    this.#list = list;
    this.#errands = errands;
  }

  /** @param {Option[]} options */
  #isLoading(options) {
    const signs = "[aria-busy=true], [role=progressbar], [class*=loading], [class*=spinning]";
    const spins = (/** @type {Element} */ root) =>
      [...root.querySelectorAll(signs)].some((one) => one.checkVisibility());
    return options.some(({ text }) => LOADING.test(text)) || this.#list.roots().some(spins);
  }

  /** Waits for a whole match, or for the list to be complete without one. @param {() => Option[]} read @param {string} text @param {number} quietMs */
  async #await(read, text, quietMs) {
    let [last, since] = ["", performance.now()];
    await until(LOAD_MS, () => {
      const options = read();
      const now = options.map((option) => option.text).join("\n");
      if (now !== last || this.#isLoading(options)) [last, since] = [now, performance.now()];
      // A single line may be a note that stands in for options that are still to come.
      const isComplete = performance.now() - since > (options.length > 1 ? quietMs : QUIET_MS.asked);
      return bestFits(options, text).fit === FIT.whole || isComplete || this.#errands.isLate;
    });
    return bestFits(read(), text).fit;
  }

  /** Gives the one option that fits best, drawn and enabled, or throws why there is none. @param {string} text @param {Place} [place] */
  async find(text, { under, mayLead } = {}) {
    const { popup } = this.#list;
    if (this.#errands.isLate) throw new Failure("element_not_actionable", "The time ran out. Call again to go on.");
    const read = () => (under ? optionsUnder(under, this.#list.options()) : this.#list.options());
    const isWhole = () => bestFits(read(), text).fit === FIT.whole;
    const field = under ? undefined : popup?.searchField;
    if (!field) await this.#await(read, text, under ? QUIET_MS.asked : QUIET_MS.opened);
    const offered = read();
    if (popup && field && !isWhole()) {
      await popup.search(field, text);
      const fit = await this.#await(read, text, QUIET_MS.asked);
      // A search may go by something else than the options' texts, so the whole list is still gone through.
      if (fit === FIT.none && (await popup.endSearch())) await until(500, () => read().length >= offered.length);
      else await popup.settle();
    }
    const pane = isWhole() ? undefined : paneOf(read(), this.#list.roots());
    const scroller = pane && new Scroller(pane, read);
    if (scroller && !(await scroller.seek(text, () => this.#errands.isLate))) {
      const { best } = bestFits([...scroller.seen.values()], text);
      if (!scroller.sawAll || best.length === 0) throw missing(text, scroller.seen.keys(), scroller.sawAll);
      if (best.length > 1) throw tooMany(text, best);
      await scroller.moveTo(best[0].top);
    }
    if (scroller) await awaitPaints(2);
    return pick(read(), text, offered, mayLead);
  }
}

/** @param {string} text @param {Option[]} options */
function tooMany(text, options) {
  return ambiguous(
    text,
    options.map((option) => quoted([option.text])),
  );
}

/** @param {Option[]} options @param {string} text @param {Option[]} offered what the list drew before any search @param {boolean} [mayLead] */
function pick(options, text, offered, mayLead) {
  let { best } = bestFits(options, text);
  if (best.length === 0)
    throw missing(
      text,
      (offered.length > 1 ? offered : options).map((option) => option.text),
    );
  // A path begins at the outermost level, though a deeper one may have the same name.
  const leftOf = (/** @type {Option} */ option) => option.holder.getBoundingClientRect().left;
  if (mayLead && isBranch(best[0])) best = best.filter((option) => leftOf(option) < leftOf(best[0]) + 4);
  const enabled = best.filter((option) => !option.isDisabled);
  if (enabled.length === 0) throw disabled(best[0].text, [...options, ...offered]);
  if (enabled.length > 1) throw tooMany(text, enabled);
  return enabled[0];
}

/** Opens each branch of a path, and gives the option at its end. @param {Finder} finder @param {Option} first @param {string[]} rest @param {(branch: Option) => Promise<void>} expand */
export async function followPath(finder, first, rest, expand) {
  let option = first;
  for (const [index, text] of rest.entries()) {
    if (!isBranch(option))
      throw new Failure("invalid_argument", `${quoted([option.text])} has no options under it. End the path there.`);
    await expand(option);
    option = await finder.find(text, { under: option, mayLead: index < rest.length - 1 });
  }
  return option;
}
