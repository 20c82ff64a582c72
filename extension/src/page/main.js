// The page script. It runs in an isolated world, so a page can neither see it nor replace what it calls.
// The extension ships this folder as one function: run `go generate ./extension` after a change.

import { isCubbysOrigin } from "../shared/ownaddress.js";
import { isOnSites } from "../shared/sites.js";
import { early } from "./call/early.js";
import { Blocked, Descend, Failure } from "./call/failure.js";
import { takeLease } from "./call/lease.js";
import { isTargetSecret, noteTarget, takeTargetName } from "./call/recordname.js";
import { expectingInput, tellGuard } from "./call/turn.js";
import { changeOperations } from "./changes/index.js";
import { chooseInputs, chooseOperations } from "./choose/index.js";
import { checkFrameFocus, frameReference, projectPoint, reachFramePoint } from "./dom/frames.js";
import { shownFrames } from "./dom/shownframes.js";
import { sleep } from "./dom/timing.js";
import { editorInputs, editorOperations } from "./editor/editing.js";
import { placeOperations } from "./editor/place.js";
import { extractOperations } from "./extract/sweep.js";
import { fillInputs, fillOperations } from "./fill/fill.js";
import { findReverts } from "./fill/filled.js";
import { clickInputs, clickOperations } from "./input/click.js";
import { beginCoverChecks, clearedPoint } from "./input/covers.js";
import { aimKey, checkKeyTarget, pressByScript } from "./input/keys.js";
import { checkPresence, revealAndMark, unmarkRevealed } from "./input/reveal.js";
import { markFileInput, unmarkFileInput } from "./input/upload.js";
import { endWatch } from "./input/watch.js";
import { applyPermit, modeOperations } from "./modes/permit.js";
import { probeAccount, probeAccountPage } from "./read/account.js";
import { readOperations } from "./read/index.js";
import { followPointer } from "./read/pointer.js";
import { maskSecretsInPrint } from "./read/print.js";
import { probeOperations } from "./read/probe.js";
import { geometryOperations } from "./screenshot/geometry.js";
import { setClient } from "./selectors/issued.js";
import { describeMatch, noteMatches } from "./selectors/matches.js";
import { NeedsRefs, useRefNumbers } from "./selectors/refs.js";
import { setStrict } from "./selectors/strict.js";
import { settleOperations } from "./settle/rest.js";

/** These are safe to repeat. */
export const operations = {
  ...fillOperations,
  ...geometryOperations,
  ...probeOperations,
  ...settleOperations,
  ...editorOperations,
  ...placeOperations,
  ...clickOperations,
  ...readOperations,
  ...changeOperations,
  ...chooseOperations,
  ...extractOperations,
  ...modeOperations,
  aimKey,
  checkFrameFocus,
  checkKeyTarget,
  endWatch,
  markFileInput,
  maskSecretsInPrint,
  probeAccount,
  probeAccountPage,
  projectPoint,
  reachFramePoint,
  shownFrames,
  unmarkFileInput,
  checkPresence,
  revealAndMark,
  unmarkRevealed,
};

/** These give the page input by script, so only the worker's Sender may call them. */
export const inputs = { ...editorInputs, ...fillInputs, ...clickInputs, ...chooseInputs, pressByScript };

/** @typedef {{name: keyof typeof operations | keyof typeof inputs, args: never, client: string, sites?: string[], ownPort: number, wantsName?: boolean, ignoresCovers?: boolean, isStrict?: boolean, revertsSince?: number, refs?: {from: number, end: number}, refGeneration: string, lease?: import("./call/lease.js").Lease, turn?: import("./call/turn.js").Order, mayLackGuard?: boolean, permit?: import("./modes/permit.js").Permit}} PageCall */

/** @param {PageCall} call */
async function answer({ name, args, client, lease, revertsSince, turn, mayLackGuard, permit }) {
  if (lease && !takeLease(lease)) return { isLate: true };
  if (turn && !tellGuard(turn) && !mayLackGuard) return { needsGuard: true };
  setClient(client);
  try {
    if (lease) applyPermit(permit, name);
    const operation = async () => ({ ...operations, ...inputs })[name](args);
    const value = await (turn ? expectingInput(operation) : operation());
    // The worker has to hear of a prompt that the input raised before it replies.
    if (early?.reporting) await Promise.race([early.reporting, sleep(1000)]);
    return { value, findings: revertsSince === undefined ? undefined : findReverts({ since: revertsSince }) };
  } catch (error) {
    if (error instanceof NeedsRefs) return { needsRefs: true };
    if (error instanceof Descend) return { enter: { ...frameReference(error.frame), rest: error.rest } };
    if (error instanceof Blocked) return { obstacle: error.kind, message: error.message };
    if (error instanceof Failure) return { code: error.code, message: error.message };
    return {
      code: "internal",
      message: `Cubby failed on this page (${error}). Try a narrower selector, or control_exec.`,
    };
  }
}

/** Answers in JSON, since executeScript turns a throw into null. @param {string} json */
async function runOperation(json) {
  /** @type {PageCall} */
  const call = JSON.parse(json);
  if (isCubbysOrigin(call.ownPort) || (call.sites && !isOnSites(call.sites)))
    return JSON.stringify({ isOffSite: true });
  const endRefs = useRefNumbers(call.refGeneration, call.refs);
  noteTarget(null);
  noteMatches(undefined);
  setStrict(Boolean(call.isStrict));
  beginCoverChecks(Boolean(call.ignoresCovers));
  const answered = await answer(call);
  const match = call.wantsName ? describeMatch() : undefined;
  const isSecret = call.wantsName && isTargetSecret();
  const named = call.wantsName ? takeTargetName() : undefined;
  const target = named && { ...named, host: location.host, isSecret };
  return JSON.stringify({ ...answered, target, match, clear: clearedPoint(), nextRef: endRefs() });
}

/** Leaves the page script in the page for later calls, and runs the first, if there is one. @param {string} build @param {string} call */
export function installPageScript(build, call) {
  Reflect.set(globalThis, Symbol.for("cubby"), { build, run: runOperation });
  followPointer();
  return call && runOperation(call);
}
