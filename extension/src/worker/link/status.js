// What the badge and the popup show.
import { translator } from "../../shared/words.js";

/** A request of an agent that waits for the person. @typedef {{id: number, tabId: number, agent: string, message: string, held?: boolean}} Ask */
/** @typedef {{asks?: Ask[], name: string, language: string, connected: boolean, paused: boolean, readOnly: boolean, mode?: string, siteModes?: Record<string, string> | null, agents: import("../tab/sharing.js").Agents}} Status */
/** @typedef {{text: string, color: string, title: string}} Badge */
/** @type {Status} */
export const status = { name: "", language: "en", connected: false, paused: false, readOnly: false, agents: {} };

const BADGE_COLORS = {
  connected: "#15803d",
  paused: "#b45309",
  offline: "#6b7280",
  needed: "#dc2626",
  working: "#1d4ed8",
};
/** The tabs that have had a badge of their own, which hides the browser's. @type {Set<number>} */
const badgedTabs = new Set();
let shown = "";
/** @type {{language: string, words: ReturnType<typeof translator>} | undefined} */
let loaded;

/** @param {Badge} badge @param {number} [tabId] */
function draw({ text, color, title }, tabId) {
  // The tab may have closed.
  return Promise.allSettled([
    chrome.action.setBadgeText({ text, tabId }),
    chrome.action.setBadgeBackgroundColor({ color, tabId }),
    chrome.action.setTitle({ title, tabId }),
  ]);
}

/** The badge of a tab, or else of the browser. @param {import("../../shared/words.js").Translator} say @param {number} [tabId] @returns {Badge} */
function badgeOf(say, tabId = -1) {
  const state = !status.connected ? "offline" : status.paused ? "paused" : "connected";
  const title = `Cubby · ${status.name} · ${say(state)}`;
  if (state === "connected" && status.asks?.length) return { text: "?", color: BADGE_COLORS.needed, title };
  const agents = state === "connected" ? status.agents[tabId] : undefined;
  // A badge has room for about two wide characters, or four narrow ones.
  if (agents) {
    const text = /^[ -~]{1,4}|^.{1,2}/u.exec(agents[0])?.[0] ?? "";
    const working = say("agentWorking", agents.join(", "));
    return { text, color: BADGE_COLORS.working, title: `Cubby · ${status.name} · ${working}` };
  }
  const text = { connected: [...status.name].slice(0, 2).join(""), paused: "II", offline: "×" }[state];
  return { text, color: BADGE_COLORS[state], title };
}

export function words() {
  if (loaded?.language !== status.language) loaded = { language: status.language, words: translator(status.language) };
  return loaded.words;
}

/** @param {Partial<Status>} change */
export async function updateStatus(change) {
  Object.assign(status, change);
  if (shown === JSON.stringify(status)) return;
  shown = JSON.stringify(status);
  const say = await words();
  for (const tabId of Object.keys(status.agents)) badgedTabs.add(Number(tabId));
  await Promise.all([
    ...[undefined, ...badgedTabs].map((tabId) => draw(badgeOf(say, tabId), tabId)),
    chrome.action.setBadgeTextColor({ color: "#ffffff" }),
    chrome.storage.session.set({ status }),
  ]);
}

chrome.tabs.onRemoved.addListener((tabId) => badgedTabs.delete(tabId));
// The browser drops a tab's own badge with its document.
chrome.webNavigation.onCommitted.addListener(async ({ tabId, frameId }) => {
  if (frameId === 0 && badgedTabs.has(tabId)) await draw(badgeOf(await words(), tabId), tabId);
});
