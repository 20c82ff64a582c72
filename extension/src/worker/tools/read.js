import { readPage } from "../read/read.js";

/** @type {import("./tool.js").TabTool<"page">} */
export const page = { needs: "page", intent: () => "looks", run: readPage };
