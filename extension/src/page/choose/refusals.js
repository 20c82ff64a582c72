// Why an option cannot be chosen. The caller adds whether the page was changed.
import { Failure } from "../call/failure.js";
import { nearest, quoted } from "./match.js";

/** @param {string} text @param {Iterable<string>} offered */
export function missing(text, offered, sawAll = true) {
  const near = nearest(offered, text);
  const where = sawAll ? "" : " in the part of the list that there was time to scroll through";
  const remedy = near.length ? `The nearest are: ${quoted(near)}.` : "The list offers none.";
  return new Failure("invalid_argument", `There is no option ${quoted([text])}${where}. ${remedy}`);
}

/** @param {string} text @param {{text: string, isDisabled: boolean}[]} options */
export function disabled(text, options) {
  const enabled = options.filter((option) => !option.isDisabled).map((option) => option.text);
  const remedy = enabled.length ? ` The nearest others are: ${quoted(nearest(enabled, text))}.` : "";
  return new Failure("element_not_actionable", `The option ${quoted([text])} is disabled.${remedy}`);
}

/** @param {string} text @param {string[]} fitting how the message names each option */
export function ambiguous(text, fitting) {
  return new Failure(
    "ambiguous",
    `${quoted([text])} fits ${fitting.length} options: ${fitting.slice(0, 10).join(", ")}. Give the whole text of one, or its path. If they read alike, open the list and click one.`,
  );
}

export function takesOnlyOne() {
  return new Failure("invalid_argument", "This list takes one option. Give only one.");
}

/** The click that was to open a list may have done something else, so nothing is known of its outcome. */
export class NoList extends Failure {
  constructor() {
    super(
      "element_not_actionable",
      "The element was clicked, and no list opened. Read the page to see whether the click changed it, and give the list's own field.",
    );
  }
}

/** @param {Failure} failure @param {string} target @param {string} before @param {string} now */
export function withOutcome(failure, target, before, now) {
  const outcome =
    before === now
      ? `Nothing was changed: ${target} ${now ? `still shows ${quoted([now])}` : "is as it was"}.`
      : `The page was changed: ${target} now shows ${quoted([now])}.`;
  return new Failure(failure.code, `${failure.message} ${outcome}`);
}
