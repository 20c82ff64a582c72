// Asks ../../pdf/pdf.js about the PDF that it has received in a tab. handler.js decides which PDFs go there.

import { NEVER_ABORTED } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { untilEvent } from "../tab/events.js";
import { damaged, wentAway } from "./failures.js";

/** @typedef {{type: "pdfAddress"} | {type: "pdfViewer", ms: number}} Question */
/** @typedef {{tabId: number, documentId: string}} Shown */

const STARTING_MS = 8000;

/** The handler's page starts a moment after the page around it, and then says so. @param {Shown} shown @param {Question} question */
async function askHandler({ tabId, documentId }, question) {
  /** @type {{answer?: any, isCutShort?: boolean} | undefined} */
  let reply;
  await untilEvent(NEVER_ABORTED, tabId, STARTING_MS, async () => {
    reply = await chrome.tabs.sendMessage(tabId, question).catch(() => undefined);
    // The answer may be that of a later PDF in the tab.
    const [top] = await chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func: () => {} });
    if (top?.documentId !== documentId) throw wentAway();
    return reply;
  });
  if (reply?.isCutShort) throw damaged();
  if (reply) return reply.answer;
  throw new Failure(
    "page_not_accessible",
    "The tab no longer has its PDF, as happens when Cubby's extension restarts. Cubby does not ask the server twice. If the link may be used again, open it again.",
  );
}

/** Gives a blob's address, or the bytes so far of a file that is too large. @param {Shown} shown @returns {Promise<string | number>} */
export function handledFile(shown) {
  return askHandler(shown, { type: "pdfAddress" });
}

/** @param {Shown} shown @param {number} ms @returns {Promise<import("../../shared/pdfviewer.js").Answer>} */
export function askHandledViewer(shown, ms) {
  return askHandler(shown, { type: "pdfViewer", ms });
}
