// The window's words. English is the key of its translation in the folder zh-CN, which has a file for each screen.

/** @type {Record<string, string>} */
let translations = {};
let language = "en";
/** @type {Intl.Collator | undefined} */
let collator;

/** @param {string} tag */
export async function useLanguage(tag) {
  if (tag !== language) translations = tag === "en" ? {} : await (await fetch(`/window/words/${tag}`)).json();
  if (tag !== language) collator = undefined;
  language = tag;
  document.documentElement.lang = tag;
}

/** Sorts names as people count, and by the rules of the window's language. @param {string} a @param {string} b */
export function compareNames(a, b) {
  collator ??= new Intl.Collator(language, { numeric: true });
  return collator.compare(a, b);
}

/**
 * Puts values in the places {0}, {1} and so on of a text.
 * @template Value
 * @param {string} text
 * @param {Value[]} values
 */
export const fill = (text, ...values) =>
  text.split(/\{(\d)\}/).map((piece, at) => (at % 2 ? (values[Number(piece)] ?? `{${piece}}`) : piece));

/**
 * @param {string} english
 * @param {(string | number)[]} values
 */
export const t = (english, ...values) => fill(translations[english] ?? english, ...values).join("");

/** @param {string} time */
export function ago(time) {
  const seconds = Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 1000));
  if (seconds < 60) return t("{0} s ago", seconds);
  if (seconds < 3600) return t("{0} min ago", Math.floor(seconds / 60));
  if (seconds < 48 * 3600) return t("{0} h ago", Math.floor(seconds / 3600));
  return t("{0} days ago", Math.floor(seconds / 86400));
}

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** Gives a time to come with its weekday. @param {string} time */
export const nextTime = (time) =>
  new Date(time).toLocaleString(language, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });

/** Gives the time of day, and the date too unless that is today. @param {string} time */
export function when(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const key = `${language} ${isToday}`;
  /** @type {Intl.DateTimeFormatOptions} */
  const fields = isToday ? { second: "2-digit" } : { month: "short", day: "numeric" };
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23", ...fields });
  formats.set(key, format);
  return format.format(date);
}
