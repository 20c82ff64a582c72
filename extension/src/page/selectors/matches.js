// An action's reply says when its selector was loose: CSS with several matches, or words that are only a part of a text.

import { mention } from "../tree/names.js";

/** What one step of a selector matched. `count` gives the number of all that it fits. @typedef {{element: Element, isPartial: boolean, count: () => number}} StepMatch */

/** The steps of the selector that the call under way has resolved. @type {StepMatch[] | undefined} */
let steps;

/** @param {StepMatch[] | undefined} matched */
export function noteMatches(matched) {
  steps = matched;
}

/** `matches` is 0 unless the selector was loose. In a frame, the part of the selector that led there may have been. */
export function describeMatch() {
  const last = steps?.at(-1);
  if (!steps || !last) return undefined;
  const most = Math.max(...steps.map(({ count }) => count()));
  const matches = most > 1 || steps.some(({ isPartial }) => isPartial) ? most : 0;
  return matches || window !== top ? { matches, target: mention(last.element) } : undefined;
}
