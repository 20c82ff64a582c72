import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { handleCall } from "../src/worker/call/calls.js";
import { trace, traced } from "../src/worker/call/trace.js";
import { runToEnd, sleep } from "./clock.js";
import { request } from "./fake-chrome.js";

const readTrace = async () => (await handleCall(request("trace"))).result.lines;

test("the trace names a stalled call's stages, and none of its arguments", async () => {
  chrome.scripting.executeScript = () => new Promise(() => {});
  const stalled = request("click", { tabId: 1, selector: "#secret" });
  const queued = request("fill", { tabId: 1, selector: "#secret", value: "secret" });
  const [during] = await runToEnd(Promise.all([sleep(5000).then(readTrace), handleCall(stalled), handleCall(queued)]));
  assert.match(during.join("\n"), new RegExp(`call ${stalled.id} page aim: still open after 5000 ms`));

  const lines = await readTrace();
  for (const line of lines) assert.match(line, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z /);
  for (const stage of [
    `${stalled.id} received click`,
    `${stalled.id} attach the debugger: 0 ms`,
    `${stalled.id} debugger Page.enable: 0 ms`,
    `${stalled.id} page aim: failed after 10000 ms`,
    `${queued.id} tab 1, after 10001 ms in its queue`,
  ])
    assert(lines.join("\n").includes(`call ${stage}`), `no "${stage}" in ${lines.join("\n")}`);
  assert.doesNotMatch(lines.join(), /secret|example/);
});

test("the trace is bounded, and keeps slow and open stages through a burst", async () => {
  await runToEnd(traced(1, "slow", sleep(25_000)));
  traced(2, "endless", new Promise(() => {}));
  for (let count = 0; count < 5000; count++) trace(3, `quick ${count}`);
  const lines = await readTrace();
  assert(lines.length <= 1200, `${lines.length} lines`);
  assert.match(lines.join("\n"), /slow: 25000 ms\n.*endless: still open.*\n.*quick 4001\n/);
});
