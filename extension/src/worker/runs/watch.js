// Takes a tab for a run, and follows its requests and the tabs that it opens.
import { pushEvent } from "../link/connection.js";
import { claimSwitch } from "../person/switches.js";
import { Requests } from "../settle/answer.js";
import { emit, listen } from "../tab/events.js";
import { activate, findTab, onTabReplaced } from "../tab/tabs.js";
import { latestOtherTab, runTabs } from "./runtabs.js";
import { noteOwnSwitch } from "./use.js";

/** @type {Record<string, import("../settle/answer.js").Request["kind"]>} */
const KINDS = { main_frame: "page", sub_frame: "frame", xmlhttprequest: "data", ping: "beacon" };
const REDIRECTS = [301, 302, 303, 307, 308];

/** By the id of the tab that the run was given. @type {Map<number, Requests>} */
const requests = new Map();

/** Gives undefined for a tab that is no run's. @param {number} tabId */
export function requestsOf(tabId) {
  return requests.get(runTabs.get(String(tabId))?.root ?? 0);
}

/** A new tab's first request begins before the tab is known, so it gets an id of its own. @param {number} tabId */
function firstRequestOf(tabId) {
  return `tab ${tabId}`;
}

/** The browser's own account of requests needs no debugger, and outlasts the page that asked. @param {number} tabId @param {number} root @param {Requests} log */
function watchRequests(tabId, root, log) {
  const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = chrome.webRequest;
  const types = /** @type {chrome.webRequest.RequestFilter["types"]} */ (Object.keys(KINDS));
  const filter = { urls: ["<all_urls>"], types, tabId };
  /** @param {{requestId: string, url: string, initiator?: string, method: string, type: string}} details @returns {undefined} */
  const begin = ({ requestId, url, initiator, method, type }) =>
    void log.begin(requestId, { url, from: initiator, method, kind: KINDS[type] });
  /** @param {{requestId: string, type: string, statusCode?: number, error?: string}} details @returns {undefined} */
  const end = ({ requestId, type, statusCode, error }) => {
    const outcome = error ? { error } : { status: statusCode };
    log.end(requestId, outcome);
    if (type === "main_frame") log.end(firstRequestOf(tabId), outcome);
    emit(root, "requestEnded");
  };
  /** @param {Parameters<typeof end>[0]} details */
  const answer = (details) => (REDIRECTS.includes(details.statusCode ?? 0) ? undefined : end(details));
  onBeforeRequest.addListener(begin, filter);
  onHeadersReceived.addListener(answer, filter);
  onCompleted.addListener(end, filter);
  onErrorOccurred.addListener(end, filter);
  return () => {
    onBeforeRequest.removeListener(begin);
    onHeadersReceived.removeListener(answer);
    onCompleted.removeListener(end);
    onErrorOccurred.removeListener(end);
  };
}

/** @param {Requests} log @param {import("../tab/events.js").TabEvent} event */
function noteEcho(log, { name, detail }) {
  if (name === "Network.requestWillBeSent" && (detail.type === "Fetch" || detail.type === "XHR")) {
    const { url, method } = detail.request;
    log.begin(`echo ${detail.requestId}`, { url, method, from: detail.documentURL, kind: "data", isEcho: true });
  } else if (name === "Network.responseReceived")
    log.end(`echo ${detail.requestId}`, { status: detail.response.status });
  else if (name === "Network.loadingFailed") log.end(`echo ${detail.requestId}`, { error: detail.errorText });
}

/** @param {number} tabId @param {number} root @param {boolean} isNew */
function watch(tabId, root, isNew) {
  const log = requests.get(root) ?? new Requests(isNew);
  requests.set(root, log);
  const stopWatching = watchRequests(tabId, root, log);
  const stop = listen(tabId, (event) => {
    const { name, detail } = event;
    noteEcho(log, event);
    // The answer to a first request may have come before its tab was watched.
    if (name === "committed" || name === "closed") log.end(firstRequestOf(tabId), { status: 0 });
    if (name === "failed") log.end(firstRequestOf(tabId), { error: detail.error });
    if (tabId !== root && (name === "committed" || name === "failed" || name === "closed")) emit(root, "requestEnded");
    if (name === "Page.frameNavigated" && detail.frame.domainAndRegistry)
      log.domains.add(detail.frame.domainAndRegistry);
    else if (name === "invalid") log.isInvalid = true;
    else if (name === "committed" && detail.frameId === 0 && tabId === root) log.noteNextPage();
    else if (name === "opened") {
      log.begin(firstRequestOf(detail.tabId), { url: detail.url, method: "GET", kind: "page" });
      adopt(tabId, detail.tabId);
    } else if (name === "closed") {
      stop();
      stopWatching();
      runTabs.delete(String(tabId));
      if (![...runTabs.values()].some((other) => other.root === root)) requests.delete(root);
    }
  });
}

/** @param {number} tabId @param {{root: number, process: string}} owner */
export function takeForRun(tabId, owner) {
  if (runTabs.has(String(tabId))) return;
  runTabs.set(String(tabId), owner);
  watch(tabId, owner.root, true);
  // A discarded tab is loaded again when it is next used.
  chrome.tabs.update(tabId, { autoDiscardable: false }).catch(() => {});
}

/** Makes a tab that a run's tab has opened the run's too. @param {number} openerId @param {number} tabId */
export function adopt(openerId, tabId) {
  const owner = runTabs.get(String(openerId));
  if (!owner) return;
  takeForRun(tabId, owner);
  pushEvent("runTab", { tabId });
  sendBehind(tabId).catch(() => {}); // it may close meanwhile
}

/** The browser shows the tab that a link opens. @param {number} tabId */
async function sendBehind(tabId) {
  const { active, windowId } = await findTab(tabId);
  const former = active && (await latestOtherTab({ windowId }));
  if (!former) return;
  noteOwnSwitch();
  claimSwitch(former, false);
  await activate(former);
}

onTabReplaced(adopt);

/** Settles once the tabs that an earlier worker knew are watched again. The ids of an earlier browser never come back. */
export const runTabsLoaded = runTabs.loaded.then(async () => {
  for (const [id, { root }] of [...runTabs]) {
    if (await findTab(Number(id)).catch(() => false)) watch(Number(id), root, false);
    else runTabs.delete(id);
  }
});
