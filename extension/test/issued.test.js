import assert from "node:assert/strict";
import test from "node:test";
import { issue, requireSameTarget } from "../src/page/selectors/issued.js";

/** Stands for a page's body, which has no row or title to read. */
class Element {
  isConnected = true;
  matches = () => false;
}
Object.assign(globalThis, { Element, ShadowRoot: class {}, innerWidth: 800, innerHeight: 600 });

test("past 50,000 selectors the oldest is refused, until it is read again", () => {
  const [read, other] = [new Element(), new Element()];
  const selector = (row) => `tr:nth-of-type(${row})`;
  const refusalOf = (row) => {
    globalThis.document = { body: other };
    return () => requireSameTarget(selector(row), other);
  };
  globalThis.document = { body: read };
  for (let row = 1; row <= 50_001; row++) issue(selector(row), read);
  assert.throws(refusalOf(1), /too long ago/);
  assert.throws(refusalOf(2), /matches another element/);
  assert.doesNotThrow(refusalOf(60_000));

  globalThis.document = { body: read };
  issue(selector(1), read);
  assert.throws(refusalOf(1), /matches another element/);
  assert.throws(refusalOf(2), /too long ago/);
});
