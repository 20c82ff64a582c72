// Clients and the person in one browser: who is typing, who may pass whom, and who is working where.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { lettingOthersOvertake, runInTurn } from "../src/worker/call/queue.js";
import { noteKey, sendOwnKeys, typingTabId } from "../src/worker/person/person.js";
import { visit, watchAgents } from "../src/worker/tab/sharing.js";
import { runToEnd, sleep } from "./clock.js";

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
    const ticket = { id: ++lastId, client, signal: new AbortController().signal, mayOvertake: kind !== "acts" };
    return runInTurn("tab", ticket, async () => {
      const began = Date.now() - start;
      await (kind === "waits" ? lettingOthersOvertake(ticket.id, () => sleep(+ms)) : sleep(+ms));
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
