// The passage that control_fill's `find` names, and the smallest edits that turn it into the new text.

/** Puts `text` in the place of the characters from `start` to before `end`. @typedef {{start: number, end: number, text: string}} Edit */

const MAX_LISTED = 10;
/** A longer passage is not compared word by word, and one with more differences is replaced at once. */
const MAX_WORDS = 1000;
const MAX_EDITS = 30;

/** @param {string} text @param {number} at */
function lineAt(text, at) {
  return text.slice(0, at).split("\n").length;
}

/**
 * Finds the one place of a passage, or gives the failure. Places that overlap count as several.
 * @param {string} text @param {string} find @param {string} target
 * @returns {{start: number, end: number} | {code: "invalid_argument" | "ambiguous", message: string}}
 */
export function findPassage(text, find, target) {
  const passage = find.replace(/\r\n?/g, "\n");
  const places = [];
  for (let at = text.indexOf(passage); at >= 0 && places.length <= MAX_LISTED; at = text.indexOf(passage, at + 1))
    places.push(at);
  if (places.length === 1) return { start: places[0], end: places[0] + passage.length };
  if (places.length === 0) {
    const loose = (/** @type {string} */ words) => words.replace(/\s/g, "").toLowerCase();
    const hint = loose(text).includes(loose(passage)) ? " It is there with other spacing or letter case." : "";
    return {
      code: "invalid_argument",
      message: `The text of find does not occur in ${target}. Nothing was changed.${hint} Read it with its selector, and copy the passage exactly.`,
    };
  }
  const count = places.length > MAX_LISTED ? `more than ${MAX_LISTED}` : places.length;
  const lines = [...new Set(places.slice(0, MAX_LISTED).map((at) => lineAt(text, at)))];
  return {
    code: "ambiguous",
    message: `The text of find occurs ${count} times in ${target}, on line ${lines.join(", ")}. Nothing was changed. Add the words around it to find and to value.`,
  };
}

/** @param {string} text @param {Edit} edit */
export function applyEdit(text, edit) {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** The lines that an edit has touched, and the number of the first. @param {string} held the text after it @param {Edit} edit */
export function changedLines(held, { start, text }) {
  const end = held.indexOf("\n", start + text.replace(/\n$/, "").length);
  const from = held.slice(0, start).lastIndexOf("\n") + 1;
  return { value: held.slice(from, end < 0 ? undefined : end), line: lineAt(held, start) };
}

/** @param {string} text @param {"grapheme" | "word"} granularity */
export function split(text, granularity) {
  return Array.from(new Intl.Segmenter("en", { granularity }).segment(text), ({ segment }) => segment);
}

/** Leaves out what is the same at both ends. One old character stays in, so that new text takes its formatting. @param {string} old @param {Edit} edit @returns {Edit} */
export function narrow(old, { start, end, text }) {
  const [gone, added] = [split(old.slice(start, end), "grapheme"), split(text, "grapheme")];
  let [head, tail] = [0, 0];
  const hasRoom = () => head + tail < Math.min(gone.length - 1, added.length);
  while (hasRoom() && gone[head] === added[head]) head++;
  while (hasRoom() && gone.at(-1 - tail) === added.at(-1 - tail)) tail++;
  return {
    start: start + gone.slice(0, head).join("").length,
    end: end - gone.slice(gone.length - tail).join("").length,
    text: added.slice(head, added.length - tail).join(""),
  };
}

/** A code editor may take a lone bracket, or text that begins with a space or a closing bracket, for typing. This adds a neighbour to such text. @param {string} old @param {Edit} edit @returns {Edit} */
export function widen(old, edit) {
  const { start, end, text } = edit;
  if (text.length !== 1 && !/^[\s)\]}]/.test(text)) return edit;
  const from = old.slice(0, start).trimEnd().length;
  const before = (split(old.slice(Math.max(from - 32, 0), from), "grapheme").at(-1) ?? "") + old.slice(from, start);
  const after = before ? "" : (split(old.slice(end, end + 32), "grapheme")[0] ?? "");
  return { start: start - before.length, end: end + after.length, text: before + text + after };
}

/** Splits an edit into one for each run of words that differ, so that the words between keep their formatting. @param {string} old @param {Edit} edit @returns {Edit[]} */
export function editsByWord(old, edit) {
  const [gone, added] = [split(old.slice(edit.start, edit.end), "word"), split(edit.text, "word")];
  if (Math.max(gone.length, added.length) > MAX_WORDS) return [narrow(old, edit)];
  // shared[i][j] is the length of the most text that gone from i on and added from j on have in common.
  const shared = Array.from({ length: gone.length + 1 }, () => new Uint32Array(added.length + 1));
  for (let i = gone.length - 1; i >= 0; i--) {
    for (let j = added.length - 1; j >= 0; j--) {
      const kept = gone[i] === added[j] ? shared[i + 1][j + 1] + gone[i].length : 0;
      shared[i][j] = Math.max(kept, shared[i + 1][j], shared[i][j + 1]);
    }
  }
  /** @type {Edit[]} */
  const edits = [];
  for (let [i, j, at] = [0, 0, edit.start]; i < gone.length || j < added.length; ) {
    if (gone[i] === added[j]) {
      at += gone[i++].length;
      j++;
      continue;
    }
    if (edits.at(-1)?.end !== at) edits.push({ start: at, end: at, text: "" });
    const last = edits[edits.length - 1];
    if (j === added.length || (i < gone.length && shared[i + 1][j] >= shared[i][j + 1])) at += gone[i++].length;
    else last.text += added[j++];
    last.end = at;
  }
  return (edits.length > MAX_EDITS ? [edit] : edits).map((one) => narrow(old, one));
}

/**
 * Where each place of a text is in another that may lack some of its spaces, or have more. It ends where they differ otherwise.
 * @param {string} text @param {string} other
 */
export function alignPlaces(text, other) {
  const [own, theirs] = [text, other].map((one) => one.replaceAll("\u00a0", " "));
  const places = [0];
  for (let [i, j] = [0, 0]; i < own.length; ) {
    if (own[i] === theirs[j]) places[++i] = ++j;
    else if (own[i] === " ") places[++i] = j;
    else if (theirs[j] === " ") places[i] = ++j;
    else break;
  }
  return places;
}
