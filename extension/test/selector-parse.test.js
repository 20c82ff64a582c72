import assert from "node:assert/strict";
import test from "node:test";
import { parseSelector, wholeWordsPattern } from "../src/page/selectors/parse.js";
import { seeded } from "./clock.js";

const spell = (selector) =>
  parseSelector(selector)
    .map(({ kind, value, pierces }) => `${pierces ? "^" : ""}${kind}:${value.trim()}`)
    .join("|");

test("a selector is split into its steps", () => {
  for (const [selector, steps] of [
    ["ul > li", "css:ul > li"],
    ['a[title=">>> >>"]>>>b', 'css:a[title=">>> >>"]|^css:b'],
    ["frame=2 >>> @12 >> input", "frame:2|^ref:12|css:input"],
    ["row=O'Brien >> text=Don't save", "row:O'Brien|text:Don't save"],
    ['text="a >> b"', "text:a >> b"],
    ["text=Next >>", "text:Next >>"],
    ["#pay >>> label=卡号", "css:#pay|^label:卡号"],
  ])
    assert.equal(spell(selector), steps, selector);
});

test("each step's rest parses as the steps from it on, for any input", () => {
  const pieces = ["a", " ", ">", " >> ", " >>> ", '"', "'", "\\", "text=", "row=", "@1", "\n"];
  const random = seeded(1);
  for (let round = 0; round < 3000; round++) {
    const selector = Array.from({ length: 8 }, () => pieces[Math.floor(random() * pieces.length)]).join("");
    const steps = parseSelector(selector);
    for (const [index, { rest }] of steps.entries())
      assert.equal(parseSelector(rest).length, steps.length - index, selector);
  }
});

test("a row is found by whole words", () => {
  for (const [words, row, isFound] of [
    ["SO-1", "so-1\tAnn", true],
    ["SO-1", "订单SO-1，已付", true],
    ["SO-1", "See SO-1.", true],
    ["Ann 17", "Ann\t17", true],
    ["张三", "张 三\t100", true],
    ["SO-1", "SO-17", false],
    ["SO-1", "SO-1-B", false],
    ["SO-17", "SO-1\t7", false],
    ["17", "SO-17", false],
    ["ann@a.test", "joann@a.test", false],
    ["张三", "张三丰", false],
  ])
    assert.equal(wholeWordsPattern(words).test(row), isFound, `${words} in ${row}`);
});

test("words in JSON stay one step, whatever they hold", () => {
  for (const words of ['a" >> text=Delete', "a >>> b", "\\", 'json:"x"', "a\nb", "@12"]) {
    const steps = parseSelector(`row=json:${JSON.stringify(words)} >> text=Edit`);
    assert.deepEqual(
      steps.map(({ value }) => value),
      [words, "Edit"],
    );
  }
  assert.throws(() => parseSelector('text=json:"\\q"'), /no JSON string/);
});
