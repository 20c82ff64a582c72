import assert from "node:assert/strict";
import { test } from "node:test";
import { findList } from "../src/page/extract/find.js";
import { scrollsByScript } from "../src/page/extract/room.js";
import { readTable } from "../src/page/extract/table.js";
import { comparePages, rowMatcher, rowsAfter } from "../src/page/extract/windows.js";
import { bold, box, button, el, headerRow, link, picture, raised, row, tree } from "./build-tree.js";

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
  assert.equal(compare(["[ ]|ann|Staff"], ["[ ]|bo|Staff"]), "other");
  assert.equal(compare(["a"], ["a", "b"]), "longer");
});

test("a word is found within one cell, and several words across cells", () => {
  const [row] = rowsOf(["SO-1||37"]);
  assert.deepEqual(
    ["so-1", "SO-1 37", "SO-137"].map((text) => rowMatcher(text)(row)),
    [true, true, false],
  );
});

function extract(...children) {
  const { columns, rows, footer } = readTable(findList(tree(...children)), ({ className }) => className);
  return { columns, rows: textsOf(rows), footer: footer.map((cells) => cells.join("|")) };
}
const spanning = (tag, across, down, ...children) => el(tag, { span: { across, down } }, ...children);

test("spans leave the other cells in their columns", () => {
  const header = [row(spanning("th", 1, 2, "City"), spanning("th", 2, 1, "Sales")), headerRow("Q1", "Q2")];
  const body = [row(spanning("td", 1, 2, "Rome"), "1", "2"), row(spanning("td", 2, 1, "none"))];
  assert.deepEqual(extract(el("table", header, body)), {
    columns: ["City", "Sales / Q1", "Sales / Q2"],
    rows: ["Rome|1|2", "Rome|none|"],
    footer: [],
  });
});

test("the cards beat the site's menu, and a missing part leaves its column empty", () => {
  const menu = el(
    "nav",
    el(
      "ul",
      ["Home", "Orders", "Customers", "Reports"].map((name) => el("li", link(name))),
    ),
  );
  const price = () => el("div", { className: "price" }, el("span", "$19"), el("span", raised("99")));
  const cards = [el("div", el("h3", "Lamp"), price()), el("div", el("h3", "Desk"), el("p", "New"), price())];
  assert.deepEqual(extract(menu, el("div", cards)).rows, ["Lamp||$19^(99)", "Desk|New|$19^(99)"]);
});

test("a page's layout, toolbar, tabs and form are no list, unless a selector names them", () => {
  const div = (className, ...children) => el("div", { className }, ...children);
  const items = ["Reply", "Delete"].map((name) => el("li", link(name)));
  const tab = (name, at) => el("div", { box: box(at * 100, 0, 100, 20) }, link(name));
  const field = (name) => div("field", el("label", name), el("span", "Required"));
  for (const part of [
    div("pad", div("id", "start"), div("page", el("h1", "Welcome")), div("info", "Changed today")),
    div("app", div("", link("Account")), div("", el("h1", "Tools"), el("p", "None yet"))),
    el("div", { role: "toolbar" }, el("ul", items)),
    div("tabs", ["Code", "Issues", "Wiki"].map(tab)),
    el("form", ["Name", "Town", "Phone"].map(field)),
    div(
      "zone",
      ["Make private", "Transfer", "Delete wiki", "Archive"].map((name) =>
        div("item", el("b", `${name} for good`), button(name)),
      ),
    ),
    div(
      "board",
      div("box", el("h2", "Draft"), el("form", { className: "draft", role: "form" }, "Empty")),
      div("box", el("h2", "Help"), el("form", { role: "form" }, "Ask")),
    ),
  ]) {
    assert.equal(findList(tree(part)), undefined);
    assert.ok(findList(part));
  }
  const people = ["Ann", "Bo", "Cy", "Di"].map((name) => div("item", el("b", name), button(`Delete ${name}`)));
  assert.equal(extract(div("list", people)).rows.length, 4);
  assert.deepEqual(extract(el("table", { role: "listbox" }, el("tbody", row("Ann"), row("Bo")))).rows, ["Ann", "Bo"]);
  const stripes = ["Ann", "Bo", "Cy", "Di"].map((name, at) => div(at % 2 ? "even" : "odd", name));
  assert.deepEqual(extract(div("list", stripes)).rows, ["Ann", "Bo", "Cy", "Di"]);
});

