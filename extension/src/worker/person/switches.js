// Who brought each window's active tab to the front: the person, or a call.
// The browser does not say. So a call that is about to cause a switch leaves a claim here first,
// and a switch that matches no claim is the person's. tab/whichtab.js uses that to choose a call's tab.

import { StoredMap } from "../call/stored.js";
import { followToNewTab } from "../tab/owntab.js";
import { bringToFront, findTab } from "../tab/tabs.js";
import { typingTabId } from "./person.js";
import { closeLeftStandIns, hasStandIn, tabBehind } from "./standin.js";

/** How long the event of a claimed switch may take. */
const CLAIM_MS = 1500;
/** A page may open a tab for this long after a click. */
const AFTERMATH_MS = 5000;
/** A call may end just before the event of what it did arrives here. */
const JUST_ENDED_MS = 50;

/** @typedef {"activation" | "focus"} Kind */
/** `chosenAt` is when the person brought the tab to the front, or 0 if they did not. @typedef {{tabId: number, chosenAt: number}} Front */
/** Each window's active tab, by the window's id. @type {StoredMap<Front>} */
const fronts = new StoredMap("front");
/** The id of the window that had the focus last, under the key "window". @type {StoredMap<number>} */
const focus = new StoredMap("focus");
/** The switches that calls are about to cause. A claim without a kind or a tab matches any. `isUnasked` marks a tab that a page opens. @type {{kind?: Kind, tabId?: number, until: number, isUnasked?: boolean}[]} */
let claims = [];
/** The tabs that calls have acted in, while what happens there may be their doing. @type {Map<number, {running: number, endedAt: number, callerId: string}>} */
const actions = new Map();
/** The tabs that a page opened because of a call. `adopt` is called once the tab is in front. @type {Map<number, {adopt?: () => void}>} */
const popUps = new Map();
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
  fronts.set(String(windowId), { tabId, chosenAt: cause ? 0 : nextChoice() });
  if (cause) adoptPopUp(tabId);
  if (cause?.isUnasked) returnToTyping();
}

/** The time of the person's latest choice of a tab that is still in front. */
export function latestChoice() {
  return Math.max(0, ...[...fronts.values()].map(({ chosenAt }) => chosenAt));
}

/** Two choices never have the same time. */
function nextChoice() {
  return Math.max(Date.now(), latestChoice() + 1);
}

/** @param {number} tabId */
function adoptPopUp(tabId) {
  const popUp = popUps.get(tabId);
  popUp?.adopt?.();
  if (popUp) popUp.adopt = undefined;
}

/** @param {number} tabId */
function windowShowing(tabId) {
  return [...fronts].find(([, front]) => front.tabId === tabId)?.[0];
}

/** If the person began to type after an action, the guard has not held its new tab back. Their tab is then brought to the front again. */
function returnToTyping() {
  const tabId = typingTabId();
  if (tabId !== undefined) findTab(tabId).then(bringToFront, () => {}); // a tab that has closed takes no more keys
}

/** Says that a call is about to activate a tab, and perhaps to raise its window. @param {import("../tab/tabs.js").Tab} tab @param {boolean} raises */
export function claimSwitch({ id, active, windowId }, raises) {
  if (!active) claim("activation", id);
  if (raises && windowId !== focusedWindowId) claim("focus", id);
}

/** Says that a call is about to raise a window. @param {number} windowId */
export function claimFocus(windowId) {
  if (windowId !== focusedWindowId) claim("focus", fronts.get(String(windowId))?.tabId);
}

/** Says that a call has opened a tab in front, whose events may have come already. @param {number} tabId @param {boolean} [isUnasked] a page opened it */
export function claimNewTab(tabId, isUnasked = false) {
  const windowId = windowShowing(tabId);
  claim("focus", tabId, isUnasked);
  if (!windowId) return claim("activation", tabId, isUnasked);
  fronts.set(windowId, { tabId, chosenAt: 0 });
  adoptPopUp(tabId);
  if (isUnasked) returnToTyping();
}

