// The one tracker of a tab's requests: which of them a wait has to outlast, and a bounded log for control_logs.
import { noteSources } from "../rules/sites.js";
import { nextRequestNumber, Responses } from "../tab/responses.js";
import { Navigation } from "./navigation.js";

const MAX_LOG = 200;
const MAX_OPEN = 1000;
/** The kinds of request that bring data, or the code of a view that is loaded when it is first needed. */
const AWAITED = /^(Fetch|XHR|Script|Stylesheet)$/;
/** The kinds of request that can stream an answer. */
const STREAMS = /^(Fetch|XHR|EventSource|WebSocket)$/;
/** A request is put down to an input, a load or an answer that came at most this long before it. */
const FOLLOWS_MS = 3000;
/** A request that has been open this long at an input is a long poll. */
export const LONG_POLL_MS = 2000;
/** An answer whose data comes over a longer time than this is a stream. */
const STREAM_MS = 300;
/** To ask one address more often than this, round after round, is to poll. */
const MAX_ROUNDS = 5;

/** @typedef {{request?: number, method: string, url: string, type: string, status?: number, error?: string}} Entry */
/** @typedef {"input" | "load"} Cause */
/**
 * The times are those of Date.now(), which pages and the browser share.
 * @typedef {object} Request
 * @property {Entry} entry
 * @property {string} url
 * @property {string} path its address without the query
 * @property {number} startedAt
 * @property {number} dataAt
 * @property {number} [firstDataAt]
 * @property {Cause} [cause]
 * @property {boolean} [isAwaited] by settle
 * @property {boolean} [isLongPoll]
 * @property {boolean} [isShown] it has brought a document that is shown
 */

export class Traffic {
  /** The requests, which are logged once control_logs has asked. @type {Entry[] | undefined} */
  log;
  responses = new Responses(MAX_OPEN);
  /** When the latest awaited request ended. */
  answeredAt = 0;
  inputAt = 0;
  /** Whether the latest answer to an input came as a stream, and has ended. */
  hasStreamEnded = false;
  /** @type {Map<string, Request>} */
  #open = new Map();
  /** @type {{cause?: Cause, at: number}} */
  #latest = { at: 0 };
  /** How many rounds of requests each path has had since the latest cause, and when the last one ended. @type {Map<string, {count: number, endedAt: number, wasLongPoll?: boolean}>} */
  #rounds = new Map();
  /** The paths that the page also asks for without any input. @type {Set<string>} */
  #background = new Set();
  /** When the browser last had the whole of each address's answer. @type {Map<string, number>} */
  #transferred = new Map();
  /** The frames whose next document is awaited, by their ids. @type {Map<number, Navigation>} */
  #loadingFrames = new Map();
  #topOrigin = "";

