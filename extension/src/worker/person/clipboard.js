// Each caller's own clipboard. Cubby keeps it too, and hands it to the next browser that the caller uses.
import { shareClipboard } from "../link/connection.js";

/** @typedef {import("../guard/turn.js").Content} Content */
/** `origin` is that of the page it was copied from. @typedef {{content: Content, origin: string}} Clipboard */

const MAX_CLIPBOARDS = 64;
const MAX_TYPES = 8;
export const MAX_COPIED_CHARS = 1_000_000;

/** @type {Map<string, Clipboard>} */
const clipboards = new Map();

/** @param {string} callerId */
export function clipboardOf(callerId) {
  return clipboards.get(callerId);
}

/** @param {string} callerId @param {Clipboard} clipboard */
export function setClipboard(callerId, clipboard) {
  clipboards.delete(callerId);
  if (clipboards.set(callerId, clipboard).size > MAX_CLIPBOARDS) clipboards.delete([...clipboards.keys()][0]);
}

/** Keeps what a page says was copied, as far as that is text of a bearable size. @param {string} callerId @param {unknown} given @param {string} origin @returns {Content} */
export function copyTo(callerId, given, origin) {
  const texts = Object.entries(given ?? {}).filter(
    ([type, data]) => type.length < 200 && typeof data === "string" && data.length <= MAX_COPIED_CHARS,
  );
  const clipboard = { content: Object.fromEntries(texts.slice(0, MAX_TYPES)), origin };
  setClipboard(callerId, clipboard);
  shareClipboard(callerId, clipboard);
  return clipboard.content;
}

/** What a key does with the clipboard. @param {import("../input/keyboard.js").Stroke} stroke @returns {"copy" | "cut" | "paste" | undefined} */
export function clipboardCommandOf({ key, held }) {
  const name = [...held.map((one) => one.key).sort(), key.toLowerCase()].join("+");
  if (/^Control\+(c|insert)$/.test(name)) return "copy";
  if (/^(Control\+x|Shift\+delete)$/.test(name)) return "cut";
  return /^(Control\+(Shift\+)?v|Shift\+insert)$/.test(name) ? "paste" : undefined;
}
