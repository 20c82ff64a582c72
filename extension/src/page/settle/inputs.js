// When this document has had input. What the page does during an input, or just after it, is the input's doing.
import { sleep } from "../dom/timing.js";

const EVENTS = "pointerover pointerdown pointerup click keydown keyup input change focusin focusout wheel drop".split(
  " ",
);
const MAX_INPUTS = 30;

/** It lasts until the page's handlers have run, and `to` is infinite until then. @typedef {{from: number, to: number, isTyping: boolean}} Input */
/** The latest inputs, oldest first. @type {Input[]} */
export const inputs = [];

/** @param {Event} event */
function hear(event) {
  let input = inputs.at(-1);
  if (!input || !isHandlingInput()) {
    const begun = { from: performance.now(), to: Number.POSITIVE_INFINITY, isTyping: false };
    void sleep().then(() => Object.assign(begun, { to: performance.now() }));
    if (inputs.push(begun) > MAX_INPUTS) inputs.shift();
    input = begun;
  }
  input.isTyping ||= event.type === "input" || event.type === "keyup";
}

/** It can be called again and again. It has to be, since document.open() removes all listeners. */
export function listenForInput() {
  for (const type of EVENTS) addEventListener(type, hear, { capture: true, passive: true });
}

function isHandlingInput() {
  return inputs.at(-1)?.to === Number.POSITIVE_INFINITY;
}

/** When the page had dealt with its latest input. */
export function lastInputAt() {
  return Math.min(inputs.at(-1)?.to ?? Number.NEGATIVE_INFINITY, performance.now());
}
