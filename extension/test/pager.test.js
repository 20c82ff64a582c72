import assert from "node:assert/strict";
import { test } from "node:test";
import { readPager } from "../src/page/extract/pager.js";
import { readTable } from "../src/page/extract/table.js";
import { doubtAbout } from "../src/worker/extract/verdict.js";
import { box, button, control, el, headerRow, link, row, textbox, tree } from "./build-tree.js";

const ADDRESS = "https://shop.test/orders?q=a";
const markupOf = ({ className }) => className;
const table = () =>
  el(
    "table",
    { box: box(0, 0, 600, 20) },
    headerRow("No", "Item"),
    ["1", "2", "3"].map((n) => row(n, "Rope")),
  );
const classed = (className, node) => Object.assign(node, { className });
const div = (className, ...children) => el("div", { className }, ...children);
const to = (query, name) => Object.assign(link(name), { url: new URL(query, ADDRESS).href });
const off = (name) => button(name, { states: ["disabled"] });
const icon = (states = []) => control("button", "button", "", { states });
const item = (className, child) => el("li", { className }, child);

/** Gives "complete", or the label of the control to pass as next, or "more" if the note names none. */
function verdict(below, above = [], reading = {}) {
  const list = table();
  tree(above, list, below);
  const rows = readTable(list, markupOf).rows.map((line) => line.row);
  const pager = readPager(list, rows, { markupOf, address: ADDRESS, count: rows.length });
  const leads = pager.leads.map((lead) => ({ ...lead, ref: `<${lead.label}>` }));
  const doubt = doubtAbout({ ...pager, leads, statedRows: 0, statedColumns: 0 }, { rows: 3, columns: 2, ...reading });
  return doubt ? (/"<(.*)>" as next/.exec(doubt)?.[1] ?? "more") : "complete";
}

/** The numbers 1 to 3, each drawn by `other` or `current`. */
const numbers = (page, other, current) => ["1", "2", "3"].map((n) => (n === String(page) ? current(n) : other(n)));

/** Each draws its pager on a page of three, and names what leads on from the first. */
const PAGERS = {
  Bootstrap: [
    "Next",
    (page) =>
      el(
        "ul",
        { className: "pagination" },
        item(page === 1 ? "page-item disabled" : "page-item", link("Previous")),
        numbers(
          page,
          (n) => item("page-item", link(n)),
          (n) => item("page-item active", link(n)),
        ),
        item(page === 3 ? "page-item disabled" : "page-item", link("Next")),
      ),
  ],
  "Django admin": [
    "2",
    (page) =>
      div(
        "paginator",
        numbers(
          page,
          (n) => to(`?p=${n}`, n),
          (n) => el("span", n),
        ),
        "9 users",
        link("Show all"),
      ),
  ],
  WordPress: [
    "›",
    (page) =>
      div(
        "tablenav-pages",
        el("span", "9 items"),
        div(
          "pagination-links",
          ["«", "‹"].map((sign) => (page === 1 ? classed("disabled", el("span", sign)) : link(sign))),
          el("span", `${page} of `, el("span", "3")),
          page === 3 ? classed("disabled", el("span", "›")) : classed("next-page", link("›")),
          page === 3 ? classed("disabled", el("span", "»")) : link("»"),
        ),
      ),
  ],
  "Gitea in Finnish": [
    "2",
    (page) =>
      div(
        "pagination",
        classed(page === 1 ? "disabled item" : "item", link("Edellinen")),
        numbers(
          page,
          (n) => classed("item", link(n)),
          (n) => classed("active item", link(n)),
        ),
        classed(page === 3 ? "disabled item" : "item", link("Seuraava")),
      ),
  ],
  Roundcube: [
    "Next page",
    (page) =>
      div(
        "pagenav",
        classed(page === 1 ? "prevpage disabled" : "prevpage", link("Previous page")),
        el("span", `Messages ${page * 3 - 2} to ${page * 3} of 9`),
        textbox("Page", String(page)),
        classed(page === 3 ? "nextpage disabled" : "nextpage", link("Next page")),
      ),
  ],
  DokuWiki: [
    "less recent >>",
    (page) =>
      div(
        "pagenav",
        page > 1 ? div("pagenav-prev", button("<< more recent")) : "",
        page < 3 ? div("pagenav-next", button("less recent >>")) : "",
      ),
  ],
  "utility classes": [
    "2",
    (page) =>
      div(
        "flex",
        numbers(page, button, (n) => classed("bg-blue", button(n))),
      ),
  ],
  "two icons": ["", (page) => div("", icon(page === 1 ? ["disabled"] : []), icon(page === 3 ? ["disabled"] : []))],
  "two words in Polish": [
    "Dalej",
    (page) => div("pager", button("Wstecz"), page === 3 ? off("Dalej") : button("Dalej")),
  ],
};

for (const [name, [next, draw]] of Object.entries(PAGERS)) {
  test(`the pager of ${name} leads on, but not from its last page`, () => {
    assert.equal(verdict(draw(1)), next);
    assert.doesNotMatch(verdict(draw(2)), /^(complete|more)$/);
    assert.equal(verdict(draw(3)), "complete");
  });
}

