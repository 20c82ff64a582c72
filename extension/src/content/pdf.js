// Keeps the file of a PDF within reach, since the browser's viewer does not hand it out.
if (document.contentType === "application/pdf" && location.protocol === "blob:") {
  // Pages often revoke a blob's address a moment after they have opened it.
  const reading = fetch(location.href.split("#", 1)[0]).then((response) => response.blob());
  Reflect.set(
    globalThis,
    Symbol.for("cubby.pdf"),
    reading.catch(() => undefined),
  );
} else if (
  document.contentType === "application/pdf" &&
  location.protocol.startsWith("http") &&
  !document.body &&
  // An older browser keeps no copy, and Edge has a viewer of its own.
  Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) >= 145 &&
  !navigator.userAgent.includes("Edg/") &&
  // A tab without the guard is none of an agent's, and is left alone. A frame of another site may get its guard later.
  (window !== top || !dispatchEvent(new CustomEvent("cubby-turn", { cancelable: true })))
) {
  // The viewer starts when its frame enters the document. It is parsed outside it, until worker/documents/capture.js has its copy.
  const LONGEST_MS = 5000;
  const viewer = document.documentElement;
  const blank = document.createElement("html");
  blank.append(document.createElement("head"), document.createElement("body"));
  viewer.replaceWith(blank);
  const waiting = new Promise((resolve) => {
    setTimeout(resolve, LONGEST_MS);
    chrome.runtime.sendMessage("pdfArrives").then(resolve, resolve);
  });
  Reflect.set(
    globalThis,
    Symbol.for("cubby.pdfShown"),
    waiting.then(() => blank.replaceWith(viewer)),
  );
}
