// The guard's part that notes where the page listens for keys and changes, which no other world can see. page/fill/keys.js asks it.

export function noteKeyListeners() {
  /** @type {import("./turn.js").Kit & {hasKeys?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  // In a page that was there first, the guard has missed listeners, and so can vouch for nothing.
  if (kit.hasKeys || document.readyState !== "loading" || document.scripts.length > 0) return;
  kit.hasKeys = true;
  const listening = new Map(["keydown", "keypress", "keyup", "change"].map((type) => [type, new WeakSet()]));
  /** React keeps its data on elements, under names with a random end. @param {object} target @param {string} start */
  const reactData = (target, start) =>
    Reflect.get(target, Object.keys(target).find((key) => key.startsWith(start)) ?? start);

  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(original, self, args) {
      const result = Reflect.apply(original, self, args);
      const [target, type, listener] = [self ?? window, ...args];
      // React's root listens for every event with a bound function, and passes it on to the handlers in the elements' props.
      const isReacts = type === "keypress" && /^bound /.test(listener?.name) && reactData(target, "_reactListening");
      if (!isReacts) listening.get(type)?.add(target);
      return result;
    },
  });

  /** @param {EventTarget} target @param {string} type */
  const listens = (target, type) => {
    const props = type === "keypress" && target instanceof Element && reactData(target, "__reactProps$");
    if (props?.onKeyPress || props?.onKeyPressCapture) return true;
    return listening.get(type)?.has(target) || Reflect.get(target, `on${type}`);
  };

  /** Cancels the question if nothing on the way to the field listens for the type in its detail. @param {Event} event */
  const answer = (event) => {
    const [path, type] = [event.composedPath(), /** @type {CustomEvent} */ (event).detail];
    // A closed shadow root hides the field, and its listeners with it.
    const isField = path[0] instanceof HTMLInputElement || path[0] instanceof HTMLTextAreaElement;
    if (isField && !path.some((target) => listens(target, type))) event.preventDefault();
  };
  addEventListener("cubby-listeners", answer, true);
}
