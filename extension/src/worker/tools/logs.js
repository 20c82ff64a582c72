import { readBody } from "../body/body.js";
import { isAllowedDownload, isFromAllowedSites, rule } from "../rules/sites.js";
import { describeDownload } from "../settle/downloads.js";
import { ConsoleLog } from "../tab/console.js";
import { awaitDownloadReports } from "../tab/owndownloads.js";

/** @typedef {import("../call/step.js").Step} Step */

const MAX_CHARS = 20_000;

/** @param {Step} step */
async function consoleOf(step) {
  const { session } = step;
  if (!session.console) {
    session.console = new ConsoleLog(step.tab.url ?? "");
    // Both replay what the current document has logged so far.
    await Promise.all([session.debugger.send("Runtime.enable"), session.debugger.send("Log.enable")]);
  }
  await session.debugger.ping();
  return session.console?.entries ?? [];
}

/** @param {Step} step */
async function networkOf(step) {
  const { traffic } = step.session;
  if (!traffic.log) {
    await step.session.debugger.keepBodies();
    step.note("Recording starts now. Reload or act, then ask again.");
  }
  traffic.log ??= [];
  return traffic.log;
}

/** @type {import("./tool.js").TabTool<"logs">} */
export const logs = {
  onAnySite: ({ kind }) => kind === "downloads",
  needs: "tab",
  intent: () => "waits",
  /** @returns {Promise<import("./tool.js").Result<"logs">>} */
  async run(step, { kind = "network", request, ...paging }) {
    /** @type {object[]} */
    let all;
    if (kind === "downloads") {
      const latest = await chrome.downloads.search({ orderBy: ["-startTime"], limit: 50 });
      await awaitDownloadReports(step.signal);
      all = latest
        .reverse()
        .filter((item) => isAllowedDownload(item))
        .map(describeDownload);
    } else {
      await step.enterPage();
      step.requireDebugger("logs");
      if (request) return readBody(step, request, paging);
      all = (kind === "console" ? await consoleOf(step) : await networkOf(step)).filter(isFromAllowedSites);
    }
    if (rule.sites) step.note("Entries of sites that the user has not allowed are left out.");
    let first = all.length;
    for (let size = 0; first > 0 && size < MAX_CHARS; first--) size += JSON.stringify(all[first - 1]).length;
    if (first > 0) step.note(`${first} older entries were left out.`);
    return { kind, entries: all.slice(first) };
  },
};
