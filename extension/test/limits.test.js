import assert from "node:assert/strict";
import test from "node:test";
import "./fake-chrome.js";
import { safeName } from "../src/worker/call/record.js";
import { noteFrame, prefixOf, qualifyRefs, releaseRefs } from "../src/worker/frames/refs.js";
import { ConsoleLog } from "../src/worker/tab/console.js";

test("a flood of long console messages leaves the start of the latest 200", () => {
  const [record, long] = [new ConsoleLog("https://a.test/"), "x".repeat(5000)];
  for (let count = 1; count <= 5000; count++)
    record.note({ name: "Log.entryAdded", detail: { entry: { text: `${count} ${long}` } } });
  assert.equal(record.entries.length, 200);
  assert.equal(record.entries[0].text, `4801 ${long}`.slice(0, 1000));
});

test("the frames of the latest 20,000 reads are remembered", () => {
  chrome.storage = { local: { async set() {} } };
  for (let id = 1; id <= 30_000; id++) {
    noteFrame(1, id, 0, id);
    releaseRefs({ from: id }, id + 1, 1, id);
  }
  assert.deepEqual([qualifyRefs("@10000"), prefixOf(1, 10_000)], ["@10000", ""]);
  assert.deepEqual([qualifyRefs("@10001"), prefixOf(1, 10_001)], ["frame=10001 >>> @10001", "frame=10001 >>> "]);
});

test("the record keeps only the start of a huge name", () => {
  assert.match(safeName("word ".repeat(200_000)), /^word .{50,56}$/);
});
