// One stream of events for each tab, from the debugger, the content scripts and the browser's other APIs.
import { within } from "../call/abort.js";
import { noteAnswer } from "../documents/arrivals.js";

/** @typedef {import("devtools-protocol/types/protocol-mapping.js").ProtocolMapping.Events} DebuggerEvents */
/** @typedef {Exclude<import("../../page/call/early.js").Report, {type: "guard" | "key" | "edit" | "answeredAt"}>} Report */
/** @typedef {{frameId: number, url: string}} FrameDetail */
/**
 * The detail of each event, by its name.
 * @typedef {{[Name in keyof DebuggerEvents]: DebuggerEvents[Name][0]}
 *   & {[Sent in Report as Sent["type"]]: Sent & {frameId: number}}
 *   & Record<"navigating" | "committed" | "parsed" | "moved", FrameDetail>
 *   & Record<"detached" | "closed" | "updated" | "downloadsChanged" | "requestEnded" | "pdfHandled", undefined>
 *   & {failed: FrameDetail & {error: string}, opened: {tabId: number, url: string}}
 *   & {answered: FrameDetail & {statusCode: number}, transferred: {url: string, timeStamp: number}, authRequired: {url: string, type: string, isProxy: boolean}}} Details
 */
/** `child` is the debugger's session of a frame in another process. @typedef {{[Name in keyof Details]: {name: Name, detail: Details[Name], child?: string}}[keyof Details]} TabEvent */
/** @typedef {(event: TabEvent) => void} Listener */

/** @type {Map<number, Set<Listener>>} */
const listeners = new Map();

/** @param {number} tabId @param {Listener} listener @returns {() => void} ends the listening */
export function listen(tabId, listener) {
  const own = listeners.get(tabId) ?? new Set();
  listeners.set(tabId, own.add(listener));
  return () => {
    if (own.delete(listener) && own.size === 0) listeners.delete(tabId);
  };
}

/** @template {keyof Details} Name @param {number | undefined} tabId @param {Name} name @param {Details[Name]} [detail] @param {string} [child] */
export function emit(tabId, name, detail, child) {
  const event = /** @type {TabEvent} */ ({ name, detail, child });
  for (const listener of [...(listeners.get(tabId ?? -1) ?? [])]) listener(event);
}

/**
 * Waits at most `ms` for a condition, which is looked at again after each event of the tab. Says whether it holds.
 * @param {AbortSignal} signal @param {number} tabId @param {number} ms @param {() => unknown} holds may give a promise
 */
export async function untilEvent(signal, tabId, ms, holds) {
  const end = performance.now() + ms;
  /** @type {PromiseWithResolvers<void>} */
  let next = Promise.withResolvers();
  const stop = listen(tabId, () => next.resolve());
  try {
    while (!(await holds())) {
      if (performance.now() >= end) return false;
      await within(signal, end - performance.now(), next.promise);
      next = Promise.withResolvers();
    }
    return true;
  } finally {
    stop();
  }
}

chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
  const name = /** @type {keyof DebuggerEvents} */ (method);
  emit(tabId, name, /** @type {Details[typeof name]} */ (params), sessionId);
});
chrome.debugger.onDetach.addListener((source) => emit(source.tabId, "detached"));
chrome.tabs.onRemoved.addListener((tabId) => emit(tabId, "closed"));
chrome.tabs.onUpdated.addListener((tabId) => emit(tabId, "updated"));
chrome.webNavigation.onCreatedNavigationTarget.addListener((detail) => emit(detail.sourceTabId, "opened", detail));
chrome.webNavigation.onBeforeNavigate.addListener((detail) => emit(detail.tabId, "navigating", detail));
chrome.webNavigation.onCommitted.addListener((detail) => emit(detail.tabId, "committed", detail));
chrome.webNavigation.onDOMContentLoaded.addListener((detail) => emit(detail.tabId, "parsed", detail));
chrome.webNavigation.onCompleted.addListener((detail) => emit(detail.tabId, "parsed", detail));
// An error with a process is that of a document that was already shown and has stopped loading.
chrome.webNavigation.onErrorOccurred.addListener((detail) =>
  emit(detail.tabId, detail.processId < 0 ? "failed" : "parsed", detail),
);
chrome.webNavigation.onReferenceFragmentUpdated.addListener((detail) => emit(detail.tabId, "moved", detail));
chrome.webNavigation.onHistoryStateUpdated.addListener((detail) => emit(detail.tabId, "moved", detail));
const urls = ["<all_urls>"];
chrome.webRequest.onAuthRequired.addListener((detail) => void emit(detail.tabId, "authRequired", detail), { urls });
chrome.webRequest.onHeadersReceived.addListener((detail) => void emit(detail.tabId, "answered", detail), {
  urls,
  types: ["main_frame", "sub_frame"],
});
chrome.webRequest.onCompleted.addListener(
  (detail) => {
    noteAnswer(detail);
    emit(detail.tabId, "transferred", detail);
  },
  { urls, types: ["xmlhttprequest"] },
);
