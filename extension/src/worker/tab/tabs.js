import { abortable } from "../call/abort.js";
import { Failure, tabNotFound } from "../call/failure.js";
import { asUncovered, tabBehind } from "../person/standin.js";
import { withholdTab } from "../rules/sites.js";
import { isRunTab } from "../runs/runtabs.js";
import { listen, untilEvent } from "./events.js";

/** @typedef {chrome.tabs.Tab & {id: number}} Tab */

/** A tab that is discarded or replaced gets a new id. @type {Map<number, number>} */
const successors = new Map();
/** @type {Map<number, number>} */
const firstIds = new Map();
chrome.tabs.onReplaced.addListener((added, removed) => noteReplacement(removed, added));

/** @type {((oldId: number, newId: number) => void)[]} */
const replacementListeners = [];

/** @param {(oldId: number, newId: number) => void} listener */
export function onTabReplaced(listener) {
  replacementListeners.push(listener);
}

/** @param {number} oldId @param {number} newId */
export function noteReplacement(oldId, newId) {
  for (const listener of replacementListeners) listener(oldId, newId);
  successors.set(oldId, newId);
  firstIds.set(newId, firstIdOf(oldId));
}

/** The id that a tab had first, which stays the same. @param {number} tabId */
export function firstIdOf(tabId) {
  return firstIds.get(tabId) ?? tabId;
}

/** The events of a tab after which a look-up can give something else. @type {Set<import("./events.js").TabEvent["name"]>} */
const CHANGES = new Set(["updated", "navigating", "committed", "moved", "closed", "Inspector.targetCrashed"]);
/** The latest look-up of each tab, until something happens to that tab. @type {Map<number, {tab?: Tab, stop: () => void}>} */
const remembered = new Map();
let openLookUps = 0;

/** @param {number} tabId */
function forget(tabId) {
  remembered.get(tabId)?.stop();
  remembered.delete(tabId);
}

// These change the place of other tabs too, or which of them is in front.
const { onActivated, onAttached, onCreated, onMoved, onRemoved, onReplaced } = chrome.tabs;
for (const event of [
  onActivated,
  onAttached,
  onCreated,
  onMoved,
  onRemoved,
  onReplaced,
  chrome.windows.onBoundsChanged,
])
  event.addListener(() => {
    for (const tabId of remembered.keys()) forget(tabId);
  });

/** @param {number} tabId */
async function lookUp(tabId) {
  let current = tabId;
  for (let next = successors.get(current); next; next = successors.get(current)) current = next;
  forget(current);
  /** @type {{tab?: Tab, stop: () => void}} */
  const entry = { stop: listen(current, ({ name }) => CHANGES.has(name) && forget(current)) };
  remembered.set(current, entry);
  try {
    entry.tab = /** @type {Tab} */ (await chrome.tabs.get(current));
    return asUncovered(entry.tab);
  } catch {
    forget(current);
    throw tabNotFound(tabId);
  }
}

async function lookUpFront() {
  let [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  // A DevTools window can be the last focused one.
  tab ??= (await chrome.tabs.query({ active: true })).sort((a, b) => b.lastAccessed - a.lastAccessed)[0];
  if (!tab) throw new Failure("tab_not_found", "The browser has no open tab. Open one with local_launch.");
  const behind = tabBehind(tab.id);
  return behind === undefined ? /** @type {Tab} */ (tab) : lookUp(behind);
}

/** Asks the browser for the tab with this id, or else for the active tab of the last focused window. @param {number} [tabId] @returns {Promise<Tab>} */
export function findTab(tabId) {
  openLookUps++;
  return (tabId === undefined ? lookUpFront() : lookUp(tabId)).finally(() => openLookUps--);
}

/**
 * Like findTab, but spares the round trip for a loaded web page to which nothing has happened since its last look-up.
 * Just after asking the browser to change a tab, use findTab: the event may still be on its way.
 * @param {number} tabId
 */
export async function recallTab(tabId) {
  const tab = remembered.get(tabId)?.tab;
  const isLoadedWebPage = tab?.status === "complete" && !tab.pendingUrl && /^https?:/.test(tab.url ?? "");
  // Calls join a tab's queue in the order of their look-ups, so this one must not overtake an open one.
  return isLoadedWebPage && openLookUps === 0 ? asUncovered(tab) : findTab(tabId);
}

/** A tab as replies give it. @param {chrome.tabs.Tab} tab @returns {import("../protocol.js").Tab} */
export function describeTab({
  id = chrome.tabs.TAB_ID_NONE,
  title = "",
  url,
  pendingUrl,
  active,
  status = "unloaded",
  windowId,
}) {
  const { title: name, url: address } = withholdTab(title, url || pendingUrl || "", pendingUrl);
  return {
    id,
    title: name.slice(0, 300),
    url: address.length > 2000 ? `${address.slice(0, 2000)}…` : address,
    active,
    status,
    windowId,
    ...(isRunTab(id) && { run: true }),
  };
}

/** @param {Tab} tab */
export async function activate(tab) {
  if (!tab.active) await chrome.tabs.update(tab.id, { active: true });
}

/** Focusing also restores a minimised window. @param {Tab} tab */
export async function bringToFront(tab) {
  await Promise.all([activate(tab), chrome.windows.update(tab.windowId, { focused: true })]);
}

/** @param {AbortSignal} signal @param {number} tabId */
export async function awaitLoaded(signal, tabId) {
  await untilEvent(signal, tabId, 10_000, async () => {
    const { status, url, pendingUrl, discarded } = await findTab(tabId);
    return status === "complete" && url && !pendingUrl && !discarded;
  });
  return findTab(tabId);
}

/** Loads a discarded tab again, without showing it. @param {AbortSignal} signal @param {Tab} tab */
export async function wake(signal, tab) {
  await abortable(signal, chrome.tabs.reload(tab.id));
  return awaitLoaded(signal, tab.id);
}
