// Holds on to a PDF that is shown from a blob. Pages often revoke the blob's address a moment after they have opened it.
if (document.contentType === "application/pdf" && location.protocol === "blob:") {
  const reading = fetch(location.href.split("#", 1)[0]).then((response) => response.blob());
  Reflect.set(
    globalThis,
    Symbol.for("cubby.pdf"),
    reading.catch(() => undefined),
  );
}
