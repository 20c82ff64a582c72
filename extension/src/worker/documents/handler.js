// While agents act, ../../pdf/pdf.js is the browser's handler of PDFs in tabs, and so gets their files.
// capture.js cannot do that for a tab that a page opens, whose request leaves before the debugger can attach.

import { AFTERMATH_MS } from "../../shared/budget.js";
import { ABORTED } from "../settle/navigation.js";

/** A blank window may wait this long for its address, and a server may take this long to make the file. */
const LOADING_MS = 60_000;

/** The timers of the latest action, and of each tab that awaits a document. @type {Map<number | "action", ReturnType<typeof setTimeout>>} */
const awaited = new Map();

/**
 * The browser exempts its own viewer from these two headers, but blocks a handler, and the PDF would be lost.
 * An answer that also names another type could be shown as a page, and keeps them.
 * @type {chrome.declarativeNetRequest.Rule}
 */
const EXEMPTION = {
  id: 1,
  condition: {
    resourceTypes: ["main_frame"],
    responseHeaders: [
      {
        header: "content-type",
        values: ["application/pdf", "application/pdf;*"],
        excludedValues: ["*,*", "*ml*", "*multipart*"],
      },
    ],
  },
  action: {
    type: "modifyHeaders",
    responseHeaders: [
      { header: "content-security-policy", operation: "remove" },
      { header: "cross-origin-embedder-policy", operation: "remove" },
    ],
  },
};

/** The tabs whose page has an embedder policy. Its blobs inherit that, and no rule reaches them. @type {Set<number>} */
const strictTabs = new Set();
let isActionInStrictTab = false;
/** @type {boolean | undefined} */
let chosen;
/** Settles when the browser has the latest choice. */
let choosing = Promise.resolve();

function applyChoice() {
  const enabled = awaited.size > 0 && !isActionInStrictTab;
  // Browsers before Chrome 151 have no such handlers.
  if (!chrome.mimeHandler || enabled === chosen) return;
  chosen = enabled;
  const steps = [
    () =>
      chrome.declarativeNetRequest.updateSessionRules({
        removeRuleIds: [EXEMPTION.id],
        addRules: enabled ? [EXEMPTION] : [],
      }),
    () => chrome.mimeHandler.setMimeHandlerOptions("application/pdf", { enabled }),
  ];
  // The handler is never on without its exemption.
  const [first, second] = enabled ? steps : steps.reverse();
  choosing = choosing
    .then(first)
    .then(second)
    .catch(() => {});
}

/** @param {number | "action"} key */
function stopAwaiting(key) {
  clearTimeout(awaited.get(key));
  awaited.delete(key);
  applyChoice();
}

/** @param {number | "action"} key @param {number} ms */
function awaitPdf(key, ms) {
  clearTimeout(awaited.get(key));
  awaited.set(key, setTimeout(stopAwaiting, ms, key));
  applyChoice();
}

/** Comes before the action, since a server can answer before word of a new tab gets here. @param {number} tabId */
export function expectPdf(tabId) {
  isActionInStrictTab = strictTabs.has(tabId);
  awaitPdf("action", AFTERMATH_MS);
  return choosing;
}

/** Follows the events of a tab that agents work in. @param {number} tabId @param {import("../tab/events.js").TabEvent} event */
export function noteLoads(tabId, { name, detail }) {
  if (!awaited.has("action")) return;
  if (name === "opened") awaitPdf(detail.tabId, LOADING_MS);
  else if (name === "navigating" && detail.frameId === 0) awaitPdf(tabId, LOADING_MS);
}

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url }) => {
  if (frameId === 0 && url !== "about:blank") stopAwaiting(tabId);
});
chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error }) => {
  // A load is also aborted when the page sends its window elsewhere.
  if (frameId === 0 && error !== ABORTED) stopAwaiting(tabId);
});
chrome.webRequest.onHeadersReceived.addListener(
  ({ tabId, responseHeaders = [] }) => {
    const isStrict = responseHeaders.some(({ name, value }) =>
      /^cross-origin-embedder-policy: *(require-corp|credentialless)/i.test(`${name}:${value}`),
    );
    if (isStrict) strictTabs.add(tabId);
    else strictTabs.delete(tabId);
    return undefined;
  },
  { urls: ["<all_urls>"], types: ["main_frame"] },
  ["responseHeaders"],
);
chrome.tabs.onRemoved.addListener((tabId) => {
  strictTabs.delete(tabId);
  stopAwaiting(tabId);
});
// The browser stores the choice, and a new extension begins with the handler on.
applyChoice();
