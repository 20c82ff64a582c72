// Goes through a list that draws only the options in view, or loads more at its end.
import { closestDrawn, encloses } from "../dom/drawn.js";
import { awaitPaints, sleep } from "../dom/timing.js";
import { until } from "../settle/rest.js";
import { bestFits, FIT, noSuchOption, onlyOne } from "./match.js";

/** @typedef {import("./options.js").Option} Option */
/** A scrolling box, and the function that gives the options which it draws. @typedef {{pane: Element, read: () => Option[]}} View */

const DRAW_MS = 400;
/** The longest wait at a list's end for options that a timer or a stream may still bring. */
const LOAD_MS = 1500;
/** @type {Intl.CollatorOptions} */
const ORDER = { numeric: true, sensitivity: "base" };

/** @param {Element} box */
function scrolls(box) {
  return (
    box.clientHeight > 40 && box.scrollHeight > box.clientHeight + 8 && getComputedStyle(box).overflowY !== "visible"
  );
}

/** How far the options reach above and below the top of the pane. @param {Option[]} options @param {Element} pane */
function reachOf(options, pane) {
  const { top } = pane.getBoundingClientRect();
  return {
    from: options.reduce((least, { box }) => Math.min(least, box.top - top), Infinity),
    to: options.reduce((most, { box }) => Math.max(most, box.bottom - top), 0),
  };
}

/** Scrolls, and gives the options once they fill the pane. @param {View} view @param {number} top */
async function moveTo({ pane, read }, top) {
  pane.scrollTo({ top, behavior: "instant" });
  // The browser's own event would come only with the next frame, and a long list takes a thousand steps.
  pane.dispatchEvent(new Event("scroll"));
  await sleep();
  /** @type {Option[]} */
  let options = [];
  const fills = () => {
    options = read();
    const { from, to } = reachOf(options, pane);
    return from < 48 && to > pane.clientHeight - 48;
  };
  await until(fills, { ms: DRAW_MS, orRest: false });
  return options;
}

/** Most long lists are sorted, so halving finds an option in a few steps. Says whether it has. @param {View} view @param {string} text */
async function bisect(view, text) {
  const { scrollHeight, clientHeight } = view.pane;
  for (let [low, high] = [0, scrollHeight]; high - low > clientHeight / 2; ) {
    const middle = (low + high) / 2;
    const options = await moveTo(view, middle - clientHeight / 2);
    if (bestFits(options, text).fit === FIT.whole) return true;
    if (options.length === 0) break;
    if (text.localeCompare(options[options.length >> 1].text, undefined, ORDER) < 0) high = middle;
    else low = middle;
  }
  return false;
}

/** Scrolls from the top to the first whole match. Without one, it goes back to the best match of the whole list. @param {View} view @param {string} text @param {import("./inputs.js").InputChannel} inputs */
async function scan(view, text, inputs) {
  const { pane } = view;
  /** Each option that was seen, with the position at which it was drawn. @type {Map<string, Option & {top: number}>} */
  const seen = new Map();
  for (let top = 0; !inputs.isLate; ) {
    const options = await moveTo(view, top);
    if (bestFits(options, text).fit === FIT.whole) return;
    const { scrollTop, scrollHeight, clientHeight } = pane;
    for (const option of options) seen.set(option.text, { ...option, top: scrollTop });
    if (scrollTop + clientHeight > scrollHeight - 2 || scrollTop < top - clientHeight) {
      await awaitPaints(2); // a list may learn only from a frame that its end is in view
      if (!(await inputs.expect(() => pane.scrollHeight > scrollHeight, LOAD_MS))) {
        const all = [...seen.values()];
        await moveTo(view, onlyOne(bestFits(all, text).best, text, all).top);
        return;
      }
    }
    top = Math.min(scrollTop + Math.max(reachOf(options, pane).to - 8, clientHeight / 2), scrollHeight - clientHeight);
  }
  throw noSuchOption(text, [...seen.values()], false);
}

/**
 * Scrolls the best match into the list's view, if the list scrolls.
 * @param {string} text @param {View["read"]} read @param {Element[]} roots the list's boxes @param {import("./inputs.js").InputChannel} inputs
 */
export async function scrollToOption(text, read, roots, inputs) {
  const options = read();
  const pane = closestDrawn(options.at(-1)?.element ?? null, scrolls);
  if (!pane || !roots.some((root) => encloses(root, pane))) return;
  const { from, to } = reachOf(options, pane);
  const isVirtual = to - from < pane.scrollHeight * 0.8;
  if (!(isVirtual && (await bisect({ pane, read }, text)))) await scan({ pane, read }, text, inputs);
  // A virtual list may move its rows once more, at the browser's own scroll event.
  await awaitPaints(2);
}
