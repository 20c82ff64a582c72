// Measures Cubby's window with 100 browsers: how soon it is usable, how soon a change shows, and its cost while closed.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { environment } from "./cubby.mjs";
import { cpuMs, quantile, residentMB } from "./harness.mjs";

const browsers = 100;
const idleMs = 15_000;
const program = path.join(import.meta.dirname, "..", "cubby");

async function until(read) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(5)) {
    const value = await Promise.resolve()
      .then(read)
      .catch(() => undefined);
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${read}`);
}

function addBrowsers(home) {
  for (let i = 0; i < browsers; i++) {
    const dir = `${home}/instances/${i.toString(16).padStart(16, "0")}`;
    const record = { format: 2, name: `Shop ${i}`, defaultUrl: "about:blank", color: "#2563eb", secret: "unused" };
    fs.mkdirSync(dir, { recursive: true });
    fs.writeFileSync(`${dir}/instance.json`, JSON.stringify(record));
  }
}

async function attach(home) {
  const page = await until(async () => {
    const [port] = fs.readFileSync(`${home}/window/cubbywindow/DevToolsActivePort`, "utf8").split("\n");
    return (await (await fetch(`http://127.0.0.1:${port}/json/list`)).json()).find(({ url }) =>
      url.includes("/window/"),
    );
  });
  const socket = new WebSocket(page.webSocketDebuggerUrl);
  await once(socket, "open");
  const send = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    return JSON.parse((await once(socket, "message"))[0].data).result;
  };
  const evaluate = async (expression) =>
    (await send("Runtime.evaluate", { expression, awaitPromise: true }))?.result.value;
  // This gives the time at the end of the first frame in which a condition holds.
  const shownAt = (condition) =>
    evaluate(`new Promise(done => requestAnimationFrame(function look() {
      ${condition} ? setTimeout(() => done(Date.now())) : requestAnimationFrame(look);
    }))`);
  return { send, evaluate, shownAt };
}

async function idleCost(pid) {
  await sleep(2000);
  const before = cpuMs([pid]);
  await sleep(idleMs);
  return `${(((cpuMs([pid]) - before) / idleMs) * 1000).toFixed(2)} ms of CPU a second, ${residentMB([pid]).toFixed(0)} MB`;
}

async function samples(count, measure) {
  const times = [];
  for (let i = 0; i < count; i++) times.push(await measure(i));
  return `median ${quantile(times, 0.5)} ms, slowest ${Math.max(...times)} ms of ${count}`;
}

export async function ownWindow(root) {
  const env = environment(`${root}/window`, "--remote-debugging-port=0");
  const run = async (...args) => (await promisify(execFile)(program, args, { env })).stdout.trim();
  const report = (what, result) => console.log(`| ${what} | ${result} |`);
  const hasCards = `document.querySelectorAll(".card").length === ${browsers}`;
  addBrowsers(env.CUBBY_HOME);
  const server = spawn(program, ["serve"], { env, stdio: "ignore" });
  let page;
  try {
    await until(() => fs.existsSync(`${env.CUBBY_HOME}/endpoint.json`));
    // At its first start, Cubby writes the files that these bare records lack.
    await until(async () => {
      const before = cpuMs([server.pid]);
      await sleep(1000);
      return cpuMs([server.pid]) - before < 5;
    });
    console.log(`\n| The window, with ${browsers} browsers | Result |\n|---|---|`);
    report("Cubby before the window was opened", await idleCost(server.pid));
    const start = Date.now();
    await run("open");
    page = await attach(env.CUBBY_HOME);
    report(
      "From `cubby open` to all cards, with the browser's first start",
      `${(await page.shownAt(hasCards)) - start} ms`,
    );
    report("Cubby while the window is open", await idleCost(server.pid));
    const load = async () => {
      const url = await run("open", "--print");
      await page.send("Page.navigate", { url: "about:blank" });
      const begin = Date.now();
      await page.send("Page.navigate", { url });
      return (await until(() => page.shownAt(hasCards))) - begin;
    };
    report("From its address to all cards", await samples(10, load));
    const change = async (i) => {
      await sleep(200);
      const begin = Date.now();
      const shown = page.shownAt(`document.querySelector(".note")?.textContent === "Note ${i}"`);
      await run("note", "Shop 0", `Note ${i}`);
      return (await shown) - begin;
    };
    report("From the start of `cubby note` to the note on its card", await samples(30, change));
    await page.send("Browser.close");
    page = undefined;
    report("Cubby after the window was closed", await idleCost(server.pid));
  } finally {
    await page?.send("Browser.close");
    server.kill();
  }
}
