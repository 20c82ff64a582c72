import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { findTab, recallTab } from "../src/worker/tab/tabs.js";
import { tab } from "./fake-chrome.js";

let asked = 0;
let fields = {};
chrome.tabs.get = async (id) => {
  asked++;
  await new Promise(setImmediate);
  return { ...tab(id), status: "complete", ...fields };
};

async function asksAgain(between) {
  await findTab(1);
  between();
  const before = asked;
  await recallTab(1);
  return asked > before;
}

test("a tab is looked up again after anything that can change it", async () => {
  assert.equal(await asksAgain(() => chrome.debugger.onEvent.emit({ tabId: 1 }, "Network.dataReceived", {})), false);
  for (const change of [
    () => chrome.tabs.onUpdated.emit(1),
    () => chrome.tabs.onRemoved.emit(1),
    () => chrome.tabs.onActivated.emit({ tabId: 2, windowId: 1 }),
    () => chrome.webNavigation.onBeforeNavigate.emit({ tabId: 1, frameId: 0, url: "https://other.test/" }),
    () => chrome.webNavigation.onHistoryStateUpdated.emit({ tabId: 1, frameId: 0 }),
  ])
    assert(await asksAgain(change), String(change));
});

test("a look-up during which the tab has changed is not kept", async () => {
  const finding = findTab(1);
  chrome.tabs.onUpdated.emit(1);
  await finding;
  const before = asked;
  await recallTab(1);
  assert.equal(asked, before + 1);
});

test("a known tab does not overtake an open look-up", async () => {
  await findTab(1);
  const order = [];
  await Promise.all([findTab(2), recallTab(1)].map(async (finding) => order.push((await finding).id)));
  assert.deepEqual(order, [2, 1]);
});

test("only a web page that has loaded is remembered", async () => {
  for (fields of [{ status: "loading" }, { pendingUrl: "https://other.test/" }, { url: "file:///notes.html" }])
    assert(await asksAgain(() => {}), JSON.stringify(fields));
});
