// What a document can learn of the PDF that it shows. These functions are injected, so each uses nothing outside itself.

/** @typedef {{text?: string, isLocked?: boolean, hasFailed?: boolean}} Answer */

/** Gives nothing in any other document. `isHandled` says that worker/documents/handler.js has the file. */
export function shownPdf() {
  const isNative = document.contentType === "application/pdf" || /^data:application\/pdf/i.test(location.href);
  const isBare = !isNative && window === top && document.body?.childElementCount === 0;
  // The browser puts a page of its own around an extension's handler, and gives that the type of HTML.
  const around = isBare ? globalThis.chrome?.dom?.openOrClosedShadowRoot(document.body) : undefined;
  const isHandled = Boolean(around?.querySelector("iframe[internalid]"));
  return isNative || isHandled ? { url: location.href, origin, isHandled } : undefined;
}

/** Uses the messages that the viewer offers to a page which embeds it. The text stays selected. @param {number} ms @param {Window} frame the PDF's own @returns {Promise<Answer>} */
export function askViewer(ms, frame = window) {
  return new Promise((resolve) => {
    const viewer = () => chrome.dom.openOrClosedShadowRoot(frame.document.body)?.querySelector("iframe")?.contentWindow;
    const post = (/** @type {string} */ type) => viewer()?.postMessage({ type }, "*");
    // The viewer hears nothing until it has started, and answers once it has loaded the file.
    const ask = () => ["initialize", "selectAll", "getSelectedText"].forEach(post);
    const asking = setInterval(ask, 500);
    const hear = (/** @type {MessageEvent} */ { source, data }) => {
      if (source !== viewer()) return;
      if (data?.type === "getSelectedTextReply") end({ text: `${data.selectedText}` });
      else if (data?.type === "passwordPrompted") end({ isLocked: true });
      else if (data?.load_state === "failed") end({ hasFailed: true });
    };
    const end = (/** @type {Answer} */ outcome) => {
      clearInterval(asking);
      for (const target of [window, frame]) target.removeEventListener("message", hear);
      resolve(outcome);
    };
    for (const target of [window, frame]) target.addEventListener("message", hear);
    setTimeout(end, ms, {});
    ask();
  });
}
