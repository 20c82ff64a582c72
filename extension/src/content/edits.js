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

  /** The fields that only take the input for an editor, which keeps its text elsewhere. @type {WeakSet<HTMLElement>} */
  const relays = new WeakSet();

  /** Monaco, CodeMirror 5 and Ace hide a textarea for this. @param {HTMLElement} field */
  function isRelay(field) {
    if (!(field instanceof HTMLTextAreaElement)) return Boolean(Reflect.get(field, "editContext"));
    const { opacity, color } = getComputedStyle(field);
    const frame = field.offsetParent;
    const isClipped = frame?.clientHeight === 0 && getComputedStyle(frame).overflow === "hidden";
    return isClipped || opacity === "0" || color === "rgba(0, 0, 0, 0)";
  }

  /** @param {Event} event */
  async function noteEdit(event) {
    const [field] = event.composedPath();
    // The browser's autofill gives trusted events on a page that nobody has touched.
    if (!event.isTrusted || !navigator.userActivation.hasBeenActive || !(field instanceof HTMLElement)) return;
    if (early.expectsInput?.()) return; // this saves each fill a message
    if (fields.has(field) || Date.now() - (askedAt.get(field) ?? 0) < ASK_AGAIN_MS) return;
    if (isRelay(field)) relays.add(field);
    else if (event.type !== "input") return; // only an editor changes its text without that event
    askedAt.set(field, Date.now());
    if (await early.report({ type: "edit", at: Date.now() })) fields.add(field);
  }

  /** A page empties or removes a field whose content it has taken. @param {HTMLElement} field */
  function holdsInput(field) {
    if (!field.isConnected) return false;
    if (relays.has(field)) return true;
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value !== "";
    return !field.isContentEditable || field.textContent.trim() !== "" || field.querySelector("img") !== null;
  }

  /** After Back or Forward, and in a restored tab, the browser fills a new document's fields again without an event. */
  function hasRefilledField() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (load?.type !== "back_forward") return false;
    return [...document.querySelectorAll("input, textarea, option")].some((field) => {
      if (field instanceof HTMLOptionElement) return field.selected && !field.defaultSelected && field.index > 0;
      const { type, value, defaultValue, checked, defaultChecked } = /** @type {HTMLInputElement} */ (field);
      if (type === "checkbox" || type === "radio") return checked !== defaultChecked;
      // These two have a value even where the page gives none.
      return type !== "range" && type !== "color" && value !== "" && value !== defaultValue;
    });
  }

  for (const type of ["input", "keydown", "paste", "cut"]) addEventListener(type, noteEdit, true);
  early.hasUnsentInput = () => [...fields].some(holdsInput) || hasRefilledField();
})();
