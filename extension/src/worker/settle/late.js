// The tabs and downloads that a page opens after an action's reply, as when it first asks its server.
// A plain action does not wait for them, so its caller's next reply on that tab tells of them.
import { listen } from "../tab/events.js";
import { describeTab, findTab } from "../tab/tabs.js";
import { downloadFields } from "./downloads.js";

/** For so long after an action, what its page opens is taken to be its doing. */
const FOLLOW_MS = 10_000;
/** The clocks of two processes can round differently. */
const CLOCK_SLACK_MS = 5;
const MAX_ITEMS = 50;

/** @type {Map<number, LateEffects>} */
const byTab = new Map();

class LateEffects {
  /** The new tabs of which no reply has told. @type {Set<number>} */
  tabIds = new Set();
  /** The downloads of which no reply has told, by their ids. Some may be other tabs'. @type {Map<number, string[]>} */
  downloads = new Map();
  /** What the page has asked for lately. @type {string[]} */
  addresses = [];
  /** When the latest action ended. It is infinite while one runs, and 0 once the person has used the tab. */
  endedAt = Number.POSITIVE_INFINITY;

  /** @param {number} tabId @param {string} client */
  constructor(tabId, client) {
    this.client = client;
    this.stop = listen(tabId, ({ name, detail }) => {
      if (name === "closed") {
        byTab.delete(tabId);
        this.stop();
      } else if (name === "press" && detail.at > this.endedAt + CLOCK_SLACK_MS) this.endedAt = 0;
      else if (!this.isFollowing) return;
      if (name === "opened" && this.tabIds.size < MAX_ITEMS) this.tabIds.add(detail.tabId);
      if (name === "opened" || name === "download" || name === "Page.frameRequestedNavigation")
        this.addresses = [...this.addresses.slice(-MAX_ITEMS), detail.url.slice(0, 500)];
    });
  }

  get isFollowing() {
    return Date.now() < this.endedAt + FOLLOW_MS;
  }
}

/** Begins to follow an action. Its Effects take out what they report, and set `endedAt`. @param {number} tabId @param {string} client */
export function followLateEffects(tabId, client) {
  let late = byTab.get(tabId);
  if (late?.client !== client) {
    late?.stop();
    late = new LateEffects(tabId, client);
    byTab.set(tabId, late);
  }
  late.endedAt = Number.POSITIVE_INFINITY;
  return late;
}

/** @param {string} client @param {import("../tab/tabs.js").Tab} tab @param {import("../call/run.js").Reply} reply */
export async function addLateEffects(client, tab, reply) {
  const late = byTab.get(tab.id);
  if (late?.client !== client || late.tabIds.size + late.downloads.size === 0) return reply;
  const tabIds = [...late.tabIds];
  const own = [...late.downloads].filter(([, urls]) => urls.some((url) => late.addresses.includes(url)));
  late.tabIds.clear();
  late.downloads.clear();

  const notes = [reply.note];
  const tabs = (await Promise.all(tabIds.map((id) => findTab(id).then(describeTab, () => [])))).flat();
  if (tabs.length > 0) {
    reply.openedTabs = [...tabs, ...(reply.openedTabs ?? [])];
    notes.push(`An earlier action has since opened tab ${tabs.map(({ id }) => id).join(", ")}.`);
  }
  const [item] = own.length > 0 ? await chrome.downloads.search({ id: own[0][0] }) : [];
  if (item) {
    const { download, note } = downloadFields(item, tab.url);
    const isAll = own.length === 1 && !reply.download;
    if (isAll) notes.push("The download is that of an earlier action.", note);
    else notes.push('An earlier action has since begun downloads. control_logs with kind "downloads" lists them.');
    if (isAll) reply.download = download;
  }
  return { ...reply, note: notes.filter(Boolean).join(" ") || undefined };
}

chrome.downloads.onCreated.addListener(({ id, url, finalUrl }) => {
  for (const { isFollowing, downloads } of byTab.values())
    if (isFollowing && downloads.size < MAX_ITEMS) downloads.set(id, [url.slice(0, 500), finalUrl.slice(0, 500)]);
});
