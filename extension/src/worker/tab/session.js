// What Cubby knows of a tab that it works in. Attaching the debugger triples the cost of a call,
// so a session keeps it until the tab has been left alone for a while.

import { noteLoads } from "../documents/handler.js";
import { noteSources } from "../rules/sites.js";
import { downloadsOf, forgetDownloads, HELD_AFTER_MS } from "../settle/downloads.js";
import { Navigation } from "../settle/navigation.js";
import { Traffic } from "../settle/traffic.js";
import { FileChoosers } from "./choosers.js";
import { Debugger } from "./debugger.js";
import { emit, listen } from "./events.js";
import { Prompts } from "./prompts.js";

const IDLE_MS = 10 * 60_000;

/** @typedef {import("./events.js").TabEvent} TabEvent */
/** @typedef {NonNullable<import("../protocol.js").CommonFields["dialog"]>} Dialog */
/** @type {Map<number, Session>} */
const sessions = new Map();

class Session {
  crashed = false;
  /** Whether the page has answered nothing since a call on it timed out. */
  isHung = false;
  /** @type {Dialog | undefined} */
  dialog;
  /** Whether the page, and not the debugger, told of the dialog. */
  #isDialogAnnounced = false;
  /** The id of the debugger's isolated world, on pages that executeScript cannot enter. @type {number | undefined} */
  world;
  /** Whether the top document may already hold the page script. */
  mayHaveScript = true;
  /** The local files that the current document has had in a frame. @type {Set<string>} */
  framedFiles = new Set();
  navigation = new Navigation();
  traffic = new Traffic();
  prompts = new Prompts(this);
  /** Whether a field has been edited, and may not have committed its value yet. */
  isEditing = false;
  /** The frame of that field. */
  editedFrameId = 0;
  /** The console's messages, which are recorded once control_logs has asked. @type {import("./console.js").ConsoleLog | undefined} */
  console;
  /** @type {import("../tools/screenshot.js").LastPicture | undefined} */
  lastPicture;
  lastUse = Date.now();

  /** @param {number} tabId */
  constructor(tabId) {
    this.tabId = tabId;
    this.debugger = new Debugger(tabId, () => {
      this.dialog = this.world = this.console = undefined;
      this.traffic = new Traffic();
      this.choosers.catching = undefined;
    });
    /** @type {FileChoosers} */
    this.choosers = new FileChoosers(this.debugger);
    const stop = listen(tabId, (event) => {
      this.#noteDownload(event);
      noteLoads(tabId, event);
      this.prompts.note(event);
      this.traffic.note(event);
      this.navigation.note(event);
      this.debugger.note(event);
      this.choosers.note(event);
      this.console?.note(event);
      if (!event.child) this.#notePage(event);
      if (event.name !== "closed") return;
      sessions.delete(tabId);
      forgetDownloads(tabId);
      stop();
    });
  }

  /** @param {TabEvent} event */
  #noteDownload(event) {
    const url = event.name === "download" ? event.detail.url : this.traffic.downloadEndedBy(event);
    if (!url) return;
    downloadsOf(this.tabId).noteRequest(url, event.name !== "download" || !url.startsWith("http"));
    // No event says that the browser holds a download back, so the prompts are looked at again when it is overdue.
    setTimeout(() => emit(this.tabId, "downloadsChanged"), HELD_AFTER_MS + 20);
  }

  /** @param {TabEvent} event */
  #notePage({ name, detail }) {
    if (name === "Page.javascriptDialogOpening") {
      this.#isDialogAnnounced = false;
      this.dialog = {
        type: detail.type,
        message: detail.message.slice(0, 2000),
        defaultPrompt: detail.defaultPrompt || undefined,
      };
      noteSources(this.dialog, [detail.url]);
    } else if (name === "Page.javascriptDialogClosed") this.dialog = undefined;
    else if (name === "dialog" && (!this.debugger.attached || this.#isDialogAnnounced)) {
      this.dialog = detail.dialog;
      this.#isDialogAnnounced = Boolean(detail.dialog);
    } else if (name === "Inspector.targetCrashed") this.crashed = true;
    else if (name === "Inspector.targetReloadedAfterCrash") this.crashed = false;
    else if (name === "committed" && detail.frameId === 0) this.#forgetDocument();
    else if (name === "committed" && detail.url.startsWith("file:")) this.framedFiles.add(detail.url);
  }

  #forgetDocument() {
    if (this.#isDialogAnnounced) this.dialog = undefined;
    this.crashed = this.mayHaveScript = this.isEditing = this.#isDialogAnnounced = false;
    this.world = this.lastPicture = undefined;
    this.framedFiles.clear();
    forgetDownloads(this.tabId);
  }

  /** Counts the page as hung until it answers the debugger. */
  suspectHang() {
    if (!this.debugger.attached || this.navigation.isWaitingForServer) return;
    this.isHung = true;
    void this.debugger.ping().then(() => {
      this.isHung = false;
    });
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
    if (!session.dialog && Date.now() - session.lastUse > IDLE_MS) void session.debugger.detach();
  }
}

export async function releaseAllTabs() {
  await Promise.all([...sessions.values()].map((session) => session.debugger.detach()));
  // An earlier worker may have left tabs attached.
  for (const { tabId, attached } of await chrome.debugger.getTargets()) {
    if (attached && tabId && !sessions.get(tabId)?.debugger.attached) chrome.debugger.detach({ tabId }).catch(() => {});
  }
}
