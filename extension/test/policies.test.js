import assert from "node:assert/strict";
import test from "node:test";
import { asFailure, refusalOf } from "../src/worker/call/failure.js";

test("a policy that refuses the debugger is named, with who can lift it", () => {
  for (const [message, policy] of [
    ["Host access is restricted by policy.", /runtime_blocked_hosts.*administrator/],
    ["Screenshot capture is restricted by policy.", /DisableScreenshots.*administrator/],
  ])
    assert.match(refusalOf(new Error(message)), policy);
});

test("any other refusal of the debugger keeps Chrome's words", () => {
  assert.equal(refusalOf(new Error("Cannot attach to this target.")), "Cannot attach to this target.");
});

test("a page or a screenshot that a policy forbids is not accessible, and no retry is advised", () => {
  for (const [message, remedy] of [
    ["Taking screenshots has been disabled", /policy forbids screenshots.*administrator.*control_page/],
    ["This page cannot be scripted due to an ExtensionsSettings policy.", /runtime_blocked_hosts.*administrator/],
    ["The extensions gallery cannot be scripted.", /^The browser keeps extensions out/],
  ]) {
    const failure = asFailure(new Error(message));
    assert.equal(failure.code, "page_not_accessible", message);
    assert.match(failure.message, remedy);
  }
});
