// Measures all products interleaved, and checks after each action that it really happened.
import assert from "node:assert/strict";
import { proportionalMB, quantile, residentMB, start, timed } from "./harness.mjs";

const SAMPLES = Number(process.env.N ?? 40);
const has = (answer, part) => assert(answer.text.includes(part), `the reply lacks ${part}`);
const inPage = async (product, js) => has(await product.evaluate(`(${js}) ? 'pa' + 'ssed' : 'failed'`), "passed");

export async function compare(adapters, root, url) {
  const names = Object.keys(adapters);
  const products = {};
  /** By row and product: samples and a detail, or one value, or an error. */
  const rows = {};
  const cell = (row, name) => {
    rows[row] ??= {};
    rows[row][name] ??= { ms: [] };
    return rows[row][name];
  };
  const each = async (action) => {
    for (const name of names) await action(products[name], name);
  };
  const note = (row, read) => each((product, name) => Object.assign(cell(row, name), { value: read(product) }));
  const open = (page) =>
    each(async (product) => {
      await product.navigate(url(page));
      await product.settle?.();
    });

  // One warm-up round, then the samples; the order of the products rotates. Checks are not timed.
  async function measure(row, act, check) {
    console.error(row);
    for (let round = 0; round <= SAMPLES; round++) {
      for (const offset of names.keys()) {
        const name = names[(round + offset) % names.length];
        const own = cell(row, name);
        if (own.error) continue;
        try {
          const { ms, result } = await timed(() => act(products[name], round));
          own.detail = await check(result, products[name], round);
          if (round) own.ms.push(ms);
        } catch (error) {
          own.error = error.message;
        }
      }
    }
  }

  try {
    for (const [index, name] of names.entries()) {
      const product = await start(adapters[name], `${root}/${index}`, 19301 + index);
      products[name] = product;
      await product.prepare?.();
    }
    await open("form");
    await each(async (product) => {
      const { text } = await product.read();
      product.button = product.adapter.ref(text, "button", "Save");
      product.field = product.adapter.ref(text, "textbox", "Field 1");
    });
    const typed = (round) => `${round}`.padEnd(20, "x");
    const read = (page) => (answer) => {
      has(answer, `${page} v0.`);
      has(answer, "END-OF-PAGE");
      return `${(Buffer.byteLength(answer.text) / 1000).toFixed(1)} kB`;
    };
    await measure(
      "List tabs",
      (p) => p.tabs(),
      (answer) => has(answer, "/form"),
    );
    await measure(
      "Evaluate",
      (p, round) => p.evaluate(`7000 + ${round}`),
      (answer, _, round) => has(answer, `${7000 + round}`),
    );
    await measure(
      "Click",
      (p) => p.click(p.button),
      (_, p, round) => inPage(p, `window.clicks === ${round + 1}`),
    );
    await measure(
      "Fill",
      (p, round) => p.fill(p.field, typed(round)),
      (_, p, round) => inPage(p, `window.typed === '${typed(round)}' && f1.value === window.typed`),
    );
    await measure("Read a form", (p) => p.read(), read("form"));
    await measure(
      "Screenshot",
      (p) => p.screenshot(),
      ({ reply }) => {
        const png = Buffer.from(reply.content.find((block) => block.data?.startsWith("iVBORw0KGgo")).data, "base64");
        return `${png.readUInt32BE(16)}×${png.readUInt32BE(20)}`;
      },
    );
    const navigateAndRead = (p, address) => p.navigateAndRead?.(address) ?? p.navigate(address).then(p.read);
    await measure(
      "Navigate and read",
      (p, round) => navigateAndRead(p, url("form", round + 1)),
      (answer, _, round) => {
        has(answer, `form v${round + 1}.`);
        has(answer, "END-OF-PAGE");
      },
    );
    await open("article");
    await measure("Read an article", (p) => p.read(), read("article"));
    await note("Memory in use, MB", (product) => residentMB(product.pids()));
    await note("The same, proportional, MB", (product) => proportionalMB(product.pids()));
    await each((product) => product.adapter.check?.(product.pids()));
    await note("Tool list, kB", (product) => JSON.stringify(product.tools).length / 1000);
  } finally {
    await Promise.allSettled(Object.values(products).map((product) => product.stop()));
  }
  print(rows, names);
  return !Object.values(rows).some((cells) => names.some((name) => name.startsWith("Cubby") && cells[name].error));
}

function print(rows, names) {
  const figure = (own) => (own.error ? Number.POSITIVE_INFINITY : (own.value ?? quantile(own.ms, 0.5)));
  const round = (number) => number.toFixed(number < 20 ? 1 : 0);
  const show = (own) => {
    if (own.error) return `failed: ${own.error.slice(0, 80).replace(/\s+/g, " ")}`;
    if (own.value !== undefined) return round(own.value);
    return `${round(figure(own))} / ${round(quantile(own.ms, 0.95))}${own.detail ? ` (${own.detail})` : ""}`;
  };
  console.log(`| Median / 95th percentile, ms | Ratio | ${names.join(" | ")} |\n|${"---|".repeat(names.length + 2)}`);
  for (const [row, cells] of Object.entries(rows)) {
    const best = Math.min(...names.filter((name) => !name.startsWith("Cubby")).map((name) => figure(cells[name])));
    const ratio = (figure(cells[names[0]]) / best).toPrecision(2);
    console.log(`| ${row} | ${ratio} | ${names.map((name) => show(cells[name])).join(" | ")} |`);
  }
}
