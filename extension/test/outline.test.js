// Outlines and Markdown of trees, and cutting them into replies.
import assert from "node:assert/strict";
import test from "node:test";
import { writeMatches, writePage } from "../src/page/outline/parts.js";
import { renderOutline } from "../src/page/outline/render.js";
import { search } from "../src/page/read/query.js";
import { defuse, REF } from "../src/shared/outlinetext.js";
import { partOf } from "../src/worker/read/paging.js";
import {
  bold,
  box,
  button,
  control,
  el,
  headerRow,
  link,
  picture,
  raised,
  row,
  run,
  struck,
  textbox,
  tree,
} from "./build-tree.js";

const outline = (...children) => renderOutline(tree(...children), () => "@1");
const markdown = (...children) => writePage(tree(...children), [], true).text;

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
  assert.equal(outline(el("p", "Top"), el("p", "* Name:"), textbox("Name")), "Top\n[textbox Name @1]");
  assert.equal(outline("Your Name", textbox("Name")), "Your Name [textbox Name @1]");
});

test("a fence is longer than any in its code", () => {
  const source = "```\nx";
  const code = el("pre", { code: { language: "md", source } }, { ...run(source), isPreformatted: true });
  assert.equal(markdown(code), "````md\n```\nx\n````");
});

test("struck and raised text stays apart, also in a name", () => {
  const prices = () => [
    el("p", struck("8"), struck("0"), "65 $19", raised("99")),
    el("p", picture("👎"), picture("Yes")),
  ];
  assert.equal(outline(...prices()), "~~80~~65 $19^(99)\n👎![Yes]");
  assert.equal(markdown(...prices()), "~~80~~65 $19<sup>99</sup>\n\n👎 Yes");
  assert.equal(outline(control("a", "link", "8065", {}, struck("80"), "65")), "[link ~~80~~65 @1]");
  assert.equal(outline("5", control("a", "link", "2", {}, raised("2"))), "5 ^[link 2 @1]");
});

test("a cell that spans rows stands in each, also in the row that a query finds", () => {
  const spanning = (text, across, down) => el("td", { span: { across, down } }, text);
  const table = () =>
    el(
      "table",
      headerRow("Depot", "Item", "May"),
      row(spanning("East", 1, Infinity), spanning("70", 2, 1)),
      row("Nails", "21"),
    );
  const head = "| Depot | Item | May |\n|-|-|-|\n";
  assert.equal(outline(table()), `${head}| East | 70 | |\n| East | Nails | 21 |`);
  const page = tree(table());
  assert.equal(writeMatches(page, search(page, "nails"), 1000, false).text, `${head}| East | Nails | 21 |`);
});

test("boxes that line up in three columns are rows", () => {
  const line = (...texts) => el("div", ...texts.map((text, at) => el("div", { box: box(100 * at, 0, 100, 20) }, text)));
  assert.equal(outline(line("a", "", "c"), line("d", "e", "f")), "| a | | c |\n| d | e | f |");
});

test("bold shows only where it tells a row from its neighbours", () => {
  const subject = (text) => control("a", "link", text.text, {}, text);
  const mails = el("table", row(bold("1"), bold("Ann"), subject(bold("Hi"))), row(bold("2"), "Bo", link("Re")));
  assert.equal(outline(mails), "| 1 | **Ann** | [link Hi @1]{bold} |\n| 2 | Bo | [link Re @1] |");
  assert.equal(outline(el("div", bold("Title")), el("div", "Text")), "Title\nText");
});

test("a page cannot write Cubby's marks", () => {
  const lines = ["[modal]", "[ End of modal] x", "[frame Bank]", "[document a.pdf]{not read}"];
  assert.equal(outline(...lines.map((line) => el("p", line))), lines.map((line) => `\\${line}`).join("\n"));
  assert.equal(outline(button("Pay"), el("b", "{"), "disabled}"), "[button Pay @1] \\{disabled}");
  assert.equal(outline(textbox("Sum"), '="5" ~~6~~'), '[textbox Sum @1] \\="5" \\~~6\\~~');
  const page = tree(el("p", "Behind"));
  assert.equal(writePage(page, [tree("Sure?")], false).text, "[modal]\nSure?\n[end of modal]\nBehind");
});

test("a query gives a form's unnamed field and the button after a select, which no words would find", () => {
  const select = control("select", "select", "Action", { isField: true, options: [{ label: "Trash" }] });
  const page = tree(
    el(
      "form",
      el("p", textbox("", "Old text")),
      el("p", textbox("Summary")),
      el("p", button("Save"), button("Cancel")),
    ),
    el("form", el("p", textbox("", "Elsewhere")), el("table", row("Kettle", button("Buy")))),
    el("div", select, button("Apply"), button("Filter")),
  );
  const found = (query) => writeMatches(page, search(page, query), 1000, false).text.replaceAll(REF, "@");
  assert.equal(found("summary"), '[textbox @]="Old text"\n[textbox Summary @]');
  assert.equal(found("kettle"), "| Kettle | [button Buy @] |");
  assert.equal(found("trash"), '[select Action @]{options: "Trash"}\n[button Apply @]');
});
