// Tells the next reply on a tab that a field has dropped the value of an earlier fill.
import { within } from "../call/abort.js";
import { inFrame } from "../frames/pagescript.js";
import { listen } from "../tab/events.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<typeof import("../../page/fill/filled.js").findReverts>} Findings */

/** How long a reply waits for the page's findings. A page that takes longer is asked again by the next call. */
const ANSWER_MS = 300;

/** The frames that hold a fill which can still revert, and when the last reported revert was seen in each. @typedef {Map<number, {isPending: boolean, since: number}>} Frames */
/** @type {Map<number, Frames>} */
const tabs = new Map();
/** What a step has learnt of its own frame without asking. @type {WeakMap<Step, {frameId: number, findings: Findings, at: number}>} */
const known = new WeakMap();

/** @param {Step} step @param {number} frameId */
export function lastRevertAt(step, frameId) {
  return tabs.get(step.tab.id)?.get(frameId)?.since ?? 0;
}

/** Notes a fill, with what its read-back found out about earlier ones. @param {Step} step @param {number} frameId @param {Findings} findings */
export function expectReverts(step, frameId, findings) {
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
  frames.set(frameId, { isPending: true, since: lastRevertAt(step, frameId) });
  noteFindings(step, frameId, { ...findings, isPending: true });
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

/** Gets the top frame's findings during a wait that the step has anyway. It never fails. @param {Step} step */
export function lookForRevertsEarly(step) {
  if (pendingSince(step, 0) !== undefined) inFrame(step, 0, "viewport").catch(() => {});
}

/** Adds a note to the reply if a field that was filled earlier has since dropped its value. @param {Step} step */
export async function reportReverts(step) {
  const { session, signal } = step;
  const frames = tabs.get(step.tab.id);
  if (!frames || session.dialog || session.crashed || session.navigation.isWaitingForServer || session.isHung) return;
  for (const [frameId, frame] of frames) {
    if (!frame.isPending) continue;
    const own = known.get(step);
    const ask = () =>
      inFrame(step, frameId, "findReverts", { since: frame.since }).catch(() => ({
        reverts: [],
        isPending: signal.aborted,
      }));
    const findings =
      own?.frameId === frameId && own.at > step.actedAt
        ? own.findings
        : await within(signal, ANSWER_MS, ask()).catch(() => undefined);
    if (!findings) break;
    frame.isPending = findings.isPending;
    for (const { at, sentence } of findings.reverts) {
      frame.since = at;
      step.note(sentence);
    }
  }
  // A dialog that the action has opened meanwhile belongs in its reply.
  if (step.hasActed && session.dialog) signal.throwIfAborted();
}
