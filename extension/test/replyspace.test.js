import assert from "node:assert/strict";
import { test } from "node:test";
import { ReplySpace } from "../src/worker/call/replyspace.js";

test("pictures share what the reads have left, and a small one leaves more to the next", () => {
  const space = new ReplySpace(2);
  space.addRead(250_000);
  assert.equal(space.forImage, 300_000);
  space.addPicture(100_000, true);
  assert.equal(space.forImage, 500_000);
});

test("pictures that would overfill a message together are refused", () => {
  const space = new ReplySpace(0);
  assert.deepEqual(
    [30, 30, 10].map((mebibytes) => space.addPicture(mebibytes << 20, false)),
    [true, false, true],
  );
});

test("a read is refused once reads and pictures have filled the reply", () => {
  const space = new ReplySpace(1);
  space.addPicture(400_000, true);
  assert.deepEqual([space.addRead(300_000), space.addRead(300_000), space.addRead(1000)], [true, false, true]);
});
