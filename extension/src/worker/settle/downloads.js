// Which downloads a page has asked for, and which of them the browser holds back until the person allows several.
import { isAllowedDownload } from "../rules/sites.js";

/** A download that the browser lets through begins well within this time. */
export const HELD_AFTER_MS = 800;
const MAX_REQUESTS = 100;

/** @typedef {{url: string, at: number, mayBeHeld: boolean}} Request */

/** The downloads that began lately. One can begin before its page's report arrives. @type {{url: string, at: number}[]} */
const begun = [];
/** @type {Map<number, PageDownloads>} */
const byTab = new Map();

class PageDownloads {
  /** The requests whose download has not begun. @type {Request[]} */
  waiting = [];
  #hasAsked = false;
  #hasAskedSinceInput = false;

  /** The browser lets one download through for each click or key. */
  noteInput() {
    this.#hasAskedSinceInput = false;
  }

  /** @param {string} url @param {boolean} isReady whether it needs nothing more from a server */
  noteRequest(url, isReady) {
    const mayBeHeld = this.#hasAskedSinceInput || (this.#hasAsked && isReady) || this.countHeld() > 0;
    this.#hasAsked = this.#hasAskedSinceInput = true;
    const at = performance.now();
    const early = begun.findIndex((item) => item.url === url && at - item.at < HELD_AFTER_MS);
    if (early >= 0) begun.splice(early, 1);
    else if (this.waiting.push({ url, at, mayBeHeld }) > MAX_REQUESTS) this.waiting.shift();
  }

  countHeld() {
    return this.waiting.filter(({ at, mayBeHeld }) => mayBeHeld && performance.now() - at >= HELD_AFTER_MS).length;
  }
}

/** @param {number} tabId */
export function downloadsOf(tabId) {
  const downloads = byTab.get(tabId) ?? new PageDownloads();
  byTab.set(tabId, downloads);
  return downloads;
}

/** @param {number} tabId */
export function forgetDownloads(tabId) {
  byTab.delete(tabId);
}

chrome.downloads.onCreated.addListener((item) => {
  const urls = [item.url.slice(0, 500), item.finalUrl.slice(0, 500)];
  for (const { waiting } of byTab.values()) {
    const index = waiting.findIndex(({ url }) => urls.includes(url));
    if (index >= 0) return void waiting.splice(index, 1);
  }
  if (begun.push({ url: urls[1], at: performance.now() }) > MAX_REQUESTS) begun.shift();
});

/** @param {chrome.downloads.DownloadItem} item */
export function describeDownload({ id, url, filename, state, bytesReceived, error }) {
  return { id, url: url.slice(0, 500), path: filename || undefined, state, bytes: bytesReceived, error };
}

/** What a reply says of a download that a page has begun. @param {chrome.downloads.DownloadItem} item @param {string} [pageUrl] */
export function downloadFields(item, pageUrl) {
  if (isAllowedDownload(item, pageUrl)) return { download: describeDownload(item), note: "" };
  return {
    download: { ...describeDownload(item), url: "", path: undefined },
    note: "The download is from a site that the user has not allowed, so its address and file are withheld.",
  };
}
