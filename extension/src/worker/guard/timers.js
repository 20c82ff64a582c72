// The guard's part that logs the page's short timers and frame callbacks, which no other world can see. page/settle/timers.js reads the log.
// The page's callbacks are passed on untouched: a second timer, set just after each, notes when it has run.

/** The times are those of performance.now(). A frame callback has no delay. @typedef {{setAt: number, delay: number, ranAt?: number}} Timer */

export function logTimers() {
  /** @type {import("./turn.js").Kit & {hasTimers?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  if (kit.hasTimers) return;
  kit.hasTimers = true;
  const [LONGEST_MS, LOADING_MS, MAX_TIMERS] = [1000, 5000, 300];
  const now = performance.now.bind(performance);
  // A script that ran earlier may have kept the browser's own functions.
  const isComplete = document.scripts.length === 0;
  /** @type {Map<string, Timer>} */
  const log = new Map();

  /** @param {string} set @param {string} clear @param {string} [once] what sets the second timer */
  function follow(set, clear, once = set) {
    const setOnce = Reflect.get(window, once);
    /** @type {ProxyHandler<Function>} */
    const setting = {
      apply(original, self, args) {
        const id = Reflect.apply(original, self, args);
        const delay = typeof args[1] === "number" ? args[1] : 0;
        if (delay > LONGEST_MS || !(kit.isAgents() || now() < LOADING_MS)) return id;
        /** @type {Timer} */
        const timer = { setAt: now(), delay };
        if (log.set(once + id, timer).size > MAX_TIMERS) log.delete(log.keys().next().value ?? "");
        Reflect.apply(setOnce, self, [() => Object.assign(timer, { ranAt: now() }), delay]);
        return id;
      },
    };
    /** @type {ProxyHandler<Function>} */
    const clearing = {
      apply(original, self, args) {
        if (typeof args[0] === "number" && !log.get(once + args[0])?.ranAt) log.delete(once + args[0]);
        return Reflect.apply(original, self, args);
      },
    };
    Reflect.set(window, set, new Proxy(Reflect.get(window, set), setting));
    Reflect.set(window, clear, new Proxy(Reflect.get(window, clear), clearing));
  }
  follow("setInterval", "clearInterval", "setTimeout"); // only its first run is logged
  follow("setTimeout", "clearTimeout");
  follow("requestAnimationFrame", "cancelAnimationFrame");

  addEventListener("cubby-timers", () =>
    kit.dispatch(new CustomEvent("cubby-timer-log", { detail: { isComplete, timers: [...log.values()] } })),
  );
}
