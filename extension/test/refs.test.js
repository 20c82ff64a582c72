// A ref's number belongs to one page, whenever the worker is stopped.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { NeedsRefs, requireRefs, useRefNumbers } from "../src/page/selectors/refs.js";
import { seeded } from "./clock.js";

let stored = {};
/** The writes that the browser has not made yet. They are lost with the worker. */
let writes = [];
chrome.storage = {
  local: {
    get: async () => stored,
    set: (values) => new Promise((resolve) => writes.push(() => resolve(Object.assign(stored, values)))),
  },
};

let workers = 0;
function startWorker() {
  writes = [];
  return import(`../src/worker/frames/refs.js?${++workers}`);
}

function flush() {
  for (const write of writes.splice(0)) write();
}

async function reserve(worker) {
  const reserving = worker.reserveRefs();
  const turn = () => new Promise((resolve) => setImmediate(resolve));
  for (;;) {
    const block = await Promise.race([reserving, turn()]);
    if (block) return block;
    flush();
  }
}

test.beforeEach(() => {
  stored = {};
});

test("no number is given twice, though workers stop in mid-call and lose their last writes", async () => {
  const random = seeded(7);
  const used = new Set();
  let [worker, open] = [await startWorker(), []];
  for (let turn = 0; turn < 400; turn++) {
    const choice = random();
    if (choice < 0.45) {
      const block = await reserve(worker);
      const next = block.from + Math.floor(random() * 4);
      for (let number = block.from; number < next; number++) {
        assert.ok(!used.has(number), `${number} is given again in turn ${turn}`);
        used.add(number);
      }
      open.push([block, next]);
    } else if (choice < 0.85 && open.length) {
      worker.releaseRefs(...open.splice(Math.floor(random() * open.length), 1)[0], 1, 0);
    } else if (choice < 0.92) flush();
    else [worker, open] = [await startWorker(), []];
  }
  assert.ok(used.size > 100);
});

test("the numbers stay short across a restart between calls", async () => {
  const worker = await startWorker();
  worker.releaseRefs(await reserve(worker), 12, 1, 0);
  flush();
  assert.equal((await reserve(await startWorker())).from, 12);
});

test("a new worker, or numbers that were taken back, begin a new generation", async () => {
  const worker = await startWorker();
  const first = worker.refGenerationOf(1, 0);
  worker.releaseRefs(await reserve(worker), 5, 1, 0);
  assert.equal(worker.refGenerationOf(1, 0), first);
  worker.takeBackRefs(await reserve(worker), 1, 0);
  assert.notEqual(worker.refGenerationOf(1, 0), first);
  assert.deepEqual([worker.refGenerationOf(1, 3), worker.refGenerationOf(2, 0)], [first, first]);
  assert.equal((await reserve(worker)).from, 5);
  assert.notEqual((await startWorker()).refGenerationOf(2, 0), first);
});

test("a call that outlasts another in a page takes no number of that one's block", () => {
  const endSlow = useRefNumbers("generation", { from: 100, end: 200 });
  const endQuick = useRefNumbers("generation", { from: 200, end: 300 });
  assert.equal(requireRefs().next++, 200);
  assert.equal(endQuick(), 201);
  assert.equal(requireRefs().next++, 100);
  assert.equal(endSlow(), 101);
  assert.throws(requireRefs, NeedsRefs);
});
