import { Failure } from "../failure.js";

/** @type {import("./tool.js").TabTool<"choose">} */
export const choose = { needs: "page", acts: true, run: () => Promise.reject(new Failure("internal", "Not built.")) };
