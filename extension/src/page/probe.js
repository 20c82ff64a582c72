// One look at the page, for control_wait.

import { mention } from "./names.js";
import { lookUp } from "./resolve.js";
import { scopeOf, textOfScope } from "./snapshot.js";
import { abridge, oneLine } from "./strings.js";
import { TextReader } from "./text.js";
import { isVisible } from "./visibility.js";

/** @param {string} [selector] */
function visibleText(selector) {
  const scope = scopeOf(selector);
  return textOfScope(scope, new TextReader(scope));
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

/** @param {{selector: string}} args */
export function probeElement({ selector }) {
  const element = lookUp(selector);
  const isShown = element !== null && isVisible(element);
  return {
    isShown,
    saw: element ? `${mention(element)} is ${isShown ? "visible" : "there, but hidden"}` : "nothing matches",
  };
}

/** @param {{wanted: string}} args */
export function probeText({ wanted }) {
  const text = visibleText();
  return { isShown: oneLine(text).includes(oneLine(wanted)), saw: `the text ends with ${ending(text)}` };
}

export function probeLoad() {
  return { state: document.readyState, url: abridge(location.href, 300) };
}

/** `shape` stays the same when only digits change, as those of a clock do. @param {{selector?: string}} args */
export function probeChange({ selector }) {
  const text = visibleText(selector);
  return {
    exact: fingerprint(text),
    shape: fingerprint(text.replace(/\d/g, "0")),
    isBusy: scopeOf(selector).matches("[aria-busy=true], :has([aria-busy=true])"),
    isEmpty: text.trim() === "",
    saw: `${text.length} characters, ending with ${ending(text)}`,
  };
}

export const probeOperations = { probeChange, probeElement, probeLoad, probeText };
