// What Cubby asks for a run, apart from its steps.
import { NEVER_ABORTED, sleep, within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { allStored } from "../call/stored.js";
import { runTabs } from "../runs/runtabs.js";
import { hasPersonUsedBrowser, noteOwnSwitch } from "../runs/use.js";
import { requestsOf, runTabsLoaded, takeForRun } from "../runs/watch.js";
import { settleAnswers } from "../settle/settle.js";
import { listen, untilEvent } from "../tab/events.js";
import { sessionOf } from "../tab/session.js";
import { awaitLoaded, findTab } from "../tab/tabs.js";

const CLOSE_MS = 5000;
const FOCUS_MS = 1000;
const PING_MS = 3000;

/** The extension can connect before the first window is there. @param {AbortSignal} signal */
async function awaitWindow(signal) {
  for (;;) {
    const [window] = await chrome.windows.getAll({ windowTypes: ["normal"] });
    if (window) return window.id;
    await sleep(signal, 50);
  }
}

/** Closes a tab without its "Leave site?", which would bring it to the front. Says whether it has gone. @param {number} tabId */
async function closeUnasked(tabId) {
  const { debugger: connection } = sessionOf(tabId);
  const hasGone = () => findTab(tabId).then(() => false, Boolean);
  const stop = listen(tabId, ({ name }) => {
    if (name === "Page.javascriptDialogOpening") connection.post("Page.handleJavaScriptDialog", { accept: true });
  });
  const target = (await chrome.debugger.getTargets()).find((one) => one.tabId === tabId);
  // The session does not attach in a paused browser.
  if (!connection.attached) await chrome.debugger.attach({ tabId }, "1.3").catch(() => {});
  connection
    .send("Target.closeTarget", { targetId: target?.id ?? "" })
    .catch(() => chrome.tabs.remove(tabId))
    .catch(() => {}); // it has closed
  return untilEvent(NEVER_ABORTED, tabId, CLOSE_MS, hasGone).finally(stop);
}

/** Closes a run's tab, those that it has opened, and those that another process has left. @type {import("./tool.js").BrowserTool<"closeRunTab">} */
export async function closeRunTab(_, { process, tabId }) {
  await runTabsLoaded;
  /** @type {Set<number>} */
  const tried = new Set();
  const closed = tabId === undefined || runTabs.has(String(tabId)) ? [] : [tabId];
  // A page can open another tab as it goes.
  for (;;) {
    const due = [...runTabs].filter(([, owner]) => owner.root === tabId || owner.process !== process);
    const id = due.map(([key]) => Number(key)).findLast((one) => !tried.has(one));
    if (id === undefined) return { closed };
    tried.add(id);
    noteOwnSwitch();
    if (await closeUnasked(id)) closed.push(id);
    noteOwnSwitch();
  }
}

/** @type {import("./tool.js").BrowserTool<"openRunTab">} */
export async function openRunTab(signal, { process }) {
  await runTabsLoaded;
  const windowId = await awaitWindow(signal);
  noteOwnSwitch();
  const { id: tabId = 0 } = await chrome.tabs.create({ url: "about:blank", windowId, active: false });
  takeForRun(tabId, { root: tabId, process });
  // The debugger has to be there before the first page's first script.
  const { debugger: connection } = sessionOf(tabId);
  await Promise.all([awaitLoaded(signal, tabId), connection.attach(), allStored()]);
  await within(signal, PING_MS, connection.ping());
  return { tabId };
}

/** Gives the keyboard back to the window that had it before a run opened this browser. @type {import("./tool.js").BrowserTool<"stepBack">} */
export async function stepBack(signal) {
  // On X11, the browser would lower its window and still keep the keyboard.
  if (!navigator.userAgent.includes("Windows")) return {};
  await awaitWindow(signal);
  // A new window gets the keyboard late, so the call does not wait for it.
  const end = Date.now() + FOCUS_MS;
  const giveBack = async () => {
    const focused = (await chrome.windows.getAll()).find((window) => window.focused);
    if (focused?.id && Date.now() < end && !(await hasPersonUsedBrowser()))
      await chrome.windows.update(focused.id, { focused: false });
  };
  const onFocus = () => void giveBack().catch(() => {}); // the window may have closed
  chrome.windows.onFocusChanged.addListener(onFocus);
  setTimeout(() => chrome.windows.onFocusChanged.removeListener(onFocus), FOCUS_MS);
  await giveBack();
  return {};
}

/** @type {import("./tool.js").BrowserTool<"use">} */
export async function use() {
  const downloads = await chrome.downloads.search({ state: "in_progress" });
  return { isUsed: await hasPersonUsedBrowser(), isDownloading: downloads.length > 0 };
}

/** Waits until what the tab's latest action has set off is answered. @type {import("./tool.js").TabTool<"answer">} */
export const answer = {
  needs: "tab",
  intent: () => "waits",
  onAnySite: () => true,
  async run(step, { timeoutMs }) {
    const requests = requestsOf(step.tab.id);
    if (!requests) throw new Failure("tab_not_found", "The run's tab has closed.");
    await settleAnswers(step, () => !step.session.dialog && requests.verdict.pending, { answerMs: timeoutMs });
    const { verdict } = requests;
    return { ...verdict, pending: verdict.pending || step.session.crashed };
  },
};
