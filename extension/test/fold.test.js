// What an outline folds, and what else a reply does not say twice.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { landmarksOf, mayShowLandmark } from "../src/page/outline/landmarks.js";
import { ADVICE, dropRepeatedAdvice } from "../src/worker/call/advice.js";
import { ClientRoom } from "../src/worker/call/clientroom.js";
import { withoutEchoes } from "../src/worker/changes/echo.js";
import { foldOutline, landmarksIn } from "../src/worker/changes/fold.js";
import { foldShown, noteDelivered, noteRead, REMEMBERED_MS, shownBefore } from "../src/worker/changes/shown.js";
import { box, el, link } from "./build-tree.js";

const NAMES = ["Dashboard", "Customers", "Invoices", "Products", "Reports", "Settings", "Suppliers", "Warehouses"];
const links = () => NAMES.map((name) => link(name));
const page = (...children) => el("body", { box: box(0, 0, 1200, 800) }, ...children);
const kinds = (...children) => landmarksOf(page(...children)).map(({ kind }) => kind);

test("landmarks are the outermost ones outside the main content", () => {
  const main = el("main", el("header", "Order 5"), el("nav", links()));
  assert.deepEqual(kinds(el("header", el("nav", links())), main, el("footer", "Legal")), ["banner", "footer"]);
  assert.deepEqual(kinds(el("article", el("header", "By Ann"), el("footer", "3 likes")), "Text"), []);
  assert.deepEqual(kinds(el("section", el("header", "Totals")), "Text"), []);
  assert.deepEqual(kinds(el("header", "Shop"), el("div", el("header", "Card"), "Text")), ["banner"]);
  assert.deepEqual(kinds(el("div", { role: "navigation" }, el("main", "Text"))), []);
  assert.deepEqual(kinds(el("nav", links())), [], "a page of links alone");
});

test("a banner with a message is not folded, but the menu in it is", () => {
  const alert = el("p", { role: "alert" }, "Wrong password");
  assert.deepEqual(kinds(el("header", el("nav", links()), alert), "Text"), ["navigation"]);
});

test("a box without a role needs the name, the place and the links of a menu", () => {
  const column = { className: "side-menu", box: box(0, 0, 200, 800) };
  assert.deepEqual(kinds(el("div", column, links()), "Text"), ["navigation"]);
  assert.deepEqual(kinds(el("div", { id: "footer", box: box(0, 700, 1200, 100) }, links()), "Text"), ["footer"]);
  assert.deepEqual(kinds(el("div", { ...column, className: "results" }, links()), "Text"), []);
  assert.deepEqual(kinds(el("div", { ...column, box: box(300, 0, 600, 800) }, links()), "Text"), []);
  assert.deepEqual(kinds(el("div", column, links(), NAMES), "Text"), []);
});

test("only what is outside the main content may show a landmark", () => {
  const [inMenu, inMain, plain] = [link("A"), link("B"), link("C")];
  page(el("nav", inMenu), el("main", el("nav", inMain)), el("p", plain));
  assert.deepEqual([inMenu, inMain, plain].map(mayShowLandmark), [true, false, false]);
});

const menu = (first = 1, role = "link") => NAMES.map((name, at) => `[${role} ${name} @${first + at}]`).join(" ");
const landmark = (text) => ({ kind: "navigation", text, links: [], ref: "@99" });
const fold = (before, after) => foldOutline(`${after}\nMain`, [landmark(after)], [landmark(before)]).text;
const EXCEPT = "[navigation @99]{unchanged except as follows;";

test("an unchanged menu is one line", () => {
  assert.equal(fold(menu(), menu()), "[navigation @99]{unchanged; @1-@8 still valid; read @99 to open}\nMain");
});

test("a counter, an account, a state and a message that changed are shown with their control", () => {
  const changes = [
    ["[link Cart @9] 2", "[link Cart @9] 3"],
    ["[link Cart @9] 2", "[link Cart @9]"],
    ["[link Cart @9]", "[link Cart @9]{current}"],
    ["Signed in as ann [link Out @9]", "Signed in as bo [link Out @9]"],
    ["[link Cart @9]", "[link Cart @9]\nYour card has expired"],
    ["[button Out @9]", "[button Out @20]"],
  ];
  for (const [before, after] of changes)
    assert.equal(
      fold(`${menu()}\n${before}`, `${menu()}\n${after}`),
      `${EXCEPT} @1-@8 still valid; read @99 to open}\n${after}\nMain`,
    );
});

test("a control that went is named, and one that changed keeps the label before it", () => {
  assert.equal(
    fold(`${menu()}\n[link Help @9] User: [link ann @10]`, `${menu()}\n[link Help @9] User: [link bo @20]`),
    `${EXCEPT} @1-@8 still valid; read @99 to open}\n(gone: "ann")\n[link Help @9] User: [link bo @20]\nMain`,
  );
});

test("a control that went is named also where another has its name", () => {
  const apple = `${menu()}\nApple [button Remove @9]`;
  assert.equal(
    fold(`${apple}\nPear [button Remove @10]`, apple),
    `${EXCEPT} @1-@9 still valid; read @99 to open}\n(gone: "Remove")\nMain`,
  );
});

