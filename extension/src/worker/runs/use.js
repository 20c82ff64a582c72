// Whether the person has used this browser since it started. A run closes only one that they have not.
import { checkPersonBusy } from "../person/person.js";
import { isCallsInput } from "../person/switches.js";
import { isRunTab } from "./runtabs.js";

/** How long after a run has opened or closed a tab the browser's own switches may come. */
const OWN_SWITCH_MS = 1500;

let isUsed = false;
/** Until a run has come, the browser is restoring its tabs. */
let ownSwitchAt = Number.POSITIVE_INFINITY;

/** Whoever raises the browser has taken it over too. */
export function noteUse() {
  if (!isUsed) void chrome.storage.session.set({ isUsed: true });
  isUsed = true;
}

export async function hasPersonUsedBrowser() {
  return isUsed || Boolean((await chrome.storage.session.get("isUsed")).isUsed);
}

/** Notes a click or a key in a page. @param {number} tabId @param {number} at */
export function noteInput(tabId, at) {
  if (!isCallsInput(tabId, at)) noteUse();
}

export function noteOwnSwitch() {
  ownSwitchAt = Date.now();
}

// No page hears of input in the address bar, on a bookmark or on the row of tabs.
chrome.webNavigation.onCommitted.addListener(({ tabId, transitionType, transitionQualifiers = [] }) => {
  const isPersons = transitionQualifiers.includes("from_address_bar") || transitionType === "auto_bookmark";
  if (isPersons && transitionType !== "reload") noteInput(tabId, Date.now());
});
chrome.tabs.onActivated.addListener(async ({ tabId }) => {
  if (isUsed || Date.now() - ownSwitchAt < OWN_SWITCH_MS) return;
  // A tab that a run's page opens is in front before it is known as the run's.
  if ((await checkPersonBusy(true)) && !isRunTab(tabId) && Date.now() - ownSwitchAt >= OWN_SWITCH_MS) noteUse();
});
