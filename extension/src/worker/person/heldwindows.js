// Opens the windows that the guard has held back for a busy person (guard/windows.js).
// The browser raises its window for each tab that a page opens, but not for one that an extension opens.

import { NEVER_ABORTED, within } from "../call/abort.js";
import { isAllowed } from "../rules/sites.js";
import { ABORTED } from "../settle/navigation.js";
import { emit, listen } from "../tab/events.js";
import { runInMainWorld } from "../tab/inject.js";
import { followToNewTab } from "../tab/owntab.js";
import { sessionOf } from "../tab/session.js";
import { awaitLoaded, findTab } from "../tab/tabs.js";
import { BUSY } from "./front.js";
import { awaitPause } from "./person.js";
import { beginAction } from "./switches.js";

/** `opens` is false for a second window of one action, which the browser would block. `signal` fires when the action is called off. @typedef {{tabId: number, frameId: number, callerId: string, isLink: boolean, opens: boolean, signal: AbortSignal}} Held */
/** `isDropped` says that what the action asked for has not happened. @typedef {{note?: string, isDropped?: boolean}} Outcome */

/** How long a window that needs its opener waits for the person to pause. */
const PAUSE_WAIT_MS = 8000;
const OPEN_MS = 2000;
const COMMIT_MS = 5000;

/** Runs in the page's own world. @param {boolean} opens @returns {{url: string, referrer: string} | undefined} */
function endOldest(opens) {
  return Reflect.get(window, Symbol.for("cubby.turn"))?.turn.held.shift()?.end(opens);
}

/** @param {Held} held @param {boolean} opens */
async function endInPage({ tabId, frameId }, opens) {
  const ending = runInMainWorld({ tabId, frameIds: [frameId] }, endOldest, opens);
  return (await within(NEVER_ABORTED, OPEN_MS, ending).catch(() => undefined))?.[0]?.result ?? undefined;
}

/** Begins to listen for one of these events. The function that it returns waits at most `ms` for it. @param {number} tabId @param {string[]} names */
function expectEvent(tabId, ...names) {
  const { promise, resolve } = Promise.withResolvers();
  const stop = listen(tabId, ({ name }) => names.includes(name) && resolve(name));
  return (/** @type {number} */ ms) => within(NEVER_ABORTED, ms, promise).finally(stop);
}

/** Lets the page open its window after all. The gesture of its click has lapsed, so it gets a new one. @param {Held} held */
async function openAsAsked(held) {
  const { debugger: connection } = sessionOf(held.tabId);
  const endAction = beginAction(held.tabId, held.callerId);
  const awaitOpened = expectEvent(held.tabId, "opened");
  const processes = [undefined, ...(held.frameId === 0 ? [] : connection.frameSessions)];
  const gestures = processes.map((child) =>
    connection.send("Runtime.evaluate", { expression: "0", userGesture: true }, child),
  );
  await within(NEVER_ABORTED, OPEN_MS, Promise.allSettled(gestures));
  const wasThere = await endInPage(held, true);
  await awaitOpened(wasThere ? OPEN_MS : 0);
  endAction();
  return wasThere !== undefined;
}

/** @param {number} openerTabId @param {string} url @param {string} referrer */
async function openBehind(openerTabId, url, referrer) {
  const { windowId } = await findTab(openerTabId);
  const isNormal = (await chrome.windows.get(windowId)).type === "normal";
  const place = isNormal ? { windowId, openerTabId } : {};
  const { id = 0 } = await chrome.tabs.create({ url: "about:blank", active: false, ...place });
  emit(openerTabId, "opened", { tabId: id, url });
  const { debugger: connection } = sessionOf(id);
  await Promise.all([connection.attach(), awaitLoaded(NEVER_ABORTED, id)]);
  const awaitArrival = expectEvent(id, "committed", "failed", "closed");
  const go = async () => {
    if (!connection.attached) return void (await chrome.tabs.update(id, { url }));
    const { errorText } = await connection.send("Page.navigate", {
      url,
      referrer,
      referrerPolicy: "strictOriginWhenCrossOrigin",
    });
    // The browser closes a link's new tab if all that came was a download.
    if (errorText === ABORTED) await chrome.tabs.remove(id);
  };
  go().catch(() => {}); // the tab may be closed meanwhile
  await awaitArrival(COMMIT_MS);
  return id;
}

/** Deals with the oldest window that a frame holds, and says what the agent has to know. It never throws. @param {Held} held @returns {Promise<Outcome>} */
export async function openHeldWindows(held) {
  const { signal, callerId, tabId } = held;
  const isGone = { note: `${BUSY}, and the page moved on before its new window could open.`, isDropped: true };
  const hasPaused = !held.isLink && held.opens && (await awaitPause(signal, PAUSE_WAIT_MS).catch(() => false));
  if (hasPaused && !signal.aborted) return (await openAsAsked(held)) ? {} : isGone;
  const ended = await endInPage(held, false);
  if (signal.aborted) return { note: "The page's new window was not opened, because its action was stopped." };
  if (!ended) return isGone;
  const url = String(ended.url);
  if (!held.opens) return { note: `A further window was blocked${isAllowed(url) ? `: ${url.slice(0, 500)}` : ""}.` };
  if (!/^(blob:)?https?:/.test(url)) {
    const note = `${BUSY}, so the page's new window did not open, and no form was sent to it. Try again when they have paused.`;
    return { note, isDropped: true };
  }
  const id = await openBehind(tabId, url, String(ended.referrer)).catch(() => undefined);
  if (id === undefined) return isGone;
  // Had the person not been busy, the tab would have come to the front, and so become the caller's own.
  followToNewTab(callerId, tabId, id);
  const limit = held.isLink
    ? ""
    : " It has no tie to the page that opened it. If it needs one, as a sign-in does, repeat the action when they have paused.";
  return { note: `${BUSY}, so the new tab opened in the background. Your calls now go there.${limit}` };
}
