import assert from "node:assert/strict";
import test from "node:test";
import { Lookalikes } from "../src/page/tree/lookalikes.js";

const row = (attributes) => ({
  localName: "tr",
  hasChildNodes: () => true,
  hasAttributes: () => true,
  getAttributeNames: () => Object.keys(attributes),
  getAttribute: (name) => attributes[name],
});

test("rows are alike if only their numbers differ, unless those are in a class or style", () => {
  const rows = new Lookalikes();
  assert.equal(rows.of(row({ id: "row-1" })), rows.of(row({ id: "row-22" })));
  assert.notEqual(rows.of(row({ class: "opacity-0" })), rows.of(row({ class: "opacity-100" })));
  assert.notEqual(rows.of(row({ style: "opacity: 0" })), rows.of(row({ style: "opacity: 1" })));
});

test("one hidden row ends the trust in its kind for good", () => {
  const kind = new Lookalikes();
  const countPlain = () => {
    for (let seen = 0; seen < 100; seen++) kind.count(true);
  };
  assert.equal(kind.arePlain, false);
  countPlain();
  assert.equal(kind.arePlain, true);
  kind.count(false);
  countPlain();
  assert.equal(kind.arePlain, false);
});

test("a kind answers for its elements only while all of them have agreed", () => {
  const [even, mixed] = [new Lookalikes(), new Lookalikes()];
  for (let row = 0; row < 100; row++) {
    even.agreed("display", () => "block");
    mixed.agreed("display", () => (row === 7 ? "none" : "block"));
  }
  assert.deepEqual(
    [even.agreed("display", () => "flex"), even.agreed("other", () => "flex"), mixed.agreed("display", () => "flex")],
    ["block", "flex", "flex"],
  );
});
