// A receipt may say that input was stopped only if none of it got through.
import assert from "node:assert/strict";
import test from "node:test";

const early = {};
globalThis[Symbol.for("cubby.early")] = early;
globalThis.addEventListener = () => {};
const { endWatch, renewWatch, watchInput } = await import("../src/page/input/watch.js");

let now = 0;
performance.now = () => now;

/** Gives the page an event, and says whether its listeners got it. */
function arrives(type, hits) {
  let isStopped = false;
  const stop = () => {
    isStopped = true;
  };
  early.onInput({ type, hits, isTrusted: true, timeStamp: now, preventDefault() {}, stopImmediatePropagation: stop });
  return !isStopped;
}

test.beforeEach(() => watchInput({}, ["pointerdown", "click"], (event) => event.hits));

test("the rest of a stopped press is stopped too, also after a long hold", () => {
  assert.ok(!arrives("pointerdown", false));
  now += 5000;
  renewWatch();
  assert.ok(!arrives("click", true));
  assert.equal(endWatch().arrival, "offTarget");
});

test("input that is too slow to be taken for Cubby's voids the proof", () => {
  assert.ok(!arrives("pointerdown", false));
  now += 5000;
  assert.ok(arrives("click", true));
  assert.equal(endWatch().arrival, "strayed");
});

test("so does slow input of which nothing was seen before", () => {
  now += 5000;
  assert.ok(arrives("pointerdown", true));
  assert.equal(endWatch().arrival, "strayed");
});

test("the person's click elsewhere does not keep Cubby's from being judged", () => {
  assert.ok(arrives("click", undefined));
  assert.ok(arrives("pointerdown", true));
  assert.equal(endWatch().arrival, "landed");
});
