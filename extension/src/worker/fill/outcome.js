// Decides from what a field holds after a fill whether that is confirmed, unconfirmed or a failure.
import { Failure } from "../call/failure.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";

/** @typedef {NonNullable<ReturnType<import("../../page/fill/readback.js").ReadBack["report"]>>} Report */
/** @typedef {{kind: import("../../page/fill/widgets.js").FieldKind, byKeys: boolean, wasLeft: boolean, waitsFor?: "range" | "confirmation"}} Circumstances */

const WAITS_FOR = {
  range: "The text is typed, but the range counts only once its other end is filled too.",
  confirmation:
    "The text is typed, but the picker may drop it unless you confirm: press Enter or click its own button, for each end of a range.",
};

/** @param {Report} report @param {Circumstances} circumstances */
function notKept({ target, value, isUnchanged }, { kind, byKeys, wasLeft }) {
  const length = value && value.length > 200 ? `… (${value.length} characters)` : "";
  const now = value === undefined ? "something else" : JSON.stringify(value.slice(0, 200)) + length;
  const change = isUnchanged ? "The field is as it was before." : "The field was changed.";
  let remedy = "Read the page to see what it accepts.";
  if (kind === "slider") remedy = "Give a value on one of its steps, or drag it with control_mouse.";
  else if (wasLeft) remedy = "Give a value in its range and in the format that it shows, or pick one in its pop-up.";
  else if (kind === "text" && !byKeys) remedy = 'Check what the field accepts, or try mode "keys".';
  return new Failure(
    "element_not_actionable",
    `The page did not keep the value${wasLeft ? " once the field was left" : ""}: ${target} now holds ${now}. ${change} ${remedy}`,
  );
}

/** @param {import("../call/step.js").Step} step @param {Report | undefined} report @param {Circumstances} circumstances @returns {import("../input/sender.js").Delivery} */
export function fillOutcome(step, report, circumstances) {
  if (!report) return unconfirmed("The field went away after the input, so its value could not be read back.");
  const { verdict, target, value } = report;
  step.reply.value = value;
  step.reply.target = target;
  if (report.isListed) {
    step.note("The page took the value as an item, and cleared the field.");
    return CONFIRMED;
  }
  if (report.isCleared && report.wasHeld && !report.isInvalid && !circumstances.wasLeft)
    return unconfirmed(
      "The page cleared the field when it was told of the change. It may have taken the value, or refused it.",
    );
  if (verdict === "different") throw notKept(report, circumstances);
  if (report.isInvalid && circumstances.kind === "sections" && /\d/.test(value ?? "")) {
    throw new Failure(
      "element_not_actionable",
      `The page marks the value as invalid: ${target} was changed, and now holds ${JSON.stringify(value)}. Give a date or time that it allows.`,
    );
  }
  if (circumstances.waitsFor) return unconfirmed(WAITS_FOR[circumstances.waitsFor]);
  if (verdict === "unclear")
    return unconfirmed("The page put the date's parts in another order, which may be another day.");
  if (report.hasEmptyBoxes) return unconfirmed("Some boxes are still empty, and the page may take only a whole code.");
  if (verdict === "reformatted") step.note("The page reformatted the value; check it.");
  if (report.isInvalid) step.note("The page marks the field as invalid; read its message.");
  if (report.offersOptions) {
    step.reply.chosen = false;
    step.note("The text is typed, but no option is chosen. If the field needs one, use control_choose.");
  }
  return CONFIRMED;
}
