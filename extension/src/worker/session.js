// What Cubby knows of a tab that it works in, and its debugger connection. Attaching triples
// the cost of a call, so the connection stays until the tab has been left alone for a while.

import { PERMISSION_ANNOUNCER } from "./announcer.js";
import { isCausedBy, messageOf } from "./classify.js";
import { noteConsole } from "./console.js";
import { downloadsOf, forgetDownloads, HELD_AFTER_MS } from "./downloads.js";
import { listen } from "./events.js";
import { Prompts } from "./prompts.js";
import { status } from "./status.js";
import { trace, traced } from "./trace.js";
import { Traffic } from "./traffic.js";

const IDLE_MS = 10 * 60_000;

/** @typedef {{type: string, message: string, defaultPrompt?: string}} Dialog */
/** @type {Map<number, Session>} */
const sessions = new Map();

class Session {
  attached = false;
  /** Why the browser refused the debugger, if it did. */
  refusal = "";
  crashed = false;
  /** Whether the page has answered nothing since a call on it timed out. */
  isHung = false;
  /** @type {Dialog | undefined} */
  dialog;
  /** Whether the page, and not the debugger, told of the dialog. */
  #isDialogAnnounced = false;
  /** The id of the debugger's isolated world, on pages that executeScript cannot enter. @type {number | undefined} */
  world;
  /** Whether the top document may already hold the page agent. */
  mayHaveAgent = true;
  /** Whether the top frame waits for a server. The debugger's page commands then block. */
  navigating = false;
  /** The debugger's sessions of frames in other processes. @type {Set<string>} */
  frameSessions = new Set();
  /** The local files that the current document has had in a frame. @type {Set<string>} */
  framedFiles = new Set();
  traffic = new Traffic();
  prompts = new Prompts(this);
  /** Whether a field has been edited, and may not have committed its value yet. */
  isEditing = false;
  /** Counts the debugger's connections, so that the failure of an old one does not end a new one. */
  #connection = 0;
  /** Set once control_logs has asked. @type {import("./console.js").ConsoleEntry[] | undefined} */
  console;
  /** @type {import("./tools/screenshot.js").LastPicture | undefined} */
  lastPicture;
  lastUse = Date.now();
  /** The calls that work in the tab now, for the trace. @type {number[]} */
  callIds = [];
  /** @type {Promise<void> | undefined} */
  #attaching;

  /** @param {number} tabId */
  constructor(tabId) {
    this.tabId = tabId;
    const stop = listen(tabId, (name, detail, child) => {
      const download = name === "download" ? detail.url : this.traffic.downloadEndedBy(name, detail);
      if (download) downloadsOf(tabId).noteRequest(download, name !== "download" || !download.startsWith("http"));
      this.prompts.note(name, detail);
      this.traffic.note(name, detail);
      if (download) setTimeout(() => sessions.has(tabId) && this.prompts.announce(), HELD_AFTER_MS + 20);
      if (this.console) noteConsole(this.console, name, detail);
      if (name === "Target.attachedToTarget") this.#watchProcess(detail.sessionId);
      else if (name === "Target.detachedFromTarget") this.frameSessions.delete(detail.sessionId);
      else if (!child) this.#note(name, detail);
      if (name !== "closed") return;
      sessions.delete(tabId);
      forgetDownloads(tabId);
      stop();
    });
  }

  /** @param {string} name @param {any} detail */
  #note(name, detail) {
    if (name === "Page.javascriptDialogOpening") {
      this.#isDialogAnnounced = false;
      this.dialog = {
        type: detail.type,
        message: detail.message.slice(0, 2000),
        defaultPrompt: detail.defaultPrompt || undefined,
      };
    } else if (name === "Page.javascriptDialogClosed") this.dialog = undefined;
    else if (name === "dialog" && (!this.attached || this.#isDialogAnnounced)) {
      this.dialog = detail.dialog;
      this.#isDialogAnnounced = Boolean(detail.dialog);
    } else if (name === "Inspector.targetCrashed") this.crashed = true;
    else if (name === "Inspector.targetReloadedAfterCrash") this.crashed = false;
    else if (name === "detached") this.#forgetDebugger();
    else if (name === "committed" && detail.frameId !== 0 && detail.url.startsWith("file:"))
      this.framedFiles.add(detail.url);
    else if (detail?.frameId !== 0) return;
    else if (name === "navigating" || name === "failed") this.navigating = name === "navigating";
    else if (name === "committed") {
      this.navigating = this.crashed = this.mayHaveAgent = this.isEditing = false;
      if (this.#isDialogAnnounced) this.#note("dialog", {});
      forgetDownloads(this.tabId);
      this.world = this.lastPicture = undefined;
      this.framedFiles.clear();
    }
  }

  #forgetDebugger() {
    this.attached = false;
    this.#connection++;
    this.refusal = "the browser ended its connection";
    this.dialog = this.world = this.console = undefined;
    this.frameSessions.clear();
    this.traffic = new Traffic();
  }

