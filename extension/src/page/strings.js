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

/** The one rule by which text is found: in any letter case and spacing. A pattern spares a copy of each text. @param {string} query */
export function patternOf(query) {
  const letters = [...query.replace(/\s+/g, "")].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  return new RegExp(letters.join("\\s*"), "iu");
}
