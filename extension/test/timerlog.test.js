// The guard's wrappers around a page's timers, in a page whose time the test moves on.
import assert from "node:assert/strict";
import test from "node:test";
import vm from "node:vm";
import { logTimers } from "../src/worker/guard/timers.js";

function newPage() {
  const page = { time: 60_000, isAgents: true, pending: new Map(), listeners: new Map(), log: undefined };
  let lastId = 0;
  function set(run, delay = 0) {
    if (this?.isNoWindow) throw new TypeError("Illegal invocation");
    page.pending.set(++lastId, { run, at: page.time + Number(delay) });
    return lastId;
  }
  const clear = (id) => void page.pending.delete(id);
  const window = vm.createContext({
    setTimeout: set,
    setInterval: set,
    requestAnimationFrame: set,
    requestIdleCallback: set,
    cancelIdleCallback: clear,
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
    performance: { now: () => page.time },
    document: { scripts: [] },
    addEventListener: (type, listener) => page.listeners.set(type, listener),
    CustomEvent,
    kit: { isAgents: () => page.isAgents, dispatch: ({ detail }) => Object.assign(page, { log: detail }) },
  });
  page.run = (script) => vm.runInContext(script, window);
  page.install = () => page.run(`(${logTimers})()`);
  page.advance = (ms) => {
    page.time += ms;
    for (const [id, { run, at }] of page.pending) if (at <= page.time && page.pending.delete(id)) run();
  };
  page.read = () => {
    page.listeners.get("cubby-timers")();
    return structuredClone(page.log);
  };
  page.run(`var window = globalThis; window[Symbol.for("cubby.turn")] = kit`);
  page.install();
  return page;
}

const awaited = (page) => page.read().timers.flatMap(({ delay, ranAt }) => (ranAt === undefined ? delay : []));

test("the page's handler, delay and receiver reach the browser as they were given", () => {
  const page = newPage();
  const id = page.run(`const kept = setTimeout; kept("save()", "300")`);
  assert.deepEqual(page.pending.get(id), { run: "save()", at: page.time + 300 });
  assert.deepEqual(awaited(page), [300]);
  assert.throws(() => page.run("({ isNoWindow: true, setTimeout }).setTimeout(() => {})"), /Illegal invocation/);
});

test("a timer that the page cancels leaves nothing behind", () => {
  const page = newPage();
  page.run("clearTimeout(setTimeout(() => {}, 50)); clearTimeout(setInterval(() => {}, 50))");
  page.run("cancelAnimationFrame(requestAnimationFrame(() => {}))");
  assert.deepEqual([page.pending.size, awaited(page)], [0, []]);
});

test("while no agent acts, nothing is logged and no timer is added", () => {
  const page = newPage();
  page.isAgents = false;
  page.run("setTimeout(() => {}, 50)");
  assert.deepEqual([page.pending.size, awaited(page)], [1, []]);
});

test("a document that is written anew is not wrapped again", () => {
  const page = newPage();
  for (let times = 0; times < 5; times++) {
    page.listeners.clear();
    page.run(`window[Symbol.for("cubby.turn")] = { isAgents: kit.isAgents, dispatch: kit.dispatch }`);
    page.install();
  }
  page.run("setTimeout(() => {}, 50)");
  assert.deepEqual([page.pending.size, awaited(page)], [2, [50]]);
});

test("a page may have globals of its own under the browser's names", () => {
  const page = newPage();
  page.run("var Reflect = {}, Map = null, Object = null, Number = null; setTimeout(() => {}, 50)");
  page.advance(50);
  assert.equal(page.read().timers[0].ranAt, page.time);
});

test("a page that never stops scheduling does not push out an awaited timer", () => {
  const page = newPage();
  page.run("setTimeout(() => {}, 900); (function loop() { setTimeout(loop, 1) })()");
  for (let ms = 0; ms < 800; ms++) page.advance(1);
  assert.deepEqual([awaited(page), page.read().isComplete], [[900, 1], true]);
});

test("a burst of timers is not doubled, and the log says that it lacks some", () => {
  const page = newPage();
  page.run("for (let count = 0; count < 5000; count++) setTimeout(() => {}, 50)");
  assert.deepEqual([page.pending.size, page.read().isComplete], [5300, false]);
});
