// Hands out the numbers of refs, and knows the tab and the frame of each. A number is never given twice, not even after a restart.
import { Failure } from "../call/failure.js";
import { firstIdOf } from "../tab/tabs.js";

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
/** The frames in which a call's numbers were taken back without an answer, with the generation that this began. @type {Map<string, string>} */
const generations = new Map();
const FIRST_GENERATION = crypto.randomUUID();

/**
 * A page forgets its refs when this changes, since the worker then no longer knows all of them:
 * it has restarted, or may have given their numbers to another page.
 * @param {number} tabId @param {number} frameId
 */
export function refGenerationOf(tabId, frameId) {
  return generations.get(`${tabId} ${frameId}`) ?? FIRST_GENERATION;
}

/** @param {number} tabId @param {number} frameId */
export function prefixOf(tabId, frameId) {
  return prefixes.get(`${tabId} ${frameId}`) ?? "";
}

/** @param {number} tabId @param {number} frameId @param {number} parentId @param {number} key the frame's in its parent */
export function noteFrame(tabId, frameId, parentId, key) {
  setNewest(prefixes, `${tabId} ${frameId}`, `${prefixOf(tabId, parentId)}frame=${key} >>> `);
}

/** Sets an entry, and drops the oldest of a full map. @param {Map<string, string>} map @param {string} key @param {string} value */
function setNewest(map, key, value) {
  map.delete(key);
  const [oldest] = map.set(key, value).keys();
  if (map.size > MAX_RANGES) map.delete(oldest);
}

function firstFree() {
  return Math.max(unused, ...[...reserved].map(({ end }) => end));
}

/** Tells the next worker where to go on. A full disk does not stop a read. */
function storeFirstFree() {
  return chrome.storage.local.set({ unusedRef: firstFree() }).catch(() => {});
}

/** Reserves numbers for one call to a page. They are stored as used first, since the worker can be stopped at any moment. */
export async function reserveRefs() {
  loading ??= chrome.storage.local.get("unusedRef").then(({ unusedRef }) => {
    unused = Number(unusedRef) || 1;
  });
  await loading;
  const from = firstFree();
  const block = { from, end: from + BLOCK };
  reserved.add(block);
  await storeFirstFree();
  return block;
}

/** Records what the page has used of a block, and frees the rest. @param {Block} block @param {number} next @param {number} tabId @param {number} frameId */
export function releaseRefs(block, next, tabId, frameId) {
  reserved.delete(block);
  if (next > block.from) {
    const range = { from: block.from, end: next, tabId, prefix: prefixOf(tabId, frameId) };
    if (ranges.push(range) > MAX_RANGES) ranges.shift();
    unused = Math.max(unused, next);
  }
  void storeFirstFree();
}

/**
 * Frees the block of a document that left without an answer, which keeps the numbers short.
 * The document may have used some, and come back with Back, so a new generation begins in its frame.
 * @param {Block} block @param {number} tabId @param {number} frameId
 */
export function takeBackRefs(block, tabId, frameId) {
  setNewest(generations, `${tabId} ${frameId}`, crypto.randomUUID());
  releaseRefs(block, block.from, tabId, frameId);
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
