/** Cuts text to at most `limit` code units, never inside a character. @param {string} text @param {number} limit */
export function cut(text, limit) {
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? limit - 1 : limit);
}

/** @param {string} text @param {number} limit */
export function abridge(text, limit) {
  return text.length > limit ? `${cut(text, limit - 1)}…` : text;
}

/** @param {string | null | undefined} text */
export function oneLine(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/** The form in which texts are searched: letter case and spacing do not count. @param {string | null} text */
export function searchable(text) {
  return (text ?? "").replace(/\s+/g, "").toLowerCase();
}

/** The longest text for patternOf. The browser refuses a pattern of several thousand letters. */
export const MAX_PATTERN = 1000;

/** The one rule by which text is found: in any letter case and spacing. A pattern spares a copy of each text. @param {string} query */
export function patternOf(query) {
  const letters = [...query.replace(/\s+/g, "")].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  return new RegExp(letters.join("\\s*"), "iu");
}

/** Says whether a query of any length is found in the text. @param {string} text @param {string} query */
export function hasText(text, query) {
  return query.length > MAX_PATTERN ? searchable(text).includes(searchable(query)) : patternOf(query).test(text);
}

/** Cuts a text off where it begins to quote one of the values. A value of a letter or two would be found in any text. @param {string} text @param {string[]} values */
export function cutBefore(text, values) {
  const beginnings = values.map((value) => cut(searchable(value.slice(0, 200)), 16));
  const whole = searchable(text);
  const telling = beginnings.filter(
    (beginning) => whole.includes(beginning) && beginning.length >= (/^[ -~]*$/.test(beginning) ? 3 : 2),
  );
  const at = Math.min(...telling.map((beginning) => text.search(patternOf(beginning))).filter((index) => index >= 0));
  return at < text.length ? text.slice(0, at) + (at ? "…" : "") : text;
}
