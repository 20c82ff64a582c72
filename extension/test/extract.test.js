import assert from "node:assert/strict";
import { test } from "node:test";
import { findList, rowsIn, trailOf } from "../src/page/extract/find.js";
import { describeGroups } from "../src/page/extract/groups.js";
import { rivalsOf } from "../src/page/extract/rivals.js";
import { scrollsByScript } from "../src/page/extract/room.js";
import { readTable } from "../src/page/extract/table.js";
import { comparePages, rowMatcher, rowsAfter } from "../src/page/extract/windows.js";
import { tableFrom } from "../src/worker/extract/columns.js";
import { bold, box, button, control, el, headerRow, link, picture, raised, row, textbox, tree } from "./build-tree.js";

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
    el("div", el("ul", el("li", { role: "menuitem" }, link("Select")))),
    div("palette", el("table", row("\u00a0", "\u00a0"))),
    control("div", "textbox", "Code", { isEditor: true }, div("lines", div("line", "a = 1"), div("line", "b = 2"))),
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

test("what stands around an empty result is not its list", () => {
  const address = "https://shop.test/items?q=z";
  const item = (name, query) => el("li", Object.assign(link(name), { url: new URL(query, address).href }));
  const found = (part) => findList(tree(part), { address });
  assert.equal(
    found(el("nav", el("table", row(link("Items"), link("Add")), row(link("Tags"), link("Add"))))),
    undefined,
  );
  assert.equal(found(el("ul", item("All", "?q=z"), item("Sold out", "?q=z&state=out"))), undefined);
  assert.equal(found(el("ul", item("Add item", "/items/add"))), undefined);
  for (const queries of [
    ["?id=1", "?id=2"],
    ["", ""],
    ["", "/next"],
  ])
    assert.ok(found(el("ul", item("Rope", queries[0]), item("Glue", queries[1]))), `${queries}`);
});

test("a named list with one record gives that record, and not its pieces as rows", () => {
  const div = (className, ...children) => el("div", { className }, ...children);
  const label = (name, at) => el("div", { className: "label", box: box(at * 100, 0, 100, 20) }, name);
  const record = (title) =>
    div("item", div("title", link(title), div("labels", ["bug", "urgent"].map(label))), div("body", "Opened by Ann"));
  const textsIn = (scope) => textsOf(readTable(findList(scope), () => "").rows);
  assert.deepEqual(textsIn(div("list", record("Late"))), ["Late|bug|urgent|Opened by Ann"]);
  assert.equal(textsIn(div("page", div("list", record("Late"), record("Lost")))).length, 2);
  const sizes = div("card", el("h3", "Sizes in stock"), div("sizes", ["Small", "Large"].map(label)));
  assert.deepEqual(textsIn(div("page", sizes)), ["Small", "Large"]);
  const events = ["comment", "commit", "labelled", "merged", "closed"].map((kind) => div(kind, kind));
  assert.equal(textsIn(div("page", div("timeline", events))).length, 5);
});

test("a list that is split under headings, or into a table for each entry, is one list", () => {
  const day = (name, ...entries) => [
    el("h4", name),
    el(
      "ul",
      entries.map((entry) => el("li", entry)),
    ),
  ];
  const days = el("section", day("Monday", "Rope sold", "Glue sold", "Tape sold"), day("Sunday", "Wire sold"));
  assert.deepEqual(extract(days).rows, ["Rope sold", "Glue sold", "Tape sold", "Wire sold"]);
  assert.equal(describeGroups(days, rowsIn(days)), '"Monday" (3), "Sunday" (1)');
  const entry = (time) => el("table", row(time, "edited"));
  const changes = el(
    "div",
    el("h4", "Monday"),
    el("div", entry("3"), entry("2")),
    el("h4", "Sunday"),
    el("div", entry("1")),
  );
  assert.deepEqual(extract(changes).rows, ["3|edited", "2|edited", "1|edited"]);

  const pages = [[day("Monday", "a", "b")], [day("Sunday", "c", "d"), day("Friday", "e")]].map((groups) =>
    tree(el("section", ...groups)),
  );
  const countsFrom = (first) =>
    pages.map((page) => rowsIn(findList(page, { trail: trailOf(first, findList(first)) })).length);
  assert.deepEqual(pages.map(countsFrom), [
    [2, 3],
    [2, 3],
  ]);
});

test("tabs and further links beside a list are no part of it, and no rivals", () => {
  const members = () =>
    el(
      "ul",
      { id: "members" },
      ["Ann", "Bo", "Cy", "Di", "Ed"].map((name) => el("li", link(name), " joined in May")),
    );
  const links = (left) =>
    el(
      "ul",
      ["Join", "Help"].map((name, at) => el("li", { box: box(at * left, 0, 100, 20) }, link(name))),
    );
  assert.deepEqual(candidatesIn(el("div", links(100), members())), ["members"]);
  assert.deepEqual(candidatesIn(el("div", el("h2", "Members"), members(), el("h2", "See also"), links(0))), [
    "members",
  ]);
  assert.deepEqual(candidatesIn(el("div", members()), el("div", el("ul", el("li", link("Shop"), " since 1990")))), [
    "members",
  ]);
});

