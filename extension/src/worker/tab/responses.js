// What is known of the response to each logged request. The bodies stay in the browser.

/**
 * @typedef {object} Response
 * @property {string} id the debugger's
 * @property {string} url
 * @property {string[]} sources the addresses of the document that asked, of each redirect, and of the answer
 * @property {"open" | "redirected" | "failed" | "received"} state
 * @property {number} bytes
 * @property {string} [mimeType]
 * @property {string} [charset]
 * @property {string} [child] the debugger's session that has the body
 */

export const MAX_BODY_BYTES = 5_000_000;
/** What the browser keeps for each of a tab's processes. It may hold text with two bytes for each character. */
export const BODY_BUFFERS = { maxTotalBufferSize: 30_000_000, maxResourceBufferSize: 2 * MAX_BODY_BYTES };

/** A worker starts anywhere, so that a number from an earlier one names no other request. */
let lastNumber = 100_000 + Math.floor(Math.random() * 800_000);

export function nextRequestNumber() {
  return ++lastNumber;
}

/** A data: address can be megabytes long. @param {string} url */
function shortened(url) {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1").slice(0, 1000);
}

export class Responses {
  /** @type {WeakMap<object, Response>} */
  #byEntry = new WeakMap();
  /** @type {Map<string, Response>} */
  #open = new Map();
  #limit;

  /** @param {number} limit how many requests are followed at a time */
  constructor(limit) {
    this.#limit = limit;
  }

  /** @param {object} entry @param {import("devtools-protocol").Protocol.Network.RequestWillBeSentEvent} sent */
  begin(entry, { requestId: id, request, documentURL, redirectResponse }) {
    const earlier = this.#open.get(id);
    if (earlier) earlier.state = "redirected";
    const own = [request.url, documentURL, redirectResponse?.url].flatMap((url) => (url ? shortened(url) : []));
    /** @type {Response} */
    const response = { id, url: own[0], sources: [...(earlier?.sources ?? []), ...own], state: "open", bytes: 0 };
    this.#byEntry.set(entry, response);
    if (this.#open.set(id, response).size > this.#limit) this.#open.delete(this.#open.keys().next().value ?? "");
  }

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail, child }) {
    const response = detail && "requestId" in detail && this.#open.get(String(detail.requestId));
    if (!response) return;
    if (name === "Network.responseReceived") {
      const { url, mimeType, charset } = detail.response;
      // A service worker can answer with what it has fetched elsewhere.
      response.sources.push(shortened(url));
      Object.assign(response, { mimeType, charset });
    } else if (name === "Network.dataReceived") response.bytes += detail.dataLength;
    else if (name === "Network.loadingFinished" || name === "Network.loadingFailed") {
      Object.assign(response, { child, state: name === "Network.loadingFinished" ? "received" : "failed" });
      this.#open.delete(response.id);
    }
  }

  /** @param {object} entry */
  of(entry) {
    return this.#byEntry.get(entry);
  }
}
