// What a batch's card has shown around its target, kept until the steps before that one have run.

import { closestDrawn } from "../dom/drawn.js";
import { heldBy, shownFieldsAround } from "./form.js";

/** @type {{row: string | undefined, values: Map<Element, string>} | undefined} */
let kept;

/** Buttons of one name differ by their row. @param {Element} element */
function rowOf(element) {
  const row = closestDrawn(element, (outer) => outer.matches("tr, li, [role=row], [role=listitem]"));
  return row instanceof HTMLElement ? row.innerText : undefined;
}

/** @param {Element} element */
export function keepAround(element) {
  kept = { row: rowOf(element), values: new Map(shownFieldsAround(element).map((field) => [field, heldBy(field)])) };
}

/** The card lists the batch's own typing as steps, so that field may change. @param {Element} target */
export function releaseField(target) {
  for (const field of kept?.values.keys() ?? []) {
    const isTarget = field.contains(target) || target.contains(field) || Reflect.get(target, "control") === field;
    if (isTarget) kept?.values.delete(field);
  }
}

/** @param {Element} element */
export function isAsKept(element) {
  if (!kept || kept.row !== rowOf(element)) return false;
  return [...kept.values].every(([field, value]) => field.isConnected && heldBy(field) === value);
}
