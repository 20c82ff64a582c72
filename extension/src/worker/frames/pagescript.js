// Runs the page script's operations in a frame, and injects the script where it is not yet.

import { installPageScript } from "../../page/main.js";
import { BUILD } from "../build.js";
import { within } from "../call/abort.js";
import { isCausedBy } from "../call/classify.js";
import { Blocked, Changed, Failure, Replaced } from "../call/failure.js";
import { safeName } from "../call/record.js";
import { traced } from "../call/trace.js";
import { noteFindings, pendingSince } from "../fill/pending.js";
import { injectGuard } from "../guard/script.js";
import { takeTurn } from "../person/turns.js";
import { OffSite, rule } from "../rules/sites.js";
import { listen } from "../tab/events.js";
import { refGenerationOf, releaseRefs, reserveRefs, takeBackRefs } from "./refs.js";

/** @typedef {typeof import("../../page/main.js").operations} Operations */
/** @typedef {keyof Operations} Operation */
/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<typeof import("../../page/dom/frames.js").frameReference>} FrameReference */

/**
 * What the page script answers: a value, or else one reason why it has none.
 * @typedef {object} Answer
 * @property {unknown} [value]
 * @property {import("../fill/pending.js").Findings} [findings]
 * @property {FrameReference & {rest?: string}} [enter]
 * @property {Blocked["kind"]} [obstacle]
 * @property {import("../protocol.js").ErrorCode | "replaced" | "changed"} [code]
 * @property {string} message comes with an obstacle or a code
 * @property {boolean} [needsRefs]
 * @property {boolean} [needsGuard]
 * @property {number} [nextRef] the first number of its block that the page has not used
 * @property {{x: number, y: number}} [clear]
 * @property {{matches: number, target: string}} [match]
 * @property {boolean} [isLate]
 * @property {boolean} [isOffSite]
 * @property {{control: string, namedAt?: number, host: string, isSecret: boolean}} [target] what an action is aimed at, for the activity record
 */

const UNRESPONSIVE_MS = 10_000;
const SKIPPED_SITES = "Frames of sites that the user has not allowed are skipped, and cannot be pictured.";

/** The operation has to be repeated inside a child frame. */
export class EnterFrame extends Error {
  /** @param {FrameReference & {rest?: string}} frame */
  constructor(frame) {
    super();
    this.frame = frame;
  }
}

/**
 * Runs in the page. A page script of an older build counts as none.
 * @param {string} build @param {string} call @returns {Promise<string> | string}
 */
function callScript(build, call) {
  /** @type {{build: string, run: (call: string) => Promise<string>} | undefined} */
  const script = Reflect.get(globalThis, Symbol.for("cubby"));
  return script?.build === build ? script.run(call) : "";
}

/** @param {Step} step @param {number} frameId @param {string} call @returns {Promise<string | undefined>} */
async function throughScripting({ signal, session, tab }, frameId, call) {
  const injection = { target: { tabId: tab.id, frameIds: [frameId] }, injectImmediately: true };
  const inject = async (/** @type {typeof callScript} */ func, json = call) =>
    (await chrome.scripting.executeScript({ ...injection, func, args: [BUILD, json] }))[0]?.result;
  const answer = frameId !== 0 || session.mayHaveScript ? await inject(callScript) : "";
  if (answer !== "") return answer;
  signal.throwIfAborted();
  if (frameId === 0) session.mayHaveScript = true;
  // The arguments become part of the script's text. With the same ones each time, the browser compiles it once for all pages of a site.
  return (await Promise.all([inject(installPageScript, ""), inject(callScript)]))[1];
}

/** Calls the page script on about:blank and data: pages, which admit only the debugger. @param {Step} step @param {string} call @returns {Promise<string>} */
async function throughDebugger({ signal, session }, call) {
  const func = session.world === undefined ? installPageScript : callScript;
  if (session.world === undefined) {
    const { frameTree } = await session.debugger.send("Page.getFrameTree");
    const world = await session.debugger.send("Page.createIsolatedWorld", {
      frameId: frameTree.frame.id,
      worldName: "cubby",
    });
    signal.throwIfAborted();
    session.world = world.executionContextId;
  }
  const expression = `(${func})(...${JSON.stringify([BUILD, call])})`;
  return (await session.debugger.send("Runtime.evaluate", { expression, contextId: session.world, awaitPromise: true }))
    .result.value;
}

/** @param {Step} step @param {number} frameId @param {string} call */
async function post(step, frameId, call) {
  try {
    if (frameId === 0 && step.session.world !== undefined) return await throughDebugger(step, call);
    return await throughScripting(step, frameId, call).catch((error) => {
      if (frameId === 0 && step.session.debugger.attached && isCausedBy(error, "opaquePage"))
        return throughDebugger(step, call);
      throw error;
    });
  } catch (error) {
    if (!isCausedBy(error, "documentGone")) throw error;
    step.session.world = undefined;
    return undefined;
  }
}

