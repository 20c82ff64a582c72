import assert from "node:assert/strict";
import test from "node:test";
import { changeAt, timersCausedBy } from "../src/page/settle/timers.js";

const CLICK = { from: 1000, to: 1005, longestMs: 500, links: 6 };

/** A timer that sets itself again, each time that it runs. */
function loop(setAt, delay, gap = delay) {
  return Array.from({ length: 20 }, (_, at) => ({ setAt: setAt + at * gap, delay, ranAt: setAt + (at + 1) * gap }));
}

test("only a short timer that is set during an input or just after it is the input's", () => {
  const [before, debounce, toast, effect, later] = [
    { setAt: 990, delay: 100 },
    { setAt: 1002, delay: 300 },
    { setAt: 1003, delay: 900 },
    { setAt: 1015, delay: 0 },
    { setAt: 1100, delay: 100 },
  ];
  assert.deepEqual(timersCausedBy([before, debounce, toast, effect, later], [CLICK]), [debounce, effect]);
});

test("a chain is followed, but a loop only briefly", () => {
  assert.equal(timersCausedBy(loop(1001, 300), [CLICK]).length, 2);
  assert.equal(timersCausedBy(loop(1001, 0, 30), [CLICK]).length, 6);
  assert.equal(timersCausedBy(loop(50, 300), [CLICK]).length, 0);
});

test("a change is followed by the callbacks that were waiting then, and by no others", () => {
  const pieces = loop(1001, 0, 200);
  const toast = { setAt: 3190, delay: 3000 };
  assert.deepEqual(timersCausedBy([...pieces.slice(9), toast], [CLICK, changeAt(3205)]), pieces.slice(9, 12));
});

test("a queue of idle work is followed past callbacks that change nothing, but not for ever", () => {
  const queue = loop(1001, 0, 200).map((timer) => ({ ...timer, isIdle: true }));
  assert.deepEqual(timersCausedBy(queue, [changeAt(1005)]), queue.slice(0, 16));
  const starved = { setAt: 1000, delay: 0, isIdle: true };
  assert.deepEqual(timersCausedBy([starved], [changeAt(2500)]), [starved]);
});
