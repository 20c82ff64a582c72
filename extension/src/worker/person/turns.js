// The worker's side of the guard (guard/turn.js): whose turn it is in a tab, and what the guard has reported there.

import { AFTERMATH_MS } from "../../shared/budget.js";
import { abortable, within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { injectGuard } from "../guard/script.js";
import { isAllowed } from "../rules/sites.js";
import { runInMainWorld } from "../tab/inject.js";
import { clipboardCommandOf, clipboardOf, copyTo, MAX_COPIED_CHARS } from "./clipboard.js";
import { openHeldWindows } from "./heldwindows.js";
import { isPersonBusy } from "./person.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../guard/turn.js").Order} Order */
/**
 * @typedef {object} Turn
 * @property {string} callerId
 * @property {number} until
 * @property {boolean} runsScript the caller's own script is running, which may read its clipboard
 * @property {boolean} mayOpen no window has opened for the latest action yet
 * @property {Promise<void>} [opening] settles when the held windows are dealt with
 * @property {AbortController} [holding] drops the windows that are held now
 * @property {string} [dropped] why a window that the latest action asked for has not opened
 * @property {string} [copied]
 * @property {Set<string>} notes
 */
/** What a key does with the clipboard. @typedef {{command: "copy" | "cut" | "paste", paste?: import("../guard/turn.js").Content}} ClipboardKey */

/** The longest that a script or a drag can run. */
const CALL_MS = 30_000;
const ANSWER_MS = 500;
const SHOWN_CHARS = 20_000;

/** @type {Map<number, Turn>} */
const turns = new Map();
chrome.tabs.onRemoved.addListener((tabId) => turns.delete(tabId));

/** Gives the step's caller the turn in its tab, and returns the order that tells the guard. @param {Step} step @returns {Order} */
export function takeTurn({ tab, client, hasActed }, ms = AFTERMATH_MS) {
  const last = turns.get(tab.id);
  /** @type {Turn} */
  const turn =
    last?.callerId === client
      ? last
      : { callerId: client, until: 0, runsScript: false, mayOpen: true, notes: new Set() };
  turn.until = Date.now() + ms;
  turn.mayOpen ||= !hasActed;
  if (!hasActed) turn.dropped = undefined;
  turns.set(tab.id, turn);
  return { ms, holdsWindows: isPersonBusy() };
}

/** Says what a key will do with the caller's clipboard, if anything. @param {Step} step @param {import("../input/keyboard.js").Stroke} stroke @returns {ClipboardKey | undefined} */
export function clipboardKeyOf(step, stroke) {
  const command = clipboardCommandOf(stroke);
  if (command !== "paste") return command && { command };
  const content = clipboardOf(step.client)?.content ?? {};
  if (Object.keys(content).length === 0) {
    step.note(
      "Nothing was pasted: you have copied nothing, and the user's clipboard is not used. To enter text, use control_fill.",
    );
    return { command };
  }
  const isPlain = stroke.held.length > 1;
  return { command, paste: isPlain ? { "text/plain": content["text/plain"] ?? "" } : content };
}

/** Runs in the page's own world. It settles once the worker has heard the guard's requests so far. @param {Order} order */
function tellGuard(order) {
  /** @type {import("../guard/turn.js").Kit | undefined} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  kit?.dispatch(new CustomEvent("cubby-turn", { detail: order, cancelable: true }));
  return kit?.turn.asked.then(() => {});
}

/** @param {Step} step @param {Order} order */
function tellAllFrames({ tab, signal }, order) {
  const telling = runInMainWorld({ tabId: tab.id, allFrames: true }, tellGuard, order);
  return within(signal, ANSWER_MS, Promise.allSettled([telling]));
}

/** Guards input that can land in any frame. The page script gives the order for the frames that it aims in. @template T @param {Step} step @param {() => Promise<T>} work */
export async function inAnyFrame(step, work) {
  void injectGuard({ tabId: step.tab.id, allFrames: true });
  await tellAllFrames(step, { ...takeTurn(step, CALL_MS), inputMs: CALL_MS });
  try {
    return await work();
  } finally {
    await tellAllFrames(step, { ...takeTurn(step), inputMs: -1 }).catch(() => {}); // the step may have been aborted, which is no matter here
  }
}

/** Runs in the page's own world, and gives a script its turn there. @param {Order} order @param {number} aftermathMs @param {number} answerMs @param {() => Promise<unknown>} run */
async function runWithTurn(order, aftermathMs, answerMs, run) {
  /** @type {import("../guard/turn.js").Kit | undefined} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  const tell = (/** @type {Order} */ detail) => kit?.dispatch(new CustomEvent("cubby-turn", { detail }));
  const asked = kit?.turn.asked;
  tell(order);
  const result = await run();
  tell({ ms: aftermathMs });
  // The worker has to hear of what the script has copied or opened before it replies.
  if (kit?.turn.asked !== asked)
    await Promise.race([kit?.turn.asked, new Promise((resolve) => setTimeout(resolve, answerMs))]);
  return result;
}

/** Wraps an expression for the debugger, so that the guard is told in the same command. @param {string} expression */
export function withOwnTurn(expression) {
  const order = JSON.stringify({ ms: CALL_MS, holdsWindows: isPersonBusy() });
  return `(${runWithTurn})(${order}, ${AFTERMATH_MS}, ${ANSWER_MS}, () => ${expression})`;
}

