// What ten times the page costs in each format. A reply holds only the start of a page, so the reads go to a file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { cubby } from "./cubby.mjs";
import { attach, WORKER } from "./devtools.mjs";
import { quantile, start, timed } from "./harness.mjs";
import { article, servePages, table } from "./pages.mjs";

const SAMPLES = Number(process.env.N ?? 5);
const READS = {
  json: ["page", { format: "json", output: "file" }],
  Outline: ["page", { format: "outline", output: "file" }],
  Markdown: ["page", { format: "markdown", output: "file" }],
  Query: ["page", { query: "END-OF-PAGE" }],
  Changes: ["click", { selector: "#change", observe: true }],
};
const BUTTON = `<button id=change onclick="this.textContent = 'Round ' + 'x'.repeat(++window.round)">Change</button><script>round = 0</script>`;
const PAGES = [
  { name: "rows", size: 1000, make: table, reads: { ...READS, Rows: ["extract", { output: "csv" }] } },
  { name: "sections", size: 100, make: article, reads: READS },
];

/** A read that stopped early would look cheap. */
function assertWhole(text) {
  const { path, matches, changes, complete } = JSON.parse(text);
  if (complete !== undefined) assert(complete, text);
  else if (path) assert.match(fs.readFileSync(path, "utf8"), /END-OF-PAGE/);
  else assert(matches === 1 || changes?.includes("Round x"), text);
}

const bytesOf = ({ selfSize, children }) => children.reduce((sum, child) => sum + bytesOf(child), selfSize);

/** All that the page script and the worker allocate. It bounds their peak, and does not depend on when garbage is collected. */
async function allocatedMB(profileDir, url, read) {
  const heaps = [await attach(profileDir, url), await attach(profileDir, WORKER)];
  const sampling = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  for (const heap of heaps) await heap.send("HeapProfiler.startSampling", sampling);
  await read();
  let bytes = 0;
  for (const heap of heaps) {
    bytes += bytesOf((await heap.send("HeapProfiler.stopSampling")).profile.head);
    heap.close();
  }
  return bytes / 2 ** 20;
}

async function costsOf(product, profileDir, url, reads) {
  await product.navigate(url);
  await product.settle();
  const costs = {};
  for (const [format, [tool, args]] of Object.entries(reads)) {
    const read = () => product.call(`browserIsolation_control_${tool}`, { isolationName: "Bench", ...args });
    assertWhole((await read()).text);
    const times = [];
    for (let round = 0; round < SAMPLES; round++) times.push((await timed(read)).ms);
    costs[format] = { ms: quantile(times, 0.5), mb: await allocatedMB(profileDir, url, read) };
  }
  return costs;
}

export async function scale(root) {
  const product = await start(cubby("stdio", "--remote-debugging-port=0"), `${root}/scale`);
  try {
    const { profileDir } = JSON.parse((await product.prepare()).text);
    console.log("\n| Ten times the page | ms | Times | Allocated MB | Times |\n|---|---|---|---|---|");
    for (const { name, size, make, reads } of PAGES) {
      const { server, url } = await servePages({ small: BUTTON + make(size), large: BUTTON + make(10 * size) });
      try {
        const small = await costsOf(product, profileDir, url("small"), reads);
        const large = await costsOf(product, profileDir, url("large"), reads);
        for (const format in reads) {
          const figures = ["ms", "mb"].flatMap((unit) => {
            const [one, ten] = [small[format][unit], large[format][unit]];
            return [`${one.toFixed(0)} and ${ten.toFixed(0)}`, (ten / one).toFixed(1)];
          });
          console.log(`| ${format}, ${size} and ${10 * size} ${name} | ${figures.join(" | ")} |`);
        }
      } finally {
        server.close();
      }
    }
  } finally {
    await product.stop();
  }
}
