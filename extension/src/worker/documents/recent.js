/** A map that forgets what has not been used for a while, and the oldest when it is full. @template Value */
export class Recent {
  /** @type {Map<string, {value: Value, size: number, timer: ReturnType<typeof setTimeout>}>} */
  #entries = new Map();
  #size = 0;
  #capacity;
  #lifeMs;

  /** @param {number} capacity bounds the sum of the sizes @param {number} lifeMs */
  constructor(capacity, lifeMs) {
    this.#capacity = capacity;
    this.#lifeMs = lifeMs;
  }

  /** @param {string} key */
  get(key) {
    const entry = this.#entries.get(key);
    return entry && this.set(key, entry.value, entry.size);
  }

  /** @param {string} key @param {Value} value */
  set(key, value, size = 1) {
    this.delete(key);
    this.#entries.set(key, { value, size, timer: setTimeout(() => this.delete(key), this.#lifeMs) });
    this.#size += size;
    for (const oldest of this.#entries.keys()) if (this.#size > this.#capacity) this.delete(oldest);
    return value;
  }

  /** @param {string} key */
  delete(key) {
    const entry = this.#entries.get(key);
    clearTimeout(entry?.timer);
    this.#size -= entry?.size ?? 0;
    this.#entries.delete(key);
  }
}
