// Notices what an action sets off: a navigation, a new tab, a download.
import { describeDownload, downloadsOf, HELD_AFTER_MS } from "./downloads.js";
import { listen, Signal } from "./events.js";
import { SIGN_IN_ERROR } from "./prompts.js";
import { sessionOf } from "./session.js";
import { describeTab, findTab } from "./tabs.js";

const START_MS = 500;
const COMMIT_MS = 10_000;
const PARSE_MS = 2000;
const DOWNLOAD_MS = 5000;
/** A page that saves several files spaces them by a short timer. */
const NEXT_DOWNLOAD_MS = 500;

export class Effects {
  /** @type {"none" | "requested" | "begun" | "committed" | "done"} */
  navigation = "none";
  /** @type {{url: string, error: string} | undefined} */
  failure;
  /** Whether a move within the document ends the navigation. @type {(url: string) => boolean} */
  endsAt = () => this.navigation === "requested";
  /** @type {{backendNodeId?: number, mode: string, child?: string} | undefined} */
  chooser;
  /** What a page that went away said of the input. @type {boolean | undefined} */
  hasLanded;
  signal = new Signal();
  /** How many events the tab has had since the action began. */
  events = 0;
  #step;
  #stop;
  #windowsAsked = 0;
  /** @type {number[]} */
  #opened = [];
  /** The addresses that this tab asked for; a download does not say which tab it is from. @type {Set<string>} */
  #addresses = new Set();
  /** @type {chrome.downloads.DownloadItem[]} */
  #downloads = [];
  #downloadWaitMs = 0;
  #start = performance.now();

  /** @param {import("./step.js").Step} step */
  constructor(step) {
    this.#step = step;
    const stopListening = listen(step.tab.id, (name, detail, child) => {
      if (name === "Page.fileChooserOpened") this.chooser = { ...detail, child };
      this.events++;
      this.#note(name, detail);
      this.signal.raise();
    });
    step.session.traffic.noteInput();
    downloadsOf(step.tab.id).noteInput();
    downloadWatchers.add(this);
    this.#stop = stopListening;
  }

  stop() {
    this.#stop();
    downloadWatchers.delete(this);
  }

  /** @param {string} url */
  expectDownload(url) {
    this.#addresses.add(url);
    this.#downloadWaitMs = DOWNLOAD_MS;
  }

  /** @param {chrome.downloads.DownloadItem} item */
  noteDownload(item) {
    this.#downloads.push(item);
    this.signal.raise();
  }

  /** @param {string} name @param {any} detail */
  #note(name, detail) {
    if (name === "leaving") this.hasLanded = detail.hasLanded;
    else if (name === "Page.windowOpen") this.#windowsAsked++;
    else if (name === "Page.downloadWillBegin" || name === "download") this.expectDownload(detail.url);
    else if (name === "Page.frameRequestedNavigation" && detail.disposition === "currentTab") {
      if (this.navigation === "none") this.navigation = "requested";
    } else if (name === "opened") {
      this.#opened.push(detail.tabId);
      this.#addresses.add(detail.url);
      void sessionOf(detail.tabId).attach(); // so that its dialogs can be answered
    } else if (detail?.frameId === 0 || detail?.frameId === this.#step.frameId) this.#noteNavigation(name, detail);
    else if (name === "navigating" && this.navigation === "requested") this.navigation = "none";
  }

