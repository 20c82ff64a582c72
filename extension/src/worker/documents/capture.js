// Takes a copy of a PDF as it arrives from its server in a tab that has the debugger. content/pdf.js is the other side.
// The browser detaches the debugger when its viewer starts, and the viewer gives nobody the file. So the viewer waits for this.

import { NEVER_ABORTED } from "../call/abort.js";
import { emit, untilEvent } from "../tab/events.js";
import { withoutHash } from "./arrivals.js";
import { Recent } from "./recent.js";

/** The browser takes no more of an answer until the viewer reads it. */
const MAX_BYTES = 2 << 20;
const ARRIVAL_MS = 2000;
const MINUTE_MS = 60_000;

/** @typedef {{requestId: string, url: string, sessionId?: string, isTooLarge?: boolean}} Request */

/** Each tab's latest requests for documents, by the debugger's id of the frame. @type {Map<number, Map<string, Request>>} */
const requests = new Map();
/** The address of the answer that each frame has received to its end. @type {Recent<string>} */
const received = new Recent(500, MINUTE_MS);
/** Base64, by the id of the document. @type {Recent<string>} */
const captured = new Recent(20_000_000, 60 * MINUTE_MS);

/** Waits until the document has let its viewer start. @param {number} tabId @param {string} documentId @returns {Promise<string | undefined>} base64 */
export async function capturedPdf(tabId, documentId) {
  const func = () => Reflect.get(globalThis, Symbol.for("cubby.pdfShown"));
  await chrome.scripting.executeScript({ target: { tabId, documentIds: [documentId] }, injectImmediately: true, func });
  return captured.get(documentId);
}

/** The debugger gives a file that happens to be UTF-8 as text. @param {string} text */
function toBase64(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {number} tabId @param {Request} request */
async function pdfOf(tabId, { requestId, sessionId }) {
  const asking = chrome.debugger.sendCommand({ tabId, sessionId }, "Network.getResponseBody", { requestId });
  const kept = /** @type {{body: string, base64Encoded: boolean} | undefined} */ (await asking.catch(() => undefined));
  if (!kept) return undefined;
  // Where the browser has no copy, it gives the HTML that it puts around its viewer.
  const start = kept.base64Encoded ? atob(kept.body.slice(0, 1368)) : kept.body.slice(0, 1024);
  if (!start.includes("%PDF-")) return undefined;
  return kept.base64Encoded ? kept.body : toBase64(kept.body);
}

/** @param {number} tabId @param {number} frameId @param {string} documentId @param {string} url */
async function capture(tabId, frameId, documentId, url) {
  const alike = () => [...(requests.get(tabId) ?? [])].filter(([, request]) => request.url === url);
  const isWhole = () => received.get(`${tabId} ${frameId}`) === url;
  await untilEvent(NEVER_ABORTED, tabId, ARRIVAL_MS, () => alike().every(([, one]) => one.isTooLarge) || isWhole());
  // The debugger and the extension number frames differently, so only the address tells which request it was.
  const [only, twin] = alike();
  if (!only || twin) return;
  const [frame, request] = only;
  requests.get(tabId)?.delete(frame);
  const pdf = isWhole() && !request.isTooLarge && (await pdfOf(tabId, request));
  if (pdf) captured.set(documentId, pdf, pdf.length);
}

chrome.runtime.onMessage.addListener((message, { tab, frameId = 0, documentId, url }, respond) => {
  if (message !== "pdfArrives" || tab?.id === undefined || !documentId || !url) return false;
  capture(tab.id, frameId, documentId, withoutHash(url)).then(respond, respond);
  return true;
});

/** @param {number} tabId @param {string} requestId */
function forget(tabId, requestId) {
  const ofTab = requests.get(tabId) ?? new Map();
  for (const [frame, request] of ofTab) if (request.requestId === requestId) ofTab.delete(frame);
}

/** @param {Record<string, string>} headers */
function isTooLarge(headers) {
  return Object.entries(headers).some(([name, value]) => /^content-length$/i.test(name) && Number(value) > MAX_BYTES);
}

chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, method, params) => {
  const { name, detail } = /** @type {import("../tab/events.js").TabEvent} */ ({ name: method, detail: params });
  if (name === "Network.requestWillBeSent" && detail.type === "Document" && detail.frameId) {
    const request = { requestId: detail.requestId, url: detail.request.url, sessionId };
    requests.set(tabId, (requests.get(tabId) ?? new Map()).set(detail.frameId, request));
  } else if (name === "Network.responseReceived" && detail.type === "Document") {
    if (detail.response.mimeType !== "application/pdf") forget(tabId, detail.requestId);
    for (const request of requests.get(tabId)?.values() ?? [])
      if (request.requestId === detail.requestId) request.isTooLarge = isTooLarge(detail.response.headers);
  } else if (name === "Network.loadingFailed" && detail.type === "Document") forget(tabId, detail.requestId);
  else if (name === "Page.frameDetached" && detail.reason === "remove") requests.get(tabId)?.delete(detail.frameId);
});
chrome.debugger.onDetach.addListener(({ tabId = -1 }) => requests.delete(tabId));
chrome.tabs.onRemoved.addListener((tabId) => requests.delete(tabId));
chrome.webNavigation.onBeforeNavigate.addListener(({ tabId, frameId }) => received.delete(`${tabId} ${frameId}`));
// The debugger's own loadingFinished is that of the HTML around the viewer, and says nothing of the file.
chrome.webRequest.onCompleted.addListener(
  ({ tabId, frameId, url }) => {
    if (!requests.has(tabId)) return;
    received.set(`${tabId} ${frameId}`, withoutHash(url));
    emit(tabId, "requestEnded");
  },
  { urls: ["<all_urls>"], types: ["main_frame", "sub_frame", "object"] },
);