test("a short list beats the menus and the layout around it", () => {
  const menu = (...names) =>
    el(
      "div",
      el(
        "nav",
        el(
          "ul",
          names.map((name) => el("li", link(name))),
        ),
      ),
    );
  const hits = () => el("ul", el("li", link("Rope"), " 2 kB"));
  const menus = el("div", menu("Preferences", "Watchlist"), menu("Main page", "Recent changes"));
  assert.deepEqual(extract(hits(), menus).rows, ["Rope 2 kB"]);
  const results = hits();
  const help = el("div", { className: "help" }, link("Help with searching"));
  assert.equal(findList(el("main", help, el("div", el("h2", "Results of the search"), results))), results);
});

/** A table with `count` rows of orders, lower on the page for a higher `at`. */
function orders(id, at, count, ...header) {
  const rows = Array.from({ length: count }, (_, n) => row(`Order SO-${n}`, "Paid in full"));
  return el("table", { id, box: box(0, 200 * at, 600, 100) }, header, rows);
}

function candidatesIn(...children) {
  const page = tree(...children);
  const modal = children.find(({ role }) => role === "dialog");
  return [findList(page), ...rivalsOf(page, findList(page), { modal })].map(({ id }) => id);
}

test("a list is the one that is meant only if no other comes near it", () => {
  const heading = () => el("h2", "More");
  assert.deepEqual(candidatesIn(orders("open", 0, 4), heading(), orders("done", 1, 6)), ["done", "open"]);
  assert.deepEqual(candidatesIn(orders("open", 0, 2), heading(), orders("done", 1, 6)), ["done"]);
  const tips = el("ul", { id: "tips" }, el("li", "Search first"), el("li", "Then filter"));
  assert.deepEqual(candidatesIn(orders("empty", 0, 0), heading(), tips), ["tips", "empty"]);
});

test("a table with the same header may be the rest of a list, however short it is", () => {
  const under = (...names) => headerRow(...names);
  const [june, heading] = [() => orders("june", 1, 9, under("No", "State")), () => el("h2", "June")];
  assert.deepEqual(candidatesIn(orders("may", 0, 1, under("No", "State")), heading(), june()), ["june", "may"]);
  assert.deepEqual(candidatesIn(orders("sums", 0, 1, under("Sum", "Tax")), heading(), june()), ["june"]);
});

test("a list in an open modal may always be the one that is meant", () => {
  const modal = (count) => el("div", { role: "dialog" }, el("h2", "Lines"), orders("front", 1, count));
  assert.deepEqual(candidatesIn(orders("back", 0, 20), modal(2)), ["back", "front"]);
  assert.deepEqual(candidatesIn(orders("back", 0, 5), modal(6)), ["front"]);
});

test("a table's own header and totals, and a form that is laid out as a table, are not other lists", () => {
  const header = orders("head", 0, 0, headerRow("Order number", "State"));
  assert.deepEqual(candidatesIn(el("div", header), el("div", orders("body", 1, 2)), orders("sum", 2, 1)), ["body"]);
  const fields = ["Order number", "Name of the buyer", "State of payment"].map((name) => {
    const field = textbox(name);
    return row(el("label", { labelFor: field.element }, name), field);
  });
  assert.deepEqual(candidatesIn(el("table", fields), el("h2", "Found"), orders("found", 1, 2)), ["found"]);
});

test("an address gets one column, and a later column comes last", () => {
  const parts = [{ links: ["/1", "/1", "/ann"] }, { links: ["/2", "/2#new", "/bo"] }];
  const read = { columns: ["No", "Title", ""], rows: [["1"], ["2"]], footer: new Map() };
  const added = (count) => tableFrom({ ...read, parts: parts.slice(0, count) }, { links: true }, 0).columns.slice(3);
  assert.deepEqual(added(1), ["No URL", "Column 3 URL"]);
  assert.deepEqual(added(2), ["No URL", "Column 3 URL", "Title URL"]);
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

test("the boxes above a list are its header only if they line up with most rows", () => {
  const line = (second, ...texts) =>
    el(
      "div",
      texts.map((text, at) => el("div", { box: box(at * second, 0, 100, 20) }, text)),
    );
  const columnsAbove = (...rows) => {
    const list = el("div", rows);
    tree(line(300, "Name", "Date"), list);
    return readTable(list, () => "").columns;
  };
  assert.deepEqual(columnsAbove(line(300, "a", "1"), line(300, "b", "2")), ["Name", "Date"]);
  assert.deepEqual(columnsAbove(line(300, "a", "1"), line(200, "b", "2")), []);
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
