// Keeps the bytes of each PDF that arrives in a tab with the debugger. The browser hands them to its viewer and keeps no copy
// of a `no-store` answer, and a second request could spend a one-time address or repeat a form.

import { MAX_PDF_BYTES } from "../../shared/budget.js";
import { isCausedBy } from "../call/classify.js";
import { removeDeadFrames } from "../tab/otherextensions.js";
import { Recent } from "./recent.js";

/** @typedef {import("devtools-protocol").Protocol.Fetch.RequestPausedEvent} Paused */

const HOUR_MS = 3_600_000;
/** A document shows well within this time after its last byte. */
const COMMIT_MS = 20_000;
const MAX_KEPT_CHARS = 96 << 20;

/** Base64, by tab and address, until the document shows. It is "" if two answers differ. @type {Recent<string>} */
const arriving = new Recent(MAX_KEPT_CHARS, COMMIT_MS);
/** Base64, by the document's id. @type {Recent<string>} */
const kept = new Recent(MAX_KEPT_CHARS, HOUR_MS);
/** The document whose bytes are kept, by tab and frame. @type {Map<string, string>} */
const holders = new Map();
/** The address that each frame was sent to, before any redirect. @type {Recent<string>} */
const requested = new Recent(500, HOUR_MS);
/** The frame that got the latest answer to a GET of each address. The HTTP cache has no other's. @type {Recent<string>} */
const lastReceivers = new Recent(500, HOUR_MS);

/** @param {string} url */
export function withoutHash(url) {
  return url.split("#", 1)[0];
}

/** @param {string} documentId */
export function keptPdf(documentId) {
  return kept.get(documentId);
}

/** @param {number} tabId @param {number} frameId */
export function requestedAddress(tabId, frameId) {
  return requested.get(`${tabId} ${frameId}`);
}

/** Whether what the HTTP cache may have for an address is what this frame shows. @param {number} tabId @param {number} frameId @param {string} url */
export function isLastReceiver(tabId, frameId, url) {
  return lastReceivers.get(withoutHash(url)) === `${tabId} ${frameId}`;
}

/** @param {Paused} paused */
function willBeShownAsPdf({ responseStatusCode = 0, responseHeaders = [] }) {
  const header = (/** @type {string} */ wanted) =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
  return (
    responseStatusCode >= 200 &&
    responseStatusCode < 300 &&
    /^\s*(application|text)\/pdf\b/i.test(header("content-type")) &&
    !/^\s*attachment/i.test(header("content-disposition")) &&
    Number(header("content-length")) <= MAX_PDF_BYTES
  );
}

/** @param {chrome.debugger.DebuggerSession} source @param {Paused} paused */
async function keep(source, { requestId, request }) {
  const answer = await chrome.debugger.sendCommand(source, "Fetch.getResponseBody", { requestId });
  const body = `${answer?.body}`;
  const key = `${source.tabId} ${withoutHash(request.url)}`;
  if (answer?.base64Encoded) arriving.set(key, (arriving.get(key) ?? body) === body ? body : "", body.length);
}

/** @param {string} place a tab and a frame, or a tab with all its frames */
function release(place) {
  for (const [holder, documentId] of holders) {
    if (!`${holder} `.startsWith(`${place} `)) continue;
    kept.delete(documentId);
    holders.delete(holder);
  }
}

// This needs no session, so that a worker which has just started lets the page go on too.
chrome.debugger.onEvent.addListener(async (source, method, params) => {
  if (method !== "Fetch.requestPaused") return;
  const paused = /** @type {Paused} */ (/** @type {unknown} */ (params));
  if (willBeShownAsPdf(paused)) await keep(source, paused).catch(() => {});
  const goOn = () => chrome.debugger.sendCommand(source, "Fetch.continueRequest", { requestId: paused.requestId });
  await goOn()
    .catch(async (error) => {
      if (source.tabId === undefined || !isCausedBy(error, "offLimits")) return;
      await removeDeadFrames(source.tabId);
      await goOn();
    })
    .catch(() => {}); // the request or the debugger has gone
});
chrome.webNavigation.onBeforeNavigate.addListener(({ tabId, frameId, url }) => {
  arriving.delete(`${tabId} ${withoutHash(url)}`);
  if (frameId !== 0 && url.startsWith("http")) requested.set(`${tabId} ${frameId}`, withoutHash(url));
});
chrome.webNavigation.onErrorOccurred.addListener(({ tabId, url }) => arriving.delete(`${tabId} ${withoutHash(url)}`));
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url, documentId }) => {
  const key = `${tabId} ${withoutHash(url)}`;
  const body = arriving.get(key);
  release(`${tabId} ${frameId}`);
  if (!body) return;
  arriving.delete(key);
  kept.set(documentId, body, body.length);
  holders.set(`${tabId} ${frameId}`, documentId);
});
chrome.tabs.onRemoved.addListener((tabId) => release(`${tabId}`));
chrome.webRequest.onCompleted.addListener(
  ({ tabId, frameId, url, method, type, fromCache }) => {
    if (type === "main_frame" && method === "GET") lastReceivers.set(withoutHash(url), `${tabId} ${frameId}`);
    else if (!fromCache) lastReceivers.delete(withoutHash(url));
  },
  { urls: ["<all_urls>"], types: ["main_frame", "xmlhttprequest"] },
);
