import assert from "node:assert/strict";
import { test } from "node:test";
import { ANY_HOST, hostOf, judge, modeOn } from "../src/worker/modes/verdict.js";

const modes = { mode: "ask", sites: { "bank.example": "read-only", "help.bank.example": "full", "[::1]": "browse" } };

test("the most specific site gives the mode, whatever the port or a final dot", () => {
  for (const [url, mode] of [
    ["https://www.bank.example.:8443/", "read-only"],
    ["blob:https://bank.example/1", "read-only"],
    ["https://a.help.bank.example/", "full"],
    ["https://notbank.example/", "ask"],
    ["http://constructor/", "ask"],
    ["http://[::1]:81/", "browse"],
    ["about:blank", "ask"],
  ])
    assert.equal(modeOn(modes, hostOf(url)), mode, url);
  assert.equal(modeOn(modes, ANY_HOST), "read-only");
});

test("an approval or a grant lifts only ask, and only on its own host", () => {
  assert.deepEqual(judge({ ...modes, granted: ["a.example"] }, ["a.example", "b.example"], "submit").heldOn, [
    "b.example",
  ]);
  assert.deepEqual(judge(modes, ["a.example"], "submit", ["a.example"]).heldOn, []);
  assert.equal(judge({ ...modes, isApproved: true }, ["a.example", "bank.example"], "type").refusal.mode, "read-only");
});
