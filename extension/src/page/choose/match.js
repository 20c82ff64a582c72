// Which option a text means. Nothing here touches the page.
import { abridge, hasPart, searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";

/** An option's whole text, and the parts in which it is drawn, such as a name and its description. @typedef {{text: string, parts: string[]}} Named */

export const FIT = { none: 0, part: 1, piece: 2, whole: 3 };
/** Widgets put these between the steps of a path, between several choices, and behind a caption. */
const SEPARATORS = /[,，、;；/>›»→|:：]/;

/** Whether the text stands in another as a whole, alone or between separators. @param {string} outer @param {string} text */
export function hasPiece(outer, text) {
  const pieces = (/** @type {string} */ whole) => `/${whole.split(SEPARATORS).map(searchable).join("/")}/`;
  return pieces(outer).includes(pieces(text));
}

/** @param {Named} option @param {string} text */
function fitOf(option, text) {
  const wanted = searchable(text);
  if (searchable(option.text) === wanted) return FIT.whole;
  if (!wanted || !searchable(option.text).includes(wanted)) return FIT.none;
  if (option.parts.some((part) => searchable(part) === wanted) || hasPiece(option.text, text)) return FIT.piece;
  return hasPart(option.text, text) ? FIT.part : FIT.none;
}

/** The options that fit best, and how well. @template {Named} Option @param {Option[]} options @param {string} text */
export function bestFits(options, text) {
  const fits = options.map((option) => fitOf(option, text));
  const fit = fits.reduce((best, one) => Math.max(best, one), FIT.none);
  const best = options.filter((_, index) => fit > FIT.none && fits[index] === fit);
  const exact = best.filter((option) => option.text === text.trim());
  return { fit, best: exact.length ? exact : best };
}

/** @param {string} text */
function letterPairs(text) {
  const letters = [...` ${searchable(text)} `];
  return new Set(letters.slice(1).map((letter, index) => letters[index] + letter));
}

/** The ten texts that are most like the wanted one. @param {Iterable<string>} texts @param {string} wanted */
export function nearest(texts, wanted) {
  const pairs = letterPairs(wanted);
  const scored = [...new Set(texts)].map((text) => {
    const own = letterPairs(text);
    return { text, score: [...own].filter((pair) => pairs.has(pair)).length / (own.size + pairs.size) };
  });
  return scored
    .sort((one, other) => other.score - one.score)
    .slice(0, 10)
    .map(({ text }) => text);
}

/** @param {string[]} texts */
export function quoted(texts) {
  return texts.map((text) => JSON.stringify(abridge(text, 100))).join(", ");
}

/** @param {string} text @param {Named[]} offered */
export function noSuchOption(text, offered, sawAll = true) {
  const near = nearest(textsOf(offered), text);
  const where = sawAll ? "" : " in the part of the list that there was time to scroll through";
  const remedy = near.length ? `The nearest are: ${quoted(near)}.` : "The list offers none.";
  return new Failure("invalid_argument", `There is no option ${quoted([text])}${where}. ${remedy}`);
}

/** @param {{text: string}[]} options */
export function textsOf(options) {
  return options.map(({ text }) => text);
}

/**
 * Gives the only enabled one of the options that fit a text, or throws why there is none.
 * @template {Named & {isDisabled: boolean}} Option @param {Option[]} fitting @param {string} text @param {Option[]} offered
 */
export function onlyOne(fitting, text, offered) {
  if (fitting.length === 0) throw noSuchOption(text, offered);
  const enabled = fitting.filter(({ isDisabled }) => !isDisabled);
  if (enabled.length === 1) return enabled[0];
  if (enabled.length > 1)
    throw new Failure(
      "ambiguous",
      `${quoted([text])} fits ${enabled.length} options: ${quoted(textsOf(enabled.slice(0, 10)))}. Give the whole text of one, or its path. If they read alike, open the list and click one.`,
    );
  const others = nearest(textsOf(offered.filter(({ isDisabled }) => !isDisabled)), text);
  const remedy = others.length ? ` The nearest others are: ${quoted(others)}.` : "";
  throw new Failure("element_not_actionable", `The option ${quoted([fitting[0].text])} is disabled.${remedy}`);
}
