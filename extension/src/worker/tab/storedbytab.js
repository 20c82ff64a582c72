import { allStored, StoredMap } from "../call/stored.js";

/** A value for each tab. It outlasts the worker and an update of the extension, as the page does, and goes with its tab. @template Value */
export class StoredByTab {
  /** @type {StoredMap<Value>} */
  #values;

  /** @param {string} name */
  constructor(name) {
    this.#values = new StoredMap(name);
    chrome.tabs.onRemoved.addListener((tabId) => this.set(tabId, undefined));
    chrome.runtime.onStartup.addListener(async () => {
      await this.#values.loaded;
      for (const key of this.#values.keys()) this.#values.delete(key);
    });
  }

  /** @param {number} tabId */
  async get(tabId) {
    await this.#values.loaded;
    return this.#values.get(String(tabId));
  }

  /** Resolves once the value is stored. @param {number} tabId @param {Value | undefined} value */
  async set(tabId, value) {
    await this.#values.loaded;
    if (value === undefined) this.#values.delete(String(tabId));
    else this.#values.set(String(tabId), value);
    await allStored();
  }

  async tabIds() {
    await this.#values.loaded;
    return [...this.#values.keys()].map(Number);
  }
}
