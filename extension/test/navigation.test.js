import assert from "node:assert/strict";
import test from "node:test";
import { Navigation } from "../src/worker/settle/navigation.js";

/** Each event is its name, its frame and its address. */
function after(destination, ...events) {
  const navigation = new Navigation();
  navigation.expect(destination);
  for (const [name, frameId = 0, url] of events) navigation.note({ name, detail: { frameId, url, error: "refused" } });
  return navigation;
}

test("a navigation moves on only by its own events", () => {
  for (const [stage, destination, ...events] of [
    ["requested", "new", ["parsed"], ["committed"]],
    ["begun", "new", ["navigating"], ["parsed"], ["committed", 3], ["moved", 0, "old#part"]],
    ["committed", "new", ["navigating"], ["committed"], ["moved", 0, "new"]],
    ["done", "new", ["navigating"], ["committed"], ["parsed"]],
    ["done", "old#part", ["moved", 0, "old#part"]],
    ["done", undefined, ["moved", 0, "anywhere"]],
    ["none", undefined, ["navigating", 3]],
  ])
    assert.equal(after(destination, ...events).stage, stage, JSON.stringify(events));
});

test("a failure counts only before the commit, and until the next attempt", () => {
  assert.deepEqual(after("new", ["navigating"], ["failed", 0, "new"]).failure, { url: "new", error: "refused" });
  assert.equal(after("new", ["navigating"], ["committed"], ["failed"]).failure, undefined);
  assert.equal(after("new", ["navigating"], ["failed"], ["navigating"]).failure, undefined);
});
