// The browser drops input while a page shows a dialog. A key that is released then would stay down for the page.
import { listen } from "../tab/events.js";

/** Runs `release` once more when the tab's dialog closes, if it shows one. @param {import("../call/step.js").Step} step @param {() => unknown} release */
export function releaseAfterDialog(step, release) {
  if (!step.session.dialog) return;
  const stop = listen(step.tab.id, async ({ name }) => {
    if (name === "closed" || name === "detached") stop();
    if (name !== "Page.javascriptDialogClosed") return;
    stop();
    await release();
    releaseAfterDialog(step, release); // the page may have opened the next at once
  });
}
