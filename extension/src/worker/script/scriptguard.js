// Keeps track of the scripts that agents have left in pages, and stops them. stoppable.js puts the checks into a script.

import { NEVER_ABORTED, sleep, within } from "../call/abort.js";
import { isCausedBy } from "../call/classify.js";
import { words } from "../link/status.js";
import { runInMainWorld } from "../tab/inject.js";
import { StoredByTab } from "../tab/storedbytab.js";

/** How long the debugger is kept for a page that is slow to take the order. */
const STOP_MS = 1000;
const SIGNAL_MS = 50;

/** The tabs in which a script has run. @type {StoredByTab<true>} */
const scripted = new StoredByTab("scripted");

/**
 * Runs in the page's own world, before a script.
 * @param {number} id @param {string} notice what the person reads if the page needs a function of a stopped script
 */
export function admitScript(id, notice) {
  if (!Object.hasOwn(globalThis, "__cubby")) {
    /** The scripts that may go on, and what stops each. @type {Map<number, AbortController>} */
    const live = new Map();
    /** @param {number} [script] by default all */
    const stop = (script) => {
      for (const one of script ? [script] : [...live.keys()]) {
        live.get(one)?.abort();
        live.delete(one);
      }
    };
    const stoppedOf = (/** @type {number} */ script) => live.get(script)?.signal ?? AbortSignal.abort();
    /** A listener stays the very function that it was, so that it is never added twice and the page can remove it. @param {number} script @param {unknown[]} given */
    const removable = (script, [type, listener, options]) => {
      /** @type {AddEventListenerOptions} */
      const own = typeof options === "object" ? { ...options } : { capture: Boolean(options) };
      const signal = AbortSignal.any([stoppedOf(script), ...(own.signal ? [own.signal] : [])]);
      return [type, listener, { ...own, signal }];
    };
    /** What a stopped script waits on, so that it neither goes on nor runs its catch blocks. */
    const never = () => new Promise(() => {});
    const banner = document.createElement("div");
    const askForReload = () => {
      if (banner.isConnected) return;
      banner.textContent = guard.notice;
      banner.style.cssText =
        "all: initial; position: fixed; inset: auto 0 0; z-index: 2147483647; padding: 10px; pointer-events: none; background: #b45309; color: #fff; font: 14px system-ui; text-align: center";
      document.body?.append(banner);
    };
    /** Tells guard/scriptwork.js that a script is running. @param {number} script */
    const enter = async (script) => {
      /** @type {import("../guard/turn.js").Turn} */
      const turn = Reflect.get(globalThis, Symbol.for("cubby.turn"))?.turn ?? {};
      const running = { script: { stopped: stoppedOf(script), enter: () => enter(script), askForReload } };
      turn.running = running;
      // No event marks the end of a task. This outlasts the task's other promises, and ends before the next task.
      for (let awaits = 0; awaits < 100 && turn.running === running; awaits++) await undefined;
      if (turn.running === running) turn.running = undefined;
    };
    let probedAt = 0;
    /** While the debugger has switched a page's scripts off, running code goes on, but no listener is called. */
    const areScriptsOff = () => {
      // The browser itself sends this event, so a page that has replaced dispatchEvent does not hear of it.
      const probe = new AbortController();
      let wasHeard = false;
      probe.signal.onabort = () => {
        wasHeard = true;
      };
      probe.abort();
      return !wasHeard;
    };
    // In a page that forbids scripts they are always off, which is no signal.
    const hearsSignal = !areScriptsOff();
    const guard = {
      live,
      stop,
      enter,
      notice,
      /** @param {number} script */
      check(script) {
        if (live.has(script)) return;
        const error = new Error("This function is from a script that Cubby has stopped. Reload the page.");
        // The stack has this check and the stopped function. A third entry is code of the page that has called
        // the function, such as a fetch that the script had replaced. The person is then told why the page fails.
        if ((error.stack?.match(/^ +at (?!async )/gm)?.length ?? 0) > 2) askForReload();
        throw error;
      },
      /** Runs at each iteration of a loop. One that never waits can hear only the signal of interruptLoop. @param {number} script */
      turn(script) {
        const now = Date.now();
        if (hearsSignal && now - probedAt > 5) {
          probedAt = now;
          if (areScriptsOff()) stop(script);
          // The page would lose the timers that fall due while its scripts are off.
          while (areScriptsOff() && Date.now() - now < 1000);
        }
        if (!live.has(script)) throw new Error("Cubby has stopped this script.");
      },
      awaiting: (/** @type {number} */ script) => async (/** @type {unknown} */ value) => {
        try {
          return await value;
        } finally {
          if (!live.has(script)) await never();
          void enter(script);
        }
      },
      /** @param {number} script @param {string} taker the name of the function that is given them */
      callbacks:
        (script, taker) =>
        (/** @type {unknown[]} */ ...given) =>
          taker === "addEventListener"
            ? removable(script, given)
            : given.map((item) => {
                if (typeof item !== "function") return item;
                return new Proxy(item, {
                  apply(_, self, args) {
                    if (!live.has(script)) return never();
                    void enter(script);
                    return Reflect.apply(item, self, args);
                  },
                });
              }),
    };
    Object.defineProperty(globalThis, "__cubby", { value: guard });
    // A page in the back-forward cache hears of no pause.
    addEventListener("pageshow", (event) => event.persisted && stop(), true);
  }
  Object.assign(Reflect.get(globalThis, "__cubby"), { notice }).live.set(id, new AbortController());
}

