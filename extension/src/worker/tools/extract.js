import { Failure } from "../failure.js";

/** @type {import("./tool.js").TabTool<"extract">} */
export const extract = { needs: "page", run: () => Promise.reject(new Failure("internal", "Not built.")) };
