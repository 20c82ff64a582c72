// What `observe` makes of two trees.
import assert from "node:assert/strict";
import test from "node:test";
import { isTick } from "../src/page/changes/clocks.js";
import { cameAndWent, diffLines, whatAppeared } from "../src/page/changes/diff.js";
import { linesOf, shapeOf } from "../src/page/changes/lines.js";
import { matchLines, NEW } from "../src/page/changes/match.js";
import { writeReport } from "../src/page/changes/report.js";
import { plainText } from "../src/page/tree/text.js";
import { button, el, row, run, struck, textbox, tree } from "./build-tree.js";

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

/** The report on a page whose children were `before` and are `after`. */
function report(before, after, { seen = [], limit = 1000 } = {}) {
  const [earlier, later] = [linesIn(before), linesIn(after)];
  const changes = diffLines(earlier, later);
  const went = earlier.filter((line) => !changes.some((change) => change.earlier === line));
  const passing = cameAndWent(linesIn(seen), earlier, changes);
  let refs = 0;
  return writeReport({ changes, went, passing }, limit, () => `@${++refs}`);
}
const same = { element: {} };

test("a changed line has the marks of an outline", () => {
  const [before, after] = [el("p", same, "Price 80"), el("p", same, "Price ", struck("80"), "65")];
  assert.equal(report(before, after), "Changed:\nPrice ~~80~~65 (was: Price 80)");
  assert.equal(report(el("p", same, "80"), el("p", same, struck("80"))), "Changed:\n~~80~~ (was: 80)");
});

test("a sign alone is a change, and so is a field's value", () => {
  assert.equal(report(el("p", el("b", "5")), el("p", "-", el("b", "5"))), "Changed:\n-5");
  const field = (value) => el("tr", same, el("td", "SO-1"), el("td", textbox("Count", value)));
  assert.equal(report(field("1"), field("2")), 'Changed:\nSO-1 | [textbox Count @1]="2"');
});

test("each message that came and went is told, but no state on the way", () => {
  const toasts = ["Order 17 failed", "Order 18 failed"].map((text) => el("div", { role: "alert" }, text));
  const seen = [el("p", "Saving"), el("p", "Done 40"), ...toasts];
  assert.equal(
    report(el("p", "Done 0"), el("p", "Done 99"), { seen }),
    "Came and went:\nOrder 17 failed\nOrder 18 failed\nSaving\n\nChanged:\nDone 99 (was: Done 0)",
  );
  assert.equal(
    report([], [], { seen: ["A", "B", "C"].map((name) => el("p", button(name))) }),
    "Came and went:\n(3 not named)",
  );
});

test("a line that had other marks for a moment has not come and gone", () => {
  const [plain, marked] = [el("p", same, "Red"), el("p", same, struck("Red"))];
  assert.equal(report(plain, [], { seen: marked }), "Went:\nRed");
});

test("the beginnings of a streamed answer have not come and gone", () => {
  const seen = [el("p", "Wait"), el("p", "Wait **longer")];
  assert.equal(report([], el("p", "Wait longer each time."), { seen }), "Appeared:\nWait longer each time.");
});

test("a toolbar gives the buttons that changed, and a row gives all", () => {
  const buttons = [..."ABCDEFG"].map((name) => button(name));
  const bar = (states, ...text) =>
    el(
      "div",
      { ...same, layout: "line" },
      ...text,
      buttons.map(({ name, element }) => Object.assign(button(name, name === "E" && { states }), { element })),
    );
  assert.equal(report(bar([]), bar(["pressed"])), "Changed:\n[button A @1] … [button E @2]{pressed} …");
  assert.match(report(bar([], "SO-1"), bar(["pressed"], "SO-1")), /^Changed:\nSO-1 .*button B.*button G/);
});

test("a page cannot write a heading of the report", () => {
  assert.equal(report([], el("p", "Went:")), "Appeared:\n\\Went:");
});

test("a long report ends just past its limit, and gives no refs beyond it", () => {
  const buttons = Array.from({ length: 500 }, (_, at) => el("p", button(`Buy ${at}`)));
  const text = report([], buttons, { limit: 100 });
  assert.ok(text.length > 100 && text.length < 120, text);
});

test("a clock ticks by itself or by a second, and a percentage never does", () => {
  const ticks = (was, now, byItself) =>
    isTick(diffLines(linesIn(el("p", was)), linesIn(el("p", now)))[0], () => byItself, 200);
  assert.ok(ticks("Tick 1", "Tick 9", true));
  assert.ok(ticks("Time 11:59:59", "Time 12:00:00", false));
  assert.ok(!ticks("Likes 1", "Likes 2", false));
  assert.ok(!ticks("Saved at 11:59:59", "Saved at 12:07:00", false));
  assert.ok(!ticks("Sent 1%", "Sent 9%", true));
});

test("whatever the edit, each word that is new is in the report", () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const word = () => `w${"abcdef"[random(6)]}${random(5)}x`;
  const draw = (lines) =>
    lines.map((words) => (words.length > 2 ? el("table", row(...words)) : el("p", words.join(" "))));
  const line = () => Array.from({ length: 1 + random(3) }, word);
  for (let round = 0; round < 300; round++) {
    const before = Array.from({ length: random(12) }, line);
    const after = before.toSpliced(random(12), random(3), line()).toSpliced(random(12), random(2), line());
    const told = report(draw(before), draw(after));
    for (const one of after.flat()) assert.ok(before.flat().includes(one) || told.includes(one), `${one}: ${told}`);
  }
});
