// A call's queue, deadline and cancellation, and batches, against a page whose scripts take as long as they say.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import test from "node:test";
import { abortable, within } from "../src/worker/call/abort.js";
import { cancelCall, handleCall } from "../src/worker/call/calls.js";
import { StoredMap } from "../src/worker/call/stored.js";
import { runToEnd, sleep } from "./clock.js";
import { request } from "./fake-chrome.js";

let story = [];
test.beforeEach(() => {
  story = [];
});
chrome.debugger.sendCommand = async (_, _method, { expression = "" }) => {
  const [, name, ms] = expression.match(/script (\w+) takes (\d+)/) ?? [];
  if (!name) return {};
  story.push(`${name} starts`);
  await sleep(Number(ms));
  story.push(`${name} ends`);
  return { result: { value: name === "bad" ? { thrown: "Oops" } : { type: "string", value: name } } };
};

const script = (name, ms) => ({ expression: `script ${name} takes ${ms}` });
const exec = (tabId, name, ms) => request("exec", { tabId, ...script(name, ms) });
const execStep = (name) => ({ tool: "control_exec", method: "exec", params: script(name, 10) });
const runAll = (...requests) => runToEnd(Promise.all(requests.map(handleCall)));

test("calls on one tab run in order, even after a failure, and another tab's does not wait", async () => {
  await runAll(exec(1, "bad", 100), exec(1, "next", 10), exec(2, "other", 10));
  assert.deepEqual(story, ["bad starts", "other starts", "other ends", "bad ends", "next starts", "next ends"]);
});

test("a call whose deadline passes in the queue never runs", async () => {
  const [, late] = await runAll(exec(1, "long", 5000), { ...exec(1, "late", 1), timeoutMs: 2000 });
  assert.equal(late.error.code, "timeout");
  assert.match(late.error.message, /kept this tab busy for 2 s, so nothing was done/);
  assert.deepEqual(story, ["long starts", "long ends"]);
});

test("a call that arrives after its deadline never runs", async () => {
  const [{ error }] = await runAll({ ...exec(1, "stale", 1), sentAt: Date.now() - 30_000 });
  assert.match(error.message, /asleep/);
  assert.deepEqual(story, []);
});

test("a stuck call ends at its deadline, says that it may have acted, and frees its tab", async () => {
  const [stuck] = await runAll({ ...exec(3, "stuck", 60_000), timeoutMs: 2000 }, exec(3, "next", 1));
  assert.equal(stuck.error.code, "timeout");
  assert.match(stuck.error.message, /within 2 s.*may have taken effect/);
  assert.deepEqual(story, ["stuck starts", "next starts", "next ends", "stuck ends"]);
});

test("a paused call that is slow to end says that it may have acted", async (t) => {
  const call = exec(1, "paid", 100);
  setTimeout(() => {
    // A reply waits for the worker's latest write.
    t.mock.method(chrome.storage.local, "set", () => sleep(5000));
    new StoredMap("slow").set("key", 1);
    cancelCall(call.id, { code: "paused", message: "Paused." });
  }, 50);
  const [{ error }] = await runAll(call);
  assert.equal(error.code, "paused");
  assert.match(error.message, /^Paused\. The call had begun and may have taken effect/);
  assert.deepEqual(story, ["paid starts", "paid ends"]);
});

test("a call that is cancelled in the queue never runs", async () => {
  const calls = [exec(1, "long", 100), exec(1, "unwanted", 1)];
  setTimeout(() => cancelCall(calls[1].id, { code: "cancelled", message: "Cancelled." }), 50);
  const [, { error }] = await runAll(...calls);
  assert.equal(error.code, "cancelled");
  assert.deepEqual(story, ["long starts", "long ends"]);
});

test("no call comes between the steps of a batch, which stops at its first failure", async () => {
  const steps = ["first", "bad", "never"].map(execStep);
  const [{ error, result }] = await runAll(request("batch", { tabId: 1, steps }), exec(1, "other", 1));
  assert.equal(error.code, "script_error");
  assert.equal(result.failedStep, 2);
  assert.equal(JSON.stringify(result.results), '[{"type":"string","value":"first"}]');
  assert.deepEqual(story, ["first starts", "first ends", "bad starts", "bad ends", "other starts", "other ends"]);
});

test("a batch with a wrong step runs none", async () => {
  const steps = [execStep("first"), { tool: "control_press", method: "press", params: { key: "Nonsense" } }];
  const [{ error }] = await runAll(request("batch", { tabId: 1, steps }));
  assert.match(error.message, /^Step 2 is wrong, so no step ran/);
  assert.deepEqual(story, []);
});

test("an unknown method asks for a restart", async () => {
  const [{ error }] = await runAll(request("teleport", { tabId: 1 }));
  assert.equal(error.code, "not_connected");
});

test("a wait that has ended leaves no listener on its signal", async () => {
  const { signal } = new AbortController();
  await runToEnd(Promise.all([abortable(signal, sleep(5)), within(signal, 10, new Promise(() => {}))]));
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});
