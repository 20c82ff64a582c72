import { isCubbysOrigin } from "../../shared/ownaddress.js";
import { isOnSites } from "../../shared/sites.js";
import { isCausedBy } from "../call/classify.js";
import { Failure } from "../call/failure.js";
import { Sender } from "../input/sender.js";
import { withOwnTurn } from "../person/turns.js";
import { CLIENT_LIMIT } from "../protocol.js";
import { forgetListeners } from "../read/listeners.js";
import { OffSite, requireAllowed, rule } from "../rules/sites.js";
import { admitScript, interruptLoop, registerScript, stopScripts } from "../script/scriptguard.js";
import { makeStoppable } from "../script/stoppable.js";
import { runInMainWorld } from "../tab/inject.js";
import { findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** What came of a script. `head` is the start of a result that is too long, and `missing` names the kinds of object that JSON cannot show. @typedef {{isOffSite?: true, isLate?: true, thrown?: string, noJson?: string, type?: string, value?: unknown, json?: string, unserializableValue?: string, head?: string, isCut?: boolean, missing?: string}} Evaluated */
/** A script with its checks. `admission` holds the arguments of admitScript. @typedef {{source: string, admission: [number, string]}} Script */

/** How long a script may run without a pause. This limit also ends one that is stuck in a function of the page. */
const BUSY_MS = 25_000;
const MAX_RESULT = 1_000_000;

/**
 * Runs in the page's main world, so that a huge result is cut before it leaves the page.
 * @param {(() => unknown) | string} code @param {number} limit @param {number} notAfter the end of its lease @param {number} id @returns {Promise<Evaluated>}
 */
async function evaluate(code, limit, notAfter, id) {
  // A page can replace Date, but a new File is stamped by the real clock.
  if (new File([], "").lastModified > notAfter) return { isLate: true };
  Reflect.get(globalThis, "__cubby")?.enter(id);
  /** @type {unknown} */
  let value;
  try {
    // biome-ignore lint/security/noGlobalEval: running the agent's script is this tool's purpose
    value = await (typeof code === "string" ? globalThis.eval(code) : code());
  } catch (error) {
    // An error of a frame is no instance of this document's Error.
    const isPlain = typeof error === "object" && !/Error|Exception/.test(Object.prototype.toString.call(error));
    return { thrown: (isPlain ? JSON.stringify(error) : String(error)).slice(0, 2000) };
  }
  const type = typeof value;
  if (type === "undefined") return { type };
  if (typeof value === "string") return value.length > limit ? { type, head: value.slice(0, 30_000) } : { type, value };
  if (Object.is(value, -0)) return { type, unserializableValue: "-0" };
  if (type === "boolean" || Number.isFinite(value)) return { type, value };
  let isCut = false;
  const shorten = (/** @type {string} */ text, /** @type {number} */ length) => {
    isCut ||= text.length > length;
    return text.length > length ? `${text.slice(0, length)}…` : text;
  };
  const mention = (/** @type {Node} */ node) =>
    shorten(node instanceof Element ? node.outerHTML : (node.nodeValue ?? node.nodeName), 300);
  if (type !== "object" || value instanceof Node) {
    const text =
      value instanceof Node ? mention(value) : shorten(`${String(value)}${type === "bigint" ? "n" : ""}`, 2000);
    return { type, unserializableValue: text, isCut };
  }

  let size = 0;
  /** The kinds of the values whose content JSON cannot reach. @type {Set<string>} */
  const missing = new Set();
  /** @param {string} key @param {unknown} item */
  const replacer = (key, item) => {
    if (size > 2 * limit) return undefined;
    size += key.length + (typeof item === "string" ? item.length : 1);
    if (typeof item === "string") return item.slice(0, limit);
    if (typeof item === "bigint") return `${item}n`;
    if (typeof item === "number") return Number.isFinite(item) ? item : String(item);
    if (item instanceof Node) return mention(item);
    if (item instanceof Error || item instanceof RegExp || typeof item === "symbol") return String(item);
    if (Object(item) !== item) return item;
    const object = /** @type {ArrayLike<unknown>} */ (item);
    if (Array.isArray(item) || ArrayBuffer.isView(item)) return Array.prototype.slice.call(item, 0, limit);
    // An iterator may never end, and a style would give only the names of its properties.
    const isCollection = Symbol.iterator in object && !("next" in object || item instanceof CSSStyleDeclaration);
    if (isCollection) return Array.from(object);
    const kind = Object.prototype.toString.call(item).slice(8, -1);
    if (kind === "Object" || Object.keys(object).some((name) => name !== "isTrusted")) return item;
    missing.add(kind);
    return `[${kind}]`;
  };
  try {
    const json = JSON.stringify(value, replacer) ?? "null";
    if (size > 2 * limit || json.length > limit) return { type, head: json.slice(0, 30_000) };
    return { type, json, isCut, missing: [...missing].join(", ").slice(0, 200) };
  } catch (error) {
    return { noJson: String(error).split("\n")[0] };
  }
}

/** A script is tried as an expression, as statements, and as a function's body. None runs unless it compiles. @param {Step} step @param {Script} script @returns {Promise<Evaluated>} */
async function throughDebugger({ signal, session, leaseMs }, { source, admission }) {
  const send = (/** @type {string} */ expression) => {
    signal.throwIfAborted();
    return session.debugger.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
      userGesture: true,
      timeout: BUSY_MS,
    });
  };
  // The debugger holds a command back while the tab navigates, and then runs it in the next page.
  const offSites = rule.sites ? ` || !(${isOnSites})(${JSON.stringify(rule.sites)})` : "";
  const guard = `(${isCubbysOrigin})(${rule.ownPort})${offSites} ? { isOffSite: true } : `;
  const admit = `(${admitScript})(...${JSON.stringify(admission)}) ?? `;
  const run = (/** @type {string} */ code) =>
    send(
      guard + admit + withOwnTurn(`(${evaluate})(${code}, ${MAX_RESULT}, ${Date.now() + leaseMs}, ${admission[0]})`),
    );
  const isSyntaxError = (/** @type {Awaited<ReturnType<typeof send>>} */ reply) =>
    reply.exceptionDetails?.exception?.className === "SyntaxError";
  let reply = await run(`async () => (${source.replace(/[;\s]+$/, "")}\n)`);
  if (isSyntaxError(reply)) {
    const areStatements = !isSyntaxError(await send(`if (0) {${source}\n}`));
    reply = await run(areStatements ? JSON.stringify(source) : `async () => {${source}\n}`);
  }
  const details = reply.exceptionDetails;
  return details ? { thrown: details.exception?.description ?? details.text } : reply.result.value;
}

