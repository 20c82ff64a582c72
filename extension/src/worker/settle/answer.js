// The requests of a run's tab since its latest action, and what their answers say of that action. It uses no browser API.
// Traffic cannot say this: it knows one tab, and loses the requests of a document that has gone.
import { ABORTED } from "./navigation.js";
import { LONG_POLL_MS } from "./traffic.js";

const MAX_REQUESTS = 1000;
/** The address of a sign-in page, by its host or a part of its path. */
const SIGN_IN = /\/(?:log[-_]?(?:in|on)|sign[-_]?in|passport)(?:[/.]|$)/i;
/** An address from which a sign-in page is the proper next one. */
const ABOUT_SIGNING = /\b(?:(?:log|sign)[-_]?(?:in|on|out|off|up)|passport|register|sessions?|sso|o?auth2?)\b/i;

/**
 * @typedef {object} Request
 * @property {string} path its address without the query
 * @property {"page" | "frame" | "data" | "beacon"} kind
 * @property {boolean} writes
 * @property {boolean} isOwn it goes to the site of the page that asks
 * @property {boolean} [isOfNextPage]
 * @property {boolean} [isEarlier] it began before the latest action
 * @property {boolean} [isEcho] the debugger has told of it, and mostly the browser has too
 * @property {boolean} [ledToSignIn] it writes, and the server has redirected it to a sign-in page
 * @property {number} startedAt
 * @property {number} [status]
 * @property {string} [error]
 */

/** @param {Request} request */
function isOpen({ status, error }) {
  return status === undefined && error === undefined;
}

export class Requests {
  /** Whether the browser's validation has stopped a form. */
  isInvalid = false;
  /** The domains of the tab's documents, as the browser takes them from its public suffix list. @type {Set<string>} */
  domains = new Set();
  /** @type {Map<string, Request>} */
  #all = new Map();
  /** @type {Set<string>} */
  #polled = new Set();
  #hasMovedOn = false;
  #isWatching;

  /** @param {boolean} isWatching false where an action may have come before this record began */
  constructor(isWatching) {
    this.#isWatching = isWatching;
  }

  /** Forgets what earlier actions have set off, apart from writes that are still on their way. */
  noteAction(now = Date.now()) {
    for (const [id, request] of this.#all) {
      const isLongPoll = isOpen(request) && request.kind === "data" && now - request.startedAt >= LONG_POLL_MS;
      request.isEarlier = true;
      if (isLongPoll) this.#polled.add(request.path);
      if (isLongPoll || !isOpen(request) || !request.writes || !request.isOwn || request.isEcho) this.#all.delete(id);
    }
    this.isInvalid = this.#hasMovedOn = false;
    this.#isWatching = true;
  }

  /** The debugger never tells the end of the requests of a document that has gone. */
  noteNextPage() {
    this.#hasMovedOn = true;
    this.#polled.clear();
    for (const request of this.#all.values()) if (request.isEcho && isOpen(request)) request.error = ABORTED;
  }

  /** A redirect keeps the id of its request. @param {string} id @param {{url: string, from?: string, method: string, kind: Request["kind"], isEcho?: boolean}} details */
  begin(id, { url, from = url, method, kind, isEcho }, now = Date.now()) {
    const [path] = url.split(/[?#]/, 1);
    const known = this.#all.get(id);
    // Single sign-on may pass such an address on its way back, so only the last one counts.
    if (known?.writes) known.ledToSignIn = SIGN_IN.test(path) && !ABOUT_SIGNING.test(known.path);
    if (known || !url.startsWith("http") || method === "OPTIONS") return;
    const writes = method !== "GET" && method !== "HEAD";
    if (this.#all.size >= (writes ? 2 : 1) * MAX_REQUESTS) return;
    const hosts = [url, from].map((address) => `.${URL.canParse(address) && new URL(address).hostname}`);
    const isOnBoth = (/** @type {string} */ domain) => hosts.every((host) => host.endsWith(`.${domain}`));
    const isOwn = hosts[0] === hosts[1] || [...this.domains].some(isOnBoth);
    this.#all.set(id, { path, kind, writes, isOwn, isEcho, isOfNextPage: this.#hasMovedOn, startedAt: now });
  }

  /** The first word of its end holds: a download is answered, and then aborted. @param {string} id @param {{status?: number, error?: string}} outcome */
  end(id, outcome) {
    const request = this.#all.get(id);
    if (request && isOpen(request)) Object.assign(request, outcome);
  }

  /** The requests that speak for the action. A page also tells other sites of each click, so those count only where it has written nothing to its own. */
  #telling() {
    const all = [...this.#all.values()];
    // Only the debugger sees a request that a service worker takes.
    const seen = new Set(all.flatMap(({ isEcho, path }) => (isEcho ? [] : path)));
    const real = all.filter(({ isEcho, path }) => !(isEcho && seen.has(path)));
    const fresh = real.filter(({ path }) => !this.#polled.has(path));
    const writes = fresh.filter((request) => request.writes && request.kind !== "beacon");
    const pages = fresh.filter(({ kind }) => kind === "page");
    const kinds = [
      writes.filter(({ isOwn }) => isOwn),
      writes.filter(({ isOfNextPage }) => !isOfNextPage),
      pages,
      // A slow call to the action's own address looks like a long poll.
      real.filter((request) => request.writes && request.isOwn),
      fresh.filter(({ isOwn }) => isOwn),
    ];
    return [...new Set([...(kinds.find((some) => some.length > 0) ?? []), ...pages])];
  }

  get verdict() {
    const telling = this.#telling();
    // A page sends a request again after it has renewed its login.
    const wasRepeated = (/** @type {Request} */ { status, path }, /** @type {number} */ index) =>
      status === 401 && telling.slice(index + 1).some((later) => later.path === path);
    const final = telling.filter((request, index) => !wasRepeated(request, index));
    // A page that moves on aborts what it no longer needs.
    const answered = final.filter(({ status }) => status !== undefined);
    const isSpare = (/** @type {Request} */ { error, writes }) =>
      error === ABORTED && answered.some((other) => other.writes || !writes);
    return {
      pending: !this.#isWatching || final.some(isOpen),
      httpStatus: Math.max(0, ...answered.map(({ status = 0 }) => status)),
      fromSite: answered.some(
        ({ kind, isOwn, isEarlier }) => !isEarlier && (kind === "page" || (isOwn && kind !== "beacon")),
      ),
      hasWrite: answered.some(({ kind, isOwn, writes }) => writes && isOwn && kind !== "beacon"),
      networkError: final.find((request) => request.error && !isSpare(request))?.error,
      isInvalid: this.isInvalid,
      ledToSignIn: final.some((request) => request.ledToSignIn),
    };
  }
}
