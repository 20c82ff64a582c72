import { readFile } from "../documents/file.js";
import { savePdf } from "../documents/save.js";
import { readPage } from "../read/read.js";

/** @type {import("./tool.js").TabTool<"page">} */
export const page = {
  needs: "page",
  onAnySite: ({ file }) => file !== undefined,
  intent: ({ file }) => (file ? "waits" : "looks"),
  run(step, params) {
    if (params.file) return readFile(step.signal, params.file, params, step.call.room);
    return params.output === "pdf" ? savePdf(step, params) : readPage(step, params);
  },
};