/** Runs in the page's own world. @param {number} id that of one script, or 0 for all */
function stopInPage(id) {
  Reflect.get(globalThis, "__cubby")?.stop(id);
}

/** Notes a tab before a script runs in it, and gives the arguments for admitScript. @param {number} tabId @param {number} id @returns {Promise<[number, string]>} */
export async function registerScript(tabId, id) {
  await scripted.set(tabId, true);
  return [id, (await words())("scriptStopped")];
}

/** @param {number} tabId @param {number} [id] that of one script; by default all are stopped */
export async function stopScripts(tabId, id = 0) {
  // The order goes both ways. Only executeScript reaches a page that is navigating.
  // Only the debugger reaches a blank page, and only it cannot overtake the start of the script.
  const injecting = runInMainWorld({ tabId }, stopInPage, id);
  const expression = `(${stopInPage})(${id})`;
  const evaluate = () => chrome.debugger.sendCommand({ tabId }, "Runtime.evaluate", { expression });
  const visitIfBlank = async (/** @type {unknown} */ error) => {
    if (!isCausedBy(error, "opaquePage")) return;
    await chrome.debugger.attach({ tabId }, "1.3");
    await evaluate().finally(() => chrome.debugger.detach({ tabId }));
  };
  const evaluating = evaluate().catch(() => injecting.catch(visitIfBlank));
  await within(NEVER_ABORTED, STOP_MS, Promise.allSettled([injecting, evaluating]));
}

/**
 * Stops a script that may be in a loop that never waits, where no message reaches the page. The order to switch
 * the page's scripts off does reach it, so that serves as a signal: it is given for a moment, until the page answers.
 * @param {import("../tab/debugger.js").Debugger} tools
 */
export async function interruptLoop(tools) {
  const answers = tools.ping();
  const setOff = (/** @type {boolean} */ value) =>
    tools.send("Emulation.setScriptExecutionDisabled", { value }).catch(() => {});
  while (tools.attached && !(await within(NEVER_ABORTED, SIGNAL_MS, answers))) {
    await within(NEVER_ABORTED, STOP_MS, setOff(true));
    await sleep(NEVER_ABORTED, SIGNAL_MS);
    await setOff(false);
  }
}

export async function stopAllScripts() {
  await Promise.all((await scripted.tabIds()).map((tabId) => stopScripts(tabId)));
}
