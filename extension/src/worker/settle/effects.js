// What an action sets off, from its input to its reply: a navigation, new tabs, downloads, a file chooser, a form that was stopped.

import { within } from "../call/abort.js";
import { FILE_NOTE } from "../tab/choosers.js";
import { emit, listen, untilEvent } from "../tab/events.js";
import { awaitDownloadReports, followAction } from "../tab/owndownloads.js";
import { SIGN_IN_ERROR } from "../tab/prompts.js";
import { sessionOf } from "../tab/session.js";
import { describeTab, findTab } from "../tab/tabs.js";
import { downloadFields, downloadsOf, HELD_AFTER_MS } from "./downloads.js";
import { followLateEffects } from "./late.js";
import { ABORTED, Navigation, remedyFor } from "./navigation.js";

/** How long each thing is awaited once there is a sign of it. A page that saves several files spaces them by a short timer. */
const LIMIT_MS = {
  flush: 500,
  start: 500,
  commit: 10_000,
  parse: 2000,
  window: 1000,
  download: 5000,
  nextDownload: 500,
  file: 1500,
};
/** The events that add to a reply. @type {Set<import("../tab/events.js").TabEvent["name"]>} */
const NEWS = new Set(["navigating", "opened", "download", "invalid", "Page.windowOpen", "Page.fileChooserOpened"]);

/** A download does not say which tab it is from, so every action hears of it. @type {Set<Effects>} */
const underWay = new Set();

/** Waits until the page's events so far have arrived. A tab that navigates holds the question back, and needs none. @param {import("../call/step.js").Step} step */
export async function flushEvents({ session, signal, tab }) {
  if (!session.debugger.attached || session.navigation.isWaitingForServer) return;
  /** @type {PromiseWithResolvers<unknown>} */
  const navigating = Promise.withResolvers();
  const stop = listen(tab.id, ({ name }) => name === "navigating" && navigating.resolve(true));
  const flushing = within(signal, LIMIT_MS.flush, Promise.race([session.debugger.ping(), navigating.promise]));
  await flushing.catch(() => {}).finally(stop);
}

