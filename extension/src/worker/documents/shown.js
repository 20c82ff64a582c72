// Gets at a PDF that a tab or a frame shows, without a request to its server.

import { MAX_PDF_BYTES } from "../../shared/budget.js";
import { askViewer, shownPdf } from "../../shared/pdfviewer.js";
import { abortable, within } from "../call/abort.js";
import { messageOf } from "../call/classify.js";
import { Failure } from "../call/failure.js";
import { isAllowed, OffSite, rule } from "../rules/sites.js";
import { isLastReceiver, requestedAddress, withoutHash } from "./arrivals.js";
import { capturedPdf } from "./capture.js";
import { damaged, tooLarge, wentAway } from "./failures.js";
import { askHandledViewer, handledFile } from "./handled.js";
import { parseOnce, parsePdf } from "./parse.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {{tabId: number, documentId: string, frameId: number, url: string, origin: string, isHandled: boolean}} ShownPdf */

const FRAMES_MS = 3000;
const VIEWER_MS = 5000;
const UNLOCKED_MS = 1000;
const OTHER_WAY = `Use the site's own download, or ask the user to save it from the viewer. If a link may be used again, control_navigate to its address gets the PDF, or a click on it with modifiers ["Alt"] downloads it.`;

/** The PDFs in one frame, or in all. @param {Step} step @param {number} [frameId] @returns {Promise<ShownPdf[]>} */
export async function findPdfs({ signal, tab }, frameId) {
  const target = frameId === undefined ? { tabId: tab.id, allFrames: true } : { tabId: tab.id, frameIds: [frameId] };
  const asking = chrome.scripting.executeScript({ target, injectImmediately: true, func: shownPdf });
  const answers = (await within(signal, FRAMES_MS, asking)) ?? [];
  return answers
    .flatMap(({ result, documentId, frameId }) => (result ? { ...result, tabId: tab.id, documentId, frameId } : []))
    .sort((one, other) => one.frameId - other.frameId);
}

/** The PDF of an embed or an object. Several of one address have to be told apart by their order. @param {ShownPdf[]} all @param {string} address */
export function pdfAt(all, address) {
  const wanted = withoutHash(address);
  return all.find(
    ({ tabId, frameId, url }) => withoutHash(url) === wanted || requestedAddress(tabId, frameId) === wanted,
  );
}

/** Runs in the PDF's frame, or for a local file and the extension's own blob in the worker. Gives base64, or the size of a file that is too large. @param {string} url @param {number} maxBytes @returns {Promise<string | number | undefined>} */
async function withoutRequest(url, maxBytes) {
  const isFromServer = url.startsWith("http");
  // A site's service worker could turn this into a request.
  if (isFromServer && navigator.serviceWorker?.controller) return undefined;
  try {
    /** See content/pdf.js. @type {Blob | undefined} */
    const held = await Reflect.get(globalThis, Symbol.for("cubby.pdf"));
    const blob =
      held ?? (await (await fetch(url, isFromServer ? { cache: "only-if-cached", mode: "same-origin" } : {})).blob());
    if (blob.size > maxBytes) return blob.size;
    if (!(await blob.slice(0, 1024).text()).includes("%PDF-")) return undefined;
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([blob]));
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    return `${reader.result}`.split(",")[1];
  } catch {
    return undefined;
  }
}

/** @param {ShownPdf} pdf */
function requireSite({ url, origin, frameId }) {
  if (!isAllowed(url.startsWith("data:") && !rule.sites ? "" : url) && !isAllowed(origin))
    throw new OffSite(frameId ? "The PDF is of" : "The tab is on");
}

/** @param {ShownPdf} pdf @returns {Promise<string | undefined>} base64 */
async function bytesOf({ tabId, documentId, frameId, url, isHandled }) {
  /** @type {string | number | undefined} */
  let found = url.startsWith("http") && !isHandled ? await capturedPdf(tabId, documentId) : undefined;
  if (found) return found;
  const local = isHandled ? await handledFile({ tabId, documentId }) : url.startsWith("file:") && url;
  if (typeof local === "number") throw tooLarge();
  if (local) found = await withoutRequest(local, MAX_PDF_BYTES);
  else if (!url.startsWith("http") || isLastReceiver(tabId, frameId, url)) {
    const target = { tabId, documentIds: [documentId] };
    const args = /** @type {[string, number]} */ ([withoutHash(url), MAX_PDF_BYTES]);
    found = (await chrome.scripting.executeScript({ target, injectImmediately: true, func: withoutRequest, args }))[0]
      ?.result;
  }
  if (typeof found === "number" || (found?.length ?? 0) > Math.ceil(MAX_PDF_BYTES / 3) * 4) throw tooLarge();
  return found || undefined;
}

/** The very file. @param {Step} step @param {ShownPdf} pdf */
export async function originalOf(step, pdf) {
  requireSite(pdf);
  const bytes = await abortable(step.signal, bytesOf(pdf));
  if (bytes) return bytes;
  throw new Failure(
    "page_not_accessible",
    `The browser has not kept this PDF's file, or it is over ${MAX_PDF_BYTES >> 20} MB, and Cubby does not ask the server twice. Nothing was saved. ${OTHER_WAY}`,
  );
}

/** @param {ShownPdf} pdf @returns {Promise<import("./text.js").Document>} */
async function fromViewer({ tabId, documentId, isHandled }, ms = VIEWER_MS) {
  const target = { tabId, documentIds: [documentId] };
  const result = isHandled
    ? await askHandledViewer({ tabId, documentId }, ms)
    : (await chrome.scripting.executeScript({ target, injectImmediately: true, func: askViewer, args: [ms] }))[0]
        .result;
  if (result?.text !== undefined) {
    // Fonts give a radical for the character of the same shape.
    const text = result.text
      .replace(/\r\n?/g, "\n")
      .replace(/[\u2f00-\u2fdf\ufb00-\ufb06]/g, (form) => form.normalize("NFKC"));
    return { kind: "viewer", parts: [{ text: text.trim() }] };
  }
  if (result?.isLocked)
    throw new Failure(
      "invalid_argument",
      "The PDF is locked with a password. Ask the user to enter it, or for a copy without the lock.",
    );
  if (result?.hasFailed) throw damaged();
  throw new Failure(
    "page_not_accessible",
    `The PDF is locked or still loading: its viewer gives no text, and the browser has not kept its file. Cubby does not ask the server twice. control_screenshot shows it. ${OTHER_WAY}`,
  );
}

/** @param {Step} step @param {ShownPdf} pdf */
export function documentOf(step, pdf) {
  requireSite(pdf);
  return parseOnce(step.signal, pdf.documentId, async () => {
    const bytes = await bytesOf(pdf);
    if (!bytes) return fromViewer(pdf);
    return parsePdf(bytes).catch((error) => {
      if (!messageOf(error).startsWith("The PDF is locked")) throw error;
      // The user may have given the viewer the password.
      return fromViewer(pdf, UNLOCKED_MS).catch(() => Promise.reject(error));
    });
  });
}

/** The PDF that a frame was just seen to show. @param {Step} step @param {number} frameId */
export async function pdfIn(step, frameId) {
  const [pdf] = await findPdfs(step, frameId);
  if (!pdf) throw wentAway();
  return pdf;
}
