import assert from "node:assert/strict";
import { test } from "node:test";
import { bestFits, hasPiece, nearest, onlyOne } from "../src/page/choose/match.js";
import { judgeChoice } from "../src/page/choose/verdict.js";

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

const option = (text, more) => ({ text, parts: [text], ...more });

test("only one enabled option is taken", () => {
  const [open, shut] = [option("Oslo"), option("Oslo", { isDisabled: true })];
  assert.equal(onlyOne([shut, open], "Oslo", []), open);
  assert.throws(() => onlyOne([open, open], "Oslo", []), { code: "ambiguous" });
  assert.throws(() => onlyOne([shut], "Oslo", [shut, option("Bergen")]), /is disabled.*"Bergen"/);
  assert.throws(() => onlyOne([], "Olso", [open]), /no option "Olso".*"Oslo"/);
});

const judged = (evidence) =>
  judgeChoice({ wanted: [option("Pear")], before: ["Apple"], offered: ["Apple", "Pear"], extras: [], ...evidence });

test("a choice counts when the field names it, or the list marks it", () => {
  assert.deepEqual(judged({ shown: ["Fruit / Pear"] }), { chosen: "yes", value: "Fruit / Pear" });
  const marked = [option("Pear", { isMarked: true })];
  assert.deepEqual(judged({ shown: ["1 selected"], wanted: marked }), { chosen: "yes", value: "Pear" });
});

test("a choice is refused when something else is shown as chosen", () => {
  assert.equal(judged({ shown: ["Apple"] }).chosen, "no");
  assert.equal(judged({ shown: ["Apple", "Pear"], extras: ["Apple"] }).chosen, "no");
  assert.equal(judged({ shown: [], wanted: [option("Pear", { isMarked: false })] }).chosen, "no");
  assert.equal(judged({ shown: ["Pear"], wanted: [option("Apple"), option("Pear")] }).chosen, "no");
  assert.equal(judged({ shown: ["Pear, dried"], offered: ["Pear", "Pear, dried"] }).chosen, "no");
});

test("no sign of a choice proves nothing", () => {
  assert.equal(judged({ shown: ["Choose…"] }).chosen, "unknown");
  assert.equal(judged({ before: ["Pear"], shown: ["Pear"], isCommand: true }).chosen, "unknown");
});
