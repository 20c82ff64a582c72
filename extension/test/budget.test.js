import assert from "node:assert/strict";
import { test } from "node:test";
import { fittingLength } from "../src/shared/budget.js";

test("a reply of costly characters stays within 20,000 tokens", () => {
  // The o200k tokens of one character, as measured on random text of each kind.
  const costs = { 的: 1.38, 鑫: 1.9, 㐀: 2.8, ꀀ: 2.8, a1: 1, "7 ": 1, "e\u0316": 1.4 };
  for (const [sample, cost] of Object.entries(costs))
    assert.ok(fittingLength(sample.repeat(40_000)) * cost < 19_500, sample);
});

test("words are not cut short for that", () => {
  assert.ok(fittingLength("The quick brown fox jumps over the lazy dog. ".repeat(1000)) > 35_000);
  assert.ok(fittingLength("这是一段普通的中文。".repeat(3000)) > 13_000);
});