/** Puts what happens in a tab down to a call, until shortly after the returned function is called. @param {number} tabId @param {string} callerId */
export function beginAction(tabId, callerId) {
  const action = actions.get(tabId) ?? { running: 0, endedAt: 0, callerId };
  actions.set(tabId, action);
  action.callerId = callerId;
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

/** Whether input that a page got at this time may be a call's. @param {number} tabId @param {number} at */
export function isCallsInput(tabId, at) {
  return isActedIn(tabId, Date.now() - at + JUST_ENDED_MS);
}

/** A press that came after the calls' own is the person's, and so is what follows it. @param {number} tabId @param {number} at */
export function notePress(tabId, at) {
  const action = actions.get(tabId);
  if (action?.running === 0 && at > action.endedAt) actions.delete(tabId);
}

/** A tab that the person types in is theirs, whoever brought it to the front. @param {number} tabId */
export function noteTyping(tabId) {
  const windowId = windowShowing(tabId);
  if (windowId && !fronts.get(windowId)?.chosenAt) fronts.set(windowId, { tabId, chosenAt: nextChoice() });
}

/** The tab that is in front of all others, if the person has put it there. */
export function personsFront() {
  const front = fronts.get(String(focusedWindowId));
  return front?.chosenAt ? front : undefined;
}

chrome.tabs.onActivated.addListener(({ windowId, tabId }) => {
  // A stand-in comes and goes without a change of the front.
  if (tabBehind(tabId) !== undefined || (hasStandIn(tabId) && windowShowing(tabId))) return;
  noteSwitch("activation", windowId, tabId);
});
chrome.windows.onFocusChanged.addListener((windowId) => {
  // Going to another program and back changes no tab.
  if (windowId === chrome.windows.WINDOW_ID_NONE || windowId === focusedWindowId) return;
  const front = focusedWindowId === undefined ? undefined : fronts.get(String(windowId));
  if (focusedWindowId !== undefined) focus.set("window", windowId);
  focusedWindowId = windowId;
  // The real mouse raises the window that it clicks in.
  if (front && isActedIn(front.tabId, JUST_ENDED_MS)) claim("focus", front.tabId);
  if (front) noteSwitch("focus", windowId, front.tabId);
});
chrome.windows.onRemoved.addListener((windowId) => fronts.delete(String(windowId)));
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
  if (!isActedIn(sourceTabId, AFTERMATH_MS) || sourceTabId === typingTabId()) return;
  const callerId = actions.get(sourceTabId)?.callerId ?? "";
  popUps.set(tabId, { adopt: () => followToNewTab(callerId, sourceTabId, tabId) });
  claimNewTab(tabId, true);
  claim("focus", sourceTabId, true); // even a tab in the background raises its window
});
chrome.tabs.onRemoved.addListener((tabId, { windowId }) => {
  // Only a pop-up can close itself after its call has ended.
  const isCallsDoing = isActedIn(tabId, popUps.delete(tabId) ? AFTERMATH_MS : JUST_ENDED_MS);
  if (isCallsDoing && fronts.get(String(windowId))?.tabId === tabId) claim(undefined);
  actions.delete(tabId);
});

/** Compares what is in front with what an earlier worker knew. No call ran in between, so any switch was the person's. */
async function findFronts() {
  await fronts.loaded;
  await closeLeftStandIns().catch(() => {}); // a tab may close meanwhile
  const [active, [focused]] = await Promise.all([
    chrome.tabs.query({ active: true }),
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
    focus.loaded,
  ]);
  focusedWindowId ??= focused?.windowId;
  for (const windowId of fronts.keys())
    if (!active.some((tab) => String(tab.windowId) === windowId)) fronts.delete(windowId);
  for (const { windowId, id: tabId = 0 } of active) {
    const known = fronts.get(String(windowId));
    const wasRaised = windowId === focusedWindowId && windowId !== focus.get("window");
    if (known?.tabId !== tabId || wasRaised)
      fronts.set(String(windowId), { tabId, chosenAt: known ? nextChoice() : 0 });
  }
  if (focusedWindowId !== undefined) focus.set("window", focusedWindowId);
}

export const frontsLoaded = findFronts();
