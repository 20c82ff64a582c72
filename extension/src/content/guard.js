// Serves the guard that the worker puts into the page's own world (worker/guard/turn.js), which can neither reach the
// worker nor be sure to hear an event before the page. In a tab that no agent has touched, nobody hears these events.
(() => {
  /** @type {import("../page/call/early.js").Early} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));

  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, (event) => event.isTrusted && dispatchEvent(new Event("cubby-press")), true);

  /** @param {Event} event */
  const offer = (event) => {
    const offered = new CustomEvent("cubby-clipboard", { detail: event.type, cancelable: true });
    if (!event.isTrusted || dispatchEvent(offered)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["copy", "cut", "paste"]) addEventListener(type, offer, true);

  addEventListener("cubby-request", (event) => {
    const { id, request } = /** @type {CustomEvent} */ (event).detail ?? {};
    // A page can send this event too, and must get no window that the browser would have blocked.
    if (!chrome.runtime?.id || (request?.kind === "window" && !navigator.userActivation.isActive)) return;
    event.preventDefault();
    // A page's Copy button would otherwise give away what every read leaves out.
    const isSecret = request?.kind === "copy" && early.isSecretText?.(String(request.content?.["text/plain"] ?? ""));
    early.reporting = Promise.resolve(early.reporting).then(async () => {
      const detail = await early.report({ type: "guard", request: isSecret ? { ...request, isSecret } : request });
      dispatchEvent(new CustomEvent(`cubby-answer-${id}`, { detail }));
    });
  });
})();
