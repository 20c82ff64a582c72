// One tab's connection to the browser's debugger.

import { isCausedBy, messageOf } from "../call/classify.js";
import { refusalOf } from "../call/failure.js";
import { trace, traced } from "../call/trace.js";
import { GUARD_SCRIPT } from "../guard/script.js";
import { status } from "../link/status.js";
import { PERMISSION_ANNOUNCER } from "./announcer.js";
import { BODY_BUFFERS } from "./responses.js";

/** @typedef {import("devtools-protocol/types/protocol-mapping.js").ProtocolMapping.Commands} Commands */
/** @template {keyof Commands} Method @typedef {Commands[Method]["paramsType"][0]} CommandParams */

const NO_BUFFERS = { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 };
/** Only the network's own copy of the latest answers has the file of a PDF. See documents/capture.js. */
const PDF_BUFFER_BYTES = 4_000_000;

export class Debugger {
  attached = false;
  /** Why the browser refused the debugger, if it did. */
  refusal = "";
  /** The debugger's sessions of frames in other processes. @type {Set<string>} */
  frameSessions = new Set();
  /** The search for listeners in the tab's own process, and in each of those sessions. @type {Map<string | undefined, import("../read/listeners.js").ListenerSearch>} */
  listenerSearches = new Map();
  /** The debugger's id of the tab's top frame, once a navigation has told it. @type {string | undefined} */
  topFrameId;
  /** The calls that work in the tab now. The trace puts commands down to the first. @type {number[]} */
  callIds = [];
  /** Whether the page is told that it is shown and has the focus, without which a background tab drops input. */
  emulatesFocus = true;
  /** The size that a call has given the page. @type {{width: number, height: number} | undefined} */
  #viewport;
  /** How much of the responses the browser keeps. */
  #buffers = NO_BUFFERS;
  /** Counts the connections, so that the failure of an old one does not end a new one. */
  #connection = 0;
  /** @type {Promise<void> | undefined} */
  #attaching;
  #tabId;
  #onLost;

