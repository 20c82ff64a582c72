// What `observe` makes of two trees.
import assert from "node:assert/strict";
import test from "node:test";
import { diffLines, whatAppeared } from "../src/page/changes/diff.js";
import { linesOf, shapeOf } from "../src/page/changes/lines.js";
import { matchLines, NEW } from "../src/page/changes/match.js";
import { plainText } from "../src/page/tree/text.js";
import { button, el, row, run, tree } from "./build-tree.js";

const paragraphs = (text) => text.split(" ").map((word) => el("p", word));
const linesIn = (...children) => linesOf(tree(...children));
const match = (before, after) => matchLines(linesIn(paragraphs(before)), linesIn(paragraphs(after)));
const kinds = (...pair) => diffLines(...pair).map(({ kind }) => kind);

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

test("a row is one line, and a log has one for each of its own", () => {
  const log = el("pre", { ...run("one\ntwo"), isPreformatted: true });
  const lines = linesIn(el("table", row("Kettle", button("Buy"))), el("p", "a", el("br"), "b"), log);
  assert.equal(lines.map(({ text }) => text).join("/"), "Kettle Buy/a/b/one/two");
});

test("old words in new elements are a redraw, unless the heading or the address is new", () => {
  const view = (title) => linesIn(el("h1", title), paragraphs("Owner Ada"));
  assert.deepEqual(kinds(view("Orders (3)"), view("Orders (4)")), ["changed", "same", "same"]);
  assert.deepEqual(kinds(view("New ticket"), view("Ticket 68")), ["appeared", "appeared", "appeared"]);
  assert.deepEqual(kinds(view("Ticket 67"), view("Ticket 68"), true), ["appeared", "appeared", "appeared"]);
});

test("a list that opens is given whole, also where the page had one of its words", () => {
  const list = el("div", { role: "listbox" }, paragraphs("Red Green"));
  const appeared = whatAppeared(tree(paragraphs("Colour Red")), tree(paragraphs("Colour"), list));
  assert.deepEqual(appeared, [list]);
  const lines = whatAppeared(tree("Old", el("br")), tree("Old", el("br"), "New"));
  assert.deepEqual(lines.map(plainText), ["New"]);
});
