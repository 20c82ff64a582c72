// Keeps pictures and the mouse off the frames of sites that the person has not allowed.

import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { accountRefusal, mayBeStopped } from "./accounts.js";
import { isAllowed, OffSite, requireAllowed } from "./sites.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../../page/dom/panes.js").Rect} Rect */

/** A frame that cannot be identified or asked counts as one of another site. @param {Step} step @param {Set<number>} others @param {number} parentId @param {Rect} [area] @returns {Promise<boolean>} */
async function showsAnyOf(step, others, parentId, area) {
  const frames = await inFrame(step, parentId, "shownFrames", { area });
  const findings = frames.map(async (frame) => {
    const frameId = await frameIdOf(step, parentId, frame);
    return !frame.hasWindow || others.has(frameId) || showsAnyOf(step, others, frameId, frame.area);
  });
  const outcomes = await Promise.allSettled(findings);
  step.signal.throwIfAborted();
  return outcomes.some((outcome) => outcome.status === "rejected" || outcome.value);
}

/** @param {Step} step @param {Rect} [area] */
async function showsOtherSite(step, area) {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: step.tab.id })) ?? [];
  requireAllowed(frames.find(({ frameId }) => frameId === 0)?.url);
  const others = frames.filter(({ url }) => !isAllowed(url) && !/^(about:|data:|blob:null)/.test(url));
  return others.length > 0 && showsAnyOf(step, new Set(others.map(({ frameId }) => frameId)), 0, area);
}

/** @param {Step} step @param {Rect} [area] the part of the window that is pictured; by default all of it */
export async function checkPicture(step, area) {
  if (await showsOtherSite(step, area))
    throw new OffSite(
      "The picture would show a frame of",
      "Pass the selector of a part without that frame, or read the page.",
    );
}

/** @param {Step} step @param {import("../input/pointer.js").Point} point */
export async function checkPoint(step, { x, y }) {
  if (await showsOtherSite(step, { x, y, width: 0, height: 0 }))
    throw new OffSite("That place is in a frame of", "Only the user can work in that frame.");
  if (!mayBeStopped(step)) return;
  for (const { frameId, url } of (await chrome.webNavigation.getAllFrames({ tabId: step.tab.id })) ?? []) {
    const refusal = accountRefusal(step, url);
    if (refusal && (frameId === 0 || (await showsAnyOf(step, new Set([frameId]), 0, { x, y, width: 0, height: 0 }))))
      throw refusal;
  }
}
