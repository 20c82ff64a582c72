// Receives a PDF in the place of the browser's viewer, keeps its file, and shows it in that viewer. See worker/documents/handler.js.

import { askViewer } from "../shared/pdfviewer.js";

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

async function receive() {
  const { streamUrl, originalUrl } = await chrome.mimeHandler.getStreamInfo();
  // The type is never the server's, or a page of its making would run as the extension.
  const file = new Blob([await (await fetch(streamUrl)).blob()], { type: "application/pdf" });
  const address = URL.createObjectURL(file);
  frame.src = address + new URL(originalUrl).hash;
  return address;
}

const receiving = receive();

chrome.runtime.onMessage.addListener(
  (/** @type {import("../worker/documents/handler.js").Question} */ question, sender, respond) => {
    // Content scripts and the pop-up are heard here too, and have no say over this PDF.
    if (sender.tab || !question.type?.startsWith("pdf")) return false;
    const answering =
      question.type === "pdfAddress" ? receiving : askViewer(question.ms, frame.contentWindow ?? window);
    answering.then(
      (answer) => respond({ answer }),
      () => respond({ isCutShort: true }),
    );
    return true;
  },
);
