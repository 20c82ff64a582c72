// Follows a tab's navigation through the browser's events. A session has one tracker for the tab's whole life,
// and each action has its own, which sees only what happens from its start.

/** The error of a navigation that turns into a download, has no content or is overtaken by another. */
export const ABORTED = "net::ERR_ABORTED";

/** The first pattern that fits an error gives its remedy. @type {[RegExp, string][]} */
const REMEDIES = [
  [/ERR_ABORTED/, "The tab stays on its page: the server sent none, or the page went elsewhere."],
  [
    /ERR_CERT/,
    "The browser does not trust the site's certificate, and shows a warning in its place. Only the user can decide to go on: tell them with control_ask.",
  ],
  [/SSL/, "The browser and the site could not agree on a secure connection. Check whether the site uses https at all."],
  [
    /PROXY_CONNECTION_FAILED/,
    "This browser's proxy cannot be reached. Tell the user, who can test it in the browser's settings in Cubby.",
  ],
  [/TUNNEL/, "This browser's proxy did not connect to the site."],
  [
    /PROXY|SOCKS/,
    "This browser's proxy did not pass the request on. Tell the user, who can check it in the browser's settings in Cubby.",
  ],
  [/ERR_HTTP_RESPONSE_CODE/, "The server answered with an error and no page."],
];

/** @param {string} error such as net::ERR_CERT_DATE_INVALID */
export function remedyFor(error) {
  return REMEDIES.find(([pattern]) => pattern.test(error))?.[1] ?? "Check the address and the network.";
}

export class Navigation {
  /** The HTTP status of the page, if it is that of an error. @type {number | undefined} */
  errorStatus;
  /** Whether the tab has only moved within its document. */
  isWithinDocument = false;
  /** @type {"none" | "requested" | "begun" | "committed" | "done"} */
  #stage = "none";
  /** @type {{url: string, error: string} | undefined} */
  #failure;
  /** @type {string | undefined} */
  #destination;

  /** @param {(frameId: number) => boolean} follows says which frames count; by default only the top one */
  constructor(follows = (frameId) => frameId === 0) {
    this.follows = follows;
  }

  get stage() {
    return this.#stage;
  }

  get failure() {
    return this.#failure;
  }

  /** While the top frame waits for its server, the debugger's page commands block. */
  get isWaitingForServer() {
    return this.#stage === "begun";
  }

  /** Says that a navigation is about to be asked for. @param {string} [destination] its address, where that is known */
  expect(destination) {
    this.#stage = "requested";
    this.#destination = destination;
  }

  /** @param {import("../tab/events.js").TabEvent} event */
  note({ name, detail }) {
    const stage = this.#stage;
    if (name === "Page.frameRequestedNavigation") {
      if (detail.disposition === "currentTab" && stage === "none") this.#stage = "requested";
    } else if (name === "navigating" && this.follows(detail.frameId)) {
      this.#stage = "begun";
      this.#failure = this.errorStatus = undefined;
    } else if (name === "answered" && this.follows(detail.frameId)) {
      this.errorStatus = detail.statusCode >= 400 ? detail.statusCode : undefined;
    } else if (name === "navigating") {
      // The request turns out to have been another frame's.
      if (stage === "requested") this.#stage = "none";
    } else if (name === "committed" && this.follows(detail.frameId)) {
      if (stage === "begun") this.#stage = "committed";
    } else if (name === "failed" && this.follows(detail.frameId)) {
      if (stage === "begun") this.#failure = { url: detail.url, error: detail.error };
      if (stage === "begun" || stage === "committed") this.#stage = "done";
    } else if (name === "parsed" && this.follows(detail.frameId)) {
      if (stage === "committed") this.#stage = "done";
    } else if (name === "moved" && this.follows(detail.frameId)) {
      // A move within the document ends the navigation only if it is the one that was asked for.
      const isAskedFor = this.#destination ? detail.url === this.#destination : stage === "requested";
      if (!isAskedFor || stage === "committed" || stage === "done") return;
      this.#stage = "done";
      this.isWithinDocument = true;
    }
  }
}
