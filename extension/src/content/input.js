// The content scripts run in each frame before the page's first script, in the isolated world that the page script
// later shares. Listeners run in the order in which they were added, so only these hear input before the page can.
(() => {
  const INPUT_EVENTS =
    "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu drop keydown keypress keyup beforeinput textInput";
  const REPORT_EVERY_MS = 100;

  /** @type {import("../page/call/early.js").Early} */
  const early = {
    // After an update of the extension, the old script stays in the page with nobody to report to.
    report: async (report) => chrome.runtime?.id && (await chrome.runtime.sendMessage(report).catch(() => {})),
  };
  Reflect.set(globalThis, Symbol.for("cubby.early"), early);

  for (const type of INPUT_EVENTS.split(" ")) addEventListener(type, (event) => early.onInput?.(event), true);

  // The key with which the worker probes for a box (worker/tab/modalbox.js) can land in a document that has only just come.
  /** @param {KeyboardEvent} event */
  const hideProbe = (event) => event.key === "Hyper" && event.code === "" && event.stopImmediatePropagation();
  addEventListener("keydown", hideProbe, true);
  addEventListener("keyup", hideProbe, true);

  /** The worker learns when there was real input, and never which key. @param {"key" | "press"} type @param {string[]} events */
  function reportInput(type, events) {
    let at = 0;
    /** @param {Event} event */
    const report = (event) => {
      if (!event.isTrusted || event === early.ownPress || Date.now() - at < REPORT_EVERY_MS) return;
      at = Date.now();
      void early.report({ type, at });
    };
    for (const name of events) addEventListener(name, report, true);
  }
  // Whether the person is typing. An input method can compose text without any key event.
  reportInput("key", ["keydown", "compositionupdate"]);
  // A download or a new tab that follows the person's click or key is theirs, and no agent's.
  reportInput("press", ["pointerdown", "keydown"]);
})();
