// The requests that an observed action has started, whose answers may still change the page.

const DATA = /^(Fetch|XHR)$/;
/** A page loads the code of a dialog or a view when it is first needed. */
const CODE = /^(Script|Stylesheet)$/;
/** The page gets this long to draw an answer. */
const DRAW_MS = 150;

export class StartedRequests {
  /** @type {Map<string, string>} */
  #open = new Map();
  /** The addresses asked for since the action ended. To ask for one again is to poll. @type {Set<string> | undefined} */
  #asked;
  #endedAt = Number.NEGATIVE_INFINITY;

  noteActionEnded() {
    this.#asked = new Set();
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  note({ name, detail }) {
    if (name === "Network.requestWillBeSent") {
      const { type = "", request, requestId, loaderId } = detail;
      // A worker's script has no loader, and its end is told to that worker alone.
      if (loaderId === "") return;
      const path = request.url.split("?")[0];
      if (!(DATA.test(type) || CODE.test(type)) || this.#asked?.has(path)) return;
      this.#asked?.add(path);
      this.#open.set(requestId, type);
    } else if (name === "Network.loadingFinished" || name === "Network.loadingFailed") {
      if (this.#open.delete(detail.requestId)) this.#endedAt = performance.now();
    } else if (name === "Page.frameNavigated" && !detail.frame.parentId) this.#open.clear();
  }

  /** @param {boolean} mayBeData false if the open requests for data are known to be long polls */
  isPending(mayBeData) {
    return [...this.#open.values()].some((type) => mayBeData || CODE.test(type));
  }

  get isBeingDrawn() {
    return performance.now() - this.#endedAt < DRAW_MS;
  }
}
