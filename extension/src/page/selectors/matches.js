// An action's reply says when its selector was loose: CSS with several matches, or words that are only a part of a text.

import { searchable } from "../../shared/strings.js";
import { mention, Namer } from "../tree/names.js";

/** One step of a selector, the element that it took, and the count of all that it fits. @typedef {{step: import("./parse.js").SelectorStep, element: Element, count: () => number}} Taken */

/** The steps of the selector that the call under way has resolved. @type {Taken[] | undefined} */
let taken;

/** @param {Taken[] | undefined} steps */
export function noteMatches(steps) {
  taken = steps;
}

/** @param {Taken} taken */
function isOnlyAPart({ step, element }) {
  if (step.kind !== "text" || searchable(element.textContent) === searchable(step.value)) return false;
  return searchable(new Namer().nameOf(element)) !== searchable(step.value);
}

/** `matches` is 0 unless the selector was loose. In a frame, the part of the selector that led there may have been. */
export function describeMatch() {
  const last = taken?.at(-1);
  if (!taken || !last) return undefined;
  const most = Math.max(...taken.map(({ count }) => count()));
  const matches = most > 1 || taken.some(isOnlyAPart) ? most : 0;
  return matches || window !== top ? { matches, target: mention(last.element) } : undefined;
}
