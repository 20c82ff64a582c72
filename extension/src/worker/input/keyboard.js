// Turns a key's name, or a combination, into events of a US keyboard.
import { Failure } from "../call/failure.js";

/** @typedef {{key: string, code: string, keyCode: number}} Key */
/** @typedef {Key & {text: string, held: Key[], modifiers: number}} Stroke */

/** @type {Record<string, number>} */
const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
/** @type {Record<string, number>} */
const NAMED = {
  Backspace: 8,
  Tab: 9,
  Clear: 12,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  PrintScreen: 44,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  NumLock: 144,
  ScrollLock: 145,
  AudioVolumeMute: 173,
  AudioVolumeDown: 174,
  AudioVolumeUp: 175,
  MediaTrackNext: 176,
  MediaTrackPrevious: 177,
  MediaStop: 178,
  MediaPlayPause: 179,
  AltGraph: 225,
  ...Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const ALIASES = new Map(
  Object.entries({
    ctrl: "Control",
    cmd: "Meta",
    esc: "Escape",
    return: "Enter",
    del: "Delete",
    space: " ",
    "\n": "Enter",
    "\t": "Tab",
    up: "ArrowUp",
    down: "ArrowDown",
    left: "ArrowLeft",
    right: "ArrowRight",
    ...Object.fromEntries(Object.keys(NAMED).map((name) => [name.toLowerCase(), name])),
  }),
);
/** The plain and the shifted character, the code and the keyCode. @type {[string, string, number][]} */
const PRINTING = [
  ["  ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];
for (const [digit, shifted] of [...")!@#$%^&*("].entries())
  PRINTING.push([digit + shifted, `Digit${digit}`, 48 + digit]);
for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
  PRINTING.push([letter.toLowerCase() + letter, `Key${letter}`, letter.charCodeAt(0)]);

/** @param {string} name @param {number} modifiers @returns {Key | undefined} */
function keyNamed(name, modifiers) {
  const key = ALIASES.get(name.toLowerCase()) ?? name;
  if (Object.hasOwn(NAMED, key)) return { key, code: key in MODIFIER_BITS ? `${key}Left` : key, keyCode: NAMED[key] };
  if ([...key].length !== 1) return undefined;
  const [pair, code, keyCode] = PRINTING.find(([characters]) => characters.includes(key)) ?? [key, "", 0];
  if (code && modifiers & MODIFIER_BITS.Shift) return { key: pair[1], code, keyCode };
  // "Control+A" means the A key, not a capital.
  return { key: modifiers && code.startsWith("Key") ? pair[0] : key, code, keyCode };
}

/** @param {string} combination @returns {Stroke} */
export function parseStroke(combination) {
  const names = combination.split(/\+(?=.)/s);
  const last = /** @type {string} */ (names.pop());
  const held = names.map((name) => keyNamed(name, 0)).filter((key) => key !== undefined);
  const modifiers = held.reduce((bits, { key }) => bits | MODIFIER_BITS[key], 0);
  const main = keyNamed(last, modifiers);
  if (!main || held.length < names.length || !held.every(({ key }) => key in MODIFIER_BITS)) {
    throw new Failure(
      "invalid_argument",
      `${JSON.stringify(combination)} is not a key. Give one character, a name such as Enter, Tab, Escape or ArrowDown, or a combination such as Control+A. To type text, use control_fill.`,
    );
  }
  // Enter submits a form only if it carries its text.
  const printed = main.key === "Enter" ? "\r" : Object.hasOwn(NAMED, main.key) ? "" : main.key;
  return { ...main, held, modifiers, text: modifiers & ~MODIFIER_BITS.Shift ? "" : printed };
}

/** @param {Stroke} stroke */
export function strokeEvents({ held, modifiers, text, ...main }) {
  /** @param {"keyDown" | "rawKeyDown" | "keyUp"} type @param {Key} key @param {number} bits @param {string} [printed] @returns {import("./sender.js").Command} */
  const event = (type, { key, code, keyCode }, bits, printed) => [
    "Input.dispatchKeyEvent",
    { type, key, code, windowsVirtualKeyCode: keyCode, modifiers: bits, text: printed },
  ];
  const bitsOfFirst = (/** @type {number} */ count) =>
    held.slice(0, count).reduce((bits, { key }) => bits | MODIFIER_BITS[key], 0);
  return [
    ...held.map((key, index) => event("rawKeyDown", key, bitsOfFirst(index + 1))),
    text ? event("keyDown", main, modifiers, text) : event("rawKeyDown", main, modifiers),
    event("keyUp", main, modifiers),
    ...held.map((key, index) => event("keyUp", key, bitsOfFirst(index))).reverse(),
  ];
}

/** The events that press and that release modifier keys, and their bits for the mouse events between. @param {string[]} names */
export function modifierEvents(names) {
  const stroke = parseStroke([...new Set(names), "a"].join("+"));
  const [events, count] = [strokeEvents(stroke), stroke.held.length];
  return { down: events.slice(0, count), up: events.slice(count + 2), bits: stroke.modifiers };
}

/** The same stroke for a scripted KeyboardEvent. Many pages still read keyCode and which. @param {Stroke} stroke */
export function strokeInit({ key, code, keyCode, modifiers }) {
  const holds = (/** @type {string} */ name) => Boolean(modifiers & MODIFIER_BITS[name]);
  return {
    key,
    code,
    keyCode,
    which: keyCode,
    altKey: holds("Alt"),
    ctrlKey: holds("Control"),
    metaKey: holds("Meta"),
    shiftKey: holds("Shift"),
  };
}

/** The key that on-screen keyboards and input methods report. Widgets then read the field, not the key. @type {Stroke} */
const UNIDENTIFIED = { key: "Unidentified", code: "", keyCode: 229, text: "", held: [], modifiers: 0 };

/** The stroke that types a character. A line feed or a tab has none, as its key would submit or move on. @param {string} character */
export function strokeFor(character) {
  return /^[ -~]$/.test(character) ? parseStroke(character) : undefined;
}

/**
 * The keys around text that is inserted at once. The one that goes down names no character,
 * since a mask that types for itself would add it.
 * @param {string} text
 */
export function strokesAround(text) {
  return { down: UNIDENTIFIED, up: strokeFor(text.slice(-1)) ?? UNIDENTIFIED };
}

/** The events that put text in place of the selection. @param {string} text @returns {import("./sender.js").Command[]} */
export function textEvents(text) {
  const stroke = text ? strokeFor(text) : parseStroke("Backspace");
  return stroke ? strokeEvents(stroke) : insertionEvents(text);
}

/** Like textEvents, but never as a character's own key, for which a page may close a bracket. @param {string} text @returns {import("./sender.js").Command[]} */
export function insertionEvents(text) {
  const { down, up } = strokesAround(text);
  return [strokeEvents(down)[0], ["Input.insertText", { text }], strokeEvents(up)[1]];
}
