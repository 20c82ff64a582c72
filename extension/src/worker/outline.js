import { Failure } from "./failure.js";

/** @param {import("./step.js").Step} _step @param {import("./protocol.js").Params["page"]} _params @returns {Promise<import("./tools/tool.js").Result<"page">>} */
export function readOutline(_step, _params) {
  return Promise.reject(new Failure("internal", "Not built."));
}