test("another order, a title and a menu shorter than the line are shown", () => {
  assert.match(fold(`[link A @9] ${menu()}`, `${menu()} [link A @9]`), /\n\[link A @9\]\nMain$/);
  assert.match(fold(`# [link Shop @9]\n${menu()}`, `# [link Shop @9]\n${menu()}`), /\n# \[link Shop @9\]\nMain$/);
  assert.equal(fold("[link A @1]", "[link A @1]"), "[link A @1]\nMain");
});

test("many controls with new refs are folded, and those refs never count as known", () => {
  const [first, second] = [menu(1), menu(21)].map((text) => ({ ...landmark(text), links: [["key", "@21"]] }));
  const { text, known } = foldOutline(second.text, [second], [first]);
  assert.equal(text, "[navigation @99]{unchanged; its refs have ended; read @99 to open}");
  assert.deepEqual(known[0].links, []);
  assert.equal(foldOutline(second.text, [second], known).text, text);
  assert.equal(fold(menu(1, "textbox"), menu(21, "textbox")), `${menu(21, "textbox")}\nMain`);
});

test("a landmark counts only where the outline holds it whole and once", () => {
  const found = (outline, text) => landmarksIn(outline, [landmark(text)]).map((one) => one.text);
  assert.deepEqual(found("[link A @1] [link B @2]", "[link A @1]\n[link B @2]"), ["[link A @1] [link B @2]"]);
  assert.deepEqual(found("[link A @1]", "[link A @1]\n[link B @2]"), []);
  assert.deepEqual(found("Legal\nText\nLegal", "Legal"), []);
  assert.deepEqual(found("Legal advice", "Legal"), []);
});

const stepOf = (client, id = 1, more = {}) => ({
  tab: { id },
  call: { client, attachments: [], signal: { aborted: false }, room: new ClientRoom(), ...more },
});

/** Whether a whole outline is folded. `reply` makes the call's reply of it. */
function observe(step, reply = (changes) => ({ changes })) {
  const [outline, earlier] = [`${menu()}\nMain`, shownBefore(step)];
  noteRead(step, { landmarks: [landmark(menu())], mayShowLandmarks: true }, outline);
  const text = foldShown(step, outline, earlier);
  noteDelivered(step.call, reply(text));
  return text !== outline;
}

test("only what this caller has got of this tab is folded", () => {
  const steps = [stepOf("a"), stepOf("a"), stepOf("b"), stepOf("a", 1, { isRun: true }), stepOf("a"), stepOf("a", 2)];
  assert.deepEqual(
    steps.map((step) => observe(step)),
    [false, true, false, false, true, false],
  );
  observe(stepOf("cut"), () => ({ results: [{ note: "no room" }] }));
  assert.equal(observe(stepOf("cut")), false);
});

test("what another program of the same caller got is not folded", () => {
  const folds = ["1", "2", "2"].map((program) => observe(stepOf("shared", 1, { program })));
  assert.deepEqual(folds, [false, false, true]);
});

test("a reply that comes in parts does not count as seen", () => {
  const small = () => stepOf("small", 1, { room: new ClientRoom({ chars: 8000, bytes: 8000 }) });
  observe(small(), (text) => ({ results: [{ text: "x".repeat(8000) }, { text }] }));
  assert.deepEqual([observe(small()), observe(small())], [false, true]);
});

test("a read that may have shown another state ends the folding, and so does time", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const afterRead = (mayShowLandmarks, text) => {
    noteRead(stepOf("c"), { mayShowLandmarks }, text);
    return observe(stepOf("c"));
  };
  observe(stepOf("c"));
  assert.deepEqual([afterRead(false, "Main"), afterRead(true, menu()), afterRead(true, "Cart 3")], [true, true, false]);
  t.mock.timers.tick(REMEMBERED_MS);
  assert.equal(observe(stepOf("c")), true);
  t.mock.timers.tick(1);
  assert.equal(observe(stepOf("c")), false);
});

test("advice comes once to each caller, and the fact every time", () => {
  const told = (client, now, program) => {
    const reply = { note: `Nothing matches. ${ADVICE[0]} It is loading.`, results: [{ note: ADVICE[1] }] };
    dropRepeatedAdvice({ client, program }, reply, now);
    return [reply.note, reply.results[0].note];
  };
  const whole = [`Nothing matches. ${ADVICE[0]} It is loading.`, ADVICE[1]];
  assert.deepEqual(told("a", 0), whole);
  assert.deepEqual(told("a", 1), ["Nothing matches. It is loading.", undefined]);
  assert.deepEqual(told("b", 2), whole);
  assert.deepEqual(told("b", 3, "another program"), whole);
  assert.deepEqual(told("a", REMEMBERED_MS + 1), whole);
});

test("each piece of advice is in some note", () => {
  const folder = new URL("../src/worker/", import.meta.url);
  const files = fs.readdirSync(folder, { recursive: true }).filter((name) => /(?<!advice)\.js$/.test(name));
  const source = files.map((name) => fs.readFileSync(new URL(name, folder), "utf8")).join();
  for (const sentence of ADVICE) assert.ok(source.includes(sentence), sentence);
});

test("changes repeat a long value only if it is not what was sent", () => {
  const sent = 'a "long"\n'.repeat(30);
  const field = (value, states = "") => `[textbox Notes @1]=${JSON.stringify(value)}${states}`;
  const start = `${sent.slice(0, 39)}…`;
  assert.equal(withoutEchoes(field(sent), [sent]), field(start, "{as filled}"));
  assert.equal(withoutEchoes(field(sent, "{invalid}"), [sent]), field(start, "{as filled, invalid}"));
  assert.equal(withoutEchoes(field(`${sent}…`, "{partial}"), [sent + sent]), field(start, "{partial}"));
  for (const changes of [field(`${sent}!`), field(`${sent.slice(0, 220)}…`), field("short")])
    assert.equal(withoutEchoes(changes, [sent, "short"]), changes);
});
