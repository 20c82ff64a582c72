// One look at the page, for control_wait. Each has the page report its next change, at which the worker looks again.

import { abridge, hasText, oneLine } from "../../shared/strings.js";
import { withReadCache } from "../dom/drawn.js";
import { describeFrames } from "../dom/frames.js";
import { lookUp, partHint } from "../selectors/resolve.js";
import { SelectorWriter } from "../selectors/write.js";
import { inputs } from "../settle/inputs.js";
import { stillSince } from "../settle/mutations.js";
import { reportNextChange } from "../settle/rest.js";
import { mention } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { framesIn, scopeOf, textOfScope } from "./scope.js";

/** The name of a button that a chat shows while it answers. It is only a hint: a page without one may be busy too. */
const STOPS_ANSWER = /^(stop (generating|streaming|respon|answer)|停止(生成|回答|响应|输出))/i;

/** An animation starts at its frame's time, which can lie before the input that caused it. */
const FRAME_LAG_MS = 100;

const TIME = /\d{1,2}:\d\d[\d:.]*|\d{1,2} ?(s|seconds?|minutes?) ago|\d{1,2} ?(秒|分钟)前/g;
const PROGRESS = /\d{1,9} ?(%|(of|\/) ?\d)/g;

/** An endless animation that began with the last input is a spinner, unless it is an editor's caret. @param {Animation} animation */
function isSpinner({ effect, startTime, playState }) {
  const target = effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity && effect.target;
  if (!target || playState !== "running" || /cursor|caret/.test(target.getAttribute("class") ?? "")) return false;
  return Number(startTime ?? performance.now()) > (inputs.at(-1)?.from ?? Infinity) - FRAME_LAG_MS && isVisible(target);
}

/** @param {Element} scope */
function saysBusy(scope) {
  if (scope.getAnimations({ subtree: true }).some(isSpinner)) return true;
  if (scope.matches("[aria-busy=true], :has([aria-busy=true])")) return true;
  return [...document.querySelectorAll("button, [role=button]")].some(
    (button) => STOPS_ANSWER.test(oneLine(button.ariaLabel ?? button.textContent)) && isVisible(button),
  );
}

/** @param {Element} scope */
function visibleFrames(scope) {
  return describeFrames(framesIn(scope).filter(isVisible), new SelectorWriter());
}

/** @param {string} [selector] */
function visibleText(selector) {
  reportNextChange();
  return withReadCache(() => {
    const scope = scopeOf(selector);
    return { text: textOfScope(scope), frames: visibleFrames(scope) };
  });
}

/** @param {string} text */
function ending(text) {
  return JSON.stringify(oneLine(text.slice(-200)));
}

/** @param {string} text */
export function withoutClocks(text) {
  return text.replace(TIME, "");
}

/** @param {string} text */
export function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

/** Without `withFrames`, frames are given only if nothing here matches. @param {{selector: string, withFrames?: boolean}} args */
function probeElement({ selector, withFrames }) {
  reportNextChange();
  const element = lookUp(selector);
  const isShown = element !== null && isVisible(element);
  return {
    isShown,
    exists: element !== null,
    frames: (element && !withFrames) || !document.body ? [] : visibleFrames(document.body),
    saw: element
      ? `${mention(element)} is ${isShown ? "visible" : "there, but hidden"}`
      : `nothing matches${partHint(selector)}`,
  };
}

/** @param {{wanted: string}} args */
function probeText({ wanted }) {
  const { text, frames } = visibleText();
  return { isShown: hasText(text, wanted), frames, saw: `the text ends with ${ending(text)}` };
}

function probeLoad() {
  return { state: document.readyState, url: abridge(location.href, 300) };
}

/** `figures` stays the same when only a time changes, and `shape` when only digits do that tell of no progress. @param {{selector?: string}} args */
function probeChange({ selector }) {
  const { text, frames } = visibleText(selector);
  return {
    frames,
    exact: fingerprint(text),
    figures: fingerprint(withoutClocks(text)),
    shape: fingerprint(text.replace(/\d/g, "0") + text.match(PROGRESS)),
    isBusy: saysBusy(scopeOf(selector)),
    isHidden: document.hidden,
    stillMs: performance.now() - stillSince(),
    isEmpty: text.trim() === "",
    saw: `${text.length} characters, ending with ${ending(text)}`,
  };
}

export const probeOperations = { probeChange, probeElement, probeLoad, probeText };
