// The guard's part that notes where the page listens for keys and changes, which no other world can see. page/fill/keys.js asks it.

export function noteKeyListeners() {
  /** @type {import("./turn.js").Kit & {hasKeys?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  // In a page that was there first, the guard has missed listeners, and so can vouch for nothing.
  if (kit.hasKeys || document.readyState !== "loading" || document.scripts.length > 0) return;
  kit.hasKeys = true;
  const listening = new Map(["keydown", "keypress", "keyup", "change"].map((type) => [type, new WeakSet()]));
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(original, self, args) {
      const result = Reflect.apply(original, self, args);
      listening.get(args[0])?.add(self ?? window);
      return result;
    },
  });

  /** Cancels the question if nothing on the way to the field listens for the type in its detail. @param {Event} event */
  const answer = (event) => {
    const [path, type] = [event.composedPath(), /** @type {CustomEvent} */ (event).detail];
    // A closed shadow root hides the field, and its listeners with it.
    const isField = path[0] instanceof HTMLInputElement || path[0] instanceof HTMLTextAreaElement;
    if (isField && !path.some((target) => listening.get(type)?.has(target) || Reflect.get(target, `on${type}`)))
      event.preventDefault();
  };
  addEventListener("cubby-listeners", answer, true);
}
