import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { StoredByTab } from "../src/worker/tab/storedbytab.js";
import { runToEnd, sleep } from "./clock.js";

/** Gives the tabs that a new worker finds a value for, once the events so far have been handled. */
async function tabsAfterRestart() {
  await runToEnd(sleep(0));
  return new StoredByTab("fact").tabIds();
}

test("a value outlasts the worker, and goes with its tab or with the browser", async () => {
  const facts = new StoredByTab("fact");
  await Promise.all([1, 2, 3].map((tabId) => facts.set(tabId, "kept")));
  assert.equal(await new StoredByTab("fact").get(2), "kept");
  chrome.tabs.onRemoved.emit(2);
  assert.deepEqual(await tabsAfterRestart(), [1, 3]);
  chrome.runtime.onStartup.emit();
  assert.deepEqual(await tabsAfterRestart(), []);
});

test("a value that a new worker drops at once does not come back from storage", async () => {
  await new StoredByTab("fact").set(4, "old");
  await new StoredByTab("fact").set(4, undefined);
  assert.deepEqual(await tabsAfterRestart(), []);
});
