// "Leave site?" brings its window to the front, also from behind a stand-in, and the browser has no way to prevent that.
// So where a page may ask, Cubby keeps the keyboard with the person from outside (internal/platform/focus).
import { within } from "../call/abort.js";
import { ask } from "../link/connection.js";
import { isWebAddress } from "../rules/access.js";
import { awaitEndOfTyping, isPersonBusy, typingTabId } from "./person.js";

/** @typedef {import("../call/step.js").Step} Step */

/** Cubby's guard lasts for three seconds each time. */
const RENEW_MS = 1000;
/** A page that has not answered by then is taken to ask. */
const ANSWER_MS = 300;
/** A page that has not answered by then hangs, and to leave it is the cure. */
const HUNG_MS = 3000;

/** Whether the page listens for being left. Only running a listener would tell whether it asks. @param {Step} step @param {boolean} countsFrames */
async function mayAsk({ session, tab }, countsFrames) {
  const { debugger: connection } = session;
  if (session.dialog) return session.dialog.type === "beforeunload";
  if (isWebAddress(tab.url ?? "") && !tab.discarded) await connection.attach();
  if (!connection.attached) return isWebAddress(tab.url ?? "");
  const [{ result }, { frameTree }] = await Promise.all([
    connection.send("Runtime.evaluate", { expression: "window" }),
    connection.send("Page.getFrameTree"),
  ]);
  const objectId = result.objectId ?? "";
  const { listeners } = await connection.send("DOMDebugger.getEventListeners", { objectId });
  connection.post("Runtime.releaseObject", { objectId });
  // A frame can ask too, and looking into each would cost more than the guard does.
  const hasFrames = Boolean(frameTree.childFrames?.length) || connection.frameSessions.size > 0;
  return (countsFrames && hasFrames) || listeners.some(({ type }) => type === "beforeunload");
}

/** Within one browser nothing can guard the keyboard, so on a page that may ask, an action waits until the person stops typing. @param {Step} step */
export async function awaitPauseBeforeLeaving(step) {
  const theirs = typingTabId();
  if (theirs === undefined || theirs === step.tab.id) return;
  const asking = mayAsk(step, false).catch(() => false);
  if (await within(step.signal, HUNG_MS, asking))
    await awaitEndOfTyping(
      step.signal,
      theirs,
      'in another tab, where this page\'s "Leave site?" could take their keys',
    );
}

/** Has the person's keyboard guarded if the step may raise that box, and then returns the function that ends this. @param {Step} step */
export async function guardAgainstLeaveBox(step) {
  if (!isPersonBusy() || (await chrome.windows.get(step.tab.windowId)).focused) return undefined;
  const asking = mayAsk(step, true).catch(() => true);
  if ((await within(step.signal, ANSWER_MS, asking)) === false) return undefined;
  const guard = () => ask("keepBehind").catch(() => {}); // without Cubby, the call is over anyway
  await guard();
  const timer = setInterval(guard, RENEW_MS);
  return () => clearInterval(timer);
}
