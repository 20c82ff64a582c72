// On Linux, Chrome raises its window when the tab that it shows gets a mouse press, even the debugger's
// (ContentsWebView::DidGetUserInteraction), or opens a dialog. So while the person is busy in another window,
// a blank tab stands in front of the one that an agent acts in. Agents are shown the tabs as they are without it.

const ADDRESS = "about:blank#an-agent-works-in-the-tab-beside-this-one";
/** A stand-in stays for the next action, and for a dialog that comes after the server's answer. */
const LINGER_MS = 3000;

/** @typedef {{id?: number, windowId: number, isUp: Promise<void>, holders: number, timer?: number, leaving?: Promise<void>}} StandIn */
/** By the id of the tab that each covers. @type {Map<number, StandIn>} */
const standIns = new Map();

/** @param {number | undefined} standInId */
export function tabBehind(standInId) {
  return [...standIns].find(([, { id }]) => id !== undefined && id === standInId)?.[0];
}

/** @param {number | undefined} tabId */
export function hasStandIn(tabId) {
  return standIns.has(tabId ?? -1);
}

/** @template {chrome.tabs.Tab} Tab @param {Tab} tab @returns {Tab} */
export function asUncovered(tab) {
  return hasStandIn(tab.id) ? { ...tab, active: true } : tab;
}

/** @param {chrome.tabs.Tab[]} tabs */
export function withoutStandIns(tabs) {
  const isStandIn = (/** @type {chrome.tabs.Tab} */ { id, url, pendingUrl }) =>
    tabBehind(id) !== undefined || (standIns.size > 0 && (pendingUrl ?? url) === ADDRESS);
  return tabs.filter((tab) => !isStandIn(tab)).map(asUncovered);
}

/** Takes a tab's stand-in away, if it has one. Either tab may have closed. @param {number} tabId */
export async function uncover(tabId) {
  const standIn = standIns.get(tabId);
  if (!standIn) return;
  clearTimeout(standIn.timer);
  standIn.leaving ??= (async () => {
    await standIn.isUp.catch(() => {});
    const tab = await chrome.tabs.get(standIn.id ?? 0).catch(() => undefined);
    if (tab?.active) await chrome.tabs.update(tabId, { active: true }).catch(() => {});
    standIns.delete(tabId);
    if (tab?.id) await chrome.tabs.remove(tab.id).catch(() => {});
  })();
  await standIn.leaving;
}

/** @param {(standIn: StandIn) => boolean} [isMeant] */
export function uncoverAll(isMeant = () => true) {
  return Promise.all([...standIns].filter(([, standIn]) => isMeant(standIn)).map(([tabId]) => uncover(tabId)));
}

/** @param {import("../tab/tabs.js").Tab} tab */
function putUp({ id: tabId, windowId, index }) {
  const creating = chrome.tabs.create({ url: ADDRESS, windowId, index: index + 1, active: false });
  /** @type {StandIn} */
  const standIn = {
    windowId,
    holders: 0,
    isUp: creating.then(async ({ id = 0 }) => {
      standIn.id = id;
      await chrome.tabs.update(id, { active: true });
    }),
  };
  standIns.set(tabId, standIn);
  return standIn;
}

/**
 * Has a stand-in cover the tab, and returns the function that lets it go.
 * @param {import("../tab/tabs.js").Tab} tab @param {() => boolean} isStillNeeded is asked from then on
 */
export async function cover(tab, isStillNeeded) {
  await standIns.get(tab.id)?.leaving;
  const standIn = standIns.get(tab.id) ?? putUp(tab);
  clearTimeout(standIn.timer);
  await standIn.isUp.catch(async (error) => {
    await uncover(tab.id);
    throw error;
  });
  standIn.holders++;
  const linger = () => {
    if (standIn.leaving) return;
    standIn.timer = setTimeout(() => (isStillNeeded() ? linger() : uncover(tab.id)), LINGER_MS);
  };
  return () => void (--standIn.holders === 0 && linger());
}

chrome.windows.onFocusChanged.addListener((focusedId) => void uncoverAll(({ windowId }) => windowId === focusedId));
chrome.tabs.onActivated.addListener(({ windowId, tabId }) => {
  void uncoverAll((standIn) => standIn.windowId === windowId && standIn.id !== tabId);
});
chrome.tabs.onRemoved.addListener((tabId) => void uncover(tabBehind(tabId) ?? tabId));

/** Closes the stand-ins of an earlier worker. */
export async function closeLeftStandIns() {
  for (const { id, url, index, windowId } of await chrome.tabs.query({})) {
    if (id === undefined || url !== ADDRESS || tabBehind(id) !== undefined) continue;
    const [covered] = await chrome.tabs.query({ windowId, index: Math.max(index - 1, 0) });
    if (covered?.id === undefined || covered.id === id) continue; // to close the only tab would end the browser
    standIns.set(covered.id, { id, windowId, isUp: Promise.resolve(), holders: 0 });
    await uncover(covered.id);
  }
}
