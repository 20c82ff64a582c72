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

/** Characters that draw nothing: the soft hyphen, those of zero width, marks of direction and variation selectors. */
const INVISIBLE = "\\u00ad\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufe00-\\ufe0f";
/** Ligatures, the ellipsis, full-width and half-width forms, and radicals that look like characters. Not all of NFKC, in which 10² is 102. */
const COMPATIBLE_RANGES = [
  [0xfb00, 0xfb04],
  [0x2026, 0x2026],
  [0xff01, 0xff9f],
  [0xffe5, 0xffe5],
  [0x2f00, 0x2fd5],
];
/** The typographic variants of what a keyboard types. */
const VARIANTS = new Map(Object.entries({ "'": "‘’‚ʼ", '"': "“”„", "-": "‐‑–−" }));
for (const [first, last] of COMPATIBLE_RANGES) {
  for (let code = first; code <= last; code++) {
    const variant = String.fromCharCode(code);
    const plain = variant.normalize("NFKC");
    VARIANTS.set(plain, (VARIANTS.get(plain) ?? "") + variant);
  }
}
const PLAIN_FORMS = new Map([...VARIANTS].flatMap(([plain, variants]) => [...variants].map((one) => [one, plain])));
const UNTYPED = new RegExp(`[${INVISIBLE}${[...PLAIN_FORMS.keys()].join("")}]`, "g");
const GAP = `[\\s${INVISIBLE}]*`;

/** A text as a person would type what they see of it. @param {string} text */
export function asTyped(text) {
  return text.replace(UNTYPED, (character) => PLAIN_FORMS.get(character) ?? "").normalize();
}

/** The one rule by which texts are compared: letter case, spacing and typography do not count. @param {string | null} text */
export function searchable(text) {
  return asTyped(text ?? "")
    .replace(/\s+/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** @param {string} text @param {string} query */
export function hasText(text, query) {
  return searchable(text).includes(searchable(query));
}

/** The longest text for patternOf. The browser refuses a pattern of several thousand letters. */
export const MAX_PATTERN = 1000;

/** The pattern for one character in any of its forms. @param {string} character @returns {string} */
function formsOfCharacter(character) {
  const forms = `[${character.replace(/[\\\]^-]/, "\\$&")}${VARIANTS.get(character) ?? ""}]`;
  const parts = [...character.normalize("NFD")];
  return parts.length > 1 ? `(?:${forms}|${parts.map(formsOfCharacter).join("")})` : forms;
}

/** The pattern for a few characters, of which a ligature may stand for several. @param {string} characters @returns {string} */
function formsOf(characters) {
  const all = [...characters];
  const ways = all.flatMap((first, at) => {
    const start = at === 0 ? formsOfCharacter(first) : VARIANTS.get(characters.slice(0, at + 1).toLowerCase());
    const rest = all.slice(at + 1).join("");
    return start ? [rest ? start + GAP + formsOf(rest) : start] : [];
  });
  return ways.length > 1 ? `(?:${ways.join("|")})` : ways[0];
}

/** The rule of `searchable` as a pattern, which tells where in the page's own text a match is. @param {string} query */
export function patternOf(query) {
  const pieces = asTyped(query).match(/f{1,3}[il]?|\.{1,3}|\S/giu) ?? [];
  return new RegExp(pieces.map(formsOf).join(GAP), "iu");
}

/** A letter of a script that puts spaces between its words. */
const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;

/** A part begins where a word does, and never ends inside a number: "male" is not in "Female", nor "Item 1" in "Item 10". @param {string} outer @param {string} part */
export function hasPart(outer, part) {
  if (!hasText(outer, part)) return false;
  if (part.length > MAX_PATTERN) return true;
  const [first = ""] = part.trim();
  const start = SPACED.test(first) ? `(?<!${SPACED.source})` : /\d/.test(first) ? "(?<!\\d[.,]?)" : "";
  const end = /\d\s*$/.test(part) ? "(?![.,]?\\d)" : "";
  return new RegExp(start + patternOf(part).source + end, "iu").test(outer);
}

/** The texts of a query such as "save|cancel". A bar beside a space or another bar is the page's own. @param {string} query */
export function alternativesOf(query) {
  const texts = query.split(/(?<=[^\s|])\|(?=[^\s|])/).filter(searchable);
  return texts.length > 1 ? texts : [query];
}

/** The pattern for any text of a query. @param {string} query */
export function queryPattern(query) {
  const sources = alternativesOf(query).map((text) => patternOf(text).source);
  return new RegExp(sources.join("|"), "iu");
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
