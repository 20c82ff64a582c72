import assert from "node:assert/strict";
import test from "node:test";
import { listenForInput } from "../src/page/settle/inputs.js";
import { changeAt, pendingTimers, timersCausedBy } from "../src/page/settle/timers.js";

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

test("a timer that a debounce renews between slow keys is put down to the typing", async (t) => {
  let now = 10_000;
  const [target, timers] = [new EventTarget(), []];
  t.mock.method(performance, "now", () => now);
  for (const name of ["addEventListener", "removeEventListener", "dispatchEvent"])
    globalThis[name] = target[name].bind(target);
  addEventListener("cubby-timers", () =>
    dispatchEvent(new CustomEvent("cubby-timer-log", { detail: { isComplete: true, timers } })),
  );
  listenForInput();
  const send = async (type, at) => {
    now = at;
    dispatchEvent(new Event(type));
    await new Promise((resolve) => setTimeout(resolve, 5));
  };
  for (const at of [10_000, 10_300, 10_600, 10_900]) await send("input", at);
  timers.push({ setAt: 10_000, delay: 500, ranAt: 10_500 }, { setAt: 10_500, delay: 300, ranAt: 10_800 });
  timers.push({ setAt: 10_800, delay: 300, ranAt: 11_100 }, { setAt: 11_100, delay: 300 });
  now = 11_200;
  assert.equal(pendingTimers([]).dueInMs, 200);

  await send("focusin", 11_500);
  await send("input", 11_800);
  timers.splice(0, 4, { setAt: 11_650, delay: 400 });
  assert.equal(pendingTimers([]).dueInMs, undefined);
});