export class Effects {
  navigation = new Navigation((frameId) => frameId === 0 || frameId === this.#step.frameId);
  /** @type {{backendNodeId?: number, mode: string, child?: string} | undefined} */
  chooser;
  /** Whether the input reached its element, as a page reported while it went away. @type {boolean | undefined} */
  hasLanded;
  /** Whether something has happened since the last report. */
  hasNews = false;
  /** Whether the page has answered anything since the latest input. Its events up to then came before that answer. */
  hasPageAnswered = false;
  #step;
  #late;
  #stop;
  #causes;
  #isActing = true;
  #start = performance.now();
  /** @type {import("../protocol.js").CommonFields["invalid"]} */
  #invalid;
  #windowsAsked = 0;
  /** @type {number[]} */
  #opened = [];
  /** The addresses that this tab asked for. @type {Set<string>} */
  #addresses = new Set();
  /** @type {{item: chrome.downloads.DownloadItem, at: number}[]} */
  #downloads = [];
  #downloadWaitMs = 0;

  /** @param {import("../call/step.js").Step} step */
  constructor(step) {
    this.#step = step;
    this.#causes = followAction(step.tab.id);
    this.#late = followLateEffects(step.tab.id, step.client);
    this.#stop = listen(step.tab.id, (event) => this.#note(event));
    step.session.traffic.noteInput();
    downloadsOf(step.tab.id).noteInput();
    underWay.add(this);
  }

  /** The frame that was acted in. */
  get frameId() {
    return this.#step.frameId;
  }

  /** From now on, a click in the tab is the person's, and so is what it downloads. */
  endAction() {
    if (!this.#isActing) return;
    this.#causes.endAction();
    this.#late.endedAt = Date.now();
    this.#isActing = false;
  }

  stop() {
    this.endAction();
    this.#stop();
    underWay.delete(this);
  }

  /** Lets a later step of a batch report what has come since the action's own step. @param {import("../call/step.js").Step} step */
  handTo(step) {
    if (step.tab.id !== this.#step.tab.id || step.effects) return;
    this.#step = step;
    step.effects = this;
  }

  /** @param {string} url */
  #noteAddress(url) {
    if (!this.#addresses.has(url)) this.#causes.expect(url);
    this.#addresses.add(url);
  }

  /** @param {string} url */
  expectDownload(url) {
    this.#noteAddress(url);
    this.#downloadWaitMs = LIMIT_MS.download;
  }

  /** @param {chrome.downloads.DownloadItem} [item] one that has just begun */
  noteDownloads(item) {
    if (item) this.#downloads.push({ item, at: performance.now() });
    this.hasNews ||= item !== undefined;
    emit(this.#step.tab.id, "downloadsChanged");
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  #note(event) {
    const { name, detail, child } = event;
    const { navigation } = this;
    navigation.note(event);
    this.hasNews ||= NEWS.has(name);
    if (name === "leaving") this.hasLanded = detail.hasLanded;
    else if (name === "invalid") this.#invalid = detail.invalid;
    else if (name === "Page.fileChooserOpened") this.chooser = { ...detail, child };
    else if (name === "Page.windowOpen") this.#windowsAsked++;
    // A click with Control or Shift opens its link without window.open.
    else if (name === "Page.frameRequestedNavigation" && /^new/.test(detail.disposition)) this.#windowsAsked ||= 1;
    else if (name === "Page.downloadWillBegin" || name === "download") this.expectDownload(detail.url);
    else if (name === "navigating" && navigation.follows(detail.frameId)) this.#noteAddress(detail.url);
    else if (name === "failed" && navigation.failure?.error === ABORTED) this.#downloadWaitMs ||= LIMIT_MS.start;
    else if (name === "opened") {
      this.#opened.push(detail.tabId);
      this.#noteAddress(detail.url);
      void sessionOf(detail.tabId).debugger.attach(); // so that its dialogs can be answered
    }
  }

  /** Waits for a navigation that the page has asked for to begin. */
  async awaitNavigationStart() {
    await this.#step.until("a navigation to begin", LIMIT_MS.start, () => this.navigation.stage !== "requested");
  }

  /** Waits until the old document is gone, and briefly for the new one to be parsed. @param {number} commitMs */
  async awaitNavigation(commitMs) {
    const { navigation } = this;
    const hasCommitted = () => navigation.stage === "committed" || navigation.stage === "done";
    if (!(await this.#step.until("the next page", commitMs, hasCommitted))) return false;
    await this.#step.until("the document", LIMIT_MS.parse, () => navigation.stage === "done");
    return true;
  }

  /** Follows what has begun, and adds it to the step's reply. `flush` first waits for events that are under way, which an answer of the debugger has done already. */
  async report({ flush = true } = {}) {
    const step = this.#step;
    const { navigation } = this;
    if (flush && !this.hasPageAnswered && navigation.stage === "none") await flushEvents(step);
    this.hasPageAnswered = true;
    await this.awaitNavigationStart();
    const isUnderWay = navigation.stage === "begun" || navigation.stage === "committed";
    if (isUnderWay && !(await this.awaitNavigation(LIMIT_MS.commit)))
      step.note('A navigation has started, and its server has not answered yet. Call control_wait with until "load".');
    await step.until("a new tab", LIMIT_MS.window, () => this.#opened.length >= this.#windowsAsked);
    await this.reportOpenedTabs(LIMIT_MS.download);
    await this.#reportDownload();
    this.hasNews = false;
    this.endAction();
    if (this.chooser) step.note(FILE_NOTE);
    if (this.#invalid) {
      step.reply.invalid = this.#invalid;
      step.note("The browser did not send the form. Correct the fields in invalid, and send it again.");
      this.#invalid = undefined;
    }
    const { failure, errorStatus } = navigation;
    if (errorStatus) step.reply.httpStatus = errorStatus;
    if (failure && !step.reply.download && failure.error !== ABORTED) {
      step.reply.navigationFailed = failure;
      if (failure.error !== SIGN_IN_ERROR)
        step.note(`The page then failed to load (${failure.error}). ${remedyFor(failure.error)}`);
    }
  }

  /** Only its server's answer shows whether a new tab holds a page or a download, so that is awaited for `waitMs`. */
  async reportOpenedTabs(waitMs = 0) {
    if (this.#opened.length === 0) return;
    const finding = this.#opened.map(async (tabId) => {
      this.#late.tabIds.delete(tabId);
      const find = () => findTab(tabId).catch(() => undefined);
      await untilEvent(this.#step.signal, tabId, waitMs, async () => !(await find())?.pendingUrl);
      return find();
    });
    const tabs = await Promise.all(finding);
    // A new tab whose address turns into a download closes again.
    if (tabs.includes(undefined)) this.#downloadWaitMs ||= LIMIT_MS.start;
    this.#step.reply.openedTabs = tabs.filter((tab) => tab !== undefined).map(describeTab);
  }

  /** Waits for the action's downloads to begin, or to turn out to be held back, and gives them. */
  async #awaitDownloads() {
    const step = this.#step;
    const asked = downloadsOf(step.tab.id);
    const own = () =>
      this.#downloads.filter(({ item }) => this.#addresses.has(item.url) || this.#addresses.has(item.finalUrl));
    const isHeld = () => asked.countHeld() > 0 && asked.waiting.some(({ at }) => at > this.#start);
    await step.until("a download", this.#downloadWaitMs, () => own().length > 0 || isHeld());
    this.#downloadWaitMs = 0;
    const [first] = own();
    if (first) await step.until("another download", first.at + LIMIT_MS.nextDownload - performance.now(), () => false);
    if (!asked.countHeld())
      await step.until("a held download", HELD_AFTER_MS + 20, () => !asked.waiting.some(({ mayBeHeld }) => mayBeHeld));
    return own();
  }

  async #reportDownload() {
    if (this.#downloadWaitMs === 0 && this.#downloads.length === 0) return;
    const step = this.#step;
    const own = await this.#awaitDownloads();
    if (own.length === 0) return;
    for (const { item } of own) {
      this.#late.downloads.delete(item.id);
      // A busy page tells of its request long after the download has begun.
      this.#causes.match({ id: item.id, urls: [item.url, item.finalUrl], at: Date.parse(item.startTime) });
    }
    if (own.length > 1) step.note(`${own.length} downloads began. control_logs with kind "downloads" lists them.`);
    const find = async () => (await chrome.downloads.search({ id: own[0].item.id }))[0];
    // A small file is there in a moment, and then the reply can give its path.
    await step.until("the file", LIMIT_MS.file, async () => (await find())?.state !== "in_progress");
    const item = await find();
    if (!item) return;
    await awaitDownloadReports(step.signal);
    const { download, note } = downloadFields(item, step.tab.url);
    step.reply.download = download;
    if (note) step.note(note);
  }
}

chrome.downloads.onCreated.addListener((item) => {
  for (const effects of underWay) effects.noteDownloads(item);
});
chrome.downloads.onChanged.addListener(() => {
  for (const effects of underWay) effects.noteDownloads();
});
