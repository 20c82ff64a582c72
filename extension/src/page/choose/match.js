// How well a text fits an option. Nothing here touches the page.
import { abridge, patternOf, searchable } from "../../shared/strings.js";

/** An option's whole text, and the parts in which it is drawn, such as a name and its description. @typedef {{text: string, parts: string[]}} Named */

export const FIT = { none: 0, part: 1, piece: 2, whole: 3 };
/** Widgets put these between the steps of a path, between several choices, and behind a caption. */
const SEPARATORS = /[,，、;；/>›»→|:：]/;

/** Whether the text stands in another as a whole, alone or between separators. @param {string} outer @param {string} text */
export function hasPiece(outer, text) {
  const pieces = (/** @type {string} */ whole) => `/${whole.split(SEPARATORS).map(searchable).join("/")}/`;
  return pieces(outer).includes(pieces(text));
}

/** A part begins where a word does, and never ends inside a number: "male" is not in "Female", nor "Item 1" in "Item 10". @param {string} outer @param {string} text */
function hasPart(outer, text) {
  const start = /^\s*[a-z]/i.test(text) ? "(?<![a-z])" : /^\s*\d/.test(text) ? "(?<!\\d[.,]?)" : "";
  const end = /\d\s*$/.test(text) ? "(?![.,]?\\d)" : "";
  return new RegExp(start + patternOf(text).source + end, "iu").test(outer);
}

/** @param {Named} option @param {string} text */
export function fitOf(option, text) {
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
