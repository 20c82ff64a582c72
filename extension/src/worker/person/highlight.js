// Shows the person an element. The browser draws the colour above the page, which cannot see it.
import { findMarked, newMark } from "../frames/marked.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget } from "../frames/target.js";

/** The colour goes again, so that it hinders nobody who scans a code. */
const SHOWN_MS = 4000;
const AMBER = { r: 255, g: 170, b: 0, a: 0.45 };

/** @param {import("../call/step.js").Step} step @param {string} selector */
export async function highlight(step, selector) {
  await step.enterPage();
  const mark = newMark();
  const { frameId } = await onTarget(step, "revealAndMark", { selector, mark });
  const found = await findMarked(step, mark).finally(() => inFrame(step, frameId, "unmarkRevealed"));
  if (!found) return;
  const { child, backendNodeId } = found;
  const tools = step.session.debugger;
  await tools.send("DOM.enable", {}, child);
  await tools.send("Overlay.enable", undefined, child);
  setTimeout(() => tools.post("Overlay.disable", undefined, child), SHOWN_MS);
  const highlightConfig = { contentColor: AMBER, paddingColor: AMBER, borderColor: AMBER };
  await tools.send("Overlay.highlightNode", { backendNodeId, highlightConfig }, child);
}
