// What the browser itself is asking the person in a tab. Cubby names these prompts, and never answers one.

import { pushEvent } from "./connection.js";
import { downloadsOf } from "./downloads.js";
import { ABORTED } from "./navigation.js";
import { isAllowed } from "./sites.js";

/** @typedef {NonNullable<import("./protocol.js").CommonFields["prompt"]>} Prompt */

/** The events with which a prompt can begin. @type {Set<import("./events.js").TabEvent["name"]>} */
const OPENING_EVENTS = new Set(["print", "permission", "authRequired", "failed"]);

/** The error of a page that is behind the browser's sign-in box. */
export const SIGN_IN_ERROR = "net::ERR_INVALID_AUTH_CREDENTIALS";

/** @type {Prompt} */
export const PRINT_PROMPT = {
  kind: "print",
  message:
    'The browser\'s print dialog is open, and the page is stopped until it closes. The user can print or cancel: tell them with control_ask. control_tab with action "reload" closes it too, and loses what the page has not saved.',
};

/** @param {string} url @returns {Prompt} */
function signInPrompt(url) {
  return {
    kind: "signIn",
    message: `The browser is asking for a name and password for ${isAllowed(url) ? URL.parse(url)?.host : "another site"}. Use control_ask to have the user type them into its Sign in box. If they gave them to you, navigate to the address with name:password@ before its host.`,
  };
}

export class Prompts {
  isPrinting = false;
  /** The request that waits for the person's name and password. @type {{url: string, isPage: boolean} | undefined} */
  #signIn;
  /** The frames that wait for a permission, by its name. @type {Map<string, number>} */
  #permissions = new Map();
  #session;
  /** The kind that Cubby was last told of. @type {Prompt["kind"] | undefined} */
  #announced;

  /** @param {{tabId: number, traffic: import("./traffic.js").Traffic}} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {import("./events.js").TabEvent} event */
  note(event) {
    this.#update(event);
    if (this.#announced || OPENING_EVENTS.has(event.name)) this.announce();
  }

  /** Tells Cubby if the browser has begun to ask something. */
  announce() {
    const kind = this.current?.kind;
    if (kind && kind !== this.#announced) pushEvent("prompt", { tabId: this.#session.tabId, kind });
    this.#announced = kind;
  }

  /** @param {import("./events.js").TabEvent} event */
  #update({ name, detail }) {
    if (name === "print") this.isPrinting = detail.isOpen;
    else if (name === "permission" && detail.isOpen) this.#permissions.set(detail.name, detail.frameId);
    else if (name === "permission") this.#permissions.delete(detail.name);
    else if (name === "authRequired") this.#signIn = { url: detail.url, isPage: detail.type === "main_frame" };
    else if (name === "navigating" && detail.frameId === 0) this.#signIn = undefined;
    else if (name === "committed" || (name === "failed" && detail.error !== ABORTED)) {
      for (const [permission, frameId] of this.#permissions)
        if ([0, frameId].includes(detail.frameId)) this.#permissions.delete(permission);
      if (detail.frameId !== 0) return;
      this.isPrinting = false;
      this.#signIn =
        name === "failed" && detail.error === SIGN_IN_ERROR ? { url: detail.url, isPage: true } : undefined;
    }
  }

  /** @returns {Prompt | undefined} */
  get current() {
    const { tabId, traffic } = this.#session;
    if (this.isPrinting) return PRINT_PROMPT;
    if (this.#signIn && (this.#signIn.isPage || traffic.isUnanswered(this.#signIn.url)))
      return signInPrompt(this.#signIn.url);
    if (this.#permissions.size > 0) {
      return {
        kind: "permission",
        message: `The browser is asking the user whether this site may use: ${[...this.#permissions.keys()].join(", ")}. Only they can answer: tell them with control_ask. The rest of the page works meanwhile.`,
      };
    }
    const held = downloadsOf(tabId).countHeld();
    if (held === 0) return undefined;
    return {
      kind: "downloads",
      message: `The browser holds back ${held} of this page's downloads: it is asking the user whether the site may download several files, or was told to block them. Only the user can allow it, beside the address bar: tell them with control_ask.`,
    };
  }
}
