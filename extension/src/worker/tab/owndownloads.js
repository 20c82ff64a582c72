// Tells Cubby which downloads an agent's action has caused, so that agents may upload those and none of the person's.
import { within } from "../call/abort.js";
import { ask } from "../link/connection.js";
import { listen } from "./events.js";

/** How long after an action its page or its server may still begin a download, as after preparing an export. */
const FOLLOW_MS = 2 * 60_000;
/** A download can begin this long before its page's request is heard of. */
const EARLY_MS = 800;
/** The clocks of two processes can round differently. */
const CLOCK_SLACK_MS = 5;
/** How long a reply waits for Cubby to take note of a file. */
const REPORT_MS = 3000;

/** @typedef {{id: number, urls: string[], at: number}} Begun */
/** @type {Begun[]} */
let lately = [];
/** The unfinished downloads of actions, by ID. Each says whether the person has turned out to be the cause. @type {Map<number, () => boolean>} */
const claimed = new Map();
/** The reports that Cubby has yet to answer. @type {Set<Promise<unknown>>} */
const reports = new Set();
/** @type {Map<number, Causes>} */
const byTab = new Map();

/** What agents' actions in one tab have asked for. It ends when the person uses that tab. */
class Causes {
  /** The addresses that may yet turn into a download. @type {Set<string>} */
  addresses = new Set();
  /** Those of them that a link has asked to download. A frame may show the same file meanwhile. @type {Set<string>} */
  linked = new Set();
  #tabId;
  #stopListening;
  #actions = 0;
  #endedAt = 0;
  #personAt = Number.POSITIVE_INFINITY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {number} tabId */
  constructor(tabId) {
    this.#tabId = tabId;
    this.#stopListening = listen(tabId, ({ name, detail }) => {
      if (name === "download") this.linked.add(detail.url);
      if (name === "press") this.notePerson(detail.at);
      else if (name === "download" || name === "Page.frameRequestedNavigation" || name === "Page.windowOpen")
        this.expect(detail.url);
    });
  }

  beginAction() {
    this.#actions++;
    clearTimeout(this.#timer);
  }

  endAction() {
    this.#endedAt = Date.now();
    if (--this.#actions === 0) this.#timer = setTimeout(() => this.#end(), FOLLOW_MS);
  }

  /** Takes input that came outside every action for the person's. @param {number} at */
  notePerson(at) {
    if (this.#actions > 0 || at <= this.#endedAt + CLOCK_SLACK_MS) return;
    this.#personAt = at;
    this.#end();
  }

  #end() {
    clearTimeout(this.#timer);
    this.#stopListening();
    byTab.delete(this.#tabId);
  }

  /** @param {string} url */
  expect(url) {
    this.addresses.add(shortened(url));
    for (const begun of lately) if (Date.now() - begun.at < EARLY_MS) this.match(begun);
  }

  /** Claims a download if it was asked for. Each request stands for one download. @param {Begun} begun */
  match({ id, urls, at }) {
    if (urls.filter((url) => this.addresses.delete(url)).length === 0) return;
    for (const url of urls) this.linked.delete(url);
    // The report of the person's click can arrive after the download that it began.
    claimed.set(id, () => this.#personAt <= at + CLOCK_SLACK_MS);
    void reportIfFinished(id);
  }
}

/** Starts to follow an action. Its end has to be told with endAction. @param {number} tabId */
export function followAction(tabId) {
  const causes = byTab.get(tabId) ?? new Causes(tabId);
  byTab.set(tabId, causes);
  causes.beginAction();
  return causes;
}

/** A page reports no more of an address than this. @param {string} url */
function shortened(url) {
  return url.slice(0, 500);
}

/** @param {number} id */
async function reportIfFinished(id) {
  const [item] = await chrome.downloads.search({ id });
  if (item?.state === "in_progress") return;
  const isPersons = claimed.get(id);
  claimed.delete(id);
  if (item?.state !== "complete" || !isPersons || isPersons()) return;
  const report = ask("downloaded", item.filename).catch(() => {}); // Cubby is off
  reports.add(report);
  await report;
  reports.delete(report);
}

/** A reply that calls a download complete must not overtake its report, or the next call could not use the file. @param {AbortSignal} signal */
export async function awaitDownloadReports(signal) {
  const all = Promise.all([...claimed.keys()].map(reportIfFinished)).then(() => Promise.all(reports));
  await within(signal, REPORT_MS, all);
}

chrome.downloads.onCreated.addListener(({ id, url, finalUrl, state }) => {
  if (state !== "in_progress") return; // the browser announces its earlier downloads as it loads them
  const begun = { id, urls: [shortened(url), shortened(finalUrl)], at: Date.now() };
  lately = [...lately.filter(({ at }) => begun.at - at < EARLY_MS), begun];
  for (const causes of byTab.values()) causes.match(begun);
});

chrome.downloads.onChanged.addListener(({ id, state }) => {
  if (state && claimed.has(id)) void reportIfFinished(id);
});

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url, transitionType, transitionQualifiers = [] }) => {
  for (const { addresses, linked } of byTab.values())
    if (frameId === 0 || !linked.has(shortened(url))) addresses.delete(shortened(url)); // it was a page
  // The address bar, a bookmark and the browser's buttons send the page no input.
  const isByPage = ["link", "form_submit"].includes(transitionType) && !transitionQualifiers.includes("forward_back");
  if (frameId === 0 && !isByPage) byTab.get(tabId)?.notePerson(Date.now());
});
