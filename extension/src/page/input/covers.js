// Keys, files and scripted input would go through a modal or a cover. These checks keep them to where a person could act.

import { Blocked } from "../call/failure.js";
import { elementAt, encloses, focusedElement } from "../dom/drawn.js";
import { editorAround } from "../editor/find.js";
import { mention } from "../tree/names.js";
import { clickableBoxOf } from "../tree/visibility/visible.js";
import { clearPoint, isInert, obstacleOver, reaches, requireStill } from "./pointer.js";
import { isStandInFor, standInBeside } from "./standins.js";

/** Whether the caller has asked for scripted input, which goes anywhere. */
let isForced = false;
/** Where the call under way has found its element clear. @type {{x: number, y: number} | undefined} */
let clear;

/** @param {boolean} ignoresCovers */
export function beginCoverChecks(ignoresCovers) {
  [isForced, clear] = [ignoresCovers, undefined];
}

/** The worker checks this point against the covers of the frames around this one. */
export function clearedPoint() {
  return clear;
}

/** Scrolls to an element, and refuses it unless a person could get at it or at its stand-in. @param {Element} element */
export function requireUncovered(element, { mustBeStill = true } = {}) {
  if (isForced) return;
  // A list that has the keys may lay a backdrop over its own field.
  if (element.ariaExpanded === "true" && element === focusedElement() && element.matches("[role=combobox]")) return;
  if (isInert(element)) throw obstacleOver(mention(element), element, elementAt(innerWidth / 2, innerHeight / 2));
  const drawn = clickableBoxOf(element) ?? standInBeside(element);
  if (!drawn) throw new Blocked("unreachable", `${mention(element)} is not visible`);
  if (mustBeStill) requireStill(drawn, element);
  const isOwn = (/** @type {Element | null} */ hit) =>
    hit !== null && (encloses(drawn, hit) || reaches(element, hit) || isStandInFor(hit, element));
  const { x, y } = clearPoint(element, drawn, isOwn);
  clear = { x, y };
}

/** For an element that works without being seen, as a file input or whatever takes keys: only a cover stands in its way. @param {Element} element */
export function refuseIfCovered(element) {
  if (element === document.body || element === document.documentElement) return;
  try {
    requireUncovered(editorAround(element) ?? element, { mustBeStill: false });
  } catch (error) {
    if (!(error instanceof Blocked && error.kind === "unreachable")) throw error;
  }
}
