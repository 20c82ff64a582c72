// Which frames hold a filled field that may still drop its value. reverts.js reports those that do.
import { listen } from "../tab/events.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<typeof import("../../page/fill/filled.js").findReverts>} Findings */

/** The frames that hold a fill which can still revert, and when the last reported revert was seen in each. @typedef {Map<number, {isPending: boolean, since: number}>} Frames */
/** @type {Map<number, Frames>} */
export const tabs = new Map();
/** The findings that came along with the page's latest answer to a step. @type {WeakMap<Step, {frameId: number, findings: Findings, at: number}>} */
export const known = new WeakMap();

/** Notes that a frame has had a fill. @param {Step} step @param {number} frameId */
export function expectReverts(step, frameId) {
  const tabId = step.tab.id;
  const frames = tabs.get(tabId) ?? /** @type {Frames} */ (new Map());
  if (!tabs.has(tabId)) {
    tabs.set(tabId, frames);
    const stop = listen(tabId, ({ name, detail }) => {
      if (name === "committed" && detail.frameId !== 0) frames.delete(detail.frameId);
      else if (name === "committed" || name === "closed") {
        tabs.delete(tabId);
        stop();
      }
    });
  }
  frames.set(frameId, { isPending: true, since: frames.get(frameId)?.since ?? 0 });
}

/** While a frame has a fill that can revert, each of its answers brings findings, which spares a round trip. @param {Step} step @param {number} frameId */
export function pendingSince(step, frameId) {
  const frame = tabs.get(step.tab.id)?.get(frameId);
  return frame?.isPending ? frame.since : undefined;
}

/** @param {Step} step @param {number} frameId @param {Findings} findings */
export function noteFindings(step, frameId, findings) {
  known.set(step, { frameId, findings, at: performance.now() });
}
