// The letters on a browser's tile: its initial, and what tells it from the others with that initial.

import { store } from "../store.js";

const graphemes = new Intl.Segmenter();
const wordOrSign = /\p{Nd}+|\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}])+|\p{RGI_Emoji}/gv;

/** @param {string} text */
const lettersOf = (text) => Array.from(graphemes.segment(text), ({ segment }) => segment);

/** @param {string} name */
const wordsOf = (name) => name.normalize("NFKC").toLowerCase().match(wordOrSign) ?? lettersOf(name.trim());

/**
 * Shortens a word so that it still differs from those that other names have in its place.
 * @param {string} word
 * @param {string[]} rivals
 */
function shorten(word, rivals) {
  if (/^\p{Nd}/u.test(word)) return word.slice(-3);
  const letters = lettersOf(word);
  const telling = letters.findIndex((_, at) => !rivals.some((r) => r.startsWith(letters.slice(0, at + 1).join(""))));
  return letters[0].toUpperCase() + (telling > 0 ? letters[telling] : "");
}

/**
 * @param {string[]} words
 * @param {string[][]} all
 */
function markAmong(words, all) {
  let alike = all;
  const [first = "", ...rest] = words.flatMap((word, at) => {
    const rivals = alike.map((other) => other[at] ?? "").filter((other) => other !== word);
    alike = alike.filter((other) => other[at] === word);
    return at === 0 || rivals.length > 0 ? [shorten(word, rivals)] : [];
  });
  return first + rest.slice(-2).join("");
}

let markedNames = "";
/** @type {Map<string, string>} */
let marks = new Map();

/** Gives "S2" for Shop 2 beside Shop 10, and "SF" for Shop France beside Shop Germany. @param {string} name */
export function markOf(name) {
  const names = store.view?.browsers.map(({ isolationName }) => isolationName) ?? [];
  if (names.join("\n") !== markedNames) {
    markedNames = names.join("\n");
    const all = names.map(wordsOf);
    marks = new Map(names.map((one, at) => [one, markAmong(all[at], all)]));
  }
  return marks.get(name);
}
