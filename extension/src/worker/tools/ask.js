// The browser's part of control_ask. Cubby itself keeps the requests and their answers.
import { asFailure } from "../call/failure.js";
import { onTarget, retryWhileBlocked } from "../frames/target.js";
import { highlight } from "../person/highlight.js";
import { bringToFront } from "../tab/tabs.js";
import { wait } from "./wait.js";

/** @typedef {import("../call/step.js").Step} Step */

/** @param {Step} step @param {import("../protocol.js").Params["wait"]} condition */
async function comesTrue(step, condition) {
  try {
    await wait.run(step, condition);
    return true;
  } catch (error) {
    step.signal.throwIfAborted();
    if (asFailure(error).is("timeout", "forbidden", "dialog_open", "page_not_accessible")) return false;
    throw error;
  }
}

/** Says which tab a request is about, and watches its condition. @type {import("./tool.js").TabTool<"ask">} */
export const ask = {
  onAnySite: () => true, // the user may have to sign in on another site
  needs: "tab",
  intent: () => "waits",
  isIndependent: () => true,
  async run(step, { selector, until, value, timeoutMs }) {
    const isMet = until !== undefined && (await comesTrue(step, { until, value, timeoutMs }));
    if (selector && !isMet) {
      await step.enterPage();
      await retryWhileBlocked(step, () => onTarget(step, "checkPresence", { selector }));
    }
    return { tabId: step.tab.id, isMet };
  },
};

/** Runs at the person's own click. @type {import("./tool.js").TabTool<"showAsk">} */
export const showAsk = {
  onAnySite: () => true,
  needs: "tab",
  intent: () => "waits",
  isIndependent: () => true,
  async run(step, { selector }) {
    await bringToFront(step.tab);
    if (selector) await highlight(step, selector).catch(() => {}); // the page may have moved on since the request
    return { tabId: step.tab.id };
  },
};
