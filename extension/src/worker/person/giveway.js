// What every step does around its tool, so that the person keeps their keyboard and their clipboard.
import { abortable } from "../call/abort.js";
import { asFailure } from "../call/failure.js";
import { expectPdf } from "../documents/handler.js";
import { findTab } from "../tab/tabs.js";
import { intentOf, onlyReads } from "../tools/tool.js";
import { keepWindowBehind } from "./front.js";
import { awaitPauseBeforeLeaving, guardAgainstLeaveBox } from "./leavebox.js";
import { awaitEndOfTyping, checkPersonBusy } from "./person.js";
import { asOwnScript, awaitHeldWindows, dropHeldWindows, inAnyFrame, takeTurn } from "./turns.js";

/** @typedef {import("../call/step.js").Step} Step */

/** @param {Step} step @param {import("../tools/tool.js").Intent} intent */
export async function giveWayToTyping(step, intent) {
  if (onlyReads(intent)) return;
  // A new tab is out of their way, and closing their tab is refused outright.
  const isInTheirWay = intent !== "opens" && intent !== "closes";
  if (isInTheirWay && (await awaitEndOfTyping(step.signal, step.tab.id))) step.tab = await findTab(step.tab.id);
  if (intent !== "opens" && intent !== "answers") await awaitPauseBeforeLeaving(step);
  await checkPersonBusy();
  if (intent === "answers") takeTurn(step);
}

const GUARDS = { script: asOwnScript, anyFrame: inAnyFrame };

/** Runs the tool. @param {Step} step @param {import("../call/run.js").TabTool} tool @param {import("../call/run.js").Params} params */
export async function guarded(step, tool, params) {
  const intent = intentOf(tool, params);
  if (intent === "answers" || (intent === "acts" && tool.needs === "page")) await keepWindowBehind(step);
  if (!onlyReads(intent)) await abortable(step.signal, expectPdf(step.tab.id));
  const stopGuarding = onlyReads(intent) || intent === "opens" ? undefined : await guardAgainstLeaveBox(step);
  const run = () => abortable(step.signal, tool.run(step, params));
  try {
    const result = await (tool.reaches ? GUARDS[tool.reaches](step, run) : run());
    if (step.hasActed && (await awaitHeldWindows(step)) && !tool.acts) await step.effects?.reportOpenedTabs();
    return result;
  } catch (error) {
    if (step.hasActed && asFailure(error).is("cancelled", "paused", "forbidden", "timeout"))
      dropHeldWindows(step.tab.id);
    throw error;
  } finally {
    // The action may have waited long for its target.
    if (step.hasActed) void expectPdf(step.tab.id);
    stopGuarding?.();
  }
}
