// Remembers the fields that the person has changed, so that no navigation of an agent throws their work away.
// Cubby's input is trusted too, so the worker is asked whose each change was. It never learns what was entered.
(() => {
  const ASK_AGAIN_MS = 100;
  /** @type {import("../page/call/early.js").Early} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));
  /** @type {Set<HTMLElement>} */
  const fields = new Set();
  /** @type {WeakMap<HTMLElement, number>} */
  const askedAt = new WeakMap();

  /** @param {Event} event */
  async function noteEdit(event) {
    const [field] = event.composedPath();
    // The browser's autofill gives trusted events on a page that nobody has touched.
    if (!event.isTrusted || !navigator.userActivation.hasBeenActive || !(field instanceof HTMLElement)) return;
    // An editor with an EditContext gets its text without an input event.
    if (event.type === "keydown" && !Reflect.get(field, "editContext")) return;
    if (early.expectsInput?.()) return; // this saves each fill a message
    if (fields.has(field) || Date.now() - (askedAt.get(field) ?? 0) < ASK_AGAIN_MS) return;
    askedAt.set(field, Date.now());
    if (await early.report({ type: "edit", at: Date.now() })) fields.add(field);
  }

  /** A page empties or removes a field whose content it has taken. @param {HTMLElement} field */
  function holdsInput(field) {
    if (!field.isConnected) return false;
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value !== "";
    return !field.isContentEditable || field.textContent.trim() !== "" || field.querySelector("img") !== null;
  }

  /** After Back or Forward, the browser fills a new document's fields again without an event. */
  function hasRefilledField() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (load?.type !== "back_forward") return false;
    const boxes = [...document.querySelectorAll("input"), ...document.querySelectorAll("textarea")];
    // Only a box for text has a selection.
    return boxes.some((box) => box.selectionStart !== null && box.value !== "" && box.value !== box.defaultValue);
  }

  for (const type of ["input", "keydown"]) addEventListener(type, noteEdit, true);
  early.hasUnsentInput = () => [...fields].some(holdsInput) || hasRefilledField();
})();
