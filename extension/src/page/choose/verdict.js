// Whether the options count as chosen, judged from what the field and its list show. Nothing here touches the page.
import { searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { hasPiece, quoted, textsOf } from "./match.js";

/** `isMarked` is what the list says of the option, and undefined if it says nothing that can be trusted. @typedef {import("./match.js").Named & {isBranch?: boolean, isMarked?: boolean}} Wanted */
/**
 * @typedef {object} Evidence
 * @property {Wanted[]} wanted
 * @property {string[]} before the texts that the field showed before the choice
 * @property {string[]} shown those that it shows now
 * @property {string[]} offered the texts of the list's options
 * @property {string[]} extras what is still chosen beside the wanted options
 * @property {boolean} isCommand the option is a menu item or a link
 */

/** Whether one of a field's texts names the option. A field may leave out a description, or add a path. @param {string[]} shown @param {Wanted} option @param {string[]} offered */
export function namesOption(shown, { text, parts, isBranch }, offered) {
  return shown.some((one) => {
    if (searchable(one) === searchable(text)) return true;
    if (offered.includes(one) || (isBranch && !one.endsWith(text))) return false;
    return hasPiece(one, text) || searchable(one) === searchable(parts[0]);
  });
}

/** @param {Evidence} evidence */
export function holdsAll({ wanted, shown, offered }) {
  return wanted.every((option) => option.isMarked || namesOption(shown, option, offered));
}

/** @param {Evidence} evidence @returns {{chosen: "yes" | "no" | "unknown", value: string}} */
export function judgeChoice(evidence) {
  const { wanted, before, shown, offered, extras, isCommand } = evidence;
  // A menu's button may always have had the label of one of its commands.
  const provesNothing = isCommand && shown.join() === before.join() && !wanted.some(({ isMarked }) => isMarked);
  if (holdsAll(evidence) && extras.length === 0 && !provesNothing) {
    const isNamed = wanted.every((option) => namesOption(shown, option, offered));
    return { chosen: "yes", value: (isNamed ? shown : textsOf(wanted)).join(", ") };
  }
  const isUnmarked = wanted.some(({ isMarked }) => isMarked === false);
  const holdsOther = extras.length > 0 || shown.some((text) => offered.includes(text));
  return { chosen: isUnmarked || (holdsOther && !isCommand) ? "no" : "unknown", value: shown.join(", ") };
}

/** @param {number} count of the options that were asked for */
export function notKept(count) {
  const hint = count > 1 ? "The list may take fewer options." : "Read it to see why.";
  return new Failure("element_not_actionable", `The page did not keep the choice. ${hint}`);
}

export function takesOnlyOne() {
  return new Failure("invalid_argument", "This list takes one option. Give only one.");
}

/** Adds to a failure what the field holds now. @param {Failure} failure @param {string} target @param {string} before @param {string} now */
export function withState(failure, target, before, now) {
  const state =
    before === now
      ? `Nothing was changed: ${target} ${now ? `still shows ${quoted([now])}` : "is as it was"}.`
      : `The page was changed: ${target} now shows ${quoted([now])}.`;
  return new Failure(failure.code, `${failure.message} ${state}`);
}