/** Sends one call, and waits for its answer in JSON. @param {Step} step @param {number} frameId @param {string} call */
async function exchange(step, frameId, call) {
  step.signal.throwIfAborted();
  // A document that goes into the back-forward cache never answers.
  /** @type {PromiseWithResolvers<undefined>} */
  const left = Promise.withResolvers();
  const stop = listen(step.tab.id, ({ name, detail }) => {
    if (name === "committed" && [0, frameId].includes(detail.frameId)) setTimeout(left.resolve, 250);
  });
  const answered = Promise.race([post(step, frameId, call), left.promise]).then((json) => ({ json }));
  const limitMs = Math.max(UNRESPONSIVE_MS, step.waitsUntil - performance.now());
  const mayBeFrozen = setTimeout(() => step.session.debugger.thaw(), 500);
  const outcome = await within(step.signal, limitMs, answered).finally(() => {
    clearTimeout(mayBeFrozen);
    stop();
  });
  if (!outcome) {
    throw new Failure(
      "timeout",
      "The page does not answer: a script keeps it busy, or it shows a dialog that opened before Cubby touched the tab. Try again, or reload or navigate the tab.",
    );
  }
  if (!outcome.json) throw new Replaced();
  return outcome.json;
}

/** A read passes over a frame that fails, so the step's note says why. @param {Step} step @param {number} frameId */
function refuseSite(step, frameId) {
  if (frameId === 0) return new OffSite("The tab is on");
  step.note(SKIPPED_SITES);
  return new OffSite("The frame is of", "Only the user can work in that frame.");
}

/** What the page script has to know besides the operation. See PageCall in page/main.js. @param {Step} step @param {number} frameId */
function termsOf(step, frameId) {
  const { client, ignoresCovers, isStrict, isAction, hasActed, leaseMs } = step;
  return {
    ...rule,
    client,
    ignoresCovers,
    isStrict,
    permit: step.permit?.frameId === frameId ? step.permit : undefined,
    revertsSince: pendingSince(step, frameId),
    refGeneration: refGenerationOf(step.tab.id, frameId),
    ...(isAction && { lease: { from: Date.now(), ms: leaseMs }, turn: takeTurn(step), wantsName: !hasActed }),
  };
}

/** Calls the page script. inFrame and the Sender add the types. @param {Step} step @param {number} frameId @param {string} name @param {unknown} args @returns {Promise<unknown>} */
export async function callPage(step, frameId, name, args) {
  for (let needsRefs = false, mayLackGuard = false; ; ) {
    const refs = needsRefs ? await reserveRefs() : undefined;
    const call = JSON.stringify({ name, args: args ?? {}, refs, mayLackGuard, ...termsOf(step, frameId) });
    /** @type {Answer} */
    const answer = await traced(step.callId, `page ${name}`, exchange(step, frameId, call)).then(
      JSON.parse,
      (error) => {
        if (refs && error instanceof Replaced) takeBackRefs(refs, step.tab.id, frameId);
        // A page that has not answered may still use any number of the block.
        else if (refs) releaseRefs(refs, refs.end, step.tab.id, frameId);
        throw error;
      },
    );
    if (refs) releaseRefs(refs, answer.nextRef ?? refs.from, step.tab.id, frameId);
    if (answer.isOffSite) throw refuseSite(step, frameId);
    if (answer.target)
      Object.assign(step.record, {
        control: safeName(answer.target.control, answer.target.namedAt),
        aimedAt: step.record.aimedAt ?? Date.now(),
        site: answer.target.host || step.record.site,
        secret: step.record.secret || answer.target.isSecret,
      });
    step.clearPoint = answer.clear;
    const matches = answer.match?.matches || step.looseMatch?.matches;
    if (answer.match && matches) step.looseMatch = { matches, target: answer.match.target };
    if (answer.needsRefs && refs)
      throw new Failure("internal", "The page has too many controls for one read. Pass a selector or a query.");
    if (answer.enter) throw new EnterFrame(answer.enter);
    if (answer.obstacle) throw new Blocked(answer.obstacle, answer.message);
    if (answer.code === "changed") throw new Changed();
    if (answer.code) throw answer.code === "replaced" ? new Replaced() : new Failure(answer.code, answer.message);
    if (answer.findings) noteFindings(step, frameId, answer.findings);
    if (answer.needsRefs) needsRefs = true;
    else if (answer.needsGuard) {
      mayLackGuard = true; // a frame without scripts can have none
      await within(step.signal, UNRESPONSIVE_MS, injectGuard({ tabId: step.tab.id, frameIds: [frameId] }));
    } else if (answer.isLate) step.extendLease();
    else return answer.value;
  }
}

/**
 * Runs an operation that is safe to repeat.
 * @template {Operation} Name
 * @param {Step} step @param {number} frameId @param {Name} name @param {Parameters<Operations[Name]>[0]} [args]
 */
export async function inFrame(step, frameId, name, args) {
  const { effects, actedAt } = step;
  const value = await callPage(step, frameId, name, args);
  if (effects && step.actedAt === actedAt) effects.hasPageAnswered = true;
  return /** @type {Awaited<ReturnType<Operations[Name]>>} */ (value);
}
