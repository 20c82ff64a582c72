// One stream of events for each tab, from the debugger, the content scripts and the browser's other APIs.

/** @typedef {import("devtools-protocol/types/protocol-mapping.js").ProtocolMapping.Events} DebuggerEvents */
/** @typedef {Exclude<import("../../page/call/early.js").Report, {type: "guard" | "key" | "edit"}>} Report */
/** @typedef {{frameId: number, url: string}} FrameDetail */
/**
 * The detail of each event, by its name.
 * @typedef {{[Name in keyof DebuggerEvents]: DebuggerEvents[Name][0]}
 *   & {[Sent in Report as Sent["type"]]: Sent & {frameId: number}}
 *   & Record<"navigating" | "committed" | "parsed" | "moved", FrameDetail>
 *   & Record<"detached" | "closed", undefined>
 *   & {failed: FrameDetail & {error: string}, opened: {tabId: number, url: string}, authRequired: {url: string, type: string}}} Details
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

chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
  const name = /** @type {keyof DebuggerEvents} */ (method);
  emit(tabId, name, /** @type {Details[typeof name]} */ (params), sessionId);
});
chrome.debugger.onDetach.addListener((source) => emit(source.tabId, "detached"));
chrome.tabs.onRemoved.addListener((tabId) => emit(tabId, "closed"));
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
chrome.webRequest.onAuthRequired.addListener((detail) => void emit(detail.tabId, "authRequired", detail), {
  urls: ["<all_urls>"],
});