test("a statement of more rows is believed in any language", () => {
  const more = [
    "Showing 1–10 of 500",
    "Näytetään 1 - 3 yhteensä 1,500",
    "全500件中 1～3件",
    "第 1/9 页",
    "Seite 2 von 9",
  ];
  more.push("共 35 条", "显示第 1 至 3 项结果，共 57 项", "Showing 3 of 40", "500 results");
  more.push("共50页 当前第1页", "找到 128 个结果", "总记录数：128", "仅显示前 3 条记录", "Only the first 3 are shown");
  for (const text of more) {
    assert.equal(verdict(el("p", text)), "more", text);
    assert.equal(verdict([], el("p", text)), "more", text);
  }
  for (const text of ["Showing 7 to 9 of 9 entries", "Page 1 of 1", "共 3 条", "10 entries per page"])
    assert.equal(verdict(el("p", text)), "complete", text);
  for (const text of ["共2页 第2页", "仅显示最近 50 条", "没有更多了"])
    assert.equal(verdict(el("p", text)), "complete", text);
  assert.equal(verdict(el("p", "上拉加载更多")), "more");
});

test("a select that counts from 1 holds the page's number", () => {
  const pager = (shown, ...labels) =>
    el(
      "p",
      "第",
      control("select", "select", "", { isField: true, shown, options: labels.map((label) => ({ label })) }),
      "页",
    );
  assert.equal(verdict(pager("1", "1", "2")), "more");
  assert.equal(verdict(pager("2", "1", "2")), "complete");
  assert.equal(verdict(pager("10", "10", "20")), "complete");
});

test("a link that differs in a page parameter leads on", () => {
  for (const query of ["?q=a&page=2", "?start=3", "/orders/page/2/?q=a"])
    assert.equal(verdict(to(query, "Lisää")), "Lisää");
  for (const query of ["?page=1&sort=no", "?id=2", "?per_page=2", "?p=123", "/blog?page=2"])
    assert.equal(verdict(to(query, "Lisää")), "complete", query);
});

test("a link to another cursor may lead on, unless it is named as the way back", () => {
  assert.equal(verdict(el("p", to("?cursor=abc", "Seuraava"))), "Seuraava");
  assert.equal(verdict(el("p", to("?cursor=abc", "Previous"))), "complete");
});

test("a count in the list's heading is a total, and a year is not", () => {
  const under = (words) => verdict([], el("h2", { role: "heading" }, words));
  assert.deepEqual(["Orders (134)", "订单（134）", "Orders (3)", "Report (2025)"].map(under), [
    "more",
    "more",
    "complete",
    "complete",
  ]);
});

test("the menus, buttons and figures of an ordinary page raise no doubt", () => {
  const ordinary = [
    [off("Delete"), button("Export"), link("Checkout →"), link("Learn more"), link("Next steps")],
    [link("2023"), link("2024"), link("2025")],
    ["Rows:", link("10"), link("20"), link("50")],
    [el("p", "Updated 2026-01-03, 12/31/2026. 4/5 stars. 0 of 3 selected. Step 3 of 4. Total 350. Cart: 5 items")],
    [el("p", "3 of 5 seats used")],
  ];
  for (const pieces of ordinary) {
    assert.equal(verdict(pieces), "complete");
    assert.equal(verdict([], pieces), "complete");
  }
});

test("a control that stands alone under the list may load more, in any language", () => {
  const under = (name, left) => Object.assign(button(name), { box: box(left, 30, 100, 20) });
  assert.equal(verdict(under("Lataa lisää", 250)), "Lataa lisää");
  for (const name of ["Carregar mais", "View all", "展开全部", "Показать ещё"])
    assert.equal(verdict(under(name, 0)), name);
  for (const name of ["Export", "Learn more"]) assert.equal(verdict(under(name, 0)), "complete");
  assert.equal(verdict([under("More", 0), under("Export", 120)]), "complete");
});

test("a control that changes data is never guessed to lead on", () => {
  const footer = (name) => div("paginator", "3 products", button(name));
  for (const name of ["Save", "保存"]) assert.equal(verdict(footer(name)), "complete");
  assert.equal(verdict(footer("更多应用")), "更多应用");
});

test("a range that counts from 0 ends when its total has been read", () => {
  assert.equal(verdict(el("p", "Showing rows 0 - 2 (3 total)")), "complete");
  assert.equal(verdict(el("p", "3 rows, showing 0 - 2")), "complete");
  assert.equal(verdict(el("p", "Showing 1 to 3 of 6"), [], { rows: 6 }), "more");
  assert.equal(verdict(el("p", "Showing rows 0 - 2 (6 total)")), "more");
  assert.equal(verdict(el("p", "Showing rows 3 - 5 (6 total)"), [], { rows: 6, hasTurned: true }), "complete");
});

test("more than so many rows is a cut-off result if the list has just so many", () => {
  const under = (words) => verdict([], [el("h3", words), el("p", "select * from orders ".repeat(20))]);
  assert.deepEqual(["A query with more than 3 rows", "Orders of more than 2 items"].map(under), ["more", "complete"]);
});

test("a pager that stays at its first page raises no doubt once its total has been loaded", () => {
  const footer = () => [PAGERS.Bootstrap[1](1), el("p", "9 rows")];
  assert.equal(verdict(footer(), [], { rows: 9, hasTurned: true }), "complete");
  assert.equal(verdict(footer(), [], { rows: 6, hasTurned: true }), "Next");
});

test("another table's pager is not this one's", () => {
  const pager = () => PAGERS.Bootstrap[1](1);
  assert.equal(verdict([table(), pager()]), "complete");
  assert.equal(verdict([el("h2", "Returns"), pager(), table()]), "complete");
  assert.equal(verdict([], [table(), pager()]), "complete");
  assert.equal(verdict([], [el("h2", "Orders"), pager()]), "Next");
});

test("pages that were skipped are missing", () => {
  assert.equal(verdict(PAGERS.Bootstrap[1](3), [], { hasTurned: true, hasSkipped: true }), "more");
});
