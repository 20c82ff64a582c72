// Receives a PDF in the place of the browser's viewer, keeps its file, and shows it in that viewer. See worker/documents/handler.js.

import { MAX_PDF_BYTES } from "../shared/budget.js";
import { askViewer } from "../shared/pdfviewer.js";
import { translator } from "../shared/words.js";

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const notice = /** @type {HTMLElement} */ (document.querySelector("p"));

/** The blob's address, or the bytes so far as soon as they are more than Cubby takes. @type {PromiseWithResolvers<string | number>} */
const file = Promise.withResolvers();

async function receive() {
  const { streamUrl, originalUrl } = await chrome.mimeHandler.getStreamInfo();
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MAX_PDF_BYTES) file.resolve(bytes);
      output.enqueue(chunk);
    },
  });
  const stream = (await fetch(streamUrl)).body?.pipeThrough(counter);
  // The type is never the server's, or a page of its making would run as the extension.
  const address = URL.createObjectURL(
    await new Response(stream, { headers: { "Content-Type": "application/pdf" } }).blob(),
  );
  frame.src = address + new URL(originalUrl).hash;
  notice.hidden = true;
  return address;
}

/** Tells the person why there is no viewer. @param {string} message */
async function explain(message) {
  const { status } = /** @type {{status?: {language: string}}} */ (await chrome.storage.session.get("status"));
  const language = status?.language ?? "en";
  document.documentElement.lang = language;
  notice.textContent = (await translator(language))(message);
}

const explaining = explain("pdfArriving");
receive().then(file.resolve, (error) => {
  file.reject(error);
  return explaining.finally(() => explain("pdfCutShort"));
});

chrome.runtime.onMessage.addListener(
  (/** @type {import("../worker/documents/handled.js").Question} */ question, sender, respond) => {
    // Content scripts and the pop-up are heard here too, and have no say over this PDF.
    if (sender.tab || !question.type?.startsWith("pdf")) return false;
    const answering =
      question.type === "pdfAddress" ? file.promise : askViewer(question.ms, frame.contentWindow ?? window);
    answering.then(
      (answer) => respond({ answer }),
      () => respond({ isCutShort: true }),
    );
    return true;
  },
);
void chrome.runtime.sendMessage("pdfHandled");
