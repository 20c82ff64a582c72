// The guard's part that knows which fields listen for keys, which no other world can see. page/fill/fill.js asks it.

export function noteKeyListeners() {
  /** @type {import("./turn.js").Kit & {hasKeys?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  if (kit.hasKeys) return;
  kit.hasKeys = true;
  const listening = { keypress: new WeakSet(), keyup: new WeakSet() };
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(original, self, args) {
      const result = Reflect.apply(original, self, args);
      if (self && args[0] === "keypress") listening.keypress.add(self);
      if (self && args[0] === "keyup") listening.keyup.add(self);
      return result;
    },
  });
  for (const [type, targets] of Object.entries(listening)) {
    addEventListener(
      `cubby-has-${type}`,
      (event) => {
        const [field] = event.composedPath();
        if (targets.has(field) || Reflect.get(field, `on${type}`)) event.preventDefault();
      },
      true,
    );
  }
}
