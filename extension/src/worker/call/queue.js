// Runs each tab's calls one after another. While one of them only waits, other clients' reads may go ahead.
import { abortable } from "./abort.js";

/** `mayOvertake` says that the call does no harm in the middle of another client's wait. @typedef {{id: number, client: string, signal: AbortSignal, mayOvertake: boolean}} Ticket */
/** `proceed` lets a call go on that is queued, or ready after its wait. @typedef {Ticket & {key: unknown, state: "queued" | "running" | "waiting" | "ready", proceed: () => void}} Entry */

/** The calls that have not ended, in the order of their arrival. @type {Map<unknown, Entry[]>} */
const queues = new Map();
/** The same calls by their id. @type {Map<number, Entry>} */
const entries = new Map();

/** @param {Entry} entry @param {number} index @param {Entry[]} queue */
function mayStart(entry, index, queue) {
  const keepsOwnOrder = queue.find(({ client }) => client === entry.client) === entry;
  return entry.state === "queued" && (index === 0 || (entry.mayOvertake && keepsOwnOrder));
}

/** Lets the next call run, unless one does. @param {unknown} key */
function advance(key) {
  const queue = queues.get(key) ?? [];
  if (queue.length === 0) queues.delete(key);
  if (queue.some(({ state }) => state === "running")) return;
  const next = queue.find(({ state }) => state === "ready") ?? queue.find(mayStart);
  if (!next) return;
  next.state = "running";
  next.proceed();
}

/** Gives undefined if the call may run at once, and else a promise of its turn. @param {Entry} entry */
function turnOf(entry) {
  advance(entry.key);
  if (entry.state === "running") return undefined;
  /** @type {PromiseWithResolvers<void>} */
  const turn = Promise.withResolvers();
  entry.proceed = turn.resolve;
  return abortable(entry.signal, turn.promise);
}

/** Runs a call in its turn. Calls with different keys never wait for each other. @template T @param {unknown} key @param {Ticket} ticket @param {(hasWaited: boolean) => Promise<T>} task */
export async function runInTurn(key, ticket, task) {
  /** @type {Entry} */
  const entry = { ...ticket, key, state: "queued", proceed: () => {} };
  const queue = queues.get(key) ?? [];
  queue.push(entry);
  queues.set(key, queue);
  entries.set(ticket.id, entry);
  try {
    const turn = turnOf(entry);
    if (turn) await turn;
    return await task(turn !== undefined);
  } finally {
    queue.splice(queue.indexOf(entry), 1);
    if (entries.get(ticket.id) === entry) entries.delete(ticket.id);
    advance(key);
  }
}

/** Runs the part of a call that only waits, and then takes the tab back. @template T @param {number} callId @param {() => Promise<T>} wait */
export async function lettingOthersOvertake(callId, wait) {
  const entry = entries.get(callId);
  if (!entry) return wait();
  entry.state = "waiting";
  advance(entry.key);
  const result = await wait();
  entry.state = "ready";
  await turnOf(entry);
  return result;
}
