// While agents act, ../../pdf/pdf.js is the browser's handler of PDFs in tabs, and so gets their files.
// capture.js cannot do that for a tab that a page opens, whose request leaves before the debugger can attach.

import { NEVER_ABORTED, sleep } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { ABORTED } from "../settle/navigation.js";

/** @typedef {{type: "pdfAddress"} | {type: "pdfViewer", ms: number}} Question */

/** A page may first ask its server, and open the PDF this long after an action began. */
const ACTION_MS = 10_000;
/** A blank window may wait this long for its address, and a server may take this long to make the file. */
const LOADING_MS = 60_000;
const STARTING_MS = 8000;
const RETRY_MS = 50;

/** The timers of the latest action, and of each tab that awaits a document. @type {Map<number | "action", ReturnType<typeof setTimeout>>} */
const awaited = new Map();

function applyChoice() {
  // Browsers before Chrome 151 have no such handlers.
  chrome.mimeHandler?.setMimeHandlerOptions("application/pdf", { enabled: awaited.size > 0 }).catch(() => {});
}

/** @param {number | "action"} key */
function stopAwaiting(key) {
  clearTimeout(awaited.get(key));
  if (awaited.delete(key) && awaited.size === 0) applyChoice();
}

/** @param {number | "action"} key @param {number} ms */
function awaitPdf(key, ms) {
  const isFirst = awaited.size === 0;
  clearTimeout(awaited.get(key));
  awaited.set(key, setTimeout(stopAwaiting, ms, key));
  if (isFirst) applyChoice();
}

/** Comes before the action, since a server can answer before word of a new tab gets here. */
export function expectPdf() {
  awaitPdf("action", ACTION_MS);
}

/** Follows the events of a tab that agents work in. @param {number} tabId @param {import("../tab/events.js").TabEvent} event */
export function noteLoads(tabId, { name, detail }) {
  if (!awaited.has("action")) return;
  if (name === "opened") awaitPdf(detail.tabId, LOADING_MS);
  else if (name === "navigating" && detail.frameId === 0) awaitPdf(tabId, LOADING_MS);
}

/** The handler's page starts a moment after the page around it. @param {number} tabId @param {Question} question */
async function askHandler(tabId, question) {
  for (const end = performance.now() + STARTING_MS; performance.now() < end; await sleep(NEVER_ABORTED, RETRY_MS)) {
    const reply = await chrome.tabs.sendMessage(tabId, question).catch(() => undefined);
    if (reply?.isCutShort)
      throw new Failure("invalid_argument", "The PDF is damaged or incomplete. Download it again.");
    if (reply) return reply.answer;
  }
  throw new Failure(
    "page_not_accessible",
    "The tab no longer has its PDF, as happens when Cubby's extension restarts. Cubby does not ask the server twice. If the link may be used again, open it again.",
  );
}

/** @param {number} tabId @returns {Promise<string>} a blob's address */
export function handledFile(tabId) {
  return askHandler(tabId, { type: "pdfAddress" });
}

/** @param {number} tabId @param {number} ms @returns {Promise<import("../../shared/pdfviewer.js").Answer>} */
export function askHandledViewer(tabId, ms) {
  return askHandler(tabId, { type: "pdfViewer", ms });
}

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url }) => {
  if (frameId === 0 && url !== "about:blank") stopAwaiting(tabId);
});
chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error }) => {
  // A load is also aborted when the page sends its window elsewhere.
  if (frameId === 0 && error !== ABORTED) stopAwaiting(tabId);
});
chrome.tabs.onRemoved.addListener(stopAwaiting);
// The browser stores the choice, and a new extension begins with the handler on.
applyChoice();