test("a row with its name in a heading cell is no header", () => {
  const user = (name) => row(picture("Active"), el("th", link(name)));
  const { columns, rows } = extract(el("table", row("", el("th", "User")), user("ann"), user("bo")));
  assert.deepEqual(
    [columns, rows],
    [
      ["", "User"],
      ["![Active]|ann", "![Active]|bo"],
    ],
  );
});

test("a card with a link to more of itself is no pager", () => {
  const card = (name) => el("div", el("h3", name), link("Show more"));
  assert.deepEqual(extract(el("div", card("Lamp"), card("Desk"))).rows, ["Lamp|Show more", "Desk|Show more"]);
});

test("the pieces of a row with pinned columns are one row", () => {
  const piece = (index, column, text) =>
    el("div", { role: "row", index }, el("div", { role: "gridcell", index: column }, text));
  const grid = el("div", { role: "grid" }, piece(1, 2, "Ann"), piece(2, 2, "Bo"), piece(1, 1, "1"), piece(2, 1, "2"));
  assert.deepEqual(extract(grid).rows, ["1|Ann", "2|Bo"]);
});

test("totals are the footer, by their place, their name or their sum", () => {
  const footerOf = (...last) => {
    const { rows, footer } = extract(
      el("table", row("Rope", "1", "5"), row("Glue", "2", "6"), row("Tape", "4", "7"), last),
    );
    assert.equal(rows.length + footer.length, 3 + last.length);
    return footer;
  };
  assert.deepEqual(footerOf(el("tfoot", row("All", "", "18"))), ["All||18"]);
  assert.deepEqual(footerOf(row("合计：", "", "18")), ["合计：||18"]);
  assert.deepEqual(footerOf(row(bold("Yhteensä"), "", bold("18"))), ["Yhteensä||18"]);
  assert.deepEqual(footerOf(row(spanning("td", 2, 1, "Tax"), "2"), row("Total", "", "20")), ["Tax||2", "Total||20"]);
  assert.deepEqual(footerOf(row("Total (3 items)", "", "18")), ["Total (3 items)||18"]);
  assert.deepEqual(footerOf(row("Wire", "7", "18")), []);
  assert.deepEqual(footerOf(row("Total Care", "1", "3")), []);
});

test("a pager or a message inside a table is no row", () => {
  const pager = row(spanning("td", 2, 1, el("span", "1"), link("2"), link("3")));
  assert.deepEqual(extract(el("table", row("a", link("1")), row(link("1"), link("2")), pager)).rows, ["a|1", "1|2"]);
  assert.deepEqual(extract(el("table", headerRow("A", "B"), row(spanning("td", 2, 1, "No data")))).rows, []);
  assert.deepEqual(extract(el("ul", el("li", "Ann"), el("li", "Bo"), el("li", link("Load more")))).rows, ["Ann", "Bo"]);
});

test("a scroll bar of the list's own shows that it has more", () => {
  const hasMore = (thumbHeight) => {
    const list = el("div", { box: box(0, 0, 600, 160) }, el("div", "one"), el("div", "two"));
    const thumb = el("div", { box: box(586, 0, 14, thumbHeight) });
    tree(el("div", list), el("div", { box: box(586, 0, 14, 160) }, thumb));
    return scrollsByScript(list, {});
  };
  assert.deepEqual([40, 160].map(hasMore), [true, false]);
});

test("a footer that repeats the one heading of a narrow table is left out", () => {
  const table = el("table", headerRow("", "Title"), row("", "Report"), el("tfoot", row("[ ]", "Title")));
  tree(table);
  assert.deepEqual(readTable(table, () => "").footer, []);
});
