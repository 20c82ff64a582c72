// Whether the person is busy in any program, and whether they are typing in one of this browser's pages.
// A page cannot tell their keys from Cubby's, so the time of each is compared here.
import { NEVER_ABORTED, sleep, within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { ask } from "../link/connection.js";

/** Three seconds, and the 100 ms for which a page reports no further key. */
const TYPING_MS = 3100;
const MAX_SPANS = 200;
/** The person is busy for this long after their last input. It is Pause in internal/platform/idle. */
const BUSY_MS = 5000;
/** What Cubby has said of their input is good for this long. */
const FRESH_MS = 200;
/** How long an action waits for the person to stop typing in its tab. */
const TYPING_WAIT_MS = 10_000;

/** When Cubby's own keys were under way. @type {{tabId: number, from: number, until: number}[]} */
const spans = [];
let lastKey = { tabId: 0, windowId: 0, at: 0 };
/** The system's latest input, and when Cubby last looked. The debugger's input is none. */
const system = { inputAt: 0, knownAt: 0 };

/** The person's setting, as an agent's latest call gave it. */
export const settings = { yieldToPerson: false };

/** Sends keys, and remembers when, so that they are not taken for the person's. @template T @param {number} tabId @param {() => Promise<T>} send */
export function sendOwnKeys(tabId, send) {
  const span = { tabId, from: Date.now(), until: Number.POSITIVE_INFINITY };
  if (spans.push(span) > MAX_SPANS) spans.shift();
  return send().finally(() => {
    span.until = Date.now();
  });
}

/** Notes a trusted key that a page got, and says whether it was the person's. @param {number} tabId @param {number} windowId @param {number} at */
export function noteKey(tabId, windowId, at) {
  // The clocks of two processes can round differently.
  const isCubbys = spans.some((span) => span.tabId === tabId && span.from - 5 <= at && at <= span.until + 5);
  if (!isCubbys) lastKey = { tabId, windowId, at: Math.min(at, Date.now()) };
  return !isCubbys;
}

/** Whether the person has pressed a key in any page of this browser in the last moments. */
export function isPersonTyping() {
  return Date.now() - lastKey.at < TYPING_MS;
}

/** The tab that has to stay in front because the person is typing in it, if there is one. */
export function typingTabId(yieldToPerson = settings.yieldToPerson) {
  return yieldToPerson && isPersonTyping() ? lastKey.tabId : undefined;
}

export function typingWindowId() {
  return isPersonTyping() ? lastKey.windowId : undefined;
}

/** Notes how long the person had rested at a time. @param {number | undefined} idleMs @param {number} at */
export function noteIdle(idleMs, at) {
  system.knownAt = at;
  system.inputAt = idleMs === undefined || idleMs >= BUSY_MS ? 0 : at - idleMs;
}

/** Whether no window may take the focus now, as far as is known. */
export function isPersonBusy(yieldToPerson = settings.yieldToPerson) {
  return yieldToPerson && Date.now() - Math.max(system.inputAt, lastKey.at) < BUSY_MS;
}

/** Like isPersonBusy, but asks Cubby first if the call has been running for a while. */
export async function checkPersonBusy(yieldToPerson = settings.yieldToPerson) {
  if (yieldToPerson && Date.now() - system.knownAt > FRESH_MS) {
    const asking = ask("idle").then((idleMs) => noteIdle(idleMs, Date.now()));
    await within(NEVER_ABORTED, 1000, asking).catch(() => {}); // without Cubby, the call is over anyway
  }
  return isPersonBusy(yieldToPerson);
}

/** Waits at most `ms` for the person to rest, and says whether they do. @param {AbortSignal} signal @param {number} ms */
export async function awaitPause(signal, ms) {
  // No event tells that the person has stopped, so Cubby is asked again when their pause would be long enough.
  for (const end = Date.now() + ms; await checkPersonBusy(); ) {
    if (Date.now() >= end) return false;
    await sleep(signal, Math.min(end, Math.max(system.inputAt, lastKey.at) + BUSY_MS) - Date.now());
  }
  return true;
}

/** Keeps an action from coming between the person's keys in a tab. Says whether it had to wait. @param {AbortSignal} signal @param {number} tabId @param {string} where ends "The user is typing" */
export async function awaitEndOfTyping(signal, tabId, where = "in this tab") {
  if (typingTabId() !== tabId) return false;
  for (const end = Date.now() + TYPING_WAIT_MS; typingTabId() === tabId; ) {
    if (Date.now() >= end)
      throw new Failure(
        "busy",
        `The user is typing ${where}, and has not paused for ${TYPING_WAIT_MS / 1000} s, so the action was held back. Try again later, or open a tab of your own.`,
      );
    await sleep(signal, Math.min(end, lastKey.at + TYPING_MS) - Date.now());
  }
  return true;
}
