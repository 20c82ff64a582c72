// Whether a row whose text has changed is still the same record. It touches no DOM.

const WORD = /\p{sc=Han}+|\p{L}[\p{L}\d_-]*|\d+(?:[.,:]\d+)*/gu;

/** A number that leads a row may only count the rows, so it proves nothing. @param {string} text @returns {string[]} */
function wordsOfRow(text) {
  return text.replace(/^#?\d+\.?\s/, "").match(WORD) ?? [];
}

/**
 * A row is the same record if the words that it has kept fit no other row.
 * Where its elements were drawn again, only numbers may differ, and a whole number only behind those words: it may be an ID.
 * @param {string} before @param {string} now
 * @param {string[]} others the list's other rows now, and the row's neighbours before
 * @param {boolean} isRedrawn
 */
export function isSameRecord(before, now, others, isRedrawn) {
  if (before === now) return true;
  if (others.length === 0) return !isRedrawn;
  const [old, fresh, rivals] = [wordsOfRow(before), wordsOfRow(now), others.map(wordsOfRow)];
  if (others.includes(before) || old.join() === fresh.join()) return false;
  if (old.length !== fresh.length) {
    const shared = old.filter((word) => fresh.includes(word));
    return !isRedrawn && !rivals.some((rival) => shared.every((word) => rival.includes(word)));
  }
  const changed = [...old.keys()].filter((at) => old[at] !== fresh[at]);
  if (isRedrawn && !changed.every((at) => /^\d/.test(old[at]) && /^\d/.test(fresh[at]))) return false;
  const end = changed.find((at) => /^[\p{L}_-]*\d+$/u.test(old[at]) && /\d$/.test(fresh[at])) ?? old.length;
  const kept = [...old.keys()].filter((at) => at < end && !changed.includes(at));
  return !rivals.some((rival) => kept.every((at) => rival[at] === old[at]));
}
