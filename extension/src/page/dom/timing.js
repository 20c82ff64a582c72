/** Lets the timers that the page has just set run first. @param {number} [ms] @returns {Promise<void>} */
export function sleep(ms = 0) {
  // Unlike setTimeout, this also runs in a sandboxed frame that forbids scripts.
  return new Promise((resolve) => AbortSignal.timeout(ms).addEventListener("abort", () => resolve()));
}

/** Waits for the page to draw. A hidden page never does, so each wait has a limit. @param {number} count */
export async function awaitPaints(count, limitMs = 100) {
  for (let paint = 0; paint < count; paint++) await Promise.race([new Promise(requestAnimationFrame), sleep(limitMs)]);
}
