// Whether a row whose text has changed still stands for the same item. It touches no DOM.

export const ROW = "tr, li, [role=row], [role=listitem]";
const WORD = /\p{sc=Han}+|\p{L}[\p{L}\d_-]*|\d+(?:[.,:]\d+)*/gu;

/** A number that leads a row may only count the rows, so it proves nothing. @param {string} text @returns {string[]} */
function wordsOf(text) {
  return text.replace(/^#?\d+\.?\s/, "").match(WORD) ?? [];
}

/**
 * A row is the same if the words that it has kept fit no other row.
 * Where its elements were drawn again, only numbers may differ, and a whole number only behind those words: it may be an ID.
 * @param {string} before @param {string} now
 * @param {string[]} others the list's other rows now, and the row's neighbours before
 * @param {boolean} isRedrawn
 */
export function isSameRow(before, now, others, isRedrawn) {
  if (before === now) return true;
  if (others.length === 0) return !isRedrawn;
  const [old, fresh, otherRows] = [wordsOf(before), wordsOf(now), others.map(wordsOf)];
  if (others.includes(before) || old.join() === fresh.join()) return false;
  if (old.length !== fresh.length) {
    const shared = old.filter((word) => fresh.includes(word));
    return !isRedrawn && !otherRows.some((other) => shared.every((word) => other.includes(word)));
  }
  const changed = [...old.keys()].filter((at) => old[at] !== fresh[at]);
  if (isRedrawn && !changed.every((at) => /^\d/.test(old[at]) && /^\d/.test(fresh[at]))) return false;
  const end = changed.find((at) => /^[\p{L}_-]*\d+$/u.test(old[at]) && /\d$/.test(fresh[at])) ?? old.length;
  const kept = [...old.keys()].filter((at) => at < end && !changed.includes(at));
  return !otherRows.some((other) => kept.every((at) => other[at] === old[at]));
}
