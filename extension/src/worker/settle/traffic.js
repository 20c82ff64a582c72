// A tab's requests: which are open, for control_wait, and a bounded record, for control_logs.
import { noteSources } from "../rules/sites.js";

const MAX_RECORD = 200;
/** The kinds of request that can stream an answer. */
const STREAMS = /^(Fetch|XHR|EventSource|WebSocket)$/;
/** How long the text has to stand still while such a request is open. */
const ANSWER_HOLD_MS = 20_000;
const STREAM_HOLD_MS = 5000;

/** @typedef {{method: string, url: string, type: string, status?: number, error?: string}} Entry */
/** @typedef {{entry: Entry, url: string, isShown?: boolean, path: string, startedAt: number, dataAt: number, chunks: number, isAnswer: boolean}} OpenRequest */

export class Traffic {
  /** @type {Map<string, OpenRequest>} */
  #open = new Map();
  /** The addresses that were open at the last input. A new request for one of them is the next round of a long poll. @type {Set<string>} */
  #polls = new Set();
  #inputAt = Number.NEGATIVE_INFINITY;
  /** The requests, which are recorded once control_logs has asked. @type {Entry[] | undefined} */
  record;

  /** Requests from now on may be answers to an input. */
  noteInput() {
    this.#inputAt = performance.now();
    this.#polls = new Set([...this.#open.values()].filter(({ isAnswer }) => !isAnswer).map(({ path }) => path));
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  note({ name, detail }) {
    if (name === "Network.requestWillBeSent")
      this.#begin(
        detail.requestId,
        detail.request.method,
        detail.request.url,
        detail.type ?? "Other",
        detail.documentURL,
      );
    else if (name === "Network.webSocketCreated") this.#begin(detail.requestId, "GET", detail.url, "WebSocket");
    else if (name === "Page.frameNavigated") this.#noteShown(detail.frame);
    else if (name === "Network.webSocketFrameSent" || name === "Network.webSocketFrameReceived")
      this.#noteSocketFrame(detail.requestId, name === "Network.webSocketFrameSent");
    else if (name === "Network.responseReceived") {
      const open = this.#open.get(detail.requestId);
      if (open) open.entry.status = detail.response.status;
    } else if (name === "Network.dataReceived") this.#noteData(detail.requestId);
    else if (name === "Network.loadingFailed") this.#end(detail.requestId, detail.errorText);
    else if (name === "Network.loadingFinished" || name === "Network.webSocketClosed") this.#end(detail.requestId);
  }

  /** @param {string} id @param {boolean} isSent */
  #noteSocketFrame(id, isSent) {
    // A socket from before Cubby came to the tab is first heard of by its frames.
    const open = this.#open.get(id) ?? this.#begin(id, "GET", "a WebSocket", "WebSocket");
    open.isAnswer = isSent && (open.isAnswer || this.#followsInput());
    if (!isSent) this.#noteData(id);
  }

  /** @param {string} id */
  #noteData(id) {
    const open = this.#open.get(id);
    if (!open) return;
    open.dataAt = performance.now();
    open.chunks++;
  }

  /** @param {string} id @param {string} [error] */
  #end(id, error) {
    const open = this.#open.get(id);
    if (open) open.entry.error = error;
    this.#open.delete(id);
  }

  /** Whether a request for this address still waits for its response. @param {string} url */
  isUnanswered(url) {
    return [...this.#open.values()].some(({ entry }) => !entry.status && url.startsWith(entry.url));
  }

  /** The address of the navigation that this event ends as a download, if it does. @param {import("../tab/events.js").TabEvent} event */
  downloadEndedBy({ name, detail }) {
    if (name !== "Network.loadingFailed" || detail.type !== "Document" || !detail.canceled) return undefined;
    const open = this.#open.get(detail.requestId);
    return open?.entry.status === 200 && !open.isShown ? open.url : undefined;
  }

  #followsInput() {
    return performance.now() - this.#inputAt < 3000;
  }

  /** @param {{loaderId: string, parentId?: string}} frame */
  #noteShown({ loaderId, parentId }) {
    const request = this.#open.get(loaderId);
    if (request) request.isShown = true;
    if (!parentId) this.#forgetDocument();
  }

  /** The requests of a document that has gone never report their end. */
  #forgetDocument() {
    for (const [id, { entry }] of this.#open) if (entry.type !== "Document") this.#open.delete(id);
    this.#inputAt = Number.NEGATIVE_INFINITY;
  }

  /** @param {string} id @param {string} method @param {string} url @param {string} type @param {string} [documentUrl] that of the document that asks */
  #begin(id, method, url, type, documentUrl = url) {
    if (this.#open.size > 1000) this.#open.delete(/** @type {string} */ (this.#open.keys().next().value));
    const entry = { method, url: url.slice(0, 300).replace(/\/\/[^/]*@/, "//"), type };
    const path = entry.url.split("?")[0];
    const startedAt = performance.now();
    const isAnswer = this.#followsInput() && !this.#polls.has(path) && type !== "WebSocket";
    /** @type {OpenRequest} */
    const open = {
      entry,
      url: url.slice(0, 500),
      path,
      startedAt,
      dataAt: Number.NEGATIVE_INFINITY,
      chunks: 0,
      isAnswer,
    };
    this.#open.set(id, open);
    if (this.record && this.record.push(noteSources(entry, [entry.url, documentUrl.slice(0, 1000)])) > MAX_RECORD)
      this.record.shift();
    return open;
  }

  /**
   * How long unchanged text proves nothing, because an open request may still add to it.
   * @param {number} changedAt when the text last changed
   * @returns {{ms: number, url?: string}}
   */
  hold(changedAt) {
    let longest = { ms: 0, url: /** @type {string | undefined} */ (undefined) };
    for (const { entry, path, startedAt, dataAt, chunks, isAnswer } of this.#open.values()) {
      if (!STREAMS.test(entry.type)) continue;
      // A socket that has been silent since long before the last change did not cause it.
      const fedText = chunks > 0 && dataAt > changedAt - STREAM_HOLD_MS;
      const isYoung = entry.type !== "WebSocket" && changedAt - startedAt < STREAM_HOLD_MS;
      const ms = isAnswer ? ANSWER_HOLD_MS : fedText || isYoung ? STREAM_HOLD_MS : 0;
      // Among equals the latest is named: word of a request from just before an input can arrive after it.
      if (ms > 0 && ms >= longest.ms) longest = { ms, url: path };
    }
    return longest;
  }
}
