import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import vm from "node:vm";
import { admitScript } from "../src/worker/script/scriptguard.js";
import { makeStoppable } from "../src/worker/script/stoppable.js";

/** A page whose timers and promises go on only when `tick` says so. `pay` and `nap` are its own functions. */
function newPage() {
  const page = { paid: 0, timers: [], listeners: new Set() };
  const context = vm.createContext({
    Event,
    AbortController,
    AbortSignal: { any: ([first]) => first },
    document: { createElement: () => Object.assign(new EventTarget(), { isConnected: true }) },
    pay: () => void page.paid++,
    nap: () => new Promise((resolve) => page.timers.push(resolve)),
    setTimeout: (callback) => page.timers.push(callback),
    setInterval: (callback) => page.listeners.add(callback),
    addEventListener: (type, callback, { signal }) => {
      if (type !== "tick" || page.listeners.has(callback)) return;
      page.listeners.add(callback);
      signal?.addEventListener("abort", () => page.listeners.delete(callback));
    },
    removeEventListener: (_, callback) => page.listeners.delete(callback),
  });
  page.run = (source, id = 1) => {
    vm.runInContext(`(${admitScript})(${id}, "")`, context);
    return vm.runInContext(makeStoppable(source, id), context);
  };
  page.stop = () => vm.runInContext("__cubby.stop()", context);
  page.tick = async () => {
    for (const callback of [...page.timers.splice(0), ...page.listeners]) callback();
    for (let turn = 0; turn < 50; turn++) await null;
  };
  return page;
}

for (const source of [
  "for (;;) { await nap(); pay() }",
  "const [wait, act] = [nap, pay]; while (true) act(await wait())",
  "for (;;) try { await nap().then(Promise.reject.bind(Promise)) } catch { pay() }",
  "async function* ticks() { for (;;) yield nap() }; for await (const _ of ticks()) pay()",
  "setInterval(() => pay(), 500)",
  "setInterval(pay, 500,)",
  "(function again() { pay(); setTimeout(again) })()",
  "const again = () => nap().then(pay).then(again); again()",
  "addEventListener('tick', pay)",
  "class Bot extends Object(Object) { go() { 'use strict'; pay(); setTimeout(this.go.bind(this)) } }; new Bot().go()",
]) {
  test(`a stop ends ${source}`, async () => {
    const page = newPage();
    page.run(`(async () => { ${source} })().catch(() => {})`).catch(() => {});
    for (let round = 0; round < 3; round++) await page.tick();
    const before = page.paid;
    assert(before >= 2, `it paid ${before} times before the stop`);
    page.stop();
    page.run("[0].map((zero) => zero)", 2);
    for (let round = 0; round < 3; round++) await page.tick();
    assert.equal(page.paid, before);
  });
}

test("a listener that the page has already is neither added again nor taken away", async () => {
  const page = newPage();
  page.listeners.add(page.run("pay"));
  page.run("addEventListener('tick', pay)");
  await page.tick();
  page.stop();
  await page.tick();
  assert.equal(page.paid, 2);
});

test("a later script can remove a listener, and cannot call a stopped function", () => {
  const page = newPage();
  page.run("function heard() {}; addEventListener('tick', heard); addEventListener('tick', heard)");
  assert.equal(page.listeners.size, 1);
  page.run("removeEventListener('tick', heard)", 2);
  assert.equal(page.listeners.size, 0);
  page.stop();
  assert.throws(() => page.run("heard()", 3), /stopped/);
});

test("the checks change no result, with the guard or without it", async () => {
  for (const source of [
    "[1, 2].map(n => n > 1 ? 'a' : n).join()",
    "eval('0') + (() => { let n = 0; a: for (const i of [1, 2]) if (i) for (;;) { do n++; while (n < 3); continue a } else n = 9; return n })()",
    "(a => b => ({ a, b }))(1)(2)",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a script's source
    "`a${[1].map(n => `${n}=>{`)}b${await 2}) {` + '=> await x' + /[/)]=>{/.source // () => {",
    "(await { a: [4] }).a[0] / 2 / (await -1) + await 2 * 3 + await await 1",
    "(function () { 'use strict'\n return this })()",
    "await new Promise(resolve => resolve(1)).then(n => n + 1).finally(() => 0)",
    "await async function () { return 3 }() + ({ await: 1, then2(a) { return a } }).await",
    "(() => { if (1) /[(]/.test(''); let n = 4; n++ / 2; switch (n) { case 5: return 1..toFixed(1) } })()",
    "await (async () => { let n = await 1\n n += await null?.[0]?.(1) ?? 2\n ++n\n return n })()",
    "await Promise.resolve(1).then(async n => await n).then(n => await_ = n)",
  ]) {
    const whole = `(async () => JSON.stringify(${source}\n))()`;
    const wanted = await vm.runInNewContext(whole);
    assert.equal(await newPage().run(whole), wanted, source);
    assert.equal(await vm.runInNewContext(makeStoppable(whole, 1)), wanted, source);
  }
});

test("a script that can leave nothing behind stays as it is", () => {
  for (const source of ["document.title", "send('a => b')", "if (a) { a.click() }", "a) => ("])
    assert.equal(makeStoppable(source, 1), source);
});

test("an await outside an async function stays a syntax error, by which control_exec tells a function's body", () => {
  assert.throws(() => new vm.Script(makeStoppable("const a = await b(); a", 1)), SyntaxError);
});
