// What the browser itself is asking the person in a tab. Cubby names these prompts, and never answers one.

import { pushEvent } from "../link/connection.js";
import { isAllowed } from "../rules/sites.js";
import { downloadsOf } from "../settle/downloads.js";
import { ABORTED } from "../settle/navigation.js";
import { ModalBox } from "./modalbox.js";
import { PopUps } from "./popups.js";

/** @typedef {NonNullable<import("../protocol.js").CommonFields["prompt"]>} Prompt */

/** The events with which a prompt can begin. @type {Set<import("./events.js").TabEvent["name"]>} */
const OPENING_EVENTS = new Set(["print", "permission", "box", "authRequired", "failed", "downloadsChanged"]);

/** The error of a page that is behind the browser's sign-in box. */
export const SIGN_IN_ERROR = "net::ERR_INVALID_AUTH_CREDENTIALS";

/** @type {Prompt} */
export const PRINT_PROMPT = {
  kind: "print",
  message:
    'The browser\'s print dialog is open, and the page is stopped until it closes. The user can print or cancel: tell them with control_ask. control_tab with action "reload" closes it too, and loses what the page has not saved.',
};

/** @type {Prompt} */
const PROXY_PROMPT = {
  kind: "signIn",
  message:
    "This browser's proxy is asking for a name and password, so the site has not been reached. They are the proxy's, not the site's. Use control_ask to have the user type them into the browser's Sign in box.",
};

/** @param {string} url @returns {Prompt} */
function signInPrompt(url) {
  return {
    kind: "signIn",
    message: `The browser is asking for a name and password for ${isAllowed(url) ? URL.parse(url)?.host : "another site"}. Use control_ask to have the user type them into its Sign in box. If they gave them to you, navigate to the address with name:password@ before its host.`,
  };
}

const HOW_TO_CLOSE =
  'Only the user can answer it: tell them with control_ask. control_tab with action "reload" closes it too, and loses what the page has not saved.';

/** What the browser asks in the box of each function that announcer.js wraps. @type {Map<string, string>} */
const QUESTIONS = new Map([
  ["passkey", "for a passkey or a security key"],
  ["account", "which account to sign in with"],
  ["payment", "how to pay"],
  ["screen", "what part of the screen to share"],
  ["device", "which device to connect"],
  ["file", "for a file or a folder, or for the right to change one"],
  ["share", "where to share something"],
  ["install", "whether to install this site as an app"],
]);

/** @param {Prompt["kind"]} kind @param {string} question @param {boolean} isModal @returns {Prompt} */
function boxPrompt(kind, question, isModal) {
  const effect = isModal ? " Its box keeps clicks and keys from the page." : "";
  return { kind, message: `The browser is asking the user ${question}.${effect} ${HOW_TO_CLOSE}` };
}

/** @param {import("./modalbox.js").Cause | undefined} cause */
function modalPrompt(cause) {
  if (cause?.kind === "appLink")
    return boxPrompt("appLink", `whether to open another program for a ${cause.scheme}: link`, true);
  if (cause?.kind !== "resend") return boxPrompt("box", "something, and Cubby cannot see what", true);
  return /** @type {Prompt} */ ({
    kind: "resend",
    message:
      "The browser is asking the user whether to send this page's form again. Its box keeps clicks and keys from the page. control_navigate closes it, and sends nothing.",
  });
}

/** @param {string[]} urls @returns {Prompt} */
function popUpPrompt(urls) {
  const name = (/** @type {string} */ url) => {
    if (!url || url === "about:blank") return "a blank window";
    return isAllowed(url) ? url.slice(0, 500) : "a site that agents may not use";
  };
  return {
    kind: "popups",
    message: `The browser has blocked pop-ups of this page: ${urls.map(name).join(" , ")} . Open an address with control_tab. If the page needs the window itself, the user can allow pop-ups beside the address bar: tell them with control_ask.`,
  };
}

export class Prompts {
  isPrinting = false;
  /** Cubby itself prints the page, which opens no dialog. */
  isPrintingToFile = false;
  /** The request that waits for the person's name and password. @type {{url: string, isPage: boolean} | undefined} */
  #signIn;
  /** Whether it was the proxy that asked last. */
  #isProxyAsking = false;
  /** The frames that wait for a permission, by its name. @type {Map<string, number>} */
  #permissions = new Map();
  /** The frames that wait for the answer to a box, by its kind. @type {Map<string, number>} */
  #calls = new Map();
  #popUps = new PopUps();
  #session;
  /** The kind that Cubby was last told of. @type {Prompt["kind"] | undefined} */
  #announced;

  /** @param {{tabId: number, traffic: import("../settle/traffic.js").Traffic, debugger: import("./debugger.js").Debugger}} session */
  constructor(session) {
    this.#session = session;
    this.box = new ModalBox(session);
  }

  /** @param {import("./events.js").TabEvent} event */
  note(event) {
    this.#update(event);
    this.box.note(event);
    this.#popUps.note(event);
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
    if (name === "print") this.isPrinting = detail.isOpen && !this.isPrintingToFile;
    else if (name === "permission" && detail.isOpen) this.#permissions.set(detail.name, detail.frameId);
    else if (name === "permission") this.#permissions.delete(detail.name);
    else if (name === "box" && detail.isOpen && QUESTIONS.has(detail.name))
      this.#calls.set(detail.name, detail.frameId);
    else if (name === "box") this.#calls.delete(detail.name);
    else if (name === "authRequired") {
      this.#signIn = { url: detail.url, isPage: detail.type === "main_frame" };
      this.#isProxyAsking = detail.isProxy;
    } else if (name === "navigating" && detail.frameId === 0) this.#signIn = undefined;
    else if (name === "committed" || (name === "failed" && detail.error !== ABORTED)) {
      for (const waiting of [this.#permissions, this.#calls])
        for (const [asked, frameId] of waiting) if ([0, frameId].includes(detail.frameId)) waiting.delete(asked);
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
    if (
      this.#signIn &&
      (this.#signIn.isPage || traffic.unanswered.some(({ url }) => this.#signIn?.url.startsWith(url)))
    )
      return this.#isProxyAsking ? PROXY_PROMPT : signInPrompt(this.#signIn.url);
    const [call] = this.#calls.keys();
    if (call) return boxPrompt(/** @type {Prompt["kind"]} */ (call), QUESTIONS.get(call) ?? "", this.box.isOpen);
    if (this.box.isOpen) return modalPrompt(this.box.cause);
    if (this.box.isExpected) {
      return {
        kind: "appLink",
        message: `The page has followed a ${this.box.cause?.scheme}: link, which is for another program. The browser has opened that program, ignored the link, or is about to ask the user. If it asks, later replies say so.`,
      };
    }
    if (this.#permissions.size > 0) {
      return {
        kind: "permission",
        message: `The browser is asking the user whether this site may use: ${[...this.#permissions.keys()].join(", ")}. Only they can answer: tell them with control_ask. The rest of the page works meanwhile.`,
      };
    }
    const held = downloadsOf(tabId).countHeld();
    const { blocked } = this.#popUps;
    if (held === 0) return blocked.length > 0 ? popUpPrompt(blocked) : undefined;
    return {
      kind: "downloads",
      message: `The browser holds back ${held} of this page's downloads: it is asking the user whether the site may download several files, or was told to block them. Only the user can allow it, beside the address bar: tell them with control_ask.`,
    };
  }
}
