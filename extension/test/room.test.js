import assert from "node:assert/strict";
import { test } from "node:test";
import { Room, roomOf } from "../src/worker/call/replyspace.js";

test("pictures share what the reads have left, and a small one leaves more to the next", () => {
  const room = Object.assign(new Room(), { images: 2 });
  room.addRead(250_000);
  assert.equal(room.forImage, 300_000);
  room.addPicture(100_000, true);
  assert.equal(room.forImage, 500_000);
});

test("pictures that would overfill a message together are refused", () => {
  const room = new Room();
  assert.deepEqual(
    [30, 30, 10].map((mebibytes) => room.addPicture(mebibytes << 20, false)),
    [true, false, true],
  );
});

test("only the steps that are checked together share a room", async () => {
  const [first, second] = [{}, {}];
  assert.equal(roomOf(first), roomOf(second));
  await null;
  assert.notEqual(roomOf({}), roomOf(first));
});
