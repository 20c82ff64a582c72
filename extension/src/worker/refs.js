// Hands out the numbers of refs, and knows the tab and the frame of each. A number is never given twice, not even after a restart.
import { Failure } from "./failure.js";
import { firstIdOf } from "./tabs.js";

const BLOCK = 50_000;
const MAX_RANGES = 20_000;
const SELECTOR_ARGUMENTS = ["selector", "toSelector", "next"];

/** @typedef {{from: number, end: number}} Block */
/** The numbers that pages have used. `prefix` leads from the top document to their frame. @type {(Block & {tabId: number, prefix: string})[]} */
const ranges = [];
/** The blocks of calls under way. @type {Set<Block>} */
const reserved = new Set();
/** The prefix of each frame that a call has entered, by tab and frame. @type {Map<string, string>} */
const prefixes = new Map();
let unused = 1;
/** @type {Promise<void> | undefined} */
let loading;

/** @param {number} tabId @param {number} frameId */
export function prefixOf(tabId, frameId) {
  return prefixes.get(`${tabId} ${frameId}`) ?? "";
}

/** @param {number} tabId @param {number} frameId @param {number} parentId @param {number} key the frame's in its parent */
export function noteFrame(tabId, frameId, parentId, key) {
  const prefix = `${prefixOf(tabId, parentId)}frame=${key} >>> `;
  prefixes.delete(`${tabId} ${frameId}`);
  const [oldest] = prefixes.set(`${tabId} ${frameId}`, prefix).keys();
  if (prefixes.size > MAX_RANGES) prefixes.delete(oldest);
}

/** Reserves numbers for one call to a page. */
export async function reserveRefs() {
  loading ??= chrome.storage.local.get("unusedRef").then(({ unusedRef }) => {
    unused = Number(unusedRef) || 1;
  });
  await loading;
  const from = Math.max(unused, ...[...reserved].map(({ end }) => end));
  const block = { from, end: from + BLOCK };
  reserved.add(block);
  return block;
}

/** Records what the page has used of a block, and frees the rest. @param {Block} block @param {number} next @param {number} tabId @param {number} frameId */
export function releaseRefs(block, next, tabId, frameId) {
  reserved.delete(block);
  if (next === block.from) return;
  const range = { from: block.from, end: next, tabId, prefix: prefixOf(tabId, frameId) };
  if (ranges.push(range) > MAX_RANGES) ranges.shift();
  unused = Math.max(unused, next);
  void chrome.storage.local.set({ unusedRef: unused });
}

/** @param {string} selector */
function rangeOf(selector) {
  const number = Number(/^\s*@(\d+)/.exec(selector)?.[1]);
  return number ? ranges.findLast(({ from, end }) => from <= number && number < end) : undefined;
}

/** Gives a selector that begins with a ref the way to that ref's frame. @param {string} selector */
export function qualifyRefs(selector) {
  return (rangeOf(selector)?.prefix ?? "") + selector;
}

/** The names of the arguments that hold a selector. @param {object} params */
function selectorNames(params) {
  const waitsForElement = /^(selector|gone|stable)$/.test(Reflect.get(params, "until"));
  return [...SELECTOR_ARGUMENTS, ...(waitsForElement ? ["value"] : [])].filter((name) => Reflect.get(params, name));
}

/** Qualifies the refs in a call's arguments and in those of its steps, and returns the tab that the call is for. @param {{tabId?: number, steps?: {params: object}[]}} params */
export function placeRefs(params) {
  let { tabId } = params;
  for (const own of [params, ...(params.steps ?? []).map((step) => step.params)]) {
    for (const name of selectorNames(own)) {
      const selector = Reflect.get(own, name);
      const range = rangeOf(selector);
      if (!range) continue;
      tabId ??= range.tabId;
      if (firstIdOf(tabId) !== firstIdOf(range.tabId)) {
        throw new Failure(
          "element_not_found",
          `${selector.slice(0, 50)} is an element of tab ${range.tabId}, not of tab ${tabId}, so nothing was done. A ref needs no tabId, and a batch works on one tab.`,
        );
      }
      Reflect.set(own, name, range.prefix + selector);
    }
  }
  return tabId;
}