  /** @param {string} name @param {{url: string, error: string}} detail */
  #noteNavigation(name, { url, error }) {
    if (name === "navigating") {
      this.navigation = "begun";
      this.failure = undefined;
      this.#addresses.add(url);
    } else if (name === "committed" && this.navigation === "begun") this.navigation = "committed";
    else if (name === "failed" && this.navigation === "begun") {
      this.navigation = "done";
      this.failure = { url, error };
      // What turns into a download, or has no content, ends as aborted.
      if (error === "net::ERR_ABORTED") this.#downloadWaitMs ||= START_MS;
    } else if (
      name === "moved"
        ? this.navigation !== "committed" && this.endsAt(url)
        : /^(parsed|failed)$/.test(name) && this.navigation === "committed"
    ) {
      this.navigation = "done";
    }
  }

  /** Waits until the old document is gone, and briefly for the new one to be parsed. @param {number} commitMs */
  async awaitNavigation(commitMs) {
    const { scope } = this.#step;
    if (
      !(await this.signal.until(scope, commitMs, () => this.navigation === "committed" || this.navigation === "done"))
    )
      return false;
    await this.signal.until(scope, PARSE_MS, () => this.navigation === "done");
    return true;
  }

  /** Follows what has begun, and adds it to the step's reply. A tool whose last word came through the debugger needs no flush. */
  async settle({ flush = true } = {}) {
    const step = this.#step;
    const { scope, session, reply } = step;
    if (flush && session.attached && this.navigation === "none" && !session.navigating) {
      let flushed = false;
      void session.answers().then(() => {
        flushed = true;
        this.signal.raise();
      });
      await this.signal.until(scope, START_MS, () => flushed || this.navigation !== "none");
    }
    await this.signal.until(scope, START_MS, () => this.navigation !== "requested");
    if (/^(begun|committed)$/.test(this.navigation) && !(await this.awaitNavigation(COMMIT_MS))) {
      step.note('A navigation has started, and its server has not answered yet. Call control_wait with until "load".');
    }
    await this.signal.until(scope, 2 * START_MS, () => this.#opened.length >= this.#windowsAsked);
    await this.reportOpenedTabs();
    await this.#reportDownload();
    if (this.chooser)
      step.note("This asked for a file, and none was given. Use control_upload with the same selector.");
    if (this.failure && !reply.download && this.failure.error !== "net::ERR_ABORTED") {
      reply.navigationFailed = this.failure;
      if (this.failure.error !== SIGN_IN_ERROR) step.note(`The page then failed to load (${this.failure.error}).`);
    }
  }

  async reportOpenedTabs() {
    if (this.#opened.length === 0) return;
    const tabs = await Promise.all(this.#opened.map((tabId) => findTab(tabId).catch(() => undefined)));
    // A new tab whose address turns into a download closes again.
    if (tabs.includes(undefined)) this.#downloadWaitMs ||= START_MS;
    this.#step.reply.openedTabs = tabs.filter((tab) => tab !== undefined).map(describeTab);
  }

  async #reportDownload() {
    if (this.#downloadWaitMs === 0 && this.#downloads.length === 0) return;
    const { scope, reply, tab } = this.#step;
    const asked = downloadsOf(tab.id);
    const own = () =>
      this.#downloads.filter((item) => this.#addresses.has(item.url) || this.#addresses.has(item.finalUrl));
    const start = performance.now();
    const isAwaited = () =>
      own().length === 0 && !asked.waiting.some(({ at }) => at > this.#start && asked.countHeld());
    while (isAwaited() && performance.now() - start < this.#downloadWaitMs)
      await this.signal.until(scope, 50, () => own().length);
    if (own().length > 0) await scope.sleep(NEXT_DOWNLOAD_MS);
    if (!asked.countHeld())
      await this.signal.until(scope, HELD_AFTER_MS + 20, () => !asked.waiting.some(({ mayBeHeld }) => mayBeHeld));
    if (own().length > 1)
      this.#step.note(`${own().length} downloads began. control_logs with kind "downloads" lists them.`);
    let [item] = own();
    // A small file is there in a moment, and then the reply can give its path.
    for (let waited = 0; item?.state === "in_progress" && waited < 1500; waited += 25) {
      await scope.sleep(25);
      item = (await chrome.downloads.search({ id: item.id }))[0];
    }
    if (item) reply.download = describeDownload(item);
  }
}

/** @type {Set<Effects>} */
const downloadWatchers = new Set();
chrome.downloads.onCreated.addListener((item) => {
  for (const watcher of downloadWatchers) watcher.noteDownload(item);
});