/** Runs the script without the debugger. The page's CSP then applies. @param {Step} step @param {Script} script */
async function throughScripting({ signal, session, tab, leaseMs }, { source, admission }) {
  requireAllowed((await findTab(tab.id)).url);
  const target = { tabId: tab.id };
  await runInMainWorld(target, admitScript, ...admission);
  signal.throwIfAborted();
  const [{ result }] = await runInMainWorld(target, evaluate, source, MAX_RESULT, Date.now() + leaseMs, admission[0]);
  if (!result || /^EvalError/.test(result.thrown ?? "")) {
    throw new Failure(
      "page_not_accessible",
      `The page forbids eval, and the browser refuses its debugger here (${session.debugger.refusal}). The other tools still work.`,
    );
  }
  return result;
}

/** Gives the script its checks, and stops it if its call is cut short. @param {Step} step @param {string} expression @returns {Promise<Script>} */
async function prepare({ signal, session, tab }, expression) {
  const [id] = crypto.getRandomValues(new Uint32Array(1));
  const source = makeStoppable(expression, id);
  signal.addEventListener("abort", () => {
    const isCutShort =
      signal.reason instanceof Failure && signal.reason.is("cancelled", "paused", "forbidden", "timeout");
    if (!isCutShort) return;
    void stopScripts(tab.id, id);
    if (source.includes("__cubby?.turn(")) void interruptLoop(session.debugger);
  });
  return { source, admission: await registerScript(tab.id, id) };
}

/** Runs the script once. It is sent again only where it provably has not started. @param {Step} step @param {Script} script @returns {Promise<Evaluated>} */
async function evaluateOnce(step, script) {
  for (;;) {
    const { attached } = step.session.debugger;
    const run = () => (attached ? throughDebugger : throughScripting)(step, script);
    const result = await new Sender(step).direct(run).catch((error) => {
      if (!attached || !isCausedBy(error, "notAttached", "offLimits")) throw error;
    });
    if (result?.isOffSite) throw new OffSite("The script did not run, because the tab is on");
    if (result && !result.isLate) return result;
    step.extendLease();
  }
}

/** @param {unknown} error of the browser @param {number} elapsedMs since the script was sent */
function explain(error, elapsedMs) {
  if (isCausedBy(error, "terminated") && elapsedMs >= BUSY_MS) {
    const cause = `The script ran for ${BUSY_MS / 1000} s without a pause and was stopped.`;
    return new Failure("timeout", `${cause} Check its loops.`);
  }
  if (!isCausedBy(error, "documentGone", "detached", "promiseCollected")) return error;
  return new Failure(
    "script_error",
    "The script started, but its page went away, or its promise can never settle. Read the page to see what it did.",
  );
}

/** @param {Step} step @param {Evaluated} evaluated @returns {import("./tool.js").Result<"exec">} */
function resultOf(step, { type = "undefined", value, json, unserializableValue, head, isCut, missing }) {
  if (head !== undefined) {
    step.note(
      `The result is over ${MAX_RESULT} characters, so value is only the start of its text. Return it in slices.`,
    );
    return { type, truncated: true, value: head };
  }
  if (!step.call.room.isKnown && (json ?? String(value)).length > CLIENT_LIMIT / 2)
    step.note("If your client cut this reply, return the result in slices.");
  if (isCut) step.note("An element or a function is given only by its start. For all of it, return it as a string.");
  if (missing) step.note(`The content of these is missing: ${missing}. Await a promise, and return plain values.`);
  const truncated = isCut || undefined;
  return { type, value: json === undefined ? value : JSON.parse(json), unserializableValue, truncated };
}

/** @type {import("./tool.js").TabTool<"exec">} */
export const exec = {
  needs: "page",
  reaches: "script",
  async run(step, { expression }) {
    forgetListeners(step);
    const script = await prepare(step, expression);
    const start = performance.now();
    const evaluated = await evaluateOnce(step, script).catch((error) => {
      throw explain(error, performance.now() - start);
    });
    const { thrown, noJson } = evaluated;
    if (thrown !== undefined) throw new Failure("script_error", `The script threw: ${thrown}`);
    if (noJson) {
      const cause = `The script ran, but its result has no JSON form (${noJson}).`;
      throw new Failure("script_error", `${cause} Return plain values.`);
    }
    await step.effects?.report({ flush: false });
    return resultOf(step, evaluated);
  },
};
