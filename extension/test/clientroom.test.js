import assert from "node:assert/strict";
import { test } from "node:test";
import { REF } from "../src/shared/outlinetext.js";
import { ClientRoom } from "../src/worker/call/clientroom.js";
import { pageOf } from "../src/worker/read/paging.js";

const NONE = 2 ** 31;
const LIMITS = [
  { chars: 7800, bytes: NONE, isQuoted: true },
  { chars: 7992, bytes: NONE },
  { chars: NONE, bytes: 39_800, isQuoted: true },
  { chars: 39_800, bytes: 65_336 },
];
const WORDS = ["订单已经发货", '"', "\\", "😀", "order 17 ", "\t", "\n"];

function seeded(seed) {
  return (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
}

function fits(reply, { chars, bytes, isQuoted }) {
  const seen = isQuoted ? JSON.stringify(JSON.stringify(reply)) : JSON.stringify(reply);
  return seen.length <= chars && Buffer.byteLength(seen) <= bytes;
}

test("the pages of a read fit each client, and join to the whole", () => {
  for (const [at, limits] of LIMITS.entries()) {
    for (const isJson of [true, false]) {
      const random = seeded(at + 1);
      const words = (count, from = WORDS) => Array.from({ length: count }, () => from[random(from.length)]).join("");
      const text = words(20_000, isJson ? WORDS : [...WORDS, `[link ${REF}]`]);
      const refs = Array.from(text.split(REF).slice(1), (_, index) => `@${index}`);
      const controls = Array.from({ length: isJson ? 300 : 0 }, (_, index) => ({ index, name: words(20) }));
      const heading = [words(30), "https://example.test/"];
      const got = { text: "", elements: [] };
      for (let textOffset = 0; textOffset < text.length || got.elements.length < controls.length; ) {
        const asked = { textOffset, length: 30_000, isJson, isForFile: false, heading };
        const page = pageOf({ text, refs }, controls.slice(got.elements.length), new ClientRoom(limits), asked);
        assert.ok(fits({ ...page, heading, note: "n".repeat(600) }, limits));
        assert.ok(page.text.isWellFormed());
        got.text += page.text;
        got.elements.push(...page.elements);
        textOffset = page.next ?? text.length;
      }
      let ref = 0;
      assert.deepEqual(got, { text: text.replaceAll(REF, () => refs[ref++]), elements: controls });
    }
  }
});

test("the reads of a batch share one reply, and each gets some of it", () => {
  const [room, text, results] = [new ClientRoom(LIMITS[0]), "订单\n".repeat(9000), []];
  for (const later of [2, 1, 0]) {
    room.shareWith(results, later);
    results.push({ text: text.slice(0, room.fittingText(text)), note: "n".repeat(150) });
  }
  assert.ok(fits({ results }, LIMITS[0]));
  assert.ok(results.every((result) => result.text.length > 500));
  room.lift();
  assert.equal(room.fittingText(text), text.length);
});

test("an unknown client gets all", () => {
  assert.equal(new ClientRoom().fittingText("订".repeat(90_000)), 90_000);
});
