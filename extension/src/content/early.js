// Runs in each frame before the page's first script, in the isolated world that the page agent later shares.
// Listeners run in the order in which they were added, so only these hear input before the page can.
(() => {
  const INPUT_EVENTS =
    "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu keydown keypress keyup beforeinput textInput";
  const KEY_REPORT_MS = 500;

  /** @type {import("../page/early.js").Early} */
  const early = { secrets: new WeakSet() };
  Reflect.set(globalThis, Symbol.for("cubby.early"), early);

  for (const type of INPUT_EVENTS.split(" ")) addEventListener(type, (event) => early.onInput?.(event), true);

  // The worker learns that a key was pressed, never which.
  let reportedAt = 0;
  addEventListener(
    "keydown",
    (event) => {
      if (!event.isTrusted || Date.now() - reportedAt < KEY_REPORT_MS || !chrome.runtime?.id) return;
      reportedAt = Date.now();
      void chrome.runtime.sendMessage({ keyAt: reportedAt }).catch(() => {});
    },
    true,
  );
})();
