// What the badge and the popup show.
import { translator } from "../words.js";

/** A request of an agent that waits for the person. @typedef {{id: number, tabId: number, agent: string, message: string}} Ask */
/** @typedef {{asks?: Ask[], name: string, language: string, connected: boolean, paused: boolean, readOnly: boolean}} Status */
/** @type {Status} */
export const status = { name: "", language: "en", connected: false, paused: false, readOnly: false };

const BADGE_COLORS = { connected: "#15803d", paused: "#b45309", offline: "#6b7280", needed: "#dc2626" };
let shown = "";

/** @param {Partial<Status>} change */
export async function updateStatus(change) {
  Object.assign(status, change);
  if (shown === JSON.stringify(status)) return;
  shown = JSON.stringify(status);
  const say = await translator(status.language);
  const state = !status.connected ? "offline" : status.paused ? "paused" : "connected";
  // A badge has room for about two wide characters.
  const initials = [...status.name].slice(0, 2).join("");
  const isNeeded = state === "connected" && Boolean(status.asks?.length);
  await Promise.all([
    chrome.action.setBadgeText({ text: isNeeded ? "?" : { connected: initials, paused: "II", offline: "×" }[state] }),
    chrome.action.setBadgeBackgroundColor({ color: isNeeded ? BADGE_COLORS.needed : BADGE_COLORS[state] }),
    chrome.action.setBadgeTextColor({ color: "#ffffff" }),
    chrome.action.setTitle({ title: `Cubby · ${status.name} · ${say(state)}` }),
    chrome.storage.session.set({ status }),
  ]);
}
