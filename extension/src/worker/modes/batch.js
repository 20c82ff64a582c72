// Holds or refuses a batch before its first step, where that can be foreseen. Otherwise each step is decided in its turn.

import { Changed, Failure } from "../call/failure.js";
import { siteOf } from "../call/record.js";
import { Step } from "../call/step.js";
import { inFrame } from "../frames/pagescript.js";
import { cardOf } from "./card.js";
import { demandOf } from "./demand.js";
import { heldFailure, refused, requireAsShown } from "./enforce.js";
import { tryToInspect } from "./inspect.js";
import { addLaterTargets, laterTargets, printOfLater } from "./later.js";
import { hostOf, judge } from "./verdict.js";

/** @typedef {import("../call/step.js").Call} Call */
/** @typedef {import("../protocol.js").BatchStep} BatchStep */
/** @typedef {import("./demand.js").Demand} Demand */

/** @template T @param {Call} call @param {import("../tab/tabs.js").Tab} tab @param {(step: Step) => Promise<T>} look */
async function looking(call, tab, look) {
  const step = new Step(call, tab, { isAction: true, record: { site: siteOf(tab.url) } });
  try {
    return await look(step);
  } finally {
    step.end();
  }
}

/**
 * Finds the first step that the modes would hold or refuse. It gives up where it cannot tell which page a step meets.
 * @param {Step} step @param {import("./verdict.js").Modes} modes @param {BatchStep[]} steps
 */
async function firstObstacle(step, modes, steps) {
  /** The host of the address that an earlier step opens. @type {string | undefined} */
  let ahead;
  /** @type {string | undefined} */
  let lastField;
  for (const [index, { method, params, optional }] of steps.entries()) {
    let demand = demandOf(method, params);
    if (demand.least === "read") continue;
    if (demand.isLater || method === "dialog" || (method === "tab" && demand.host === undefined)) return undefined;
    const { subject } = demand;
    if (subject?.input.type === "key")
      demand = { ...demand, subject: { ...subject, selector: subject.selector ?? lastField } };
    const isHere = ahead === undefined || demand.host !== undefined;
    let finding = isHere ? await tryToInspect(step, demand) : undefined;
    if (!finding && optional) continue;
    const isFound = finding !== undefined;
    const isGuess = !finding && demand.least === "navigate";
    if (!finding) {
      // A click that follows typing is taken for the form's button, so that nothing is typed before the approval.
      const least = subject?.input.type === "click" && lastField ? "submit" : demand.least;
      demand = isHere ? { least, subject: { input: { type: "other" } } } : { least, host: ahead };
      finding = await tryToInspect(step, demand);
      if (!finding) return undefined;
      finding.action = least;
    }
    const { refusal, heldOn } = judge(modes, finding.hosts, finding.action);
    if (refusal && isGuess) return undefined;
    if (refusal || heldOn.length > 0) return { index, demand, finding, isFound, refusal, heldOn };
    if (subject?.input.type === "fill") lastField = subject.selector;
    else if ("url" in params) [ahead, lastField] = [hostOf(params.url), undefined];
    else if (subject && finding.action !== "type") return undefined;
  }
  return undefined;
}

/** Says for each step whose field is on the present page whether that is a secret one. @param {Step} step @param {BatchStep[]} steps */
async function findSecrets(step, steps) {
  /** @type {Record<number, boolean>} */
  const found = {};
  for (const [index, { method, params }] of steps.entries()) {
    if (method !== "fill" && method !== "press") continue;
    await step.aside(async () => {
      const target = (await tryToInspect(step, demandOf(method, params)))?.target;
      // The same selector may mean another field on another page.
      const isHere = steps.slice(0, index).every((earlier) => !("url" in earlier.params) && earlier.method !== "click");
      if (target && (isHere || target.isSecret)) found[index] = target.isSecret;
    });
  }
  return found;
}

/** Adds to a step's card what the person needs to know of its batch. @param {Call} call @param {import("../tab/tabs.js").Tab} tab @param {BatchStep[]} steps @param {number} index */
export async function noteHeldStep(call, tab, steps, index) {
  const held = call.record.at(-1)?.held;
  if (!held) return;
  Object.assign(held, { step: index, from: index });
  await looking(call, tab, async (step) => {
    held.secrets = await findSecrets(step, steps);
    await addLaterTargets(held, await laterTargets(step, steps, index, index));
  });
}

/** Takes the later targets' part off an approval's print if they are as shown, and notes what each is for. @param {Step} step @param {BatchStep[]} steps @param {import("./enforce.js").Approval} approval */
async function expectLaterTargets(step, steps, approval) {
  const targets = await laterTargets(step, steps, approval.from, approval.step);
  approval.print = approval.print?.replace(await printOfLater(targets), "");
  approval.expected = new Map();
  for (const [index, found] of targets) if (found) approval.expected.set(index, { purpose: found.purpose });
}

/** @param {Call} call @param {import("../tab/tabs.js").Tab} tab @param {BatchStep[]} steps */
export async function previewBatch(call, tab, steps) {
  const { modes, approval } = call;
  // The card has shown each address that the batch opens.
  approval?.hosts.push(...steps.flatMap(({ params }) => ("url" in params && hostOf(params.url)) || []));
  if (approval) await looking(call, tab, (step) => expectLaterTargets(step, steps, approval));
  // A step that was held in its turn checks its approval by itself.
  if (!modes || (approval && approval.step === approval.from)) return;
  await looking(call, tab, async (step) => {
    // Leave for an hour may have come with the approval, and would hide the step that was shown.
    const granted = modes.granted?.filter((host) => !approval?.hosts.includes(host));
    const obstacle = await firstObstacle(step, { ...modes, granted }, steps);
    if (approval && obstacle?.index !== approval.step) throw new Changed();
    if (!obstacle || obstacle.index === 0) return;
    const { index, demand, finding, refusal, heldOn } = obstacle;
    if (refusal)
      throw new Failure("forbidden", `Step ${index + 1} is not allowed, so no step ran. ${refused(refusal).message}`);
    if (approval) {
      const { print } = approval;
      const { target } = await requireAsShown(step, demand, approval);
      if (target && obstacle.isFound) {
        const { purpose } = await inFrame(step, target.frameId, "keepInspected");
        approval.expected?.set(index, { purpose, isKept: true });
      }
      // After steps that only read or wait, the page still has to be as it was shown.
      const onlyReads = steps.slice(0, index).every(({ method, params }) => demandOf(method, params).least === "read");
      if (onlyReads && obstacle.isFound) approval.print = print;
      return;
    }
    const held = { ...(await cardOf(step, finding, heldOn)), step: index, secrets: await findSecrets(step, steps) };
    await addLaterTargets(held, await laterTargets(step, steps, 0, index));
    if (held.address && !obstacle.isFound) held.targets = { ...held.targets, [index]: "" };
    call.record.push({ ...step.record, held, sentNothing: true });
    throw heldFailure();
  });
}