  /** @param {number} tabId @param {() => void} onLost is called when the connection has ended */
  constructor(tabId, onLost) {
    this.#tabId = tabId;
    this.#onLost = onLost;
  }

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail, child }) {
    if (name === "Target.attachedToTarget") {
      // The browser's PDF viewer is another extension's frame, which Cubby leaves alone.
      if (!detail.targetInfo.url.startsWith("chrome-extension:")) this.#watchProcess(detail.sessionId);
    } else if (name === "Target.detachedFromTarget") this.frameSessions.delete(detail.sessionId);
    else if (name === "committed") this.listenerSearches.clear();
    else if (name === "Page.frameNavigated" && !child && !detail.frame.parentId) this.topFrameId = detail.frame.id;
    else if (name === "detached") this.#forget();
  }

  #forget() {
    this.attached = false;
    this.#connection++;
    this.refusal = "the browser ended its connection";
    this.frameSessions.clear();
    this.listenerSearches.clear();
    this.topFrameId = undefined;
    this.#buffers = NO_BUFFERS;
    this.#onLost();
  }

  /** Attaching never throws, because a tab that refuses the debugger can still be scripted. */
  async attach() {
    if (this.attached || status.paused) return;
    this.#attaching ??= traced(this.callIds[0], "attach the debugger", this.#connect()).finally(() => {
      this.#attaching = undefined;
    });
    await this.#attaching;
  }

  async #connect() {
    const target = { tabId: this.#tabId };
    try {
      await chrome.debugger.attach(target, "1.3").catch(async (error) => {
        if (!isCausedBy(error, "alreadyAttached")) throw error;
        // The connection of an earlier worker outlives that worker.
        await chrome.debugger.detach(target);
        await chrome.debugger.attach(target, "1.3");
      });
    } catch (error) {
      trace(this.callIds[0], "debugger refused");
      this.refusal = refusalOf(error);
      return;
    }
    this.attached = true;
    // These commands are not awaited: a page that is stuck answers none of them, and must still be navigable.
    this.post("Inspector.enable");
    this.#watchProcess();
    if (this.emulatesFocus) this.post("Emulation.setFocusEmulationEnabled", { enabled: true });
    if (this.#viewport) this.setViewport(this.#viewport).catch(() => {});
  }

  /** Keeps a connection that is yet to be made from telling the page anything, until emulateFocus. */
  stayUnnoticed() {
    if (!this.attached && !this.#attaching) this.emulatesFocus = false;
  }

  async emulateFocus() {
    if (this.emulatesFocus) return;
    this.emulatesFocus = true;
    if (this.attached) await this.send("Emulation.setFocusEmulationEnabled", { enabled: true }).catch(() => {});
  }

  /** The size lasts until the tab is let go. @param {{width: number, height: number}} size */
  async setViewport(size) {
    this.#viewport = size;
    await this.send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: 0, mobile: false });
  }

  /** @param {string} [child] the session of a frame in another process */
  #watchProcess(child) {
    if (child) this.frameSessions.add(child);
    this.post("Page.enable", {}, child); // only dialogs that open after this can be answered
    this.post("Page.addScriptToEvaluateOnNewDocument", { source: PERMISSION_ANNOUNCER, runImmediately: true }, child);
    this.post("Page.addScriptToEvaluateOnNewDocument", { source: GUARD_SCRIPT, runImmediately: true }, child);
    this.post("Network.enable", this.#buffers, child);
    this.post("Network.configureDurableMessages", { maxTotalBufferSize: PDF_BUFFER_BYTES }, child);
    this.post(
      "Target.setAutoAttach",
      { autoAttach: true, flatten: true, waitForDebuggerOnStart: false, filter: [{ type: "iframe" }] },
      child,
    );
  }

  /** Has the browser keep the bodies of responses, from now until the tab is let go. */
  async keepBodies() {
    this.#buffers = { ...NO_BUFFERS, ...BODY_BUFFERS };
    for (const child of this.frameSessions) this.post("Network.enable", this.#buffers, child);
    await this.send("Network.enable", this.#buffers);
  }

  /** Wakes a page that the browser has frozen, which would answer no script. */
  thaw() {
    this.post("Page.setWebLifecycleState", { state: "active" });
  }

  /**
   * @template {keyof Commands} Method
   * @param {Method} method @param {CommandParams<Method>} [params] @param {string} [child] the session of a frame in another process
   * @returns {Promise<Commands[Method]["returnType"]>}
   */
  async send(method, params, child) {
    const connection = this.#connection;
    try {
      const sending = chrome.debugger.sendCommand({ tabId: this.#tabId, sessionId: child }, method, { ...params });
      return /** @type {Commands[Method]["returnType"]} */ (
        await traced(this.callIds[0], `debugger ${method}`, sending)
      );
    } catch (error) {
      // When another extension's frame enters the page, the browser may refuse commands without saying that it detached.
      if (this.attached && connection === this.#connection && isCausedBy(error, "notAttached", "offLimits")) {
        this.#forget();
        this.refusal = messageOf(error);
      }
      throw error;
    }
  }

  /**
   * Sends a command whose outcome does not matter.
   * @template {keyof Commands} Method
   * @param {Method} method @param {CommandParams<Method>} [params] @param {string} [child]
   */
  post(method, params, child) {
    this.send(method, params, child).catch(() => {});
  }

  /** Resolves once the page has answered a command, and so has sent all its earlier events. */
  ping() {
    return this.send("Runtime.evaluate", { expression: "0" }).catch(() => true);
  }

  async detach() {
    await this.#attaching;
    this.#viewport = undefined;
    if (!this.attached) return;
    this.#forget();
    await chrome.debugger.detach({ tabId: this.#tabId }).catch(() => {});
  }
}
