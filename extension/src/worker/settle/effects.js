// Notices what an action sets off: a navigation, a new tab, a download.

import { sleep, within } from "../call/abort.js";
import { isAllowedDownload } from "../rules/sites.js";
import { listen } from "../tab/events.js";
import { followAction } from "../tab/owndownloads.js";
import { SIGN_IN_ERROR } from "../tab/prompts.js";
import { sessionOf } from "../tab/session.js";
import { describeTab, findTab } from "../tab/tabs.js";
import { describeDownload, downloadsOf, HELD_AFTER_MS } from "./downloads.js";
import { ABORTED, Navigation } from "./navigation.js";

const START_MS = 500;
const COMMIT_MS = 10_000;
const PARSE_MS = 2000;
const DOWNLOAD_MS = 5000;
/** A page that saves several files spaces them by a short timer. */
const NEXT_DOWNLOAD_MS = 500;

export class Effects {
  navigation = new Navigation((frameId) => frameId === 0 || frameId === this.#step.frameId);
  /** @type {{backendNodeId?: number, mode: string, child?: string} | undefined} */
  chooser;
  /** Whether the input reached its element, as a page reported while it went away. @type {boolean | undefined} */
  hasLanded;
  /** How many events the tab has had since the action began. */
  events = 0;
  #step;
  #stop;
  #causes;
  /** Resolves at the next event, so that `until` looks again. @type {PromiseWithResolvers<void>} */
  #next = Promise.withResolvers();
  #windowsAsked = 0;
  /** @type {number[]} */
  #opened = [];
  /** The addresses that this tab asked for; a download does not say which tab it is from. @type {Set<string>} */
  #addresses = new Set();
  /** @type {chrome.downloads.DownloadItem[]} */
  #downloads = [];
  #downloadWaitMs = 0;
  #start = performance.now();

  /** @param {import("../call/step.js").Step} step */
  constructor(step) {
    this.#step = step;
    this.#causes = followAction(step.tab.id);
    this.#stop = listen(step.tab.id, (event) => {
      this.events++;
      this.#note(event);
      this.#wake();
    });
    step.session.traffic.noteInput();
    downloadsOf(step.tab.id).noteInput();
    downloadWatchers.add(this);
  }

  stop() {
    this.#stop();
    if (downloadWatchers.delete(this)) this.#causes.endAction();
  }

  #wake() {
    this.#next.resolve();
    this.#next = Promise.withResolvers();
  }

  /** Waits at most `ms` for the tab's events to make a condition true, and says whether they did. @param {number} ms @param {() => unknown} holds */
  async until(ms, holds) {
    const end = performance.now() + ms;
    while (!holds() && performance.now() < end)
      await within(this.#step.signal, end - performance.now(), this.#next.promise);
    return Boolean(holds());
  }

  /** @param {string} url */
  #noteAddress(url) {
    if (!this.#addresses.has(url)) this.#causes.expect(url);
    this.#addresses.add(url);
  }

  /** @param {string} url */
  expectDownload(url) {
    this.#noteAddress(url);
    this.#downloadWaitMs = DOWNLOAD_MS;
  }

  /** @param {chrome.downloads.DownloadItem} item */
  noteDownload(item) {
    this.#downloads.push(item);
    this.#wake();
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  #note(event) {
    const { name, detail, child } = event;
    const { navigation } = this;
    navigation.note(event);
    if (name === "leaving") this.hasLanded = detail.hasLanded;
    else if (name === "Page.fileChooserOpened") this.chooser = { ...detail, child };
    else if (name === "Page.windowOpen") this.#windowsAsked++;
    else if (name === "Page.downloadWillBegin" || name === "download") this.expectDownload(detail.url);
    else if (name === "navigating" && navigation.follows(detail.frameId)) this.#noteAddress(detail.url);
    else if (name === "failed" && navigation.failure?.error === ABORTED) this.#downloadWaitMs ||= START_MS;
    else if (name === "opened") {
      this.#opened.push(detail.tabId);
      this.#noteAddress(detail.url);
      void sessionOf(detail.tabId).debugger.attach(); // so that its dialogs can be answered
    }
  }

  /** Waits until the old document is gone, and briefly for the new one to be parsed. @param {number} commitMs */
  async awaitNavigation(commitMs) {
    const { navigation } = this;
    if (!(await this.until(commitMs, () => navigation.stage === "committed" || navigation.stage === "done")))
      return false;
    await this.until(PARSE_MS, () => navigation.stage === "done");
    return true;
  }

  /** Follows what has begun, and adds it to the step's reply. `flush` first waits for events that are under way, which an answer of the debugger has done already. */
  async settle({ flush = true } = {}) {
    const step = this.#step;
    const { session, reply } = step;
    const { navigation } = this;
    if (flush && session.debugger.attached && navigation.stage === "none" && !session.navigation.isWaitingForServer) {
      let flushed = false;
      void session.debugger.ping().then(() => {
        flushed = true;
        this.#wake();
      });
      await this.until(START_MS, () => flushed || navigation.stage !== "none");
    }
    await this.until(START_MS, () => navigation.stage !== "requested");
    if (
      (navigation.stage === "begun" || navigation.stage === "committed") &&
      !(await this.awaitNavigation(COMMIT_MS))
    ) {
      step.note('A navigation has started, and its server has not answered yet. Call control_wait with until "load".');
    }
    await this.until(2 * START_MS, () => this.#opened.length >= this.#windowsAsked);
    await this.reportOpenedTabs(DOWNLOAD_MS);
    await this.#reportDownload();
    if (this.chooser)
      step.note("This asked for a file, and none was given. Use control_upload with the same selector.");
    const { failure } = navigation;
    if (failure && !reply.download && failure.error !== ABORTED) {
      reply.navigationFailed = failure;
      if (failure.error !== SIGN_IN_ERROR) step.note(`The page then failed to load (${failure.error}).`);
    }
  }

  /** A tab that has closed again is undefined. */
  #findOpenedTabs() {
    return Promise.all(this.#opened.map((tabId) => findTab(tabId).catch(() => undefined)));
  }

  /** Only its server's answer shows whether a new tab holds a page or a download, so that is awaited for `waitMs`. */
  async reportOpenedTabs(waitMs = 0) {
    if (this.#opened.length === 0) return;
    const end = performance.now() + waitMs;
    let tabs = await this.#findOpenedTabs();
    while (performance.now() < end && tabs.some((tab) => tab?.pendingUrl)) {
      await sleep(this.#step.signal, 25);
      tabs = await this.#findOpenedTabs();
    }
    // A new tab whose address turns into a download closes again.
    if (tabs.includes(undefined)) this.#downloadWaitMs ||= START_MS;
    this.#step.reply.openedTabs = tabs.filter((tab) => tab !== undefined).map(describeTab);
  }

  async #reportDownload() {
    if (this.#downloadWaitMs === 0 && this.#downloads.length === 0) return;
    const { signal, reply, tab } = this.#step;
    const asked = downloadsOf(tab.id);
    const own = () =>
      this.#downloads.filter((item) => this.#addresses.has(item.url) || this.#addresses.has(item.finalUrl));
    const start = performance.now();
    const isAwaited = () =>
      own().length === 0 && !asked.waiting.some(({ at }) => at > this.#start && asked.countHeld());
    while (isAwaited() && performance.now() - start < this.#downloadWaitMs) await this.until(50, () => own().length);
    if (own().length > 0) await sleep(signal, NEXT_DOWNLOAD_MS);
    if (!asked.countHeld())
      await this.until(HELD_AFTER_MS + 20, () => !asked.waiting.some(({ mayBeHeld }) => mayBeHeld));
    if (own().length > 1)
      this.#step.note(`${own().length} downloads began. control_logs with kind "downloads" lists them.`);
    let [item] = own();
    // A small file is there in a moment, and then the reply can give its path.
    for (let waited = 0; item?.state === "in_progress" && waited < 1500; waited += 25) {
      await sleep(signal, 25);
      item = (await chrome.downloads.search({ id: item.id }))[0];
    }
    if (!item) return;
    reply.download = describeDownload(item);
    if (isAllowedDownload(item, tab.url)) return;
    Object.assign(reply.download, { url: "", path: undefined });
    this.#step.note("The download is from a site that the user has not allowed, so its address and file are withheld.");
  }
}

/** @type {Set<Effects>} */
const downloadWatchers = new Set();
chrome.downloads.onCreated.addListener((item) => {
  for (const watcher of downloadWatchers) watcher.noteDownload(item);
});