  /** Never fails: a tab that refuses the debugger can still be scripted. */
  async attach() {
    if (this.attached || status.paused) return;
    this.#attaching ??= traced(this.callIds[0], "attach the debugger", this.#connect()).finally(() => {
      this.#attaching = undefined;
    });
    await this.#attaching;
  }

  async #connect() {
    const target = { tabId: this.tabId };
    try {
      await chrome.debugger.attach(target, "1.3").catch(async (error) => {
        if (!isCausedBy(error, "alreadyAttached")) throw error;
        // An earlier worker's connection outlives it.
        await chrome.debugger.detach(target);
        await chrome.debugger.attach(target, "1.3");
      });
    } catch (error) {
      trace(this.callIds[0], "debugger refused");
      this.refusal = messageOf(error);
      return;
    }
    this.attached = true;
    // Not awaited: a page that is stuck answers none of these, and must still be navigable.
    this.post("Inspector.enable");
    this.#watchProcess();
    this.post("Emulation.setFocusEmulationEnabled", { enabled: true }); // or a background tab drops input
  }

  /** @param {string} [child] the session of a frame in another process */
  #watchProcess(child) {
    if (child) this.frameSessions.add(child);
    this.post("Page.enable", {}, child); // only dialogs that open after this can be answered
    this.post("Page.addScriptToEvaluateOnNewDocument", { source: PERMISSION_ANNOUNCER, runImmediately: true }, child);
    this.post("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }, child);
    this.post(
      "Target.setAutoAttach",
      { autoAttach: true, flatten: true, waitForDebuggerOnStart: false, filter: [{ type: "iframe" }] },
      child,
    );
  }

  suspectHang() {
    if (!this.attached || this.navigating) return;
    this.isHung = true;
    void this.answers().then(() => {
      this.isHung = false;
    });
  }

  /** A frozen page answers no script. */
  thaw() {
    this.post("Page.setWebLifecycleState", { state: "active" });
  }

  /** A file chooser would block the person's window. While this is on, it is only reported. @param {boolean} enabled */
  catchFileChoosers(enabled) {
    const processes = [undefined, ...this.frameSessions];
    return Promise.allSettled(
      processes.map((child) => this.send("Page.setInterceptFileChooserDialog", { enabled }, child)),
    );
  }

  /** @param {string} method @param {Record<string, unknown>} [params] @param {string} [sessionId] of a frame in another process @returns {Promise<any>} */
  async send(method, params, sessionId) {
    const connection = this.#connection;
    try {
      const sending = chrome.debugger.sendCommand({ tabId: this.tabId, sessionId }, method, params);
      return await traced(this.callIds[0], `debugger ${method}`, sending);
    } catch (error) {
      // When another extension's frame enters the page, the browser may refuse commands without saying that it detached.
      if (this.attached && connection === this.#connection && isCausedBy(error, "notAttached", "offLimits")) {
        this.#forgetDebugger();
        this.refusal = messageOf(error);
      }
      throw error;
    }
  }

  /** Sends a command whose outcome does not matter. @param {string} method @param {Record<string, unknown>} [params] @param {string} [sessionId] */
  post(method, params, sessionId) {
    this.send(method, params, sessionId).catch(() => {});
  }

  /** Resolves once the page has answered the debugger, and so has sent all its earlier events. */
  answers() {
    return this.send("Runtime.evaluate", { expression: "0" }).catch(() => true);
  }

  async detach() {
    await this.#attaching;
    if (!this.attached) return;
    this.#forgetDebugger();
    await chrome.debugger.detach({ tabId: this.tabId }).catch(() => {});
  }
}

/** @param {number} tabId */
export function sessionOf(tabId) {
  const session = sessions.get(tabId) ?? new Session(tabId);
  sessions.set(tabId, session);
  session.lastUse = Date.now();
  return session;
}

/** Lets go of tabs that no call has used lately, so that they can sleep again. */
export function releaseIdleTabs() {
  for (const session of sessions.values()) {
    if (!session.dialog && Date.now() - session.lastUse > IDLE_MS) void session.detach();
  }
}

export async function releaseAllTabs() {
  await Promise.all([...sessions.values()].map((session) => session.detach()));
  // Those that an earlier worker held.
  for (const { tabId, attached } of await chrome.debugger.getTargets()) {
    if (attached && tabId && !sessions.get(tabId)?.attached) chrome.debugger.detach({ tabId }).catch(() => {});
  }
}
