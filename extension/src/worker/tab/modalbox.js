// A box that the browser lays over a tab swallows all real input to the page, and no API or event tells of it.
// So where one may be open, Cubby sends a key that means nothing, and asks the page whether it came.

import { NEVER_ABORTED, sleep, within } from "../call/abort.js";
import { sendOwnKeys } from "../person/person.js";
import { runInIsolatedWorld } from "./inject.js";

/** The schemes that the browser handles itself. Any other belongs to a program. */
const OWN_SCHEME = /^(https?|wss?|about|data|blob|file|filesystem|javascript|view-source|chrome(-\w+)?|edge|brave):/i;
/** The browser asks the system which program has a scheme before it shows its box. An action waits so long for that. */
const APPEAR_MS = 1500;
/** On a busy computer it takes longer, so replies say for this long that the box may come. */
const EXPECT_MS = 10_000;
/** After this time, a box that has not appeared will not. */
const SUSPECT_MS = 120_000;
const PROBE_MS = 1000;
/** A modifier does not count as a gesture of the user's, and no keyboard has this one. */
const PROBE_KEY = "Hyper";

/** @typedef {{kind: "appLink" | "resend" | "call", scheme?: string, at: number}} Cause */

/** @param {string} url */
export function isForAProgram(url) {
  return /^[a-z][a-z\d+.-]*:/i.test(url) && !OWN_SCHEME.test(url);
}

/**
 * Runs in each frame's isolated world. The first call begins to listen, and the second says what it has heard.
 * @param {string} key @param {boolean} isFirst @param {number} probeId
 */
function listenForKey(key, isFirst, probeId) {
  const slot = Symbol.for("cubby.probe");
  /** @type {import("../../page/call/early.js").Early | undefined} */
  const early = Reflect.get(globalThis, Symbol.for("cubby.early"));
  /** @type {{probeId: number, finish: () => {hasHeard: boolean, wouldHear: boolean}} | undefined} */
  const listening = Reflect.get(globalThis, slot);
  // On a busy page the next probe can begin before this one ends, and has not heard this one's key.
  if (!isFirst && listening?.probeId !== probeId) return undefined;
  Reflect.deleteProperty(globalThis, slot);
  const outcome = listening?.finish();
  if (!isFirst) return outcome;

  let hasHeard = false;
  const others = early?.onInput;
  /** @param {Event} event */
  const hear = (event) => {
    if (!(event instanceof KeyboardEvent && event.isTrusted && event.key === key)) return false;
    event.stopImmediatePropagation();
    hasHeard = true;
    return true;
  };
  const hearFirst = (/** @type {Event} */ event) => void (hear(event) || others?.(event));
  if (early) early.onInput = hearFirst;
  for (const type of ["keydown", "keyup"]) addEventListener(type, hear, true);
  const finish = () => {
    if (early?.onInput === hearFirst) early.onInput = others;
    for (const type of ["keydown", "keyup"]) removeEventListener(type, hear, true);
    // An inner frame, a plug-in or an open list gets the keys in place of this document.
    const passesOn = CSS.supports("selector(:open)") ? "iframe,frame,embed,object,:open" : "iframe,frame,embed,object";
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    return { hasHeard, wouldHear: document.hasFocus() && !focused?.matches(passesOn) };
  };
  Reflect.set(globalThis, slot, { probeId, finish });
  return undefined;
}

export class ModalBox {
  /** Whether the latest probe was swallowed. */
  isOpen = false;
  /** What the page last did that can open a box. @type {Cause | undefined} */
  cause;
  #isSuspected = false;
  /** Whether an agent was acting in the tab when the suspicion arose. A tab that was only read is left undisturbed. */
  #wasActedIn = false;
  /** @type {Promise<void> | undefined} */
  #probing;
  #session;

  /** @param {{tabId: number, debugger: import("./debugger.js").Debugger}} session */
  constructor(session) {
    this.#session = session;
  }

  get mayBeOpen() {
    return this.isOpen || this.#isSuspected;
  }

  /** Whether the box of a link to another program may be about to open. */
  get isExpected() {
    return !this.isOpen && this.cause?.kind === "appLink" && performance.now() - this.cause.at < EXPECT_MS;
  }

  /** @param {Cause["kind"]} kind @param {string} [scheme] */
  suspect(kind, scheme) {
    if (!this.isOpen) this.cause = { kind, scheme, at: performance.now() };
    this.#isSuspected = true;
    this.#wasActedIn ||= this.#session.debugger.emulatesFocus;
  }

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail }) {
    // Only the failure has the address that a redirect has led to.
    const url = (name === "Page.frameRequestedNavigation" || name === "failed") && detail.url;
    if (url && isForAProgram(url)) this.suspect("appLink", url.split(":", 1)[0].slice(0, 40));
    else if (name === "box" && detail.isOpen) this.suspect("call");
    else if (name === "committed" && this.cause?.kind === "resend") this.#forget();
    else if (name === "committed" && detail.frameId === 0) {
      // A box outlasts a navigation within its site.
      this.#isSuspected = this.mayBeOpen;
      if (this.isOpen && this.cause) this.cause.at -= EXPECT_MS; // it has come, and is not expected again
      this.isOpen = false;
    }
  }

  #forget() {
    this.isOpen = this.#isSuspected = this.#wasActedIn = false;
    this.cause = undefined;
  }

  /** Finds out whether a box is open. A page that cannot tell leaves what is known as it is. */
  async probe() {
    this.#probing ??= within(NEVER_ABORTED, PROBE_MS, this.#probe()).finally(() => {
      this.#probing = undefined;
    });
    await this.#probing;
    return this.isOpen;
  }

  async #probe() {
    const isSwallowed = await this.#isKeySwallowed().catch(() => undefined);
    if (isSwallowed) this.isOpen = true;
    else if (isSwallowed === false && this.isOpen) this.#forget();
    else if (!this.isOpen && performance.now() - (this.cause?.at ?? -SUSPECT_MS) > SUSPECT_MS) this.#forget();
  }

  async #isKeySwallowed() {
    const { tabId, debugger: connection } = this.#session;
    // A link to another program costs the tab its debugger.
    if (this.#wasActedIn) await connection.emulateFocus().then(() => connection.attach());
    // Without the emulated focus, a tab in the background drops keys too.
    if (!connection.attached || !connection.emulatesFocus) return undefined;
    const start = performance.now();
    const inFrames = (/** @type {boolean} */ isFirst) =>
      runInIsolatedWorld({ tabId, allFrames: true }, listenForKey, PROBE_KEY, isFirst, start);
    await inFrames(true);
    // After a busy page's late answer, the key could fall among those of the next action.
    if (performance.now() - start > PROBE_MS) return inFrames(false).then(() => undefined);
    await sendOwnKeys(tabId, async () => {
      await connection.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: PROBE_KEY });
      await connection.send("Input.dispatchKeyEvent", { type: "keyUp", key: PROBE_KEY });
    });
    const frames = await inFrames(false);
    if (frames.some(({ result }) => result?.hasHeard)) return false;
    return frames.some(({ result }) => result?.wouldHear) || undefined;
  }

  /** Like probe, but gives a box that was just asked for the time to appear. @param {AbortSignal} signal */
  async awaitAppearance(signal) {
    const isDue = () => this.isExpected && performance.now() - (this.cause?.at ?? -APPEAR_MS) < APPEAR_MS;
    while (!(await this.probe()) && isDue()) await sleep(signal, 50);
    return this.isOpen;
  }
}
