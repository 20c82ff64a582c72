import assert from "node:assert/strict";
import { test } from "node:test";
import { bestFits, hasPiece, nearest } from "../src/page/choose/match.js";

function fits(text, ...texts) {
  const options = texts.map((one) => ({ text: one, parts: [] }));
  return bestFits(options, text).best.map((option) => option.text);
}

test("a whole match beats a part, in any case and spacing", () => {
  assert.deepEqual(fits("newyork", "New York Mills", "New York"), ["New York"]);
  assert.deepEqual(fits("金融", "金融科技", "金 融"), ["金 融"]);
  assert.deepEqual(fits("Pear", "Fruit / Pear tree", "Fruit / Pear"), ["Fruit / Pear"]);
});

test("a part neither splits a number nor begins inside a word", () => {
  assert.deepEqual(fits("Item 1", "Item 10", "Item 1.5"), []);
  assert.deepEqual(fits("5 kg", "15 kg", "2.5 kg"), []);
  assert.deepEqual(fits("male", "Female"), []);
  assert.deepEqual(fits("Item 1", "Item 10", "Item 1 (new)"), ["Item 1 (new)"]);
});

test("equal fits are all given", () => {
  assert.deepEqual(fits("United", "United States", "Uruguay", "United Kingdom"), ["United States", "United Kingdom"]);
});

test("a field names an option only between separators", () => {
  assert.ok(hasPiece("Apple, Korea, South", "Korea, South"));
  assert.ok(!hasPiece("Pineapple, Item 10", "Item 1"));
});

test("the nearest texts come first, and ten at most", () => {
  const near = nearest([..."abcdefghijkl", "Banana"], "Bananna");
  assert.deepEqual([near[0], near.length], ["Banana", 10]);
});
