// Which tabs are runs' own. docs/developers/steps.md says how they differ from others.
import { StoredMap } from "../call/stored.js";

/** `root` is the tab that the run was given, which opened this one or is it. `process` names the Cubby that asked for it. @type {StoredMap<{root: number, process: string}>} */
export const runTabs = new StoredMap("runTab");

/** @param {number | undefined} tabId */
export function isRunTab(tabId) {
  return runTabs.has(String(tabId));
}

/** The tab of somebody else that was in front last. @param {chrome.tabs.QueryInfo} among */
export async function latestOtherTab(among) {
  const others = (await chrome.tabs.query(among)).filter(({ id }) => !isRunTab(id));
  return /** @type {import("../tab/tabs.js").Tab | undefined} */ (
    others.sort((a, b) => b.lastAccessed - a.lastAccessed)[0]
  );
}
