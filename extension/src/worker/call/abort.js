// Waiting that ends as soon as an AbortSignal fires, by throwing the signal's reason.

/** The signal of work that has to go on after its call was aborted. */
export const NEVER_ABORTED = new AbortController().signal;

/** Awaits a promise unless the signal fires first. @template T @param {AbortSignal} signal @param {Promise<T>} promise @returns {Promise<T>} */
export function abortable(signal, promise) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Like abortable, but gives undefined after `ms`. @template T @param {AbortSignal} signal @param {number} ms @param {Promise<T>} promise @returns {Promise<T | undefined>} */
export async function within(signal, ms, promise) {
  let timer = 0;
  /** @type {Promise<undefined>} */
  const lapse = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  try {
    return await abortable(signal, Promise.race([promise, lapse]));
  } finally {
    clearTimeout(timer);
  }
}

/** @param {AbortSignal} signal @param {number} ms @returns {Promise<undefined>} */
export function sleep(signal, ms) {
  return within(signal, ms, new Promise(() => {}));
}
