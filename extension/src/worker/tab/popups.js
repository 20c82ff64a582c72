// The windows that a page has asked for and not got. The browser shows that only by an icon in its address bar.

import { isForAProgram } from "./modalbox.js";

/** A window that the browser allows is there well within this time. */
const BLOCKED_AFTER_MS = 700;
const MAX_POP_UPS = 20;

/** @typedef {{url: string, at: number}} Request */

/** When each address was last loaded in a tab. One that is opened some other way is no longer missed. @type {Map<string, number>} */
const loadedAt = new Map();

export class PopUps {
  /** @type {Request[]} */
  #asked = [];
  /** Word of a new tab can come before that of its request. @type {Request[]} */
  #opened = [];

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail }) {
    if (name === "Page.windowOpen" && !isForAProgram(detail.url)) this.#pair(detail.url, this.#asked, this.#opened);
    else if (name === "opened") this.#pair(detail.url, this.#opened, this.#asked);
    else if (name === "committed" && detail.frameId === 0) this.#asked = [];
  }

  /** A window that opens gives two events, in either order. This drops the earlier one from `others`, or else keeps the new one in `own`. @param {string} url @param {Request[]} own @param {Request[]} others */
  #pair(url, own, others) {
    const at = performance.now();
    const isRecent = (/** @type {Request} */ other) => at - other.at < BLOCKED_AFTER_MS;
    const same = others.findLastIndex((other) => other.url === url && (own === this.#opened || isRecent(other)));
    const index = same >= 0 ? same : others.findIndex(isRecent);
    if (index >= 0) others.splice(index, 1);
    else if (own.push({ url, at }) > MAX_POP_UPS) own.shift();
  }

  /** The addresses, each once. */
  get blocked() {
    if (this.#asked.length === 0) return [];
    this.#asked = this.#asked.filter(({ url, at }) => (loadedAt.get(url) ?? 0) < at + BLOCKED_AFTER_MS);
    const overdue = this.#asked.filter(({ at }) => performance.now() - at >= BLOCKED_AFTER_MS);
    return [...new Set(overdue.map(({ url }) => url))];
  }
}

chrome.webNavigation.onBeforeNavigate.addListener(({ frameId, url }) => {
  if (frameId !== 0 || !url.startsWith("http")) return;
  loadedAt.delete(url);
  if (loadedAt.set(url, performance.now()).size > 200) loadedAt.delete([...loadedAt.keys()][0]);
});
