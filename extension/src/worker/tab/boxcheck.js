// When a step probes for one of the browser's boxes over its tab (modalbox.js).
// A probe takes several round trips, so a step makes none unless something points to a box.

import { NEVER_ABORTED, within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { runInIsolatedWorld } from "./inject.js";

/** @typedef {import("../call/step.js").Step} Step */

/** A page that is stopped answers no probe. @param {Step} step */
function canProbe({ signal, session }) {
  return !(signal.aborted || session.dialog || session.prompts.isPrinting || session.isHung || session.crashed);
}

/** The person may have answered a box since the last call, or a late one may have come. @param {Step} step */
export async function checkBoxBefore(step) {
  const { box } = step.session.prompts;
  if (box.mayBeOpen && canProbe(step)) await box.probe();
}

/** The reply's prompt says which box it is. @param {Step} step */
export function refuseUnderBox({ session }) {
  if (session.prompts.box.isOpen) throw new Failure("dialog_open", "Nothing was done.");
}

/** Input that was not seen to arrive is the only sign of a box that came unnoticed. @param {Step} step */
export async function checkBoxAfter(step) {
  const { box } = step.session.prompts;
  if (!step.hasActed || !(box.mayBeOpen || step.reply.unconfirmed) || !canProbe(step)) return;
  await box.awaitAppearance(step.signal).catch(() => {}); // the action has happened, whatever ends this wait
  step.session.prompts.announce();
}

/**
 * Closes the question whether to send a form again, which the person's next Enter would answer with yes.
 * The browser takes it back as soon as the tab loads anything, so an empty frame is enough.
 * @param {Step} step
 */
export async function cancelResend({ session, tab }) {
  const { box } = session.prompts;
  if (!box.isOpen || box.cause?.kind !== "resend") return false;
  const loadNothing = () => document.documentElement.appendChild(document.createElement("iframe")).remove();
  await within(NEVER_ABORTED, 1000, runInIsolatedWorld({ tabId: tab.id }, loadNothing)).catch(() => {});
  for (let tries = 0; tries < 20 && box.isOpen; tries++) await box.probe();
  return !box.isOpen;
}
