import { readFile } from "../documents/file.js";
import { savePdf } from "../documents/save.js";
import { readPage } from "../read/read.js";
import { noteUnrest, settle } from "../settle/settle.js";
import { findTab } from "../tab/tabs.js";

/** A search after an action of the same batch is meant for what that action leads to. @param {import("../call/step.js").Step} step */
async function awaitOutcome(step) {
  noteUnrest(step, await settle(step));
  step.tab = await findTab(step.tab.id);
  await step.enterPage();
}

/** @type {import("./tool.js").TabTool<"page">} */
export const page = {
  needs: "page",
  onAnySite: ({ file }) => file !== undefined,
  intent: ({ file }) => (file ? "waits" : "looks"),
  async run(step, params) {
    if (params.file) return readFile(step.signal, params.file, params, step.call.room);
    if (params.query && step.call.effects) await awaitOutcome(step);
    return params.output === "pdf" ? savePdf(step, params) : readPage(step, params);
  },
};
