// What is measured for Cubby alone.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { cubby } from "./cubby.mjs";
import { cpuMs, proportionalMB, quantile, residentMB, start, timed } from "./harness.mjs";

/** The tray rereads the disk once a minute, and each browser sends three heartbeats. */
const IDLE_MS = 60_000;

async function median(count, action) {
  const samples = [];
  for (let round = 0; round < count; round++) samples.push(await action(round));
  return quantile(samples, 0.5);
}

const row = (what, figure) => console.log(`| ${what} | ${figure} |`);
const connected = (answer) => assert(JSON.parse(answer.text).extension.connected);

export async function alone(root, url) {
  const adapter = cubby("stdio");
  console.log("\n| Cubby alone | Result |\n|---|---|");
  const startMs = await median(5, async (round) => {
    const { ms, result } = await timed(async () => {
      const product = await start(adapter, `${root}/start${round}`);
      await product.call("browserIsolation_local_instances");
      return product;
    });
    await result.stop();
    return ms;
  });
  row("From starting the relay, with Cubby off, to the first tool's answer", `${startMs.toFixed(0)} ms`);

  const product = await start(adapter, `${root}/alone`);
  const browsers = Array.from({ length: 8 }, (_, index) => adapter.ops(product.call, `${root}/alone`, `B${index}`));
  const openMs = async (open) => {
    const { ms, result } = await timed(open);
    connected(result);
    return ms;
  };
  try {
    row(
      "A first create, until connected",
      `${(await median(4, (round) => openMs(browsers[round].prepare))).toFixed(0)} ms`,
    );
    const launchMs = await median(4, (round) =>
      browsers[round].closeBrowser().then(() => openMs(browsers[round].launch)),
    );
    row("A later launch, until connected", `${launchMs.toFixed(0)} ms`);

    await sleep(5000);
    adapter.check(product.pids());
    const before = cpuMs(product.pids());
    await sleep(IDLE_MS);
    row(
      "Idle CPU of Cubby with its tray and of one relay, with four browsers",
      `${(((cpuMs(product.pids()) - before) / IDLE_MS) * 100).toFixed(3)} % of a core`,
    );

    row("Their resident memory then, added up", `${residentMB(product.pids()).toFixed(1)} MB`);
    row("The same, with the pages that they share counted once", `${proportionalMB(product.pids()).toFixed(1)} MB`);

    const [first] = browsers;
    await first.navigate(url("form"));
    const layers = [
      () => product.client.ping(),
      () => product.call("browserIsolation_control_connections"),
      first.tabs,
      () => first.evaluate("1"),
    ];
    const layerMs = [];
    for (const action of layers) layerMs.push((await median(300, async () => (await timed(action)).ms)).toFixed(2));
    row(
      "Back to back, a call that ends in the relay, in Cubby, in the browser, in the page",
      `${layerMs.join(", ")} ms`,
    );

    const costs = { Read: [], Query: [] };
    for (const page of ["table", "hugeTable"]) {
      await first.navigate(url(page));
      await first.settle();
      await first.screenshot(); // the first layout is the page's own cost
      for (const [what, action] of Object.entries({ Read: first.read, Query: () => first.find("Order 4321") })) {
        costs[what].push(await median(15, async () => (await timed(action)).ms));
      }
    }
    for (const [what, [small, large]] of Object.entries(costs)) {
      row(
        `${what} of 5,000 and of 50,000 rows`,
        `${small.toFixed(0)} and ${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times`,
      );
    }

    for (const browser of browsers) {
      await browser.prepare();
      await browser.navigate(url("form"));
    }
    await sleep(10_000);
    const rates = [];
    for (const count of [1, 2, 4, 8]) {
      const reads = 400;
      const work = async (browser) => {
        for (let done = 0; done < reads; done++) assert((await browser.read()).text.includes("END-OF-PAGE"));
      };
      const { ms } = await timed(() => Promise.all(browsers.slice(0, count).map(work)));
      rates.push(((count * reads * 1000) / ms).toFixed(0));
    }
    row("Reads of a form each second, with 1, 2, 4 and 8 browsers", rates.join(", "));
  } finally {
    await Promise.allSettled(browsers.map((browser) => browser.closeBrowser()));
    await product.stop();
  }
}
