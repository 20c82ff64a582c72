// Which tabs show the answer to a form. Loading such a page again sends the form again, which can order or pay twice.

import { Failure } from "../call/failure.js";
import { ABORTED } from "../settle/navigation.js";
import { StoredByTab } from "./storedbytab.js";

/** The error of a form's answer that the browser has not kept. */
export const NOT_KEPT = "net::ERR_CACHE_MISS";

export const RESEND_REMEDY =
  "Use control_navigate, which loads an address without the form, or send the form anew if the user wants it twice.";

/** The address that each tab is posting to. @type {Map<number, string>} */
const posting = new Map();
/** @type {StoredByTab<true>} */
const answers = new StoredByTab("formAnswer");
const withoutFragment = (/** @type {string} */ url) => url.split("#", 1)[0];

/** @param {number} tabId */
export function showsFormAnswer(tabId) {
  return answers.get(tabId);
}

export function wouldResend() {
  return new Failure(
    "navigation_failed",
    `This page is the answer to a form, and to reload it would send the form again. Nothing was sent. ${RESEND_REMEDY}`,
  );
}

/** @param {{tabId: number, frameId: number, url: string, error?: string}} arrival */
function noteArrival({ tabId, frameId, url, error }) {
  if (frameId !== 0 || error === ABORTED) return;
  const isAnswer = error === NOT_KEPT || posting.get(tabId) === withoutFragment(url);
  void answers.set(tabId, isAnswer || undefined);
  posting.delete(tabId);
}

// A redirect comes here again, with the method that it leads to.
chrome.webRequest.onBeforeRequest.addListener(
  ({ tabId, method, url }) =>
    void (method === "POST" ? posting.set(tabId, withoutFragment(url)) : posting.delete(tabId)),
  { urls: ["<all_urls>"], types: ["main_frame"] },
);
chrome.webNavigation.onCommitted.addListener(noteArrival);
chrome.webNavigation.onErrorOccurred.addListener((detail) => detail.processId < 0 && noteArrival(detail));
// The browser forgets the form once the page writes its own history.
chrome.webNavigation.onHistoryStateUpdated.addListener(({ tabId, frameId }) => {
  if (frameId === 0) void answers.set(tabId, undefined);
});
chrome.tabs.onRemoved.addListener((tabId) => posting.delete(tabId));