  /** Requests from now on may be answers to an input. */
  noteInput() {
    this.inputAt = Date.now();
    this.hasStreamEnded = false;
    this.#latest = { cause: "input", at: this.inputAt };
    this.#rounds.clear();
    this.#loadingFrames.clear();
    for (const request of this.#open.values()) {
      if (Date.now() - request.startedAt >= LONG_POLL_MS)
        Object.assign(request, { isLongPoll: true, isAwaited: false });
    }
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  note(event) {
    const { name, detail } = event;
    this.#noteFrames(event);
    if (this.log) this.responses.note(event);
    if (name === "Network.requestWillBeSent") {
      const { requestId, request, type = "Other", documentURL, loaderId, wallTime } = detail;
      const begun = this.#begin(requestId, request.method, request.url, type, documentURL);
      if (this.log) this.responses.begin(begun.entry, detail);
      if (wallTime) begun.startedAt = wallTime * 1000;
      // A worker's script has no loader, and its end is told to that worker alone.
      if (loaderId === "") begun.isAwaited = false;
    } else if (name === "Network.webSocketCreated") this.#begin(detail.requestId, "GET", detail.url, "WebSocket");
    else if (name === "Page.frameNavigated") this.#noteShown(detail.frame);
    else if (name === "Network.webSocketFrameSent" || name === "Network.webSocketFrameReceived")
      this.#noteSocketFrame(detail.requestId, name === "Network.webSocketFrameSent");
    else if (name === "Network.responseReceived") {
      Object.assign(this.#open.get(detail.requestId)?.entry ?? {}, { status: detail.response.status });
      this.#endTransferred();
    } else if (name === "transferred") {
      if (this.#transferred.size > MAX_OPEN) this.#transferred.clear();
      this.#transferred.set(detail.url.slice(0, 500), detail.timeStamp);
      this.#endTransferred();
    } else if (name === "Network.dataReceived") this.#noteData(detail.requestId);
    else if (name === "Network.loadingFailed") this.#end(detail.requestId, detail.errorText);
    else if (name === "Network.loadingFinished" || name === "Network.webSocketClosed") this.#end(detail.requestId);
  }

  /** A frame's document comes from a server too. The frames of other sites that a page loads by itself are mostly ads. @param {import("../tab/events.js").TabEvent} event */
  #noteFrames(event) {
    if (event.name === "navigating" && event.detail.frameId !== 0 && event.detail.url.startsWith("http")) {
      const { frameId, url } = event.detail;
      if (this.#cause === "input" || (this.#cause === "load" && url.startsWith(`${this.#topOrigin}/`)))
        this.#loadingFrames.set(frameId, new Navigation((id) => id === frameId));
    }
    for (const [frameId, navigation] of this.#loadingFrames) {
      navigation.note(event);
      if (navigation.stage !== "done") continue;
      this.#loadingFrames.delete(frameId);
      this.answeredAt = Date.now();
    }
  }

  get #cause() {
    return Date.now() - this.#latest.at < FOLLOWS_MS ? this.#latest.cause : undefined;
  }

  /** @param {string} id @param {string} method @param {string} url @param {string} type @param {string} [documentUrl] that of the document that asks */
  #begin(id, method, url, type, documentUrl = url) {
    if (this.#open.size > MAX_OPEN) this.#open.delete(this.#open.keys().next().value ?? "");
    const entry = {
      request: this.log && nextRequestNumber(),
      method,
      url: url.slice(0, 300).replace(/\/\/[^/]*@/, "//"),
      type,
    };
    const path = entry.url.split("?")[0];
    const round = this.#rounds.get(path);
    const isLongPoll = round?.wasLongPoll && Date.now() - round.endedAt < 1000;
    const cause = isLongPoll || type === "WebSocket" ? undefined : this.#cause;
    if (cause !== "input" && STREAMS.test(type) && this.#background.size < MAX_OPEN) this.#background.add(path);
    const isAwaited = cause && AWAITED.test(type) && (round?.count ?? 0) < MAX_ROUNDS;
    /** @type {Request} */
    const request = {
      entry,
      url: url.slice(0, 500),
      path,
      startedAt: Date.now(),
      dataAt: 0,
      cause,
      isAwaited,
      isLongPoll,
    };
    this.#open.set(id, request);
    if (this.log && this.log.push(noteSources(entry, [entry.url, documentUrl.slice(0, 1000)])) > MAX_LOG)
      this.log.shift();
    return request;
  }

  /** @param {string} id */
  #noteData(id) {
    const request = this.#open.get(id);
    if (request) Object.assign(request, { dataAt: Date.now(), firstDataAt: request.firstDataAt ?? Date.now() });
  }

  /** @param {string} id @param {string} [error] */
  #end(id, error) {
    const request = this.#open.get(id);
    if (!request) return;
    this.#open.delete(id);
    const { entry, path, cause, startedAt, dataAt, firstDataAt = dataAt, isAwaited, isLongPoll } = request;
    entry.error = error;
    if (isAwaited) this.answeredAt = Date.now();
    if (!STREAMS.test(entry.type) || !(cause || isLongPoll)) return;
    if (cause === "input") this.hasStreamEnded = !error && dataAt - firstDataAt > STREAM_MS;
    const { count = 0, endedAt = 0 } = this.#rounds.get(path) ?? {};
    // Requests that overlap are one round. The worker hears of an end a moment after the page.
    const isNextRound = startedAt > endedAt - 5;
    this.#rounds.set(path, { count: count + Number(isNextRound), endedAt: Date.now(), wasLongPoll: isLongPoll });
    if (cause && !isLongPoll && (isAwaited || !this.#background.has(path))) this.#latest.at = Date.now();
  }

  /** The debugger never reports the end of an answer that the page does not read, but the browser does. */
  #endTransferred() {
    for (const [id, { entry, url, startedAt }] of this.#open)
      if (entry.status && STREAMS.test(entry.type) && (this.#transferred.get(url) ?? 0) >= startedAt) this.#end(id);
  }

  /** A socket waits for an answer from a frame that follows an input until the next frame that comes in. @param {string} id @param {boolean} isSent */
  #noteSocketFrame(id, isSent) {
    // A socket from before Cubby came to the tab is first heard of by its frames.
    const socket = this.#open.get(id) ?? this.#begin(id, "GET", "a WebSocket", "WebSocket");
    if (!isSent) Object.assign(socket, { cause: undefined, dataAt: Date.now() });
    else if (this.#cause === "input") socket.cause = "input";
  }

  /** @param {{loaderId: string, parentId?: string, securityOrigin: string}} frame */
  #noteShown({ loaderId, parentId, securityOrigin }) {
    Object.assign(this.#open.get(loaderId) ?? {}, { isShown: true });
    if (parentId) return;
    // The requests of a document that has gone never report their end.
    for (const [id, { entry }] of this.#open) if (entry.type !== "Document") this.#open.delete(id);
    this.#latest = { cause: "load", at: Date.now() };
    this.hasStreamEnded = false;
    this.#rounds.clear();
    this.#background.clear();
    this.#loadingFrames.clear();
    this.#topOrigin = securityOrigin;
  }

  /** Whether a request or a frame's navigation that the latest input or load has started is still open. */
  get isAwaiting() {
    return this.#loadingFrames.size > 0 || [...this.#open.values()].some(({ isAwaited }) => isAwaited);
  }

  /** Whether a picture or data that was asked for since a time is still to come. @param {number} time */
  isLoadingSince(time) {
    return [...this.#open.values()].some(
      ({ entry, startedAt }) => startedAt >= time && /^(Image|Fetch|XHR)$/.test(entry.type),
    );
  }

  /** The requests that still wait for their response. */
  get unanswered() {
    return [...this.#open.values()].flatMap(({ entry }) => (entry.status ? [] : entry));
  }

  /** The address of the navigation that this event ends as a download, if it does. @param {import("../tab/events.js").TabEvent} event */
  downloadEndedBy({ name, detail }) {
    if (name !== "Network.loadingFailed" || detail.type !== "Document" || !detail.canceled) return undefined;
    const request = this.#open.get(detail.requestId);
    return request?.entry.status === 200 && !request.isShown ? request.url : undefined;
  }

  /** The requests that may still add to the page's text. A path that is asked round after round since an input counts as one. @returns {import("./stable.js").Stream[]} */
  get streams() {
    const open = [...this.#open.values()].filter(({ entry }) => STREAMS.test(entry.type));
    const polled = [...this.#rounds].filter(
      ([path, { count, endedAt }]) => count > 1 && !this.#background.has(path) && Date.now() - endedAt < FOLLOWS_MS,
    );
    return [
      ...polled.map(([path]) => ({ path, isAnswer: true, activeAt: 0 })),
      ...open.map(({ entry, path, cause, startedAt, dataAt }) => ({
        path,
        isAnswer: cause === "input",
        activeAt: Math.max(dataAt, entry.type === "WebSocket" ? 0 : startedAt),
      })),
    ];
  }
}
