// When this document has had input. What the page does during an input, or just after it, is the input's doing.
import { sleep } from "../dom/timing.js";

const EVENTS = "pointerover pointerdown pointerup click keydown keyup input change focusin focusout wheel drop".split(
  " ",
);
const MAX_INPUTS = 30;
/** Keys that follow each other more slowly than this are not one run of typing. */
const LONGEST_PAUSE_MS = 1000;

/**
 * It lasts until the page's handlers have run, and `to` is infinite until then. A key has the start of its run of typing as `typedFrom`.
 * @typedef {{from: number, to: number, isTyping: boolean, typedFrom?: number}} Input
 */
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

/** When the typing in the focused field began, and when its latest key came. @type {{from: number, to: number} | undefined} */
let typing;

/** @param {Event} event */
function hear({ type }) {
  const input = noteInput();
  if (type === "focusin" || input.from - (typing?.to ?? 0) > LONGEST_PAUSE_MS) typing = undefined;
  if (type === "input") {
    typing = { from: typing?.from ?? input.from, to: input.from };
    input.typedFrom = typing.from;
  }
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
