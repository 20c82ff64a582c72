// The guard's part that follows an agent's script into code without checks: the page's functions, and code built from a string.
// A timer, request or worker that starts while the script runs is the script's, and so is what that starts in turn.

/**
 * An agent's script, as ../script/scriptguard.js admits it.
 * @typedef {object} Script
 * @property {AbortSignal} stopped
 * @property {() => void} enter makes it the running script until the browser's present task ends
 * @property {() => void} askForReload tells the person that some of the page's own code was stopped with it
 */

export function followScriptWork() {
  const slot = Symbol.for("cubby.scriptwork");
  if (Reflect.has(window, slot)) return;
  Object.defineProperty(window, slot, {});
  /** @type {import("./turn.js").Kit} */
  const { turn } = Reflect.get(window, Symbol.for("cubby.turn"));
  const { apply, construct } = Reflect;
  const never = () => new Promise(() => {});
  /** The requests and workers whose events continue a script. @type {WeakMap<object, Script>} */
  const owners = new WeakMap();

  /**
   * Puts `around` in a function's place while a script runs. Its `mayGoOn` continues the script, unless that is stopped.
   * @param {any} owner @param {string} name
   * @param {(call: (args: any[]) => any, args: any[], work: {script: Script, mayGoOn: () => boolean, self: any}) => any} around
   */
  function follow(owner, name, around) {
    if (typeof owner?.[name] !== "function") return;
    /** @param {(args: any[]) => any} call @param {any[]} args @param {unknown} [self] */
    const run = (call, args, self) => {
      const script = turn.running?.script ?? owners.get(/** @type {object} */ (window.event?.target));
      if (!script) return call(args);
      // Only the page's code has an address.
      const isPages = /:\/\/|about:|data:/.test(`${new Error().stack}`);
      const mayGoOn = () => {
        if (!script.stopped.aborted) script.enter();
        else if (isPages) script.askForReload();
        return !script.stopped.aborted;
      };
      return around(call, args, { script, mayGoOn, self });
    };
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, args) => run((given) => apply(original, self, given), args, self),
      construct: (original, args, kind) => run((given) => construct(original, given, kind), args),
    });
  }

  /** @type {Parameters<typeof follow>[2]} */
  function schedule(call, [callback, ...rest], { mayGoOn }) {
    // biome-ignore lint/security/noGlobalEval: a timer runs a string in the same way
    const run = typeof callback === "function" ? callback : () => globalThis.eval(callback);
    return call([(/** @type {unknown[]} */ ...given) => (mayGoOn() ? apply(run, window, given) : never()), ...rest]);
  }
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"])
    follow(window, name, schedule);
  follow(Reflect.get(window, "Scheduler")?.prototype, "postTask", schedule);

  /** @type {Parameters<typeof follow>[2]} */
  const request = (call, args, { mayGoOn }) => (mayGoOn() ? call(args).finally(() => mayGoOn() || never()) : never());
  follow(window, "fetch", request);
  for (const name of ["json", "text", "blob", "arrayBuffer", "bytes", "formData"])
    follow(Response.prototype, name, request);

  follow(XMLHttpRequest.prototype, "send", (call, args, { script, mayGoOn, self }) => {
    owners.set(self, script);
    self.addEventListener("readystatechange", () => mayGoOn() || self.abort(), { once: true });
    if (mayGoOn()) call(args);
  });

  follow(window, "Worker", (call, args, { script, mayGoOn }) => {
    const worker = call(args);
    owners.set(worker, script);
    const check = () => mayGoOn() || worker.terminate();
    script.stopped.addEventListener("abort", check);
    check();
    return worker;
  });
}
