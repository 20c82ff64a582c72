// Remembers which frame asked for which address, so that a shown PDF can be found again without a request.

import { Recent } from "./recent.js";

const HOUR_MS = 3_600_000;

/** The address that each frame was sent to, before any redirect. @type {Recent<string>} */
const requested = new Recent(500, HOUR_MS);
/** The frames that got the server's latest answer to a GET of each address. The HTTP cache has no other's. @type {Recent<Set<string>>} */
const lastReceivers = new Recent(500, HOUR_MS);

/** @param {string} url */
export function withoutHash(url) {
  return url.split("#", 1)[0];
}

/** @param {number} tabId @param {number} frameId */
export function requestedAddress(tabId, frameId) {
  return requested.get(`${tabId} ${frameId}`);
}

/** Whether what the HTTP cache may have for an address is what this frame shows. @param {number} tabId @param {number} frameId @param {string} url */
export function isLastReceiver(tabId, frameId, url) {
  return lastReceivers.get(withoutHash(url))?.has(`${tabId} ${frameId}`) ?? false;
}

/** An answer from the server replaces what the HTTP cache had. @param {{url: string, fromCache: boolean}} answer */
export function noteAnswer({ url, fromCache }) {
  if (!fromCache) lastReceivers.delete(withoutHash(url));
}

chrome.webNavigation.onBeforeNavigate.addListener(({ tabId, frameId, url }) => {
  if (frameId !== 0 && url.startsWith("http")) requested.set(`${tabId} ${frameId}`, withoutHash(url));
});
chrome.webRequest.onCompleted.addListener(
  (answer) => {
    noteAnswer(answer);
    if (answer.method !== "GET") return;
    const url = withoutHash(answer.url);
    lastReceivers.set(url, (lastReceivers.get(url) ?? new Set()).add(`${answer.tabId} ${answer.frameId}`));
  },
  { urls: ["<all_urls>"], types: ["main_frame"] },
);
