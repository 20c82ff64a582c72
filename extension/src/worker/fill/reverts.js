// Tells the next reply on a tab that a field has dropped the value of an earlier fill.
import { within } from "../call/abort.js";
import { inFrame } from "../frames/pagescript.js";
import { known, pendingSince, tabs } from "./pending.js";

/** @typedef {import("../call/step.js").Step} Step */

/** How long a reply waits for the page's findings. A page that takes longer is asked again by the next call. */
const ANSWER_MS = 300;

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
