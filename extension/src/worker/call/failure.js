import { abridge } from "../../shared/strings.js";
import { classify, isBlockedHost, messageOf } from "./classify.js";

/** @typedef {import("../protocol.js").ErrorCode} ErrorCode */
/** What was done before a failure, for its reply. @typedef {import("./run.js").Reply & {failedStep?: number, results?: object[]}} PartialReply */

/** A failure with one of the contract's codes. Its message names the cause and the remedy. */
export class Failure extends Error {
  /** @param {ErrorCode} code @param {string} message @param {PartialReply} [partial] */
  constructor(code, message, partial) {
    super(message);
    this.code = code;
    this.partial = partial;
  }

  /** @param {ErrorCode[]} codes */
  is(...codes) {
    return codes.includes(this.code);
  }
}

/** Something keeps a person from using an element. It may go away by itself, so the attempt can be repeated. */
export class Blocked extends Failure {
  /** @param {"missing" | "disabled" | "moving" | "unreachable" | "covered" | "hasStandIn" | "takesNoKeys" | "busy" | "noDebugger" | "typing"} kind @param {string} cause a sentence without its full stop */
  constructor(kind, cause) {
    const remedy = {
      missing: "Call control_page for current selectors, or control_wait if the page is still changing.",
      disabled: "Nothing was done. Read the page to see what enables it.",
      moving: "Nothing was done. Try again in a moment.",
      unreachable: "Nothing was done. Read the page to see how a person would get at it.",
      covered: "Nothing was done. Read the page: wait for what is in the way to go, or close it.",
      hasStandIn: 'Nothing was done. Use input "auto", or act on what the page draws for it.',
      takesNoKeys: 'Nothing was done. Use input "auto", or leave out the selector.',
      busy: "Nothing was done. Try again when it is idle.",
      typing: 'Nothing was done. Try again in a few seconds, or use input "auto" where the tool has it.',
      noDebugger: 'So there is no real input, and nothing was done. Use input "auto" where the tool has it.',
    }[kind];
    super(kind === "missing" ? "element_not_found" : "element_not_actionable", `${cause}. ${remedy}`);
    this.kind = kind;
    this.reason = cause;
    /** Whether script may stand in: real input is unavailable, or the control is hidden behind its own stand-in. */
    this.yieldsToScript = ["hasStandIn", "takesNoKeys", "noDebugger", "typing"].includes(kind);
  }
}

/** What a step without a selector was for, such as a dialog, is not there. An optional step is then skipped. */
export class Absent extends Failure {}

/** The document went away under an operation. */
export class Replaced extends Failure {
  constructor() {
    super("page_not_accessible", "The page was replaced during the call. Read it again.");
  }
}

/** The page, the target or its form is no longer what the modes or the person have allowed. */
export class Changed extends Failure {
  constructor() {
    super(
      "element_not_actionable",
      "The page, the target or the form's values have changed since this action was allowed, so it was not done. Read the page. If it is still right, call again, which may ask the user anew.",
    );
  }
}

/** @param {number | string} tabId */
export function tabNotFound(tabId) {
  return new Failure(
    "tab_not_found",
    `Tab ${tabId} does not exist, or has closed. Call control_tabs for the current tabs.`,
  );
}

const POLICY_REMEDY = "Only the user's administrator can lift it, or the user can create a browser of another kind";

/** Says why the browser refused its debugger. @param {unknown} error */
export function refusalOf(error) {
  const cause = classify(error);
  if (cause !== "screenshotPolicy" && cause !== "hostPolicy") return messageOf(error);
  const policy = cause === "hostPolicy" ? "runtime_blocked_hosts" : "DisableScreenshots, or a rule against data loss";
  return `a company policy forbids it: ${policy}. ${POLICY_REMEDY}`;
}

/** Gives Chrome's own errors a code and a remedy. @param {unknown} error */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  // The browser quotes a page's whole address, and a data: address holds a whole file.
  const message = abridge(messageOf(error), 1000);
  const cause = classify(error);
  if (cause === "tabGone") return tabNotFound(message.replace(/\D/g, ""));
  if (cause === "errorPage") {
    return new Failure(
      "page_not_accessible",
      "The tab shows the browser's error page, because its address did not load. Check the address and navigate again.",
    );
  }
  if (cause === "screenshotPolicy") {
    return new Failure(
      "page_not_accessible",
      `A company policy forbids screenshots in this browser. ${POLICY_REMEDY}. Read the page with control_page.`,
    );
  }
  if (cause === "offLimits" && isBlockedHost(error)) {
    return new Failure(
      "page_not_accessible",
      `A company policy, runtime_blocked_hosts, keeps extensions off this site. ${POLICY_REMEDY}.`,
    );
  }
  if (["offLimits", "opaquePage", "notAttached", "detached"].includes(cause)) {
    return new Failure(
      "page_not_accessible",
      `The browser keeps extensions out of this page (${message}). Navigate the tab to a web page.`,
    );
  }
  return new Failure("internal", `The browser refused (${message}). Try again.`);
}
