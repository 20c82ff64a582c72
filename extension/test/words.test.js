import assert from "node:assert/strict";
import test from "node:test";
import { markOf } from "../src/page/outline/marks.js";
import { byLabel, byRow, byText } from "../src/page/selectors/words.js";
import { controlsIn } from "../src/page/tree/node.js";
import { button, control, el, link, raised, row, struck, textbox, tree } from "./build-tree.js";

const guessed = (node) => Object.assign(node, { isNameGuessed: true });
const checkbox = (name) => control("input", "checkbox", name, { isField: true, checked: false });

function assertFinds(found, ...nodes) {
  assert.ok(
    found.length === nodes.length && found.every((node, at) => node === nodes[at]),
    `found ${found.map(({ tag, name }) => `${tag} ${name}`)}`,
  );
}

test("a name of the page's own beats a guess, and a whole name beats a part", () => {
  const [tick, invoice, save, draft] = [
    guessed(checkbox("INV-45")),
    link("INV-45"),
    button("Save"),
    button("Save draft"),
  ];
  const words = el("p", "Saved ", el("b", "today"));
  const root = tree(el("table", row(tick, invoice)), draft, save, words);
  assertFinds(byText(root, "inv-45"), invoice);
  assertFinds(byLabel(root, "inv-45"), tick);
  assertFinds(byText(root, "save"), save);
  assertFinds(byText(root, "draft"), draft);
  assertFinds(byText(root, "Saved today"), words);
  assertFinds(byText(root, "Publish"));
});

test("a part of a text does not begin inside a word or split a number", () => {
  const [order, user, words] = [link("Order 170"), textbox("Username"), el("p", "OK, it ", el("i", "took 2 s"))];
  const root = tree(order, user, button("Booking"), button("立即保存"), words);
  assertFinds(byText(root, "OK"), words);
  assertFinds(byText(root, "170"), order);
  assert.equal(byText(root, "保存").length, 1);
  for (const text of ["Order 17", "70", "king"]) assertFinds(byText(root, text));
  assertFinds(byLabel(root, "user"), user);
  assertFinds(byLabel(root, "Name"));
  assert.equal(byLabel(tree(textbox("İletişim adresi")), "İletişim:").length, 1);
});

test("a field with a guessed name is a rival of one with that label, unless it stands beside it", () => {
  const [filter, name] = [guessed(textbox("Real Name")), textbox("Real Name")];
  const [amount, currency] = [textbox("Amount"), guessed(textbox("Amount"))];
  const root = tree(el("table", row(filter)), el("form", el("p", name), el("p", amount, el("span", currency))));
  assertFinds(byLabel(root, "Real Name"), filter, name);
  assertFinds(byLabel(root, "Amount"), amount);
  const date = Object.assign(el("fieldset", el("div", el("div", guessed(textbox("Date")))), textbox("")), {
    role: "group",
    name: "Date",
  });
  assertFinds(byLabel(tree(date), "Date"), date);
});

test("a tooltip still names a control whose label the pointer has uncovered", () => {
  const top = control("a", "link", "Back to top", { hint: "Back to top (t)" });
  assertFinds(byText(tree(top), "Back to top (t)"), top);
});

test("a label leads to its field, its group, its custom list or a button that it names", () => {
  const [email, move] = [textbox("Email *"), control("button", "button", "Move to", {}, "▸")];
  const list = control("div", "clickable", "Monthly", {}, "Monthly");
  const sizes = el("div", checkbox("S"), checkbox("M"));
  const root = tree(
    email,
    textbox("Email again"),
    move,
    el("div", el("span", "Frequency"), ": ", list),
    el("div", "Sizes", sizes),
    el("div", el("span", "Account"), button("Delete")),
  );
  assertFinds(byLabel(root, "email"), email);
  assertFinds(byLabel(root, "Move to"), move);
  assertFinds(byLabel(root, "Frequency"), list);
  assertFinds(byLabel(root, "Sizes"), sizes);
  assertFinds(byLabel(root, "Account"));
});

test("a row is found by whole words or by a field's value", () => {
  const rows = [row("SO-1", "7"), row("SO-17", textbox("", "Bo")), row(["O’Neil ", el("b", "Ltd")], "")];
  const cards = ["Ann", "Cy"].map((name) => el("div", { className: "tile" }, el("span", name), " ", button("Buy")));
  const root = tree(el("table", rows), el("div", cards));
  assertFinds(byRow(root, "SO-1"), rows[0]);
  assertFinds(byRow(root, "bo"), rows[1]);
  assertFinds(byRow(root, "O'Neil Ltd"), rows[2]);
  assertFinds(byRow(root, "Cy"), cards[1]);
  assertFinds(byRow(root, "SO"));
});

const WORDS = [
  "Save",
  "draft",
  "Don’t",
  "Steuer\u00adnummer",
  "oﬃce",
  "ＩＮＶ－４５",
  "提交",
  "Cafe\u0301",
  "[new]",
  "@12",
  "7",
  "…",
  "a*b",
];

/** A page of nested boxes with words and controls, whose names often repeat or hold one another. */
function randomTree(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (choices) => choices[below(choices.length)];
  const several = (make) => Array.from({ length: 1 + below(3) }, make);
  const words = () => several(() => pick(WORDS)).join(" ");
  const leaves = [
    words,
    () => button(words()),
    () => link(words()),
    () => textbox(pick(["", "* "]) + words() + pick(["", ":", "："]), words()),
    () => guessed(checkbox(words())),
    () => control("button", "button", words(), {}, "▸"),
    () => control("a", "link", "80 65 99", {}, struck("80"), " 65 ", raised("99")),
  ];
  const box = (depth) =>
    depth
      ? el(
          pick(["div", "p", "li", "span"]),
          several(() => box(below(depth))),
        )
      : pick(leaves)();
  return tree(...several(() => box(4)), box(4));
}

test("every name that a read prints leads to its node, alone or among those that it is ambiguous with", () => {
  const counts = { alone: 0, ambiguous: 0 };
  for (let seed = 1; seed <= 200; seed++) {
    const root = randomTree(seed);
    for (const node of controlsIn(root)) {
      const inOutline = /^\[\w+ (.*) @1\]/.exec(markOf(node, "@1"))[1];
      for (const name of [node.name, inOutline]) {
        const found = (node.control.isField ? byLabel : byText)(root, name);
        const isBeaten = node.isNameGuessed && found.length > 0 && found.every((other) => !other.isNameGuessed);
        assert.ok(found.includes(node) || isBeaten, `seed ${seed}: ${name}`);
        assert.ok(
          byText(root, name).every((other) => other.control) && byText(root, name).length > 0,
          `seed ${seed}: text=${name}`,
        );
        counts[found.length > 1 ? "ambiguous" : "alone"]++;
      }
    }
  }
  assert.ok(counts.alone > 3 * counts.ambiguous && counts.ambiguous > 100, JSON.stringify(counts));
});
