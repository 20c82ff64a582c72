import assert from "node:assert/strict";
import test from "node:test";
import { judgeStable } from "../src/worker/settle/stable.js";

const CHANGED_AT = 100_000;

/** Judges a text that has stood still for so long. */
function after(ms, { isTicking, isCounting, ...signs } = {}) {
  const now = CHANGED_AT + ms;
  const countedAt = isCounting ? now : CHANGED_AT;
  return judgeStable({
    now,
    changedAt: CHANGED_AT,
    countedAt,
    tickedAt: isTicking ? now : CHANGED_AT,
    streams: [],
    ...signs,
  });
}

test("each sign that more is coming makes the text stand still for longer", () => {
  const stream = (isAnswer, activeAt) => ({ streams: [{ path: "/chat", isAnswer, activeAt }] });
  for (const [ms, signs] of [
    [300, { hasStreamEnded: true }],
    [10_000, { hasStreamEnded: true, isBusy: true }],
    [1200, {}],
    [1200, stream(false, CHANGED_AT - 6000)],
    [3000, { isEmpty: true }],
    [3000, { isTicking: true }],
    [3000, { isHidden: true, hasDrawn: true }],
    [5000, stream(false, CHANGED_AT)],
    [10_000, { isBusy: true }],
    [20_000, { isTicking: true, isCounting: true }],
    [20_000, { isBusy: true, ...stream(true, 0) }],
  ])
    assert.deepEqual([after(ms - 1, signs).isStable, after(ms, signs).isStable], [false, true], JSON.stringify(signs));
});

test("a page that is not drawn, or is being left, is never stable", () => {
  assert.equal(after(600_000, { isHidden: true }).isStable, false);
  assert.equal(after(600_000, { isNavigating: true }).isStable, false);
});

test("a yes names the signs that it has outlasted", () => {
  assert.deepEqual(after(1200).notes, []);
  const { notes } = after(20_000, { isTicking: true, isBusy: true, streams: [{ path: "/chat", isAnswer: true }] });
  assert.match(notes.join(" "), /20 s.*\/chat.*busy.*clock/);
});
