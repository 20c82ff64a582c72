// Run it through scripts/bench-round.sh [SIZE...] [Cubby|Playwright]. WAY=task_run picks ways by a part of their names. TRACE=1 prints every call and reply.
import fs from "node:fs";
import os from "node:os";
import { proportionalMB, timed } from "../harness.mjs";
import { tokens } from "../tasks/agent.mjs";
import { printTable } from "../tasks/report.mjs";
import { check, emptyRepository, makeAccounts } from "./accounts.mjs";
import { prepareCubby } from "./cubby.mjs";
import { preparePlaywright } from "./playwright.mjs";

const products = { Cubby: prepareCubby, Playwright: preparePlaywright };
const given = process.argv.slice(2);
const sizes = given.some(Number) ? given.map(Number).filter(Boolean) : [3, 30];
const named = Object.keys(products).filter((name) => given.includes(name));

/** A process may end while it is read. */
function unlessGone(read, fallback) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function withDescendants(roots) {
  const parentOf = (pid) => Number(fs.readFileSync(`/proc/${pid}/stat`, "utf8").match(/.*\) \S (\d+)/s)[1]);
  const all = fs.readdirSync("/proc").map(Number).filter(Boolean);
  const parents = all.map((pid) => unlessGone(() => parentOf(pid)));
  const family = new Set(roots);
  for (const parent of family) for (const [i, pid] of all.entries()) if (parents[i] === parent) family.add(pid);
  return [...family];
}

const memoryMB = (roots) =>
  withDescendants(roots).reduce((total, pid) => total + unlessGone(() => proportionalMB([pid]), 0), 0);

const toolList = ({ tools }) =>
  tokens(JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))));

async function measure(way, accounts, servers) {
  const cost = { calls: 0, tokens: 0, peakMB: 0 };
  async function paid(server, tool, args) {
    const request = `${tool} ${JSON.stringify(args)}`;
    const { text } = await server.call(tool, args);
    if (process.env.TRACE) console.error(`\n> ${request}\n< ${text}`);
    cost.calls++;
    cost.tokens += tokens(request) + tokens(text);
    return text;
  }
  const { repository = "reports" } = way;
  const url = await emptyRepository(repository);
  const roots = servers.flatMap((server) => server.pids());
  const sampling = setInterval(() => {
    cost.peakMB = Math.max(cost.peakMB, memoryMB(roots));
  }, 1000);
  const { ms, result } = await timed(() => way(paid, accounts, url)).finally(() => clearInterval(sampling));
  await check(repository, accounts, result);
  const listed = servers.reduce((total, server) => total + toolList(server), 0);
  return [cost.calls, cost.tokens, ms / 1000, cost.peakMB, listed].map((n) => Math.round(n).toLocaleString("en"));
}

const root = fs.mkdtempSync(`${os.tmpdir()}/bench-`);
const rows = [];
try {
  console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.versions.node}\n`);
  const accounts = await makeAccounts(Math.max(...sizes));
  for (const name of named.length ? named : Object.keys(products)) {
    const product = await products[name](`${root}/${name}`, accounts);
    try {
      await product.setUp();
      for (const [title, way] of Object.entries(product.ways).filter(([title]) =>
        title.includes(process.env.WAY ?? ""),
      ))
        for (const size of sizes) {
          const some = accounts.slice(0, size);
          rows.push([title, size, ...(await measure(way, some, product.choose(some)))]);
          console.error(`## ${rows.at(-1).join(" | ")}`);
        }
    } finally {
      await product.stop();
    }
  }
} finally {
  printTable(["Way", "Accounts", "Calls", "Tokens", "Seconds", "Peak memory, MB", "Tokens of the tool lists"], rows);
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
