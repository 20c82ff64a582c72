// How `observe` finds a line again, and how it tells a clock from a counter.
import assert from "node:assert/strict";
import test from "node:test";
import { Clocks } from "../src/page/observe/clocks.js";
import { matchLines, NEW } from "../src/page/observe/match.js";
import { shapeOf } from "../src/page/observe/shape.js";

const linesOf = (text) => text.split(" ").map((exact) => ({ exact, shape: shapeOf(exact), element: {} }));
const match = (before, after) => matchLines(linesOf(before), linesOf(after));

test("a repeated line stays with its own row", () => {
  assert.deepEqual(match("A Edit B Edit C Edit", "A Edit C Edit").origins, [0, 1, 4, 5]);
  assert.deepEqual(match("1:00 A Edit", "1:01 B Edit A Edit").origins, [0, NEW, NEW, 1, 2]);
});

test("a row that went is not taken for a new one with other digits", () => {
  assert.deepEqual(match("SO-1 SO-2 SO-3", "SO-2 SO-3 SO-4").origins, [1, 2, NEW]);
});

test("a line that changed its place has moved", () => {
  assert.deepEqual([...match("A B C D", "D A B C").moved], [[0, 3]]);
});

test("a spinner and digits leave the shape alone, and words do not", () => {
  assert.equal(shapeOf("⠋ Loading. 9 s"), shapeOf("⠙ Loading... 10 s"));
  assert.notEqual(shapeOf("已保存"), shapeOf("未保存"));
});

/** The verdicts on a text that reads so at these times. */
function verdicts(course, isAnswer = false) {
  const [clocks, earlier, node] = [new Clocks(), {}, {}];
  return Object.entries(course).map(([now, text]) =>
    clocks.judge(earlier, { node, text }, { now: Number(now), since: 0, isAnswer }),
  );
}

test("what goes on ticking is a clock, and what comes to rest is a change", () => {
  assert.deepEqual(verdicts({ 100: "1", 1100: "2" }), ["unsure", "clock"]);
  assert.deepEqual(verdicts({ 100: "10", 400: "70", 700: "99", 2100: "99" }), ["unsure", "unsure", "unsure", "change"]);
});

test("what a handler drew is a change at once, unless it reads as the time of day", () => {
  assert.deepEqual(verdicts({ 10: "1" }, true), ["change"]);
  assert.deepEqual(verdicts({ 10: "12:00:01" }, true), ["unsure"]);
});
