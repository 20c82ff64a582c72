// Tells the worker when the page makes the browser ask the person something. No browser API says so.
(() => {
  /** @type {import("../page/early.js").Early} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));

  /** Keeps reports in order, and lets the page agent wait for them. @param {() => Promise<void>} send */
  const inTurn = (send) => {
    early.reporting = Promise.resolve(early.reporting).then(send);
  };

  // Printing and dialogs stop the page, so these two cannot wait for a turn.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, (event) => {
      if (event.isTrusted) void early.report({ type: "print", isOpen: type === "beforeprint" });
    });
  }
  // worker/announcer.js sends these two from the page's own world.
  addEventListener("cubby-dialog", (event) => {
    const { dialog, message } = /** @type {CustomEvent} */ (event).detail ?? {};
    const isOpen = /^(alert|confirm|prompt)$/.test(dialog);
    void early.report({
      type: "dialog",
      dialog: isOpen ? { type: dialog, message: `${message}`.slice(0, 2000) } : undefined,
    });
  });
  addEventListener("cubby-permission", (event) => {
    const { name, isOpen } = /** @type {CustomEvent} */ (event).detail ?? {};
    inTurn(async () => {
      const status = await navigator.permissions.query({ name }).catch(() => undefined);
      if (!status) return;
      status.onchange = () => early.report({ type: "permission", name, isOpen: false });
      await early.report({ type: "permission", name, isOpen: Boolean(isOpen) && status.state === "prompt" });
    });
  });

  // The only early sign of a link with a download attribute.
  globalThis.navigation?.addEventListener("navigate", ({ downloadRequest, destination }) => {
    if (typeof downloadRequest === "string")
      inTurn(() => early.report({ type: "download", url: destination.url.slice(0, 500) }));
  });
})();
