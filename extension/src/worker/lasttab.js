// The tab that each client used last, so that a call without tabId never acts in one that the person has gone to since.
import { Failure } from "./failure.js";
import { isPersonsChoice } from "./switches.js";
import { describeTab, findTab, firstIdOf } from "./tabs.js";

/** @typedef {import("./tabs.js").Tab} Tab */

const REMEMBERED_MS = 10 * 60_000;

/** The latest use of each client, oldest first. @type {Map<string, {tabId: number, at: number}>} */
const uses = new Map();

/** @param {string} client @param {number} tabId */
export function noteUse(client, tabId) {
  uses.delete(client);
  uses.set(client, { tabId, at: Date.now() });
  for (const [other, { at }] of uses) {
    if (Date.now() - at < REMEMBERED_MS) break;
    uses.delete(other);
  }
}

/** Gives the id of the client's last tab, if the person has put this other one in front. @param {string} client @param {Tab} active */
export function tabLeftBehind(client, active) {
  const last = uses.get(client);
  if (!last || Date.now() - last.at >= REMEMBERED_MS || firstIdOf(last.tabId) === firstIdOf(active.id)) return;
  return isPersonsChoice(active) ? last.tabId : undefined;
}

/** @param {Tab} tab */
function mention(tab) {
  const { id, title } = describeTab(tab);
  return title ? `tab ${id} (${JSON.stringify(title.slice(0, 80))})` : `tab ${id}`;
}

/** Names both tabs. @param {Tab} active @param {number} lastId */
export async function describeChange(active, lastId) {
  const last = await findTab(lastId).then(mention, () => `tab ${lastId}, which has closed`);
  return `The user has ${mention(active)} in front, which is another than the one you used last: ${last}.`;
}

/** @param {string} change */
export function tabChanged(change) {
  return new Failure("tab_changed", `${change} Nothing was done. Pass the tabId of the tab that you mean.`);
}
