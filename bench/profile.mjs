// Where a call's time goes: the CPU of each process on its way, and the worker's waits for Chrome.
import fs from "node:fs";
import { cubby } from "./cubby.mjs";
import { attach, WORKER } from "./devtools.mjs";
import { cpuMs, quantile, start, timed } from "./harness.mjs";

/** Runs in the extension's worker, and from then on notes each call that it makes to Chrome. */
function recordWaits() {
  globalThis.waits = [];
  const calls = {
    tabs: ["query", "get", "update"],
    windows: ["update"],
    scripting: ["executeScript"],
    debugger: ["sendCommand"],
  };
  for (const [api, names] of Object.entries(calls)) {
    for (const name of names) {
      const original = chrome[api][name];
      chrome[api][name] = (...args) => {
        const what = api === "debugger" ? args[1] : (/"name":"(\w+)/.exec(args[0].args?.[1])?.[1] ?? `${api}.${name}`);
        const wait = { what, begin: performance.now() };
        globalThis.waits.push(wait);
        return original(...args).finally(() => {
          wait.ms = performance.now() - wait.begin;
        });
      };
    }
  }
}

/** Attaches only for the moment, since an inspected worker is slower. */
async function inWorker(profileDir, expression) {
  const worker = await attach(profileDir, WORKER);
  const { result } = await worker.send("Runtime.evaluate", { expression, returnByValue: true });
  worker.close();
  return result.value;
}

/** The processes of a browser, by what they do. */
function browserProcesses(profileDir) {
  const kinds = { Browser: [], Network: [], Worker: [], Page: [], Drawing: [] };
  for (const pid of fs.readdirSync("/proc").filter(Number)) {
    const line = fs.existsSync(`/proc/${pid}`) ? fs.readFileSync(`/proc/${pid}/cmdline`, "utf8") : "";
    if (!line.includes(`--user-data-dir=${profileDir}`)) continue;
    if (!line.includes("--type=")) kinds.Browser.push(pid);
    else if (line.includes("NetworkService")) kinds.Network.push(pid);
    else if (line.includes("--extension-process")) kinds.Worker.push(pid);
    else if (line.includes("--type=renderer")) kinds.Page.push(pid);
    else if (line.includes("--type=gpu-process")) kinds.Drawing.push(pid);
  }
  return kinds;
}

export async function profile(root, url) {
  const samples = Number(process.env.N ?? 60);
  const product = await start(cubby("stdio", "--remote-debugging-port=0"), `${root}/profile`);
  try {
    const { profileDir } = JSON.parse((await product.prepare()).text);
    await product.navigate(url("form"));
    await new Promise((resolve) => setTimeout(resolve, 8000)); // a new browser is busy for a while
    await inWorker(profileDir, `(${recordWaits})()`);
    const rows = {
      "List tabs": product.tabs,
      Evaluate: (round) => product.evaluate(`7000 + ${round}`),
      Click: () => product.click("#save"),
      Fill: (round) => product.fill("#f1", `${round}`.padEnd(20, "x")),
      "Read a form": product.read,
      Screenshot: product.screenshot,
      "Navigate and read": (round) => product.navigateAndRead(url("form", round)),
      "Read 5,000 rows": product.read,
    };
    const [relay, server] = product.pids();
    const processes = () => ({
      Client: [process.pid],
      Relay: [relay],
      Cubby: [server],
      ...browserProcesses(profileDir),
    });
    const kinds = Object.keys(processes());
    console.log(`\n| Back to back, ms | Median | ${kinds.join(" | ")} | The worker's waits for Chrome |`);
    console.log(`|${"---|".repeat(kinds.length + 3)}`);
    for (const [row, act] of Object.entries(rows)) {
      if (row.includes("rows")) await product.navigate(url("table")).then(product.settle);
      for (let round = 0; round < 10; round++) await act(round);
      await inWorker(profileDir, "waits.length = 0");
      const pids = Object.values(processes());
      const before = pids.map(cpuMs);
      const times = [];
      for (let round = 0; round < samples; round++) times.push((await timed(() => act(round))).ms);
      const cpu = pids.map((own, at) => ((cpuMs(own) - before[at]) / samples).toFixed(2));
      const byName = {};
      for (const { what, ms } of await inWorker(profileDir, "waits")) byName[what] = [...(byName[what] ?? []), ms ?? 0];
      const waits = Object.entries(byName).map(([what, all]) => {
        const count = Math.round(all.length / samples);
        return `${count > 1 ? `${count} × ` : ""}${what} ${quantile(all, 0.5).toFixed(1)}`;
      });
      console.log(`| ${row} | ${quantile(times, 0.5).toFixed(1)} | ${cpu.join(" | ")} | ${waits.join(", ")} |`);
    }
  } finally {
    await product.stop();
  }
}
