// A bounded record of the stages of recent calls, from which a stall can be explained afterwards.
// A stage is named by Cubby's own words and numbers alone: never by an argument, an address or anything from a page.

const MAX_RECENT = 1000;
const MAX_SLOW = 100;
const SLOW_MS = 1000;

/** @typedef {{order: number, at: number, callId?: number, stage: string, ms?: number, hasFailed?: boolean}} Entry */

let count = 0;
/** A ring, in which the newest entry replaces the oldest. @type {Entry[]} */
const recent = [];
/** Slow stages and open ones are also kept apart, so that a burst of quick calls does not push them out. @type {Set<Entry>} */
const slow = new Set();
/** @type {Set<Entry>} */
const open = new Set();

/** @param {Set<Entry>} entries @param {Entry} entry */
function keep(entries, entry) {
  if (entries.add(entry).size > MAX_SLOW) entries.delete(/** @type {Entry} */ (entries.values().next().value));
}

/** Records a moment. @param {number | undefined} callId @param {string} stage */
export function trace(callId, stage) {
  /** @type {Entry} */
  const entry = { order: count, at: Date.now(), callId, stage };
  recent[count++ % MAX_RECENT] = entry;
  return entry;
}

/** Records a stage that lasts until its work settles. @template T @param {number | undefined} callId @param {string} stage @param {Promise<T>} work */
export function traced(callId, stage, work) {
  const entry = trace(callId, stage);
  keep(open, entry);
  const end = (/** @type {boolean} */ hasFailed) => {
    open.delete(entry);
    entry.hasFailed = hasFailed;
    entry.ms = Date.now() - entry.at;
    if (entry.ms >= SLOW_MS) keep(slow, entry);
  };
  work.then(
    () => end(false),
    () => end(true),
  );
  return work;
}

/** @param {Entry} entry */
function outcomeOf(entry) {
  if (open.has(entry)) return `: still open after ${Date.now() - entry.at} ms`;
  if (entry.ms === undefined) return "";
  return `: ${entry.hasFailed ? "failed after " : ""}${entry.ms} ms`;
}

/** The record as text, oldest first. */
export function traceLines() {
  return [...new Set([...recent, ...slow, ...open])]
    .sort((a, b) => a.order - b.order)
    .map((entry) => {
      const call = entry.callId === undefined ? "" : `call ${entry.callId} `;
      return `${new Date(entry.at).toISOString()} ${call}${entry.stage}${outcomeOf(entry)}`;
    });
}
