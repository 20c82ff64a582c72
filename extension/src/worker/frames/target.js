// Follows a selector into frames, and waits briefly for what stands in the way to pass.

import { within } from "../call/abort.js";
import { isCausedBy } from "../call/classify.js";
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { Retry } from "../input/retry.js";
import { OffSite } from "../rules/sites.js";
import { EnterFrame, inFrame } from "./pagescript.js";
import { noteFrame } from "./refs.js";
import { FrameSearch } from "./search.js";

/** @typedef {import("./pagescript.js").Operations} Operations */
/** @typedef {import("../call/step.js").Step} Step */
/** The frames around a target, from the top down. @typedef {{frameId: number, key: number}[]} FramePath */

const FEW_FRAMES = 4;
const WORDS = /^\s*(text|label|row)=/;

/** Runs in a frame, and says where that is in its parent. */
function describeFrame() {
  const index = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window);
  return { index, url: location.href, name: window.name };
}

/**
 * Chrome has no call from a frame's element to its id, so each child says where it is in its parent.
 * A message between the two would be simpler, but the page would get it too.
 * @param {Step} step @param {number} parentId @param {import("./pagescript.js").FrameReference} wanted
 */
export async function frameIdOf({ signal, tab }, parentId, wanted) {
  const children =
    (await chrome.webNavigation.getAllFrames({ tabId: tab.id }))?.filter((frame) => frame.parentFrameId === parentId) ??
    [];
  /** @type {(ReturnType<typeof describeFrame> & {frameId: number})[]} */
  let alike = [];
  /** @type {PromiseWithResolvers<undefined>} */
  const found = Promise.withResolvers();
  const ask = async (/** @type {{frameId: number}} */ { frameId }) => {
    const [{ result }] = await chrome.scripting.executeScript({
      target: { tabId: tab.id, frameIds: [frameId] },
      injectImmediately: true,
      func: describeFrame,
    });
    if (result?.index !== wanted.index || alike.some((frame) => frame.frameId === frameId)) return;
    alike.push({ ...result, frameId });
    if (wanted.index >= 0) found.resolve(undefined);
  };
  // Frames mostly have their ids in the order of their places, which spares asking all of many.
  const likely = children.length > FEW_FRAMES && children.toSorted((a, b) => a.frameId - b.frameId)[wanted.index];
  if (likely) await within(signal, 500, Promise.allSettled([ask(likely)]));
  if (!alike.length) await within(signal, 1000, Promise.race([found.promise, Promise.allSettled(children.map(ask))]));
  for (const trait of /** @type {const} */ (["name", "url"])) {
    if (alike.length > 1) alike = alike.filter((frame) => frame[trait] === wanted[trait]);
  }
  if (alike.length === 1) {
    noteFrame(tab.id, alike[0].frameId, parentId, wanted.key);
    return alike[0].frameId;
  }
  throw new Blocked(
    "missing",
    "The frame has not loaded, cannot be told from its twin, or the browser keeps extensions out of it",
  );
}

/** Words that the top document lacks are looked for in its frames. Returns the selector of the one that has them. @param {Step} step @param {string} selector @param {Blocked} missing */
async function frameWith(step, selector, missing) {
  const { frames } = await inFrame(step, 0, "probeElement", { selector });
  const answers = await new FrameSearch(step).ask(0, frames, "probeElement", { selector });
  const holders = answers.filter(({ answer }) => answer.exists).map(({ frame }) => frame);
  if (holders.length === 0) throw missing;
  if (holders.length === 1) return holders[0];
  const choices = holders.slice(0, 10).map((frame) => `${frame} >>> ${selector.slice(0, 100)}`);
  throw new Failure(
    "ambiguous",
    `These words are in several frames, so nothing was done. Give one of: ${choices.join("; ")}.`,
  );
}

/**
 * Runs an operation in the frame that holds its selector's element.
 * `whole` leads there from the top document, and `rest` is its end, which is valid inside the frame.
 * @template {keyof Operations} Name
 * @param {Step} step @param {Name} name @param {Parameters<Operations[Name]>[0] & {selector?: string}} args
 */
export async function onTarget(step, name, args) {
  /** @type {FramePath} */
  const path = [];
  let frameId = 0;
  let { selector } = args;
  let whole = selector;
  for (;;) {
    try {
      const result = await inFrame(step, frameId, name, { ...args, selector });
      if (step.clearPoint) await reachInTop(step, path, step.clearPoint);
      step.frameId = frameId;
      return { result, frameId, path, whole, rest: selector };
    } catch (error) {
      if (frameId !== 0 && isCausedBy(error, "offLimits", "opaquePage", "errorPage")) {
        throw new Blocked("missing", "The frame did not load, or the browser keeps extensions out of it");
      }
      if (frameId === 0 && error instanceof Blocked && error.kind === "missing" && selector && WORDS.test(selector)) {
        selector = `${await frameWith(step, selector, error)} >>> ${selector}`;
        whole = selector;
        continue;
      }
      if (!(error instanceof EnterFrame)) throw error;
      path.push({ frameId, key: error.frame.key });
      frameId = await frameIdOf(step, frameId, error.frame);
      selector = error.frame.rest;
    }
  }
}

/** Turns a point in a frame into one of the top document. @param {Step} step @param {FramePath} path @param {{x: number, y: number}} point */
export async function toTop(step, path, { x, y }, mustHit = true) {
  let point = { x, y };
  for (const { frameId, key } of path.toReversed())
    point = await inFrame(step, frameId, "projectPoint", { key, ...point, mustHit });
  return { x: point.x, y: point.y };
}

/** Like toTop, but scrolls each document around the frame until the point is on top. @param {Step} step @param {FramePath} path @param {{x: number, y: number}} point */
export async function reachInTop(step, path, { x, y }) {
  let point = { x, y };
  for (const { frameId, key } of path.toReversed())
    point = await inFrame(step, frameId, "reachFramePoint", { key, x: point.x, y: point.y });
  return { x: point.x, y: point.y };
}

/** @param {Step} step @param {FramePath} path */
export async function checkFocusPath(step, path) {
  for (const { frameId, key } of path) await inFrame(step, frameId, "checkFrameFocus", { key });
}

/** Repeats a look-up while something is in its way. Input goes through `deliver` instead. @template T @param {Step} step @param {() => Promise<T>} lookUp */
export async function retryWhileBlocked(step, lookUp) {
  const retry = new Retry(step.signal);
  for (;;) {
    try {
      return await lookUp();
    } catch (error) {
      await retry.waitOut(error);
    }
  }
}

/** Gives undefined for an operation whose page has gone, as it may after an input. @template T @param {Promise<T>} operation */
export function unlessReplaced(operation) {
  return operation.catch((error) => {
    const hasGone = error instanceof Replaced || error instanceof OffSite;
    if (hasGone || isCausedBy(error, "offLimits", "opaquePage", "errorPage")) return undefined;
    throw error;
  });
}
