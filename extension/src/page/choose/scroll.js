// Goes through a list that draws only the options in view, or loads more at its end.
import { closestDrawn, encloses } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { until } from "../settle/rest.js";
import { bestFits, FIT } from "./match.js";

/** @typedef {import("./options.js").Option} Option */

const DRAW_MS = 400;
/** No event says that a list has nothing more to load, so its end is watched for this long. */
const LOAD_MS = 600;
const ORDER = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** The pane in a list that scrolls these options. @param {Option[]} options @param {Element[]} roots */
export function paneOf(options, roots) {
  const scrolls = (/** @type {Element} */ box) =>
    box.clientHeight > 40 && box.scrollHeight > box.clientHeight + 8 && getComputedStyle(box).overflowY !== "visible";
  const pane = closestDrawn(options.at(-1)?.element ?? null, scrolls);
  return pane && roots.some((root) => encloses(root, pane)) ? pane : undefined;
}

export class Scroller {
  /** Each option that was seen, with the position at which it was drawn. @type {Map<string, Option & {top: number}>} */
  seen = new Map();
  sawAll = false;
  #pane;
  #read;

  /** @param {Element} pane @param {() => Option[]} read gives the options that are drawn */
  constructor(pane, read) {
    this.#pane = pane;
    this.#read = read;
  }

  /** How far the options reach above and below the top of the pane. @param {Option[]} options */
  #reach(options) {
    const { top } = this.#pane.getBoundingClientRect();
    return {
      from: options.reduce((least, { box }) => Math.min(least, box.top - top), Infinity),
      to: options.reduce((most, { box }) => Math.max(most, box.bottom - top), 0),
    };
  }

  /** Scrolls, and gives the options once they fill the pane. @param {number} top */
  async moveTo(top) {
    const pane = this.#pane;
    pane.scrollTo({ top, behavior: "instant" });
    // The browser's own event would come only with the next frame, and a long list takes a thousand steps.
    pane.dispatchEvent(new Event("scroll"));
    await sleep();
    /** @type {Option[]} */
    let options = [];
    const fills = () => {
      options = this.#read();
      const { from, to } = this.#reach(options);
      return from < 48 && to > pane.clientHeight - 48;
    };
    await until(fills, { ms: DRAW_MS, orRest: false });
    for (const option of options) this.seen.set(option.text, { ...option, top: pane.scrollTop });
    return options;
  }

  /** Most long lists are sorted, so halving finds an option in a few steps. @param {string} text */
  async #bisect(text) {
    let [low, high] = [0, this.#pane.scrollHeight];
    while (high - low > this.#pane.clientHeight / 2) {
      const middle = (low + high) / 2;
      const options = await this.moveTo(middle - this.#pane.clientHeight / 2);
      if (bestFits(options, text).fit === FIT.whole) return true;
      if (options.length === 0) break;
      if (ORDER.compare(text, options[options.length >> 1].text) < 0) high = middle;
      else low = middle;
    }
    return false;
  }

  /** Scrolls until an option with this whole text is drawn, and says whether one is. @param {string} text @param {() => boolean} isLate */
  async seek(text, isLate) {
    const pane = this.#pane;
    const drawn = this.#reach(this.#read());
    if (drawn.to - drawn.from < pane.scrollHeight * 0.8 && (await this.#bisect(text))) return true;
    for (let top = 0; !isLate(); ) {
      const options = await this.moveTo(top);
      if (bestFits(options, text).fit === FIT.whole) return true;
      const { scrollTop, scrollHeight, clientHeight } = pane;
      const isAtEnd = scrollTop + clientHeight > scrollHeight - 2 || scrollTop < top - clientHeight;
      this.sawAll = isAtEnd && !(await until(() => pane.scrollHeight > scrollHeight, { ms: LOAD_MS, orRest: false }));
      if (this.sawAll) break;
      top = Math.min(scrollTop + Math.max(this.#reach(options).to - 8, clientHeight / 2), scrollHeight - clientHeight);
    }
    return false;
  }
}
