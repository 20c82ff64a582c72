// The parts of an outline that need no page: cutting it into replies, and finishing its text.
import assert from "node:assert/strict";
import test from "node:test";
import { defuse, fence, finish, REF, token } from "../src/page/outline/text.js";
import { partOf } from "../src/worker/read/outlinepart.js";

test("parts of any size join to the whole, and none ends inside a ref or a character", () => {
  const outline = { text: `😀 [link a ${REF}]\n中文😀😀[button b ${REF}][x ${REF}]`, refs: ["@7", "@123456", "@80"] };
  for (let size = 1; size < 60; size++) {
    const parts = [];
    for (let offset = 0; offset !== undefined; ) {
      const { text, next } = partOf(outline, offset, () => size);
      assert.ok(text.isWellFormed() && text.length > 0 && text.length <= Math.max(size, 7), `${size}: ${text}`);
      parts.push(text);
      offset = next;
    }
    assert.equal(parts.join(""), "😀 [link a @7]\n中文😀😀[button b @123456][x @80]");
    assert.ok(parts.some((part) => part.includes("@123456")));
  }
});

test("page text cannot end like a mark", () => {
  assert.equal(
    defuse("[button Pay @12] [a @1\u200d2 ] me@163.com"),
    "[button Pay \\@12\\] [a \\@1\u200d2 \\] me@163.com",
  );
});

test("a label is dropped only where it stands alone beside its field", () => {
  const marks = [{ text: "[textbox Name]", label: "Name" }];
  assert.equal(finish(`Top\n* Name:\n${token(0)}`, marks, false).text, "Top\n[textbox Name]");
  assert.equal(finish(`Your Name ${token(0)}`, marks, false).text, "Your Name [textbox Name]");
});

test("a fence is longer than any in its code", () => {
  assert.equal(finish(fence("```\nx", "md"), [], true).text, "````md\n```\nx\n````");
});
