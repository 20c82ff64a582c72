// Each caller's own tab, which takes its calls without a tabId, and which tabs it has used lately.
import { StoredMap } from "../call/stored.js";
import { isRunTab } from "../runs/runtabs.js";
import { onTabReplaced } from "./tabs.js";

/** For so long after a call, another caller's navigation leaves that tab alone. */
const IN_USE_MS = 10 * 60_000;
/** The end of a use moves on in steps of this size, so that most calls store nothing. */
const USE_STEP_MS = 20_000;
const MAX_CALLERS = 500;
const MAX_POP_UPS = 10;

/**
 * @typedef {object} CallerState
 * @property {number[]} tabIds the last is its own tab; those before it become that again when the later ones close
 * @property {number} seenChoice the time of the person's latest choice of a tab that the caller has answered
 * @property {boolean} isUnsure it has met the person in another tab, and has not said since which one it means
 * @property {boolean} isClosingBrowser it has asked to close the browser, so it will not miss its tab
 * @property {Record<string, number>} inUseUntil by the id of each tab that it has used lately
 */

/** @type {StoredMap<CallerState>} */
const callers = new StoredMap("caller");
export const ownTabsLoaded = callers.loaded;

/** @param {string} callerId @returns {CallerState} */
export function stateOf(callerId) {
  return (
    callers.get(callerId) ?? { tabIds: [], seenChoice: 0, isUnsure: false, isClosingBrowser: false, inUseUntil: {} }
  );
}

/** @param {string} callerId @param {Partial<CallerState>} change */
export function updateCaller(callerId, change) {
  if (callerId === "") return; // Cubby's own calls always name their tab
  if (!callers.has(callerId) && callers.size >= MAX_CALLERS) forgetIdlest();
  callers.set(callerId, { ...stateOf(callerId), ...change });
}

function forgetIdlest() {
  const lastUse = (/** @type {string} */ id) => Math.max(0, ...Object.values(stateOf(id).inUseUntil));
  callers.delete([...callers.keys()].reduce((idlest, id) => (lastUse(id) < lastUse(idlest) ? id : idlest)));
}

/** Makes a tab the caller's own, which ends any doubt. @param {string} callerId @param {number} tabId @param {number} seenChoice */
export function takeTab(callerId, tabId, seenChoice) {
  if (isRunTab(tabId)) return;
  const { tabIds } = stateOf(callerId);
  const isOwn = tabIds.at(-1) === tabId;
  updateCaller(callerId, { tabIds: isOwn ? tabIds : [tabId], seenChoice, isUnsure: false, isClosingBrowser: false });
  noteUse(callerId, tabId);
}

/** Makes a tab the caller's own until it closes. @param {string} callerId @param {number} tabId */
export function borrowTab(callerId, tabId) {
  if (isRunTab(tabId)) return;
  const earlier = stateOf(callerId).tabIds.filter((id) => id !== tabId);
  updateCaller(callerId, { tabIds: [...earlier.slice(-MAX_POP_UPS), tabId] });
  noteUse(callerId, tabId);
}

/** Moves a caller on to a tab that its own tab has opened, unless it has gone elsewhere meanwhile. @param {string} callerId @param {number} openerId @param {number} tabId */
export function followToNewTab(callerId, openerId, tabId) {
  if (stateOf(callerId).tabIds.at(-1) === openerId) borrowTab(callerId, tabId);
}

/** @param {string} callerId @param {number} tabId */
export function dropTab(callerId, tabId) {
  updateCaller(callerId, { tabIds: stateOf(callerId).tabIds.filter((id) => id !== tabId) });
}

/** @param {string} callerId @param {number} tabId */
export function noteUse(callerId, tabId) {
  if (isRunTab(tabId)) return;
  const now = Date.now();
  const { inUseUntil } = stateOf(callerId);
  if (inUseUntil[tabId] >= now + IN_USE_MS) return;
  const current = Object.entries(inUseUntil).filter(([, until]) => until > now);
  updateCaller(callerId, { inUseUntil: { ...Object.fromEntries(current), [tabId]: now + IN_USE_MS + USE_STEP_MS } });
}

/** @param {string} callerId @param {number} tabId */
export function isUsedByAnother(callerId, tabId) {
  for (const [id, { inUseUntil }] of callers) if (id !== callerId && inUseUntil[tabId] > Date.now()) return true;
  return false;
}

onTabReplaced(async (oldId, newId) => {
  await callers.loaded;
  for (const [id, { tabIds, inUseUntil }] of callers) {
    if (tabIds.includes(oldId)) updateCaller(id, { tabIds: tabIds.map((tabId) => (tabId === oldId ? newId : tabId)) });
    if (oldId in inUseUntil) updateCaller(id, { inUseUntil: { ...inUseUntil, [newId]: inUseUntil[oldId] } });
  }
});
