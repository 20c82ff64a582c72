// Lets a step run, holds it for the person, or refuses it, by the modes of the sites on which it would act.

import { Blocked, Changed, Failure, Replaced } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { retryWhileBlocked } from "../frames/target.js";
import { cardOf, printOf } from "./card.js";
import { inspect } from "./inspect.js";
import { ANY_HOST, hostOf, judge } from "./verdict.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./demand.js").Demand} Demand */
/**
 * See bridge.Approval.
 * @typedef {object} Approval
 * @property {string} [print] It goes once it has been checked.
 * @property {string[]} hosts
 * @property {number} step
 * @property {number} from
 * @property {import("../call/run.js").Reply[]} [results]
 * @property {number} [attachments]
 * @property {Map<number, Expected>} [expected] by the index of a batch's step
 * @property {Expected} [next] that of the step whose turn it is
 */
/** A target that a batch's card has named. The page has kept the form and the row of the one in the picture. @typedef {{purpose: string, isKept?: boolean}} Expected */

/** How often a target is inspected that the page keeps exchanging. */
const MAX_INSPECTIONS = 3;
const STILL_FREE = {
  browse: "You can still read, scroll, follow plain links, navigate and close tabs.",
  "read-only": "You can still read.",
};

/** @param {{host: string, mode: import("./verdict.js").Mode}} refusal */
export function refused({ host, mode }) {
  const place = host === ANY_HOST ? "a site that this address could reach" : host || "this page";
  return new Failure(
    "forbidden",
    `The user has set the mode ${mode} for ${place}, which does not allow this action. ${STILL_FREE[mode === "browse" ? mode : "read-only"]} Only they can change the mode.`,
  );
}

/** Cubby makes a request of the step's record, so only a run's step gets this message. */
export function heldFailure() {
  return new Failure(
    "needs_approval",
    "The user has to approve this step, so it was not sent. Resume the run to ask them, if its row allows that. An approval covers the sites whose addresses the steps open, so a new run has to open this site in a step.",
  );
}

/** Inspects a step that the person has approved, and fails unless all is as they saw it. @param {Step} step @param {Demand} demand @param {Approval} approval */
export async function requireAsShown(step, demand, approval) {
  const finding = await inspect(step, demand).catch((error) => {
    throw error instanceof Blocked || error instanceof Replaced ? new Changed() : error;
  });
  if ((await printOf(step, finding)) !== approval.print) throw new Changed();
  approval.print = undefined;
  return finding;
}

/** @param {Step} step @param {Demand} demand */
function inspectOnceThere(step, demand) {
  if (!demand.mayBeAbsent) return retryWhileBlocked(step, () => inspect(step, demand));
  return inspect(step, demand).catch(() => inspect(step, { least: demand.least }));
}

/** @param {Step} step @param {import("./inspect.js").Finding} finding @param {Expected} expected */
async function isAsExpected(step, { target }, { purpose, isKept }) {
  const now = target && (await inFrame(step, target.frameId, "describeInspected"));
  return now?.purpose === purpose && (!isKept || now.isAsKept);
}

/** @param {Step} step @param {import("./verdict.js").Modes} modes @param {Demand} demand */
async function decide(step, modes, demand) {
  const { approval } = step.call;
  // What the tab's own site refuses needs no look at the page.
  const known = demand.host ?? hostOf(step.tab.url);
  const early = known ? judge(modes, [known], demand.least).refusal : undefined;
  if (early) throw refused(early);
  const isShown = approval?.print !== undefined;
  const finding = await (isShown ? requireAsShown(step, demand, approval) : inspectOnceThere(step, demand));
  // A batch's earlier steps may have made something else of a target, which then needs a card of its own.
  const expected = isShown ? undefined : approval?.next;
  const isCovered = !expected || (await isAsExpected(step, finding, expected));
  const { refusal, heldOn, isLimited } = judge(modes, finding.hosts, finding.action, isCovered ? approval?.hosts : []);
  if (refusal) throw refused(refusal);
  if (heldOn.length > 0) {
    // An extraction that has turned pages cannot begin again.
    if (step.hasActed)
      throw new Failure(
        "forbidden",
        "The next click needs the user's approval, so it was not made. Call again to ask them.",
      );
    if (!step.call.isRun) step.record.held = await cardOf(step, finding, heldOn);
    throw heldFailure();
  }
  const { target } = finding;
  // A choice, an upload or a drag changes the page on its own way to its last input.
  const isOneInput = demand.subject?.input.type !== "other";
  const isNamed = isShown || (expected && isCovered);
  const binds = isNamed && isOneInput ? "target" : isLimited ? "action" : "document";
  step.permit = target && { id: target.id, frameId: target.frameId, selector: demand.subject?.selector, binds };
}

/** Runs a step's work if its modes allow that. @template T @param {Step} step @param {Demand} demand @param {() => Promise<T>} work */
export async function underModes(step, demand, work) {
  const { modes } = step.call;
  if (!modes || demand.least === "read" || demand.isLater) return work();
  for (let inspections = 1; ; inspections++) {
    step.permit = undefined;
    const wasShown = step.call.approval?.print !== undefined;
    await decide(step, modes, demand);
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Changed) || step.hasActed || wasShown || inspections === MAX_INSPECTIONS) throw error;
    } finally {
      step.permit = undefined;
    }
  }
}
