// What the worker has to know again after a restart of itself, of the extension or of the browser.

/** @type {Promise<unknown>} */
let writing = Promise.resolve();

/** A Map whose entries are kept in the extension's storage. Its values are plain data. @template Value @extends {Map<string, Value>} */
export class StoredMap extends Map {
  #prefix;
  /** The JSON of each entry as it was last stored. @type {Map<string, string>} */
  #stored = new Map();

  /** @param {string} name */
  constructor(name) {
    super();
    this.#prefix = `${name}:`;
    /** Settles once the entries of earlier workers are there. What was set before that is newer, and stays. @readonly */
    this.loaded = chrome.storage.local.get(null).then(
      (all) => this.#restore(all),
      () => {},
    );
  }

  /** @param {Record<string, unknown>} all */
  #restore(all) {
    for (const [name, value] of Object.entries(all)) {
      const key = name.slice(this.#prefix.length);
      if (!name.startsWith(this.#prefix) || this.has(key)) continue;
      super.set(key, /** @type {Value} */ (value));
      this.#stored.set(key, JSON.stringify(value));
    }
  }

  /** Writes only what has changed. A full disk does not stop a call. @param {string} key @param {Value} value */
  set(key, value) {
    const json = JSON.stringify(value);
    if (this.#stored.get(key) !== json) {
      this.#stored.set(key, json);
      writing = chrome.storage.local.set({ [this.#prefix + key]: value }).catch(() => {});
    }
    return super.set(key, value);
  }

  /** @param {string} key */
  delete(key) {
    if (this.#stored.delete(key)) writing = chrome.storage.local.remove(this.#prefix + key).catch(() => {});
    return super.delete(key);
  }
}

/** Settles once all changes so far are stored. The browser does the writes in their order, so the last one is enough to await. */
export function allStored() {
  return writing;
}
