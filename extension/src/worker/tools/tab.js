import { abortable, sleep } from "../abort.js";
import { isWebAddress } from "../access.js";
import { asFailure, Failure } from "../failure.js";
import { requireAllowed } from "../sites.js";
import { activate, bringToFront, findTab, openTab } from "../tabs.js";
import { goTo, navigateBy } from "./navigate.js";

/** @typedef {import("../step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["tab"]} TabParams */

/** @param {Step} step @param {TabParams} params */
async function open(step, { url = "about:blank", background = false }) {
  // A web page starts blank, so that the debugger is there before its first script.
  const isLocal = /^(about|data):/i.test(url);
  const { signal, tab } = step;
  step.moveTo(
    await openTab(signal, { url: isLocal ? url : "about:blank", windowId: tab.windowId, active: !background }),
  );
  if (isLocal) return;
  const arriving = goTo(step, url).catch(async (error) => {
    // At its limit of processes, Chrome can end the blank page's in mid-navigation.
    if (asFailure(error).code !== "navigation_failed" || (await findTab(step.tab.id)).status !== "unloaded")
      throw error;
    await goTo(step, url);
  });
  await arriving.catch((error) => {
    if (error instanceof Failure && error.code !== "dialog_open") error.message += ` The new tab is ${step.tab.id}.`;
    throw error;
  });
}

/** @param {Step} step */
async function close(step) {
  const { signal, session, tab } = step;
  if (isWebAddress(tab.url ?? "") && !tab.discarded) await abortable(signal, session.debugger.attach());
  // Closing the last tab would end the browser.
  if ((await chrome.tabs.query({})).length === 1) {
    await chrome.tabs.create({ url: "about:blank", windowId: tab.windowId, active: false });
    step.note("It was the last tab, so a blank one has taken its place.");
  }
  step.beginActing();
  await chrome.tabs.remove(tab.id);
  await sleep(signal, 5000); // the step is aborted as soon as the tab closes or shows a dialog
  throw new Failure("timeout", "The tab is still open. It may be asking the user about unsaved work.");
}

/** Goes back or forward. chrome.tabs.goBack skips pages that nobody clicked in, so the debugger is preferred. @param {Step} step @param {1 | -1} direction */
async function traverse(step, direction) {
  const { signal, session, tab } = step;
  if (isWebAddress(tab.url ?? "")) await abortable(signal, session.debugger.attach());
  if (!session.debugger.attached)
    return navigateBy(step, () => (direction < 0 ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id)));
  const { currentIndex, entries } = await session.debugger.send("Page.getNavigationHistory");
  const entry = entries[currentIndex + direction];
  if (!entry)
    throw new Failure(
      "navigation_failed",
      `The tab has no page to go ${direction < 0 ? "back" : "forward"} to. Use control_navigate.`,
    );
  requireAllowed(entry.url, "That page of the tab's history is on");
  await navigateBy(step, () => session.debugger.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
}

/** @type {Partial<Record<TabParams["action"], (step: Step, params: TabParams) => Promise<unknown>>>} */
const ACTIONS = {
  open,
  close,
  activate: (step, { background }) => (background ? activate(step.tab) : bringToFront(step.tab)),
  back: (step) => traverse(step, -1),
  forward: (step) => traverse(step, 1),
  reload: (step) =>
    step.session.isHung ? goTo(step, step.tab.url ?? "") : navigateBy(step, () => chrome.tabs.reload(step.tab.id)),
};

/** @type {import("./tool.js").TabTool<"tab">} */
export const tab = {
  onAnySite: ({ action }) => action === "open" || action === "back" || action === "forward",
  needs: "tab",
  acts: true,
  isIndependent: ({ action }) => action === "open",
  async run(step, params) {
    await ACTIONS[params.action]?.(step, params);
  },
};
