// Run it through scripts/bench-tasks.sh [WORD...]. A word picks products or tasks by a part of their names, or is
// "outlines", "times" or "budgets". TRACE=1 prints every call and reply.
import fs from "node:fs";
import os from "node:os";
import { start, timed } from "../harness.mjs";
import { newAgent, toolListTokens } from "./agent.mjs";
import { dokuwiki } from "./dokuwiki.mjs";
import { agentBrowserBatchDriver, agentBrowserDriver } from "./drivers/agent-browser.mjs";
import { cubbyDriver } from "./drivers/cubby.mjs";
import { devtoolsDriver } from "./drivers/devtools.mjs";
import { playwrightChangesDriver, playwrightQuietDriver } from "./drivers/playwright.mjs";
import { gitea } from "./gitea.mjs";
import { kits } from "./kits.mjs";
import { budgets, outlineTimes, pageTokens } from "./reads.mjs";
import { printOutlines, printTasks, printToolLists } from "./report.mjs";
import { roundcube } from "./roundcube.mjs";
import { serveSite } from "./site.mjs";
import { wordpress } from "./wordpress.mjs";

const drivers = {
  Cubby: cubbyDriver,
  "Playwright MCP, quiet": playwrightQuietDriver,
  "Playwright MCP, changes": playwrightChangesDriver,
  "chrome-devtools-mcp": devtoolsDriver,
  "agent-browser, single calls": agentBrowserDriver,
  "agent-browser, batches": agentBrowserBatchDriver,
};
const picks = process.argv.slice(2);
const named = Object.keys(drivers).filter((name) => picks.some((pick) => name.includes(pick)));
const parts = picks.filter((pick) => !named.some((name) => name.includes(pick)));
const isPicked = (name) => parts.length === 0 || parts.some((part) => name.includes(part));

async function attempt(product, driver, task) {
  const agent = newAgent(product, driver, task.words);
  const began = Date.now();
  try {
    const { ms, result } = await timed(() => task.run(agent));
    await task.check(result, began);
    return { ...agent.cost, ms };
  } catch (error) {
    return { error: error.message };
  }
}

/** By task and product, by page and product, and by product. */
const [costs, pages, toolLists] = [{}, {}, {}];

async function work(name, product, app) {
  const title = (task) => `${app.name}: ${task.name}`;
  const readsPages = isPicked("outlines") && drivers[name].wholePage;
  if (!readsPages && !app.tasks.some((task) => isPicked(title(task)))) return;
  await app.reset();
  for (const task of app.tasks.filter((one) => one === app.signIn || isPicked(title(one)))) {
    if (!app.signIn) await app.reset();
    const cost = await attempt(product, drivers[name], task);
    if (!cost.error)
      cost.input = cost.conversation + (cost.calls + 1) * (toolLists[name].list + toolLists[name].instructions);
    console.error(`## ${name}, ${title(task)}: ${JSON.stringify(cost)}`);
    costs[title(task)] = { ...costs[title(task)], [name]: cost };
  }
  for (const url of readsPages ? app.pages : []) {
    const page = `${app.name} ${new URL(url).pathname}`;
    pages[page] = { ...pages[page], [name]: await pageTokens(product, drivers[name], url) };
  }
}

const root = fs.mkdtempSync(`${os.tmpdir()}/bench-`);
const site = await serveSite(`${root}/site`);
try {
  console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.versions.node}\n`);
  for (const [index, name] of (named.length ? named : Object.keys(drivers)).entries()) {
    const product = await start(drivers[name].adapter, `${root}/${index}`, 19311 + index);
    try {
      toolLists[name] = await toolListTokens(product);
      await product.prepare?.();
      await product.navigate("about:blank");
      for (const app of [gitea, wordpress, roundcube, dokuwiki, ...kits(site)]) await work(name, product, app);
      if (name === "Cubby" && isPicked("times")) await outlineTimes(product);
      if (name === "Cubby" && isPicked("budgets") && !(await budgets(product))) process.exitCode = 1;
    } finally {
      await product.stop();
    }
  }
  printTasks(costs);
  printToolLists(toolLists);
  printOutlines(pages);
  if (Object.values(costs).some(({ Cubby }) => Cubby?.error)) process.exitCode = 1;
} finally {
  site.server.close();
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
