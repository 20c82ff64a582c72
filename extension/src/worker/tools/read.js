import { readFile } from "../documents/file.js";
import { savePdf } from "../documents/save.js";
import { readPage } from "../read/read.js";
import { Draft } from "../settle/draft.js";
import { noteUnrest, settle } from "../settle/settle.js";
import { findTab } from "../tab/tabs.js";

/**
 * A search after an action of the same batch is meant for what that action leads to.
 * @param {import("../call/step.js").Step} step @param {import("../protocol.js").Params["page"]} params @param {number} frameId that of the action
 */
async function searchAtRest(step, params, frameId) {
  const draft = new Draft(step, async () => {
    step.tab = await findTab(step.tab.id);
    await step.enterPage();
    return readPage(step, params);
  });
  // A json read binds its selectors to what it lists, which a draft that nobody sees must not do.
  const whileQuiet = (params.format ?? "json") === "json" ? undefined : () => draft.make();
  noteUnrest(step, await settle(step, { frames: () => new Set([0, frameId]), whileQuiet }));
  return draft.finish();
}

/** @type {import("./tool.js").TabTool<"page">} */
export const page = {
  needs: "page",
  onAnySite: ({ file }) => file !== undefined,
  intent: ({ file }) => (file ? "waits" : "looks"),
  async run(step, params) {
    if (params.file) return readFile(step.signal, params.file, params, step.call.room);
    if (params.output === "pdf") return savePdf(step, params);
    const { effects } = step.call;
    return params.query && effects ? searchAtRest(step, params, effects.frameId) : readPage(step, params);
  },
};
