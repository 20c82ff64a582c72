// Tools for the browser as a whole.

import { asFailure, Failure } from "../call/failure.js";
import { allStored } from "../call/stored.js";
import { traceLines } from "../call/trace.js";
import { createTab, isFrontFree } from "../person/front.js";
import { checkPersonBusy } from "../person/person.js";
import { uncoverAll, withoutStandIns } from "../person/standin.js";
import { claimFocus, latestChoice } from "../person/switches.js";
import { CLIENT_LIMIT } from "../protocol.js";
import { noteUse } from "../runs/use.js";
import { ownTabsLoaded, takeTab, updateCaller } from "../tab/owntab.js";
import { describeTab } from "../tab/tabs.js";

/** @type {import("./tool.js").BrowserTool<"tabs">} */
export async function tabs() {
  const all = withoutStandIns(await chrome.tabs.query({})).map(describeTab);
  if (JSON.stringify(all).length < CLIENT_LIMIT) return { tabs: all };
  const shortened = all.map((tab) => ({ ...tab, title: tab.title.slice(0, 30), url: tab.url.slice(0, 60) }));
  return {
    note: "Titles and addresses are cut short, to fit so many tabs. control_page gives a tab's whole ones.",
    tabs: shortened,
  };
}

/** Shows the browser, with a new tab if `url` is given. @type {import("./tool.js").BrowserTool<"raise">} */
export async function raise(signal, { url, startPage }, { caller, yieldToPerson = false }) {
  noteUse();
  const last = await chrome.windows.getLastFocused({ windowTypes: ["normal"] }).catch(() => undefined);
  const yielded = await checkPersonBusy(yieldToPerson);
  const active = await isFrontFree(last?.id, yieldToPerson);
  await ownTabsLoaded;
  if (signal.aborted) {
    const { code, message } = asFailure(signal.reason);
    throw new Failure(code, `${message} Nothing was opened.`);
  }
  if (last?.id === undefined) {
    const tabId = (await chrome.windows.create({ url: url ?? startPage, focused: !yielded }))?.tabs?.[0]?.id;
    if (url && tabId !== undefined) takeTab(caller.id, tabId, latestChoice());
    return { yielded };
  }
  if (url) takeTab(caller.id, (await createTab({ url, windowId: last.id, active }, yieldToPerson)).id, latestChoice());
  if (yielded) return { yielded };
  if (caller.id) claimFocus(last.id);
  await chrome.windows.update(last.id, { focused: true });
  return { yielded };
}

/** Hears that the caller is about to close the browser. @type {import("./tool.js").BrowserTool<"closing">} */
export async function closing(_, __, { caller }) {
  await ownTabsLoaded;
  updateCaller(caller.id, { isClosingBrowser: true });
  await Promise.all([allStored(), uncoverAll()]);
  return {};
}

/** @type {import("./tool.js").BrowserTool<"trace">} */
export async function trace() {
  return { lines: traceLines() };
}
