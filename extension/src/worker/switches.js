// Who brought each window's active tab to the front: the person, or a call.
// The browser does not say, so a switch is the person's unless a call has claimed it.
import { typingTabId } from "./person.js";
import { bringToFront, findTab } from "./tabs.js";

/** How long the event of a claimed switch may take. */
const CLAIM_MS = 1500;
/** A page may open a tab for this long after a click. */
const AFTERMATH_MS = 5000;
/** A call may end just before the event of what it did arrives here. */
const JUST_ENDED_MS = 50;

/** @typedef {"activation" | "focus"} Kind */
/** Each window's active tab, by the window's id. @type {Map<number, {tabId: number, isPersons: boolean}>} */
const fronts = new Map();
/** The switches that calls are about to cause. One without a tab stands for any. @type {{kind?: Kind, tabId?: number, until: number, isUnasked?: boolean}[]} */
let claims = [];
/** The tabs that calls have acted in, while what happens there may be their doing. @type {Map<number, {running: number, endedAt: number}>} */
const actions = new Map();
/** The tabs that a page opened because of a call. @type {Set<number>} */
const popUps = new Set();
/** @type {number | undefined} */
let focusedWindowId;

/** @param {Kind | undefined} kind @param {number} [tabId] */
function claim(kind, tabId, isUnasked = false) {
  claims = claims.filter(({ until }) => until > Date.now());
  claims.push({ kind, tabId, until: Date.now() + CLAIM_MS, isUnasked });
}

/** @param {Kind} kind @param {number} windowId @param {number} tabId */
function noteSwitch(kind, windowId, tabId) {
  const cause = claims.find(
    (one) => one.until > Date.now() && (one.kind ?? kind) === kind && (one.tabId ?? tabId) === tabId,
  );
  claims = claims.filter((one) => one !== cause);
  // The browser's first tab was nobody's choice.
  fronts.set(windowId, { tabId, isPersons: !cause && fronts.size > 0 });
  if (cause?.isUnasked) returnToTyping();
}

/** The browser shows a page's new tab without asking, so all that can be done is to switch back at once. */
function returnToTyping() {
  const tabId = typingTabId();
  if (tabId !== undefined) findTab(tabId).then(bringToFront, () => {}); // a tab that has closed takes no more keys
}

/** Says that a call is about to activate a tab, and perhaps to raise its window. @param {import("./tabs.js").Tab} tab @param {boolean} raises */
export function claimSwitch({ id, active, windowId }, raises) {
  if (!active) claim("activation", id);
  if (raises && windowId !== focusedWindowId) claim("focus", id);
}

/** Says that a call is about to raise a window. @param {number} windowId */
export function claimFocus(windowId) {
  if (windowId !== focusedWindowId) claim("focus", fronts.get(windowId)?.tabId);
}

/** Says that a call has opened a tab in front, whose events may have come already. @param {number} tabId @param {boolean} [isUnasked] a page opened it */
export function claimNewTab(tabId, isUnasked = false) {
  const front = [...fronts.values()].find((one) => one.tabId === tabId);
  claim("focus", tabId, isUnasked);
  if (!front) return claim("activation", tabId, isUnasked);
  front.isPersons = false;
  if (isUnasked) returnToTyping();
}

/** Puts what happens in a tab down to a call, until shortly after the returned function is called. @param {number} tabId */
export function beginAction(tabId) {
  const action = actions.get(tabId) ?? { running: 0, endedAt: 0 };
  actions.set(tabId, action);
  action.running++;
  return () => {
    action.running--;
    action.endedAt = Date.now();
  };
}

/** @param {number} tabId @param {number} withinMs */
function isActedIn(tabId, withinMs) {
  const action = actions.get(tabId);
  return action !== undefined && (action.running > 0 || Date.now() - action.endedAt < withinMs);
}

/** A press that came after the calls' own is the person's, and so is what follows it. @param {number} tabId @param {number} at */
export function notePress(tabId, at) {
  const action = actions.get(tabId);
  if (action?.running === 0 && at > action.endedAt) actions.delete(tabId);
}

/** A tab that the person types in is theirs, whoever brought it to the front. @param {number} tabId */
export function noteTyping(tabId) {
  for (const front of fronts.values()) front.isPersons ||= front.tabId === tabId;
}

/** Whether the person has chosen this active tab. @param {import("./tabs.js").Tab} tab */
export function isPersonsChoice({ id, windowId }) {
  const front = fronts.get(windowId);
  // A look-up can overtake the event of a switch.
  return front?.tabId === id ? front.isPersons : !claims.some(({ tabId = id }) => tabId === id);
}

chrome.tabs.onActivated.addListener(({ windowId, tabId }) => noteSwitch("activation", windowId, tabId));
chrome.windows.onFocusChanged.addListener((windowId) => {
  // Going to another program and back changes no tab.
  if (windowId === chrome.windows.WINDOW_ID_NONE || windowId === focusedWindowId) return;
  const front = focusedWindowId === undefined ? undefined : fronts.get(windowId);
  focusedWindowId = windowId;
  // The real mouse raises the window that it clicks in.
  if (front && isActedIn(front.tabId, JUST_ENDED_MS)) claim("focus", front.tabId);
  if (front) noteSwitch("focus", windowId, front.tabId);
});
chrome.windows.onRemoved.addListener((windowId) => fronts.delete(windowId));
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  if (!isActedIn(sourceTabId, AFTERMATH_MS) || sourceTabId === typingTabId()) return;
  popUps.add(tabId);
  claimNewTab(tabId, true);
  claim("focus", sourceTabId, true); // even a tab in the background raises its window
});
chrome.tabs.onRemoved.addListener((tabId, { windowId }) => {
  // Only a pop-up can close itself after its call has ended.
  const isCallsDoing = isActedIn(tabId, popUps.delete(tabId) ? AFTERMATH_MS : JUST_ENDED_MS);
  if (isCallsDoing && fronts.get(windowId)?.tabId === tabId) claim(undefined);
  actions.delete(tabId);
});

/** Learns what was in front before the worker started. */
export async function findFronts() {
  const [active, [focused]] = await Promise.all([
    chrome.tabs.query({ active: true }),
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
  ]);
  focusedWindowId ??= focused?.windowId;
  for (const { windowId, id = 0 } of active)
    if (!fronts.has(windowId)) fronts.set(windowId, { tabId: id, isPersons: false });
}
