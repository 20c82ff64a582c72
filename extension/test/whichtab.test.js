// Which tab a call without a tabId goes to. Each test has callers and tabs of its own.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { handleCall } from "../src/worker/call/calls.js";
import { StoredMap } from "../src/worker/call/stored.js";
import { chooseTab, sparePage } from "../src/worker/tab/whichtab.js";
import { runToEnd, sleep } from "./clock.js";
import { request, tab } from "./fake-chrome.js";

let front = 1;
let lastId = 1;
const closed = new Set();
const protectedTabs = new Set();
let scripted;
chrome.tabs.query = async () => [tab(front)];
chrome.tabs.get = async (id) => {
  if (closed.has(id)) throw new Error(`No tab with id: ${id}.`);
  return { ...tab(id), status: "complete", ...(protectedTabs.has(id) && { url: "chrome://newtab/" }) };
};
chrome.tabs.create = async () => ({ ...tab(++lastId), active: false });
chrome.debugger.sendCommand = async ({ tabId }, _method, { expression = "" }) => {
  if (expression.includes("the script")) scripted = tabId;
  return { result: { value: { type: "undefined" } } };
};

function personGoesTo(tabId = ++lastId) {
  front = tabId;
  chrome.tabs.onActivated.emit({ windowId: 1, tabId });
  return tabId;
}

const asker = (id, yieldToPerson = true) => ({ caller: { id, name: id }, sites: [], yieldToPerson });

/** Gives the tab in which the script ran, or the error's code. */
async function exec(caller, params = {}, yieldToPerson = true) {
  const call = request("exec", { expression: "the script", ...params });
  const outcome = await runToEnd(handleCall({ ...call, ...asker(caller, yieldToPerson) }));
  return outcome.error?.code ?? scripted;
}

const choose = async (caller, intent) => (await chooseTab(asker(caller), undefined, intent)).tab.id;

async function navigationTarget(caller) {
  const chosen = await chooseTab(asker(caller), undefined, "navigates");
  return (await runToEnd(sparePage(new AbortController().signal, asker(caller), chosen.tab, "navigates"))).tab.id;
}

test("no read, wait or time lifts the person's switch, and an action that names a tab does", async () => {
  const own = personGoesTo();
  await exec("a");
  const theirs = personGoesTo();
  await runToEnd(sleep(3_600_000));
  assert.equal(await exec("a"), "tab_changed");
  const intents = ["looks", "reads", "waits", "navigates"];
  assert.deepEqual(await Promise.all(intents.map((intent) => choose("a", intent))), [theirs, own, own, own]);
  personGoesTo(own);
  assert.equal(await exec("a"), "tab_changed");
  personGoesTo(theirs);
  assert.deepEqual([await exec("a", { tabId: own }), await exec("a"), await choose("a", "looks")], [own, own, own]);
  assert.equal(await exec("new"), theirs);
});

test("a person who has come back before the next call stops nothing", async () => {
  const own = personGoesTo();
  await exec("b");
  personGoesTo();
  personGoesTo(own);
  assert.equal(await exec("b"), own);
});

test("a refused call in the person's tab is no use of it", async () => {
  personGoesTo();
  await exec("c");
  protectedTabs.add(personGoesTo());
  assert.equal(await exec("c", { tabId: front }), "page_not_accessible");
  assert.equal(await exec("c"), "tab_changed");
});

test("without yielding, calls follow the person", async () => {
  personGoesTo();
  await exec("d", {}, false);
  const theirs = personGoesTo();
  assert.equal(await exec("d", {}, false), theirs);
});

test("a navigation spares another caller's tab for ten minutes", async () => {
  const used = personGoesTo();
  const start = Date.now();
  await exec("e");
  assert.equal(await navigationTarget("e"), used);
  await runToEnd(sleep(start + 599_000 - Date.now()));
  assert.notEqual(await navigationTarget("f"), used);
  await runToEnd(sleep(60_000));
  assert.equal(await navigationTarget("f"), used);
});

test("a caller whose tab has gone acts nowhere, and does not replace the person's page", async () => {
  const own = personGoesTo();
  await exec("g");
  closed.add(own);
  const theirs = personGoesTo();
  assert.equal(await exec("g"), "tab_changed");
  assert.notEqual(await navigationTarget("g"), theirs);
});

test("a caller keeps a tab that the browser has given a new id", async () => {
  const own = personGoesTo();
  await exec("h");
  chrome.tabs.onReplaced.emit(++lastId, own);
  await runToEnd(sleep(0));
  const stored = new StoredMap("caller");
  await stored.loaded;
  assert.deepEqual(stored.get("h").tabIds, [lastId]);
});

test("a read that names a tab gives a caller whose tab has gone a new one", async () => {
  const own = personGoesTo();
  await exec("i");
  closed.add(own);
  const isFree = async (intent) => (await chooseTab(asker("i"), ++lastId, intent)).isFree;
  assert.deepEqual([await isFree("looks"), await isFree("waits")], [true, false]);
});

test("a read that names the caller's tab does not lift the person's switch", async () => {
  const own = personGoesTo();
  await exec("j");
  personGoesTo();
  await chooseTab(asker("j"), own, "looks");
  personGoesTo(own);
  assert.equal(await exec("j"), "tab_changed");
});
