// One stream of events for each tab, from the debugger, the content scripts and the browser's other APIs.

/** @typedef {(name: string, detail: any, sessionId?: string) => void} Listener */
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

/** @param {number | undefined} tabId @param {string} name @param {unknown} [detail] @param {string} [sessionId] */
export function emit(tabId, name, detail, sessionId) {
  for (const listener of [...(listeners.get(tabId ?? -1) ?? [])]) listener(name, detail, sessionId);
}

chrome.debugger.onEvent.addListener((source, method, params) => emit(source.tabId, method, params, source.sessionId));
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

/** Lets code wait for a condition that event listeners make true. */
export class Signal {
  #next = Promise.withResolvers();

  raise() {
    this.#next.resolve(undefined);
    this.#next = Promise.withResolvers();
  }

  /** @param {import("./scope.js").Scope} scope @param {number} ms @param {() => unknown} holds */
  async until(scope, ms, holds) {
    const end = performance.now() + ms;
    while (!holds() && performance.now() < end) await scope.within(end - performance.now(), this.#next.promise);
    return Boolean(holds());
  }
}
