// The text and the elements of a json read, and what a query finds.
import assert from "node:assert/strict";
import test from "node:test";
import { elementsOf, textOf, textOfMatches } from "../src/page/read/json.js";
import { excerpts, search } from "../src/page/read/query.js";
import { controlsIn } from "../src/page/tree/node.js";
import { joinFrozenRow } from "../src/page/tree/passes.js";
import { joinRowPieces } from "../src/page/tree/rows.js";
import { plainText } from "../src/page/tree/text.js";
import { mayLoadMore } from "../src/worker/read/scrollhandlers.js";
import { box, button, el, link, picture, raised, row, run, struck, textbox, tree } from "./build-tree.js";

function find(page, query) {
  const found = search(page, query);
  return [found.count, textOfMatches(found, 1000)];
}

test("spaces and line breaks neither add up nor dangle", () => {
  const page = tree(
    " ",
    el("p", " a ", el("b", " b"), el("br"), " c "),
    el("div", el("div", "d")),
    el("table", row("e ", "", "f")),
  );
  assert.equal(textOf(page), "a b\nc\n\nd\ne\t\tf");
  assert.equal(textOf(tree(el("pre", { ...run(" a  \n\nb"), isPreformatted: true }))), " a  \n\nb");
});

test("the text to show has marks and pictures, and the text to search in has none", () => {
  const page = tree(struck("80"), "65 10", raised("3"), " ", picture("Yes"));
  assert.deepEqual([textOf(page), plainText(page)], ["~~80~~65 10^(3) ![Yes]", "8065 103"]);
});

test("two boxes with a margin between them are two words", () => {
  const at = (left, text) => el("span", { box: box(left, 0, 20, 20) }, text);
  assert.equal(textOf(tree(at(0, "8"), at(20, "0"), at(48, "65"))), "80 65");
});

test("a field or a button parts the words on its two sides", () => {
  assert.equal(textOf(tree("1", textbox("Sum"), "2", button("Save"), "3", link("A"), link("B"))), "1 2 Save 3A B");
});

test("a frozen copy gives a row the cells that it shows", () => {
  const own = row("", "Bo", "");
  joinFrozenRow(own, row("SO-17", "", ""), 0);
  joinFrozenRow(own, row(button("Ship")), 2);
  assert.equal(textOf(tree(el("table", own))), "SO-17\tBo\tShip");
});

test("controls that share a name get the words of their rows", () => {
  const page = tree(el("table", row("SO-1", button("Edit")), row("SO-2", button("Edit"), link("Log"))));
  assert.deepEqual(
    elementsOf(controlsIn(page)).map(({ row }) => row),
    ["SO-1", "SO-2 Log", undefined],
  );
});

test("a query gives each match with its row, exact ones first, and no address", () => {
  const order = (name) => Object.assign(link(name), { url: "/secret" });
  const page = tree(el("table", row(order("Order 120"), "5"), row(order("Order 12"), "6"), row("Order 1", "2")));
  assert.deepEqual(find(page, "order 12"), [2, "Order 12\t6\nOrder 120\t5"]);
  assert.deepEqual(find(page, "120 5"), [1, "Order 120\t5"]);
  assert.deepEqual(find(page, "secret"), [0, ""]);
});

test("a match in a value or a name comes with its words", () => {
  const lines = Array.from({ length: 300 }, (_, at) => `this is line ${at + 1}.`).join("\n");
  const page = tree(el("form", textbox("Notes", lines)), el("form", textbox("Search orders")));
  assert.deepEqual(find(page, "line 151"), [1, "this is line 151."]);
  assert.deepEqual(find(page, "search"), [1, "Search orders"]);
});

test("a label and its field are one match", () => {
  const field = textbox("Town");
  const found = search(tree(el("label", { labelFor: field.element }, "Town"), field), "town");
  assert.deepEqual([found.count, [...found.controls], found.places], [1, [field], []]);
});

test("text in the form of a mark is escaped, and ordinary text and code are not", () => {
  assert.equal(
    textOf(tree("~~80~~ **New** ![Paid] [document a.pdf]{not read}")),
    "\\~~80\\~~ \\**New\\** \\![Paid] \\[document a.pdf]{not read}",
  );
  const ordinary = "138****1234 **** 4242 a ** b ** c 好~~ 2^(n+1) [document] Wow![";
  assert.equal(textOf(tree(ordinary)), ordinary);
  assert.equal(textOf(tree(run("**kwargs**", { code: true }))), "**kwargs**");
});

test("the pieces of a row that share a number in one grid are one row", () => {
  const cell = (index, text) => el("div", { role: "gridcell", index }, text);
  const piece = (index, ...cells) => el("div", { role: "row", index, box: box(0, 20 * index, 100, 20) }, ...cells);
  const grid = (...layers) => el("div", { role: "grid" }, ...layers.map((rows) => el("div", rows)));
  const pinned = [piece(1, cell(1, "SO-1")), piece(2, cell(1, "SO-2"))];
  const middle = [piece(2, cell(3, "6"), cell(2, "Bo")), piece(1, cell(2, "Ann"), cell(3, "5"))];
  const page = joinRowPieces(tree(grid(pinned, middle), grid([piece(2, cell(1, "Other"))])));
  assert.deepEqual(find(page, "SO-2"), [1, "SO-2\nBo\n6"]);
  assert.deepEqual(find(page, "other"), [1, "Other"]);
});

test("only a listener that is seen to do nothing but restyle loads no rows", () => {
  for (const source of [
    "() => header.classList.toggle('stuck', scrollY > 40)",
    "function () { const y = window.scrollY; if (y >= 9) document.getElementById('up').style.display = 'block' }",
    "onScroll(e) { head.scrollLeft = e.target.scrollLeft }",
  ])
    assert.equal(mayLoadMore(source), false, source);
  for (const source of [
    undefined,
    "function () { [native code] }",
    "() => { if (scrollY > 900) more() }",
    "e => requestAnimationFrame(check)",
    "() => { state.page += 1 }",
    "() => { list.innerHTML = rows }",
    "() => { more?.() }",
    "function (e) { return handlers[0](e) }",
  ])
    assert.equal(mayLoadMore(source), true, source);
});

test("marking a bold row leaves alone the space that all trees share", () => {
  const space = Object.freeze(run(" "));
  const page = tree(el("ul", el("li", run("New", { bold: true }), space), el("li", "Old")));
  assert.equal(textOf(page), "**New**\nOld");
});

test("an excerpt begins with a whole word or number", () => {
  for (let gap = 0; gap < 9; gap++)
    assert.match(excerpts(`${"1,019.99 ".repeat(99)}${" ".repeat(gap)}due`, /due/), /^… ?1,019\.99 /);
});

test("a query finds each text between its bars, unless a bar stands as a page would write it", () => {
  const page = tree(el("table", row("Kettle", "5"), row("Lamp", "6"), row("Home | Shop", "a || b"), row("Shop", "7")));
  assert.deepEqual(find(page, "lamp|kettle|sofa"), [2, "Lamp\t6\nKettle\t5"]);
  for (const query of ["home | shop", "a||b", "|shop"]) assert.deepEqual(find(page, query), [1, "Home | Shop\ta || b"]);
  assert.deepEqual(find(page, "\u200b|\u200b"), find(page, "|"));
});
