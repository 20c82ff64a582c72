import assert from "node:assert/strict";
import { test } from "node:test";
import { describeDifference, expectationOf, judgeField } from "../src/worker/fill/verdict.js";

const accepted = (fill, candidates) => candidates.filter(expectationOf({ mode: "replace", ...fill }));

test("only the exact text replaces a document", () => {
  assert.deepEqual(accepted({ value: "a b", isCode: true }, ["a b", "a b\n", " a b", "a\u00a0b"]), ["a b"]);
  assert.deepEqual(accepted({ value: "a b" }, ["a\u00a0b", "a  b"]), ["a\u00a0b"]);
});

test("a block is replaced, and nothing beside it", () => {
  const fill = { before: { text: "one\ntwo\nsix" }, isPiece: true, pieceText: "two", value: "2" };
  assert.deepEqual(accepted(fill, ["one\n2\nsix", "2\ntwo\nsix", "one\n2", "one\ntwo2\nsix"]), ["one\n2\nsix"]);
});

test("an insert goes to the selection or the end, and takes nothing else away", () => {
  const candidates = ["abcX", "aXbc", "aXc", "X", "abc"];
  const fill = { mode: "insert", value: "X", before: { text: "abc" } };
  assert.deepEqual(accepted(fill, candidates), ["abcX"]);
  assert.deepEqual(accepted({ ...fill, hasCaret: true, hasSelection: false }, candidates), ["abcX", "aXbc"]);
  assert.deepEqual(accepted({ ...fill, hasCaret: true, before: { text: "abc", selected: [1, 2] } }, candidates), [
    "aXc",
  ]);
});

test("an error names the first line of a long text that differs", () => {
  const start = "line\n".repeat(100);
  const message = describeDifference("<div>", { before: "", held: `${start}  b`, wanted: `${start}b` });
  assert.match(message, /was changed.*Line 101 is " {2}b", not "b"/);
});

const judged = (report, circumstances) =>
  judgeField({ comparison: "same", target: "<input>", value: "5", ...report }, { kind: "text", ...circumstances });

test("a field has kept its value only on evidence", () => {
  assert.deepEqual([judged({}).kept, judged({}).notes], ["yes", []]);
  assert.equal(judged({ comparison: "different", isCleared: true, isListed: true }).kept, "yes");
  assert.equal(judged({ comparison: "different" }).kept, "no");
  assert.equal(judgeField(undefined, { kind: "text" }).kept, "unknown");
  assert.equal(judged({}, { waitsFor: "confirmation" }).kept, "unknown");
  assert.equal(judged({ comparison: "unclear" }).kept, "unknown");
});

test("what a terminal's hidden field holds proves nothing either way", () => {
  for (const comparison of ["same", "different"])
    assert.equal(judged({ comparison, onlyTakesKeys: true }).kept, "unknown");
});

test("a field that is cleared when it is left has refused the value", () => {
  const cleared = { comparison: "different", value: "", isCleared: true, wasHeld: true };
  assert.deepEqual([judged(cleared).kept, judged(cleared, { wasLeft: true }).kept], ["unknown", "no"]);
});
