// Tells the worker when the page makes the browser ask the person something. No browser API says so.
(() => {
  /** @type {import("../page/call/early.js").Early} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));

  /** Keeps reports in order, and lets the page script wait for them. @param {() => Promise<unknown>} send */
  const enqueue = (send) => {
    early.reporting = Promise.resolve(early.reporting).then(send);
  };

  // Printing and dialogs stop the page, so these two cannot wait in the queue.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, (event) => {
      if (event.isTrusted) void early.report({ type: "print", isOpen: type === "beforeprint" });
    });
  }
  // The worker puts a script in the page's own world, which sends these two events.
  addEventListener("cubby-dialog", (event) => {
    const { dialog, message } = /** @type {CustomEvent} */ (event).detail ?? {};
    const isOpen = /^(alert|confirm|prompt)$/.test(dialog);
    void early.report({
      type: "dialog",
      dialog: isOpen ? { type: dialog, message: `${message}`.slice(0, 2000) } : undefined,
    });
  });
  addEventListener("cubby-permission", (event) => {
    const { name, isOpen, isBox } = /** @type {CustomEvent} */ (event).detail ?? {};
    if (isBox) return enqueue(() => early.report({ type: "box", name: `${name}`, isOpen: Boolean(isOpen) }));
    enqueue(async () => {
      const status = await navigator.permissions.query({ name }).catch(() => undefined);
      if (!status) return;
      status.onchange = () => early.report({ type: "permission", name, isOpen: false });
      await early.report({ type: "permission", name, isOpen: Boolean(isOpen) && status.state === "prompt" });
    });
  });

  // This event is the only early sign that a link with a download attribute was followed.
  globalThis.navigation?.addEventListener("navigate", ({ downloadRequest, destination }) => {
    if (typeof downloadRequest === "string")
      enqueue(() => early.report({ type: "download", url: destination.url.slice(0, 500) }));
  });
})();
