// One look at the page, for control_wait.

import { abridge, hasText, oneLine } from "../../shared/strings.js";
import { withReadCache } from "../dom/drawn.js";
import { describeFrames } from "../dom/frames.js";
import { lookUp } from "../selectors/resolve.js";
import { SelectorWriter } from "../selectors/write.js";
import { mention } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { scopeOf, textOfScope } from "./snapshot.js";
import { TextReader } from "./text.js";

/** @param {string} [selector] */
function visibleText(selector) {
  return withReadCache(() => {
    const scope = scopeOf(selector);
    const reader = new TextReader(scope);
    return { text: textOfScope(scope, reader), frames: describeFrames(reader.frames, new SelectorWriter()) };
  });
}

/** @param {string} text */
function ending(text) {
  return JSON.stringify(oneLine(text.slice(-200)));
}

/** @param {string} text */
function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

/** Frames are given only if nothing here matches. @param {{selector: string}} args */
export function probeElement({ selector }) {
  const element = lookUp(selector);
  const isShown = element !== null && isVisible(element);
  return {
    isShown,
    exists: element !== null,
    frames: element || !document.body ? [] : describeFrames(new TextReader(document.body).frames, new SelectorWriter()),
    saw: element ? `${mention(element)} is ${isShown ? "visible" : "there, but hidden"}` : "nothing matches",
  };
}

/** @param {{wanted: string}} args */
export function probeText({ wanted }) {
  const { text, frames } = visibleText();
  return { isShown: hasText(text, wanted), frames, saw: `the text ends with ${ending(text)}` };
}

export function probeLoad() {
  return { state: document.readyState, url: abridge(location.href, 300) };
}

/** `shape` stays the same when only digits change, as those of a clock do. @param {{selector?: string}} args */
export function probeChange({ selector }) {
  const { text, frames } = visibleText(selector);
  return {
    frames,
    exact: fingerprint(text),
    shape: fingerprint(text.replace(/\d/g, "0")),
    isBusy: scopeOf(selector).matches("[aria-busy=true], :has([aria-busy=true])"),
    isEmpty: text.trim() === "",
    saw: `${text.length} characters, ending with ${ending(text)}`,
  };
}

export const probeOperations = { probeChange, probeElement, probeLoad, probeText };
