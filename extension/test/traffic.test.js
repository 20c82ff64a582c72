import assert from "node:assert/strict";
import test from "node:test";
import { Traffic } from "../src/worker/settle/traffic.js";
import { runToEnd, sleep } from "./clock.js";

const pass = (ms) => runToEnd(sleep(ms));

function newTraffic() {
  const traffic = new Traffic();
  const note = (name, requestId, more) => traffic.note({ name: `Network.${name}`, detail: { requestId, ...more } });
  const begin = (id, url, type = "Fetch") => note("requestWillBeSent", id, { type, request: { method: "GET", url } });
  const round = async (url) => {
    begin("round", url);
    await pass(20);
    note("loadingFinished", "round");
  };
  const answers = () => traffic.streams.filter(({ isAnswer }) => isAnswer).map(({ path }) => path);
  return { traffic, note, begin, round, answers };
}

test("a request that follows an input is awaited until it ends", () => {
  const { traffic, note, begin, answers } = newTraffic();
  begin("earlier", "https://a.test/news");
  traffic.noteInput();
  begin("picture", "https://a.test/p.png", "Image");
  assert.equal(traffic.isAwaiting, false);
  begin("answer", "https://name:secret@a.test/chat?q=private");
  assert.equal(traffic.isAwaiting, true);
  assert.deepEqual(answers(), ["https://a.test/chat"]);
  note("loadingFinished", "answer");
  assert.equal(traffic.isAwaiting, false);
  assert.equal(traffic.answeredAt, Date.now());
});

test("a second request to one address is awaited, even after a slow first, but endless rounds are not", async () => {
  const { traffic, note, begin, round } = newTraffic();
  traffic.noteInput();
  begin("1", "https://a.test/graphql");
  await pass(3500);
  note("loadingFinished", "1");
  begin("2", "https://a.test/graphql");
  assert.equal(traffic.isAwaiting, true);
  note("loadingFinished", "2");
  for (let count = 0; count < 5; count++) await round("https://a.test/graphql");
  begin("3", "https://a.test/graphql");
  assert.equal(traffic.isAwaiting, false);
});

test("the next round of a long poll is no answer", async () => {
  const { traffic, note, begin, answers } = newTraffic();
  begin("1", "https://a.test/poll?round=1");
  await pass(2500);
  traffic.noteInput();
  note("loadingFinished", "1");
  begin("2", "https://a.test/poll?round=2");
  assert.equal(traffic.isAwaiting, false);
  assert.deepEqual(answers(), []);
});

test("polling counts as an answer under way only if the input began it, and only while it goes on", async () => {
  const { traffic, round, answers } = newTraffic();
  await round("https://a.test/unread");
  traffic.noteInput();
  for (let count = 0; count < 8; count++) {
    await round("https://a.test/unread");
    await round("https://a.test/job");
    await pass(1000);
  }
  assert.deepEqual(answers(), ["https://a.test/job"]);
  await pass(3000);
  assert.deepEqual(answers(), []);
});

test("an answer that the page does not read ends when the browser has all of it", async () => {
  const { traffic, note, begin } = newTraffic();
  const url = "https://a.test/save";
  const transferred = () => traffic.note({ name: "transferred", detail: { url, timeStamp: Date.now() } });
  transferred();
  await pass(10);
  traffic.noteInput();
  begin("save", url);
  note("responseReceived", "save", { response: { status: 200 } });
  assert.equal(traffic.isAwaiting, true);
  transferred();
  assert.equal(traffic.isAwaiting, false);
});

test("only an answer that came in parts, and the last one, counts as a stream that has ended", async () => {
  const { traffic, note, begin, round } = newTraffic();
  traffic.noteInput();
  begin("chat", "https://a.test/chat");
  note("dataReceived", "chat");
  await pass(500);
  note("dataReceived", "chat");
  assert.equal(traffic.hasStreamEnded, false);
  note("loadingFinished", "chat");
  assert.equal(traffic.hasStreamEnded, true);
  await round("https://a.test/job");
  assert.equal(traffic.hasStreamEnded, false);
});

test("a socket owes an answer from a frame that follows an input until it gets one", () => {
  const { traffic, note, answers } = newTraffic();
  traffic.noteInput();
  note("webSocketFrameSent", "socket");
  assert.deepEqual(answers(), ["a WebSocket"]);
  note("webSocketFrameReceived", "socket");
  assert.deepEqual(traffic.streams, [{ path: "a WebSocket", isAnswer: false, activeAt: Date.now() }]);
});

test("a new document's requests are awaited, and those of the one that has gone are not", () => {
  const { traffic, begin } = newTraffic();
  traffic.noteInput();
  begin("old", "https://a.test/stream");
  traffic.note({ name: "Page.frameNavigated", detail: { frame: { loaderId: "new" } } });
  assert.deepEqual([traffic.isAwaiting, traffic.streams], [false, []]);
  begin("new", "https://a.test/mails");
  assert.equal(traffic.isAwaiting, true);
});
