// When this document has had input. What the page does during an input, or just after it, is the input's doing.
import { sleep } from "../dom/timing.js";

const EVENTS = "pointerover pointerdown pointerup click keydown keyup input change focusin focusout wheel drop".split(
  " ",
);
const MAX_INPUTS = 30;

/** It lasts until the page's handlers have run, and `to` is infinite until then. @typedef {{from: number, to: number, isTyping: boolean}} Input */
/** The latest inputs, oldest first. @type {Input[]} */
export const inputs = [];

/** @param {Input} input */
function add(input) {
  if (inputs.push(input) > MAX_INPUTS) inputs.shift();
  return input;
}

/** Counts what the page does next as an input's doing. Events that come together are one input. */
function noteInput() {
  const latest = inputs.at(-1);
  if (latest?.to === Number.POSITIVE_INFINITY) return latest;
  const input = add({ from: performance.now(), to: Number.POSITIVE_INFINITY, isTyping: false });
  void sleep().then(() => Object.assign(input, { to: performance.now() }));
  return input;
}

/** Notes a scroll by script. A list waits for a pause in it, as a search does in typing. @param {number} from when it began */
export function noteScroll(from) {
  add({ from, to: performance.now(), isTyping: true });
}

/** @param {Event} event */
function hear({ type }) {
  const input = noteInput();
  input.isTyping ||= type === "input" || type === "keyup";
}

/** It can be called again and again. It has to be, since document.open() removes all listeners. */
export function listenForInput() {
  for (const type of EVENTS) addEventListener(type, hear, { capture: true, passive: true });
}

/** When the page had dealt with its latest input. */
export function lastInputAt() {
  return Math.min(inputs.at(-1)?.to ?? Number.NEGATIVE_INFINITY, performance.now());
}
