// The guard's part that logs the page's short timers and frame callbacks, which no other world can see. page/settle/timers.js reads the log.
// The page's callbacks are passed on untouched: a second timer, set just after each, notes when it has run.

/** The times are those of performance.now(). A frame or idle callback has no delay. @typedef {{setAt: number, delay: number, ranAt?: number, isIdle?: boolean}} Timer */

export function logTimers() {
  /** @type {import("./turn.js").Kit} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  // document.open() removes the listeners, but keeps the wrappers. Each further layer of them would double the timers.
  const slot = Symbol.for("cubby.timers");
  if (Reflect.has(window, slot)) return void Reflect.get(window, slot)();

  const [LONGEST_MS, OVERDUE_MS, MAX_TIMERS] = [5000, 1000, 300];
  /** Outside an agent's turn, timers are logged while the page loads, and after control_extract has scrolled. */
  let logsUntil = LONGEST_MS;
  // A page can replace any global later, so the wrappers use none.
  const [{ apply }, now] = [Reflect, performance.now.bind(performance)];
  // A script that ran earlier may have kept the browser's own functions.
  const wasFirst = document.scripts.length === 0;
  /** When a timer last found no room in the log. */
  let overflowedAt = -OVERDUE_MS;
  /** `id` is that of the page's timer, and `cancel` ends the second one. @type {{timer: Timer, id: string, cancel: () => void}[]} */
  const log = [];

  /** Drops the oldest timer that has run or never will, so that a busy page does not push out one that is still awaited. */
  function makeRoom() {
    const time = now();
    const index = log.findIndex(
      ({ timer }) => timer.ranAt !== undefined || timer.setAt + timer.delay + OVERDUE_MS < time,
    );
    if (index >= 0) log.splice(index, 1);
    else overflowedAt = time;
    return index >= 0;
  }

  /** @param {string} set @param {string} clear @param {string} [once] what sets the second timer */
  function follow(set, clear, once = set) {
    const [setOnce, clearOnce] = [Reflect.get(window, once), Reflect.get(window, clear)];
    /** @type {ProxyHandler<Function>} */
    const setting = {
      apply(original, self, args) {
        const id = apply(original, self, args);
        if (typeof id !== "number" || !(kit.isAgents() || now() < logsUntil)) return id;
        const delay = /^(number|string)$/.test(typeof args[1]) && +args[1] > 0 ? +args[1] : 0;
        if (delay > LONGEST_MS || (log.length >= MAX_TIMERS && !makeRoom())) return id;
        /** @type {Timer} */
        const timer = { setAt: now(), delay };
        if (set === "requestIdleCallback") timer.isIdle = true;
        const noteRun = () => {
          timer.ranAt = now();
        };
        const second = apply(setOnce, self, [noteRun, timer.isIdle ? args[1] : delay]);
        log.push({ timer, id: once + id, cancel: () => apply(clearOnce, self, [second]) });
        return id;
      },
    };
    /** @type {ProxyHandler<Function>} */
    const clearing = {
      apply(original, self, args) {
        const id = typeof args[0] === "number" && once + args[0];
        const index = log.findIndex((entry) => entry.id === id && entry.timer.ranAt === undefined);
        if (index >= 0) log.splice(index, 1)[0].cancel();
        return apply(original, self, args);
      },
    };
    Reflect.set(window, set, new Proxy(Reflect.get(window, set), setting));
    Reflect.set(window, clear, new Proxy(clearOnce, clearing));
  }
  follow("setInterval", "clearInterval", "setTimeout"); // only its first run is logged
  follow("setTimeout", "clearTimeout");
  follow("requestAnimationFrame", "cancelAnimationFrame");
  follow("requestIdleCallback", "cancelIdleCallback");

  function sendLog() {
    const isComplete = wasFirst && now() - overflowedAt >= OVERDUE_MS;
    kit.dispatch(new CustomEvent("cubby-timer-log", { detail: { isComplete, timers: log.map(({ timer }) => timer) } }));
  }
  function noteScroll() {
    logsUntil = now() + LONGEST_MS;
  }
  function listen() {
    addEventListener("cubby-timers", sendLog);
    addEventListener("cubby-scroll", noteScroll);
  }
  Object.defineProperty(window, slot, { value: listen });
  listen();
}
