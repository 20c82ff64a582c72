// Finds out on which sites a step would act, and what kind of action it would be there.

import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget } from "../frames/target.js";
import { sourcesOf } from "../rules/sites.js";
import { hostOf } from "./verdict.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./demand.js").Subject} Subject */
/** @typedef {{id: number, frameId: number, path: import("../frames/target.js").FramePath, isSecret: boolean}} Target */
/** @typedef {{action: import("./verdict.js").Action, hosts: string[], target?: Target}} Finding */

/** @param {Step} step @param {Subject} subject */
async function inspectInItsFrame(step, subject) {
  if (!subject.point) return onTarget(step, "inspectTarget", subject);
  /** @type {import("../frames/target.js").FramePath} */
  const path = [];
  for (let frameId = 0, { point } = subject; ; ) {
    const result = await inFrame(step, frameId, "inspectTarget", { ...subject, point });
    const { frame } = result;
    const inner = frame && (await frameIdOf(step, frameId, frame).catch(() => step.signal.throwIfAborted()));
    if (!frame || !inner) return { result, frameId, path };
    path.push({ frameId, key: frame.key });
    [frameId, point] = [inner, frame.point];
  }
}

/** @param {Step} step @param {import("./demand.js").Demand} demand @returns {Promise<Finding>} */
export async function inspect(step, { least, subject, host }) {
  if (host !== undefined) return { action: least, hosts: [host] };
  if (!subject) {
    const { dialog } = step.session;
    const askers = dialog && least === "submit" ? sourcesOf(dialog).map((url) => hostOf(url)) : [];
    return { action: least, hosts: [hostOf(step.tab.url), ...askers.filter(Boolean)] };
  }
  const { result, frameId, path } = await inspectInItsFrame(step, subject);
  const { id, isSecret, reachesFrames } = result;
  const around = [frameId, ...path.map((outer) => outer.frameId)];
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: step.tab.id })) ?? [];
  const urls = frames.filter((frame) => reachesFrames || around.includes(frame.frameId)).map(({ url }) => url);
  // A blank document has the origin of its maker.
  const hosts = [...urls, result.origin].map((url) => hostOf(url)).filter(Boolean);
  return {
    action: least === "submit" ? least : result.action,
    hosts: hosts.length > 0 ? hosts : [""],
    target: { id, frameId, path, isSecret },
  };
}

/** Gives nothing for a target that is not there, or a page that cannot be read. @param {Step} step @param {import("./demand.js").Demand} demand */
export async function tryToInspect(step, demand) {
  try {
    if (demand.subject) await step.enterPage();
    return await inspect(step, demand);
  } catch {
    step.call.signal.throwIfAborted();
    return undefined;
  }
}
