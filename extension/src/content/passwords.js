// Remembers which fields hold a password. A "show" button may have turned one into plain text before an agent's first read.
(() => {
  /** @type {import("../page/call/early.js").Early} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));
  const MAX_FIELDS = 20;
  /** The password fields, each with its last value. It never leaves this frame. @type {Map<HTMLInputElement, string>} */
  const fields = new Map();

  /** @param {HTMLInputElement} field */
  function remember(field) {
    fields.set(field, field.value);
    const [oldest] = fields.keys();
    if (fields.size > MAX_FIELDS) fields.delete(oldest);
  }

  /** @param {HTMLInputElement} field */
  function holdsPassword(field) {
    // Some pages show a password by putting another input in its field's place.
    const standsIn = (/** @type {[HTMLInputElement, string]} */ [old, value]) =>
      value !== "" && value === field.value && !old.checkVisibility();
    const holds = field.type === "password" || fields.has(field) || [...fields].some(standsIn);
    if (holds) remember(field);
    return holds;
  }
  early.holdsPassword = holdsPassword;

  /** @param {Event} event */
  const noteEdit = (event) => {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement) holdsPassword(target);
  };
  for (const type of ["beforeinput", "input"]) addEventListener(type, noteEdit, true);
  // A password that the server filled in has had no input event when "show" is pressed.
  const noteAll = () => {
    for (const field of document.getElementsByTagName("input")) if (field.type === "password") remember(field);
  };
  addEventListener("pointerdown", noteAll, true);
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes)
      if (target instanceof HTMLInputElement && oldValue?.toLowerCase() === "password") remember(target);
  }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
})();
