// Virtual time: a test of the worker waits for no real timer.

let now = 0;
let lastId = 0;
const timers = new Map();

performance.now = () => now;
Date.now = () => 1_700_000_000_000 + now;
globalThis.setTimeout = (run, ms = 0) => {
  timers.set(++lastId, { run, at: now + Math.max(ms, 1) });
  return lastId;
};
globalThis.clearTimeout = (id) => timers.delete(id);

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs timers in their order until none is left, and returns the promise. */
export async function runToEnd(promise) {
  promise.catch(() => {});
  for (;;) {
    await new Promise(setImmediate);
    const [next] = [...timers].sort(([, a], [, b]) => a.at - b.at);
    if (!next) return promise;
    timers.delete(next[0]);
    now = next[1].at;
    next[1].run();
  }
}

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
