// Follows a selector into frames, and waits briefly for what stands in the way to go.

import { isCausedBy } from "../call/classify.js";
import { Blocked, Changed, Failure, Replaced } from "../call/failure.js";
import { Retry } from "../input/retry.js";
import { requireAccountIn } from "../rules/accounts.js";
import { OffSite } from "../rules/sites.js";
import { frameIdOf } from "./frameid.js";
import { EnterFrame, inFrame } from "./pagescript.js";
import { FrameSearch } from "./search.js";

/** @typedef {import("./pagescript.js").Operations} Operations */
/** @typedef {import("../call/step.js").Step} Step */
/** The frames around a target, from the top down. @typedef {{frameId: number, key: number}[]} FramePath */

const WORDS = /^\s*(text|label|row)=/;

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

/** A single call takes the words of the top document, whatever its frames have. A run does not. @param {Step} step @param {string} selector */
async function refuseTwinInFrame(step, selector) {
  if (!WORDS.test(selector) || selector.includes(">>>") || step.checkedInFrames.has(selector)) return;
  // The words may lead into a frame, which the operation itself then enters.
  const top = await inFrame(step, 0, "probeElement", { selector, withFrames: true }).catch((error) => {
    if (!(error instanceof EnterFrame)) throw error;
  });
  if (!top?.exists) return;
  const answers = await new FrameSearch(step).ask(0, top.frames, "probeElement", { selector });
  const twin = answers.find(({ answer }) => answer.isShown);
  if (twin) {
    const words = selector.slice(0, 100);
    throw new Failure(
      "ambiguous",
      `These words are in the page and in a frame, so nothing was done. Give html >> ${words}, or ${twin.frame} >>> ${words}.`,
    );
  }
  step.checkedInFrames.add(selector);
}

/** Only the frame that was inspected can check a permit. @param {Step} step @param {number} frameId */
export function requirePermittedFrame({ permit }, frameId) {
  if (permit && permit.frameId !== frameId) throw new Changed();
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
  if (step.isStrict && selector && name !== "probeElement") await refuseTwinInFrame(step, selector);
  for (;;) {
    try {
      await requireAccountIn(step, frameId);
      const result = await inFrame(step, frameId, name, { ...args, selector });
      // The answer may be that of the next document, on another site.
      await requireAccountIn(step, frameId);
      if (!step.hasActed && step.permit?.selector === args.selector) requirePermittedFrame(step, frameId);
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
  const retry = new Retry(step);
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
