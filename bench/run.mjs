// Run it through scripts/bench.sh [NAME...]. A name picks products by a part of theirs, or is "alone", "profile", "scale" or "window".
// N sets the number of samples. BASELINE names another build of Cubby, which then stands among the peers.
import fs from "node:fs";
import os from "node:os";
import { alone } from "./alone.mjs";
import { compare } from "./compare.mjs";
import { cubby } from "./cubby.mjs";
import { servePages } from "./pages.mjs";
import { agentBrowser, devtools, playwright } from "./peers.mjs";
import { profile } from "./profile.mjs";
import { scale } from "./scale.mjs";
import { ownWindow } from "./window.mjs";

const adapters = {
  "Cubby stdio": cubby("stdio"),
  "Cubby HTTP": cubby("http"),
  "Cubby SSE": cubby("sse"),
  "Playwright MCP": playwright,
  "chrome-devtools-mcp": devtools,
  "agent-browser": agentBrowser,
  ...(process.env.BASELINE && { "Baseline stdio": cubby("stdio", undefined, process.env.BASELINE) }),
};
const picks = process.argv.slice(2);
const isPicked = (name) => picks.length === 0 || picks.some((pick) => name.includes(pick));
const chosen = Object.entries(adapters).filter(([name]) => isPicked(name));

const root = fs.mkdtempSync(`${os.tmpdir()}/bench-`);
const { server, url } = await servePages();
try {
  console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.versions.node}\n`);
  if (chosen.length && !(await compare(Object.fromEntries(chosen), root, url))) process.exitCode = 1;
  if (isPicked("alone")) await alone(root, url);
  if (isPicked("profile")) await profile(root, url);
  if (isPicked("scale")) await scale(root);
  if (isPicked("window")) await ownWindow(root);
} finally {
  server.close();
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