/** Guards the caller's own script. One that goes through the debugger has to be wrapped by withOwnTurn too. @template T @param {Step} step @param {() => Promise<T>} work */
export async function asOwnScript(step, work) {
  const { signal, session, tab } = step;
  const order = takeTurn(step, CALL_MS);
  const turn = /** @type {Turn} */ (turns.get(tab.id));
  if (!session.debugger.attached)
    await Promise.all([within(signal, ANSWER_MS, injectGuard({ tabId: tab.id })), tellAllFrames(step, order)]);
  turn.runsScript = true;
  try {
    return await work();
  } finally {
    const aftermath = takeTurn(step);
    if (!session.debugger.attached) await tellAllFrames(step, aftermath).catch(() => {});
    turn.runsScript = false;
  }
}

/** @param {Turn} turn @param {{content: unknown, isSecret?: boolean}} request @param {string} origin */
function noteCopy(turn, { content, isSecret }, origin) {
  const text = copyTo(turn.callerId, content, origin)["text/plain"];
  turn.copied = isSecret ? undefined : text?.slice(0, SHOWN_CHARS);
  if (isSecret) turn.notes.add("What was copied is a secret, so it is not shown. You can paste it.");
  else if (text === undefined)
    turn.notes.add(
      `The page copied no plain text. Your clipboard takes no picture, and at most ${MAX_COPIED_CHARS} characters.`,
    );
  else if (text.length > SHOWN_CHARS)
    turn.notes.add(`copied shows the first ${SHOWN_CHARS} of ${text.length} characters. A paste gives all of them.`);
}

/** A site must not get what was copied on another just because it was clicked. @param {Turn} turn @param {string} origin */
function readFor(turn, origin) {
  const clipboard = clipboardOf(turn.callerId);
  if (!clipboard) return {};
  if (turn.runsScript || (clipboard.origin === origin && origin !== "null")) return clipboard.content;
  turn.notes.add("The page may not read what you copied on another site. To give it that, press Control+V.");
  return undefined;
}

/** Opens a held window after those before it. As in the browser, one action may open one. @param {Turn} turn @param {{tabId: number, frameId: number, isLink: boolean}} request */
function queueWindow(turn, request) {
  turn.holding ??= new AbortController();
  const held = { ...request, callerId: turn.callerId, opens: turn.mayOpen, signal: turn.holding.signal };
  turn.mayOpen = false;
  turn.opening = Promise.resolve(turn.opening).then(async () => {
    const { note, isDropped } = await openHeldWindows(held);
    if (note) turn.notes.add(note);
    if (isDropped) turn.dropped = note;
  });
}

/** Answers the guard. A page can say the same things, so nothing is taken outside a turn. @param {import("../guard/turn.js").Request | undefined} request @param {chrome.runtime.MessageSender} sender */
export function answerGuard(request, { tab, frameId = 0, origin = "null", url }) {
  const turn = turns.get(tab?.id ?? -1);
  if (tab?.id === undefined || !turn || Date.now() > turn.until + ANSWER_MS) return undefined;
  if (request?.kind === "window") {
    queueWindow(turn, { tabId: tab.id, frameId, isLink: request.isLink === true });
  } else if (request?.kind === "menu") {
    turn.notes.add(
      "The page has no menu of its own here, and the browser's is for the user alone. control_page gives a link's address, and Control+C copies a selection.",
    );
  } else if (!isAllowed(origin === "null" ? url : origin)) {
    turn.notes.add("A frame of a site that the user has not allowed was kept from your clipboard.");
  } else if (request?.kind === "copy") noteCopy(turn, request, origin);
  else if (request?.kind === "read") return readFor(turn, origin);
  return undefined;
}

/** Waits for the windows that the step's action has asked for, and says whether there were any. It fails if one was dropped. @param {Step} step */
export async function awaitHeldWindows({ tab, client, signal }) {
  const turn = turns.get(tab.id);
  if (turn?.callerId !== client || !turn.opening) return false;
  await abortable(signal, turn.opening);
  const { dropped } = turn;
  turn.dropped = undefined;
  if (!dropped) return true;
  turn.notes.delete(dropped);
  throw new Failure("busy", `The page has had the action. ${dropped}`);
}

/** Keeps the windows of a stopped action from opening later. @param {number} [tabId] by default, those of all tabs */
export function dropHeldWindows(tabId) {
  for (const [id, turn] of turns) {
    if (tabId !== undefined && id !== tabId) continue;
    turn.holding?.abort();
    turn.holding = undefined;
  }
}

/** Adds what the guard has reported since the caller's last reply about the tab. @template {{note?: string, copied?: string}} Reply @param {string} callerId @param {number | undefined} tabId @param {Reply} reply @returns {Reply} */
export function withGuardsReports(callerId, tabId, reply) {
  const turn = turns.get(tabId ?? -1);
  if (turn?.callerId !== callerId || (turn.copied === undefined && turn.notes.size === 0)) return reply;
  const note = [reply.note, ...turn.notes].join(" ").trim() || undefined;
  const copied = turn.copied ?? reply.copied;
  turn.copied = undefined;
  turn.notes.clear();
  return { ...reply, copied, note };
}
