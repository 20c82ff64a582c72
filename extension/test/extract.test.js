import assert from "node:assert/strict";
import { test } from "node:test";
import { alignParts, columnNames, layOut } from "../src/page/extract/grid.js";
import { comparePages, rowMatcher, rowsAfter } from "../src/page/extract/windows.js";

const rowsOf = (texts, from = 0) =>
  texts.map((text, at) => ({ cells: text.split("|"), top: (from + at) * 30, height: 30 }));
const textsOf = (rows) => rows?.map(({ cells }) => cells.join("|"));

test("overlapping windows give each row once, however many rows are equal", () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 200; round++) {
    const texts = Array.from({ length: 80 }, () => "abc"[random(1 + (round % 3))]);
    const read = [];
    while (read.length < texts.length) {
      const from = Math.max(0, read.length - 1 - random(6));
      read.push(...rowsAfter(read.slice(-5), rowsOf(texts.slice(from, read.length + random(8)), from)));
    }
    assert.deepEqual(textsOf(read), texts);
  }
});

test("rows that have moved or ticked are still the same rows", () => {
  assert.deepEqual(textsOf(rowsAfter(rowsOf(["a", "b", "c"]), rowsOf(["b", "c", "d"], 4))), ["d"]);
  assert.deepEqual(textsOf(rowsAfter(rowsOf(["a|1", "b|1"]), rowsOf(["b|2", "c|2"], 1))), ["c|2"]);
});

test("a gap or another list is no continuation", () => {
  assert.equal(rowsAfter(rowsOf(["a", "b"]), rowsOf(["d", "e"], 3)), undefined);
  assert.equal(rowsAfter(rowsOf(["a|x", "b|x"]), rowsOf(["z|x", "y|x", "w|x"])), undefined);
});

test("a page is told from the one before", () => {
  const compare = (...pages) => comparePages(...pages.map((page) => page.map((text) => text.split("|"))));
  assert.equal(compare(["a", "b"], ["a", "b"]), "same");
  assert.equal(compare(["a", "b"], ["a", "c"]), "other");
  assert.equal(compare(["a|1 s ago"], ["a|2 s ago"]), "alike");
  assert.equal(compare(["a"], ["a", "b"]), "longer");
});

test("a word is found within one cell, and several words across cells", () => {
  const [row] = rowsOf(["SO-1||37"]);
  assert.deepEqual(
    ["so-1", "SO-1 37", "SO-137"].map((text) => rowMatcher(text)(row)),
    [true, true, false],
  );
});

test("spans and missing parts leave the other cells in their columns", () => {
  const cells = [
    [
      { text: "a", down: 2 },
      { text: "b", across: 2 },
    ],
    [{ text: "c" }, { text: "d", column: 3 }],
  ];
  assert.deepEqual(layOut(cells), [
    ["a", "b", ""],
    ["a", "c", "", "d"],
  ]);
  assert.deepEqual(columnNames(cells, 4), ["a", "b / c", "b", "d"]);
  assert.deepEqual(alignParts(["h3", "p"], ["h3", "b", "p"]), [0, 2]);
});
