// Chrome's errors have no codes, so their text is matched here and nowhere else.

/** The first pattern that fits decides. */
const CAUSES = /** @type {const} */ ([
  ["tabGone", /No tab with (?:given )?id/],
  ["errorPage", /showing error page/],
  ["opaquePage", /Cannot access.*url "(about:|data:|blob:|")/],
  ["alreadyAttached", /already attached/],
  // The command was refused before it left the browser.
  ["notAttached", /not attached/],
  // The command may have reached the page.
  ["detached", /Detached while/],
  ["screenshotPolicy", /Screenshot capture is restricted|screenshots has been disabled/],
  ["noPicture", /Unable to capture screenshot/],
  ["hostPolicy", /Host access is restricted by policy/],
  ["offLimits", /Cannot access|cannot be scripted|Cannot attach/],
  [
    "documentGone",
    /was removed|No frame with id|not ready|Cannot find context|context was destroyed|navigated or closed/i,
  ],
  ["promiseCollected", /was collected/],
  ["terminated", /was terminated|Internal error/],
]);

/** @typedef {(typeof CAUSES)[number][0] | "unknown"} Cause */

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Why Chrome refused a call. Cubby's own failures have a code, and may quote a page, so they are never matched. @param {unknown} error @returns {Cause} */
export function classify(error) {
  if (error instanceof Error && "code" in error && typeof error.code === "string") return "unknown";
  return CAUSES.find(([, pattern]) => pattern.test(messageOf(error)))?.[0] ?? "unknown";
}

/** @param {unknown} error @param {Cause[]} causes */
export function isCausedBy(error, ...causes) {
  return causes.includes(classify(error));
}

/** Whether it is a company's policy that makes the page off limits. @param {unknown} error */
export function isBlockedHost(error) {
  return /due to an ExtensionsSettings policy/.test(messageOf(error));
}
