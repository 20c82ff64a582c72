import assert from "node:assert/strict";
import test from "node:test";
import { Traffic } from "../src/worker/settle/traffic.js";
import { runToEnd, sleep } from "./clock.js";

function newTraffic() {
  const traffic = new Traffic();
  const note = (name, requestId, more) => traffic.note({ name: `Network.${name}`, detail: { requestId, ...more } });
  const begin = (id, url, type = "Fetch") => note("requestWillBeSent", id, { type, request: { method: "GET", url } });
  return { traffic, note, begin, holdMs: () => traffic.hold(performance.now()).ms };
}

test("a request that follows an input holds a wait until it ends", () => {
  const { traffic, note, begin, holdMs } = newTraffic();
  traffic.noteInput();
  begin("picture", "https://a.test/p.png", "Image");
  assert.equal(holdMs(), 0);
  begin("answer", "https://name:secret@a.test/chat?q=private");
  assert.deepEqual(traffic.hold(performance.now()), { ms: 20_000, url: "https://a.test/chat" });
  note("loadingFinished", "answer");
  assert.equal(holdMs(), 0);
});

test("the next round of a long poll is no answer, and stops holding once it is old", async () => {
  const { traffic, note, begin, holdMs } = newTraffic();
  begin("1", "https://a.test/poll?round=1");
  traffic.noteInput();
  note("loadingFinished", "1");
  begin("2", "https://a.test/poll?round=2");
  assert.equal(holdMs(), 5000);
  await runToEnd(sleep(6000));
  assert.equal(holdMs(), 0);
  note("dataReceived", "2");
  assert.equal(holdMs(), 5000);
});

test("a socket holds long for its answer, briefly after data, and not while it is silent", async () => {
  const { traffic, note, holdMs } = newTraffic();
  traffic.noteInput();
  note("webSocketFrameSent", "socket");
  assert.equal(holdMs(), 20_000);
  note("webSocketFrameReceived", "socket");
  assert.equal(holdMs(), 5000);
  await runToEnd(sleep(6000));
  assert.equal(holdMs(), 0);
});

test("the requests of a document that has gone hold nothing", () => {
  const { traffic, begin, holdMs } = newTraffic();
  begin("old", "https://a.test/stream");
  traffic.note({ name: "Page.frameNavigated", detail: { frame: { loaderId: "new" } } });
  assert.equal(holdMs(), 0);
});
