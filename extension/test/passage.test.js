import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdit, changedLines, editsByWord, findPassage } from "../src/shared/passage.js";

test("a passage has to occur once", () => {
  assert.deepEqual(findPassage("a\nb\nc", "b\r\nc", "it"), { start: 2, end: 5 });
  assert.equal(findPassage("aaa", "aa", "it").code, "ambiguous");
  assert.match(findPassage("x\ny\nx", "x", "it").message, /2 times in it, on line 1, 3/);
  assert.match(findPassage("a  B", "a b", "it").message, /other spacing/);
});

test("the reply has the changed lines alone", () => {
  assert.deepEqual(changedLines("a\nb X\nY c\nd", { start: 4, text: "X\nY" }), { value: "b X\nY c", line: 2 });
  assert.deepEqual(changedLines("\nb", { start: 0, text: "" }), { value: "", line: 1 });
});

test("edits by word give the text that one edit would, and split no character", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const parts = ["a", "be", " ", " ", "\n", "😀", "😁", "你好", "("];
  const some = (least) => Array.from({ length: least + below(8) }, () => parts[below(parts.length)]).join("");
  for (let round = 0; round < 500; round++) {
    const [head, gone, text] = [some(0), some(1), some(0)];
    const [old, edit] = [head + gone + some(0), { start: head.length, end: head.length + gone.length, text }];
    const edits = editsByWord(old, edit);
    assert.equal(edits.reduceRight(applyEdit, old), applyEdit(old, edit));
    assert.ok(edits.every((one) => one.text.isWellFormed()));
  }
});
