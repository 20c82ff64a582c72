// Clients and the person in one browser: whose tab is in front, who may pass whom, and who is working where.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { handleCall } from "../src/worker/calls.js";
import { noteKey, sendOwnKeys, typingTabId } from "../src/worker/person.js";
import { lettingOthersPass, runInTurn } from "../src/worker/queue.js";
import { visit, watchAgents } from "../src/worker/sharing.js";
import { runToEnd, sleep } from "./clock.js";
import { request, tab } from "./fake-chrome.js";

let front = 1;
/** The tabs in which a script has run. */
let scripted = [];
chrome.tabs.query = async () => [tab(front)];
chrome.debugger.sendCommand = async ({ tabId }, _method, { expression = "" }) => {
  if (expression.includes("the script")) scripted.push(tabId);
  return { result: { value: { type: "undefined" } } };
};

function personGoesTo(tabId) {
  front = tabId;
  chrome.tabs.onActivated.emit({ windowId: 1, tabId });
}

async function exec(client, params = {}) {
  const call = request("exec", { expression: "the script", ...params });
  const outcome = await runToEnd(
    handleCall({ ...call, caller: { id: client, name: client }, sites: [], yieldToPerson: true }),
  );
  return outcome.error?.code ?? "ok";
}

test.beforeEach(() => {
  scripted = [];
  personGoesTo(1);
});

test("a switch stops only the clients that used another tab within ten minutes", async () => {
  await exec("old");
  await runToEnd(sleep(9 * 60_000));
  await exec("recent");
  personGoesTo(2);
  await runToEnd(sleep(60_000));
  assert.deepEqual([await exec("recent"), await exec("old"), await exec("new")], ["tab_changed", "ok", "ok"]);
  assert.deepEqual(scripted, [1, 1, 2, 2]);
});

test("a person who has come back to the client's tab stops nothing", async () => {
  await exec("a");
  personGoesTo(2);
  personGoesTo(1);
  assert.equal(await exec("a"), "ok");
});

test("a refused call in the person's tab is no use of it", async () => {
  await exec("b");
  personGoesTo(2);
  chrome.tabs.get = async (id) => ({ ...tab(id), url: "chrome://newtab/" });
  assert.equal(await exec("b", { tabId: 2 }), "page_not_accessible");
  chrome.tabs.get = async (id) => tab(id);
  assert.equal(await exec("b"), "tab_changed");
});

test("the person's key holds switches back for three seconds, and Cubby's own not at all", async () => {
  await sendOwnKeys(1, async () => noteKey(1, 1, Date.now()));
  assert.equal(typingTabId(true), undefined);
  noteKey(2, 1, Date.now());
  const seen = Promise.all([2900, 3200].map((ms) => sleep(ms).then(() => typingTabId(true))));
  assert.equal(typingTabId(false), undefined);
  assert.deepEqual(await runToEnd(seen), [2, undefined]);
});

let lastId = 1000;

/** Runs calls of the form "client kind ms" on one tab, and gives when each began and ended. A wait lets others pass. */
async function timeline(...calls) {
  const start = Date.now();
  const run = (call) => {
    const [client, kind, ms] = call.split(" ");
    const ticket = { id: ++lastId, client, signal: new AbortController().signal, mayPass: kind !== "acts" };
    return runInTurn("tab", ticket, async () => {
      const began = Date.now() - start;
      await (kind === "waits" ? lettingOthersPass(ticket.id, () => sleep(+ms)) : sleep(+ms));
      return `${began}-${Date.now() - start}`;
    });
  };
  return (await runToEnd(Promise.all(calls.map(run)))).join(" ");
}

test("another client's read passes a wait, and an action does not", async () => {
  assert.equal(await timeline("a waits 100", "b acts 10", "c reads 10"), "0-100 100-110 0-10");
});

test("a client's own calls keep their order", async () => {
  assert.equal(await timeline("a waits 100", "a reads 10", "b acts 10", "b reads 10"), "0-100 100-110 110-120 120-130");
});

test("a read does not pass an action, and what follows a wait does not overlap a read", async () => {
  assert.equal(await timeline("a acts 50", "b reads 10"), "0-50 50-60");
  assert.equal(await timeline("a waits 20", "b reads 50", "c reads 10"), "0-50 0-50 50-60");
});

test("an agent works in a tab during its call, however long, and for half a minute after", async () => {
  const start = Date.now();
  const story = [];
  watchAgents((agents) => story.push(`${(Date.now() - start) / 1000} ${agents[9] ?? "nobody"}`));
  const long = visit(9, { id: "1", name: "Ada" });
  visit(9, { id: "2", name: "Lin" }).leave();
  await runToEnd(sleep(100_000).then(long.leave));
  assert.deepEqual(story, ["0 Ada", "0 Ada,Lin", "30 Ada", "130 nobody"]);
});
