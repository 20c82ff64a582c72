// Captures what a tab's window shows.

import { sleep, within } from "../call/abort.js";
import { isCausedBy } from "../call/classify.js";
import { Failure } from "../call/failure.js";
import { reportingCapture } from "../link/connection.js";
import { uncover } from "../person/standin.js";
import { checkPicture } from "../rules/siteframes.js";
import { rule } from "../rules/sites.js";
import { findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./picture.js").Encoding} Encoding */

/** A capture that takes longer than this is helped along by a screencast. */
const SCREENCAST_AFTER_MS = 500;
const CAPTURE_MS = 15_000;
const FRAME_MS = 5;
const CAPTURE_TRIES = 6;
const RETRY_MS = 50;

/** Chrome rations captures of the visible tab, so thumbnails stand back while agents take them. */
export const visibleCaptures = { lastForAgent: -Infinity };

/** Captures a window's active tab without the debugger. @param {number} windowId @param {Encoding} encoding */
export async function captureVisibleTab(windowId, { format = "png", quality }) {
  const dataUrl = await reportingCapture(() => chrome.tabs.captureVisibleTab(windowId, { format, quality }));
  return dataUrl.split(",")[1];
}

/** Captures the step's tab with the debugger, whether or not it is in front. @param {Step} step @param {Encoding} encoding */
async function captureByDebugger({ session, signal }, { format = "png", quality }) {
  const options = { format, quality: format === "jpeg" ? quality : undefined, optimizeForSpeed: true };
  for (let tries = 1; ; tries++) {
    try {
      return (await reportingCapture(() => session.debugger.send("Page.captureScreenshot", options))).data;
    } catch (error) {
      // A tab that has only just been hidden can answer "Unable to capture screenshot".
      if (!isCausedBy(error, "noPicture") || tries === CAPTURE_TRIES) throw error;
      await sleep(signal, tries * RETRY_MS);
    }
  }
}

/** Where the debugger is refused, only the tab in front can be captured. @param {Step} step @param {Encoding} encoding */
async function captureInFront({ signal, session, tab }, encoding) {
  const requireInFront = async () => {
    if ((await findTab(tab.id)).active) return;
    throw new Failure(
      "page_not_accessible",
      `The browser refuses its debugger here (${session.debugger.refusal}), so the tab has to be in front. Try again with focus.`,
    );
  };
  const capture = async () => {
    await uncover(tab.id);
    await requireInFront();
    visibleCaptures.lastForAgent = performance.now();
    return captureVisibleTab(tab.windowId, encoding);
  };
  const picture = await capture().catch(() => sleep(signal, 1000).then(capture)); // Chrome allows two captures a second
  await requireInFront();
  return picture;
}

/** A hidden tab draws only for a capture, which the page does not notice. So this captures until the work has ended. @param {Step} step @param {Promise<unknown>} work */
async function drawUnnoticed(step, work) {
  const ended = Promise.allSettled([work]);
  while (!(await within(step.signal, FRAME_MS, ended)))
    await Promise.race([ended, captureByDebugger(step, { format: "jpeg", quality: 0 })]);
}

/** Waits for work that needs the page to be drawn. @template T @param {Step} step @param {Promise<T>} work @returns {Promise<T>} */
export function whileDrawing(step, work) {
  const { attached, emulatesFocus } = step.session.debugger;
  if (attached && !emulatesFocus && !step.tab.active) drawUnnoticed(step, work).catch(() => {});
  return awaitDrawn(step, work);
}

/** @template T @param {Step} step @param {Promise<T>} work @returns {Promise<T>} */
async function awaitDrawn({ signal, session }, work) {
  const done = work.then((value) => ({ value }));
  let outcome = await within(signal, SCREENCAST_AFTER_MS, done);
  if (outcome) return outcome.value;
  // A minimised window draws nothing, unless it is being recorded.
  session.debugger.post("Page.startScreencast", { format: "jpeg", quality: 0, maxWidth: 16, maxHeight: 16 });
  outcome = await within(signal, CAPTURE_MS, done).finally(() => session.debugger.post("Page.stopScreencast"));
  if (outcome) return outcome.value;
  throw new Failure(
    "timeout",
    "The browser drew no picture: its window may be minimised, or the page stuck. Try again with focus.",
  );
}

/** @param {Step} step @param {Encoding} encoding @param {import("../../page/dom/panes.js").Rect} [used] the part that will be shown, if not all @returns {Promise<string>} the picture in base64 */
export async function captureWindow(step, encoding, used) {
  // A frame can come or go while the picture is taken. Only a site rule can forbid one: Cubby's own pages refuse to be framed.
  if (rule.sites) await checkPicture(step, used);
  const capture = step.session.debugger.attached ? captureByDebugger : captureInFront;
  const picture = await awaitDrawn(step, capture(step, encoding));
  await checkPicture(step, used);
  return picture;
}
