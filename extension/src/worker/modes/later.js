// The targets of a batch's steps after the first one that is held, as far as the present page has them.

import { inFrame } from "../frames/pagescript.js";
import { digestOf } from "./card.js";
import { demandOf } from "./demand.js";
import { tryToInspect } from "./inspect.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").BatchStep} BatchStep */

const MAX_FIELDS = 100;

/** @param {Step} step @param {import("./demand.js").Demand} demand */
async function describe(step, demand) {
  const finding = await tryToInspect(step, demand);
  if (!finding?.target) return undefined;
  return { action: finding.action, ...(await inFrame(step, finding.target.frameId, "describeInspected")) };
}

/**
 * @param {Step} step @param {BatchStep[]} steps
 * @param {number} from the index of the first step that has not run @param {number} shown that of the step which the card shows
 */
export async function laterTargets(step, steps, from, shown) {
  /** A target that the page does not have yet has no description. @type {Map<number, Awaited<ReturnType<typeof describe>>>} */
  const targets = new Map();
  let isHere = true;
  /** @type {string | undefined} */
  let lastField;
  for (const [index, { method, params }] of steps.entries()) {
    const demand = demandOf(method, params);
    if (index >= from && (demand.host !== undefined || method === "tab")) isHere = false;
    if (!demand.subject) continue;
    const { input } = demand.subject;
    const selector = demand.subject.selector ?? (input.type === "key" ? lastField : undefined);
    lastField = input.type === "fill" || input.type === "key" ? selector : undefined;
    if (index <= shown || method === "exec") continue;
    await step.aside(async () => {
      const found = isHere && selector ? await describe(step, { ...demand, subject: { input, selector } }) : undefined;
      if ((found?.action ?? demand.least) !== "type") targets.set(index, found);
    });
  }
  return targets;
}

/** @typedef {Awaited<ReturnType<typeof laterTargets>>} LaterTargets */

/** The end of a batch's print. @param {LaterTargets} targets */
export async function printOfLater(targets) {
  return ` ${await digestOf([...targets].map(([index, found]) => [index, found?.print]))}`;
}

/** Has a card name the targets, list their forms too, and cover them by its print. @param {import("./card.js").Held} held @param {LaterTargets} targets */
export async function addLaterTargets(held, targets) {
  held.print += await printOfLater(targets);
  held.targets = Object.fromEntries([...targets].map(([index, found]) => [index, found?.target ?? ""]));
  const fields = held.fields ?? [];
  for (const found of targets.values()) {
    const listed = new Set(fields.map((field) => JSON.stringify(field)));
    fields.push(...(found?.fields ?? []).filter((field) => !listed.has(JSON.stringify(field))));
    held.moreFields = Math.max(held.moreFields ?? 0, found?.moreFields ?? 0);
  }
  held.fields = fields.slice(0, MAX_FIELDS);
  held.moreFields = (held.moreFields ?? 0) + fields.length - held.fields.length;
}
