import { abortable, sleep } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { BUSY, mayOpenInFront, moveToNewTab, showTab, wouldInterrupt } from "../person/front.js";
import { typingTabId } from "../person/person.js";
import { withoutStandIns } from "../person/standin.js";
import { isWebAddress } from "../rules/access.js";
import { requireAllowed } from "../rules/sites.js";
import { nextChange } from "../settle/settle.js";
import { showsFormAnswer, wouldResend } from "../tab/resend.js";
import { goTo, navigateBy } from "./navigate.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["tab"]} TabParams */

/** @param {Step} step @param {TabParams} params */
async function open(step, { url = "about:blank", background = false }) {
  // A web page starts blank, so that the debugger is there before its first script.
  const isLocal = /^(about|data):/i.test(url);
  const active = !background && (await mayOpenInFront(step));
  await moveToNewTab(step, { url: isLocal ? url : "about:blank", windowId: step.tab.windowId, active });
  if (isLocal) return;
  await goTo(step, url).catch((error) => {
    if (error instanceof Failure && error.code !== "dialog_open") error.message += ` The new tab is ${step.tab.id}.`;
    throw error;
  });
}

/** @param {Step} step @param {TabParams} params */
async function activate(step, { background }) {
  if (await wouldInterrupt(step.tab, !background)) {
    throw new Failure(
      "busy",
      `${BUSY} in this browser, so the tab stays in the background. Work in it with its tabId, or try again in a few seconds.`,
    );
  }
  await showTab(step, { raises: !background });
}

/** Sets the size of this tab's page alone, so that the person's window and other tabs keep theirs. @param {Step} step @param {TabParams} params */
async function resize(step, { width = 0, height = 0 }) {
  await step.enterPage();
  step.requireDebugger("resize");
  const zoom = await chrome.tabs.getZoom(step.tab.id);
  step.beginActing();
  await step.session.debugger.setViewport({ width: Math.round(width * zoom), height: Math.round(height * zoom) });
  step.session.lastPicture = undefined;
  let view = await inFrame(step, 0, "viewport");
  // The page learns of its size a moment later.
  for (let looks = 0; (view.width !== width || view.height !== height) && looks < 20; looks++) {
    await nextChange(step, 50);
    view = await inFrame(step, 0, "viewport");
  }
  step.note(
    `The viewport is ${view.width} by ${view.height} px until ten minutes after the tab's last call. The window keeps its size.`,
  );
}

/** @param {Step} step */
async function close(step) {
  const { signal, session, tab } = step;
  // The rest of their keys would go into the next tab.
  if (tab.active && tab.id === typingTabId())
    throw new Failure("busy", "The user is typing in this tab, so it stays open. Try again later.");
  if (isWebAddress(tab.url ?? "") && !tab.discarded) await abortable(signal, session.debugger.attach());
  // Closing the last tab would end the browser.
  if (withoutStandIns(await chrome.tabs.query({})).length === 1) {
    await chrome.tabs.create({ url: "about:blank", windowId: tab.windowId, active: false });
    step.note("It was the last tab, so a blank one has taken its place.");
  }
  step.beginActing();
  await chrome.tabs.remove(tab.id);
  await sleep(signal, 5000); // the step is aborted as soon as the tab closes or shows a dialog
  throw new Failure("timeout", "The tab is still open. It may be asking the user about unsaved work.");
}

/** Goes back or forward. chrome.tabs.goBack skips pages that nobody clicked in, so the debugger is preferred. @param {Step} step @param {1 | -1} direction */
async function traverse(step, direction) {
  const { signal, session, tab } = step;
  if (isWebAddress(tab.url ?? "")) await abortable(signal, session.debugger.attach());
  if (!session.debugger.attached)
    return navigateBy(step, () => (direction < 0 ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id)));
  const { currentIndex, entries } = await session.debugger.send("Page.getNavigationHistory");
  const entry = entries[currentIndex + direction];
  if (!entry)
    throw new Failure(
      "navigation_failed",
      `The tab has no page to go ${direction < 0 ? "back" : "forward"} to. Use control_navigate.`,
    );
  requireAllowed(entry.url, "That page of the tab's history is on");
  await navigateBy(step, () => session.debugger.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
}

/** @param {Step} step */
async function reload(step) {
  const { session, tab } = step;
  if (await showsFormAnswer(tab.id)) throw wouldResend();
  if (session.isHung || session.prompts.box.isOpen) return goTo(step, tab.url ?? "");
  session.prompts.box.suspect("resend"); // Cubby may not have seen the form go
  await navigateBy(step, () => chrome.tabs.reload(tab.id));
}

/** @type {Record<TabParams["action"], (step: Step, params: TabParams) => Promise<unknown>>} */
const ACTIONS = {
  open,
  close,
  activate,
  resize,
  back: (step) => traverse(step, -1),
  forward: (step) => traverse(step, 1),
  reload,
};

/** @type {Record<TabParams["action"], import("./tool.js").Intent>} */
const INTENTS = {
  open: "opens",
  close: "closes",
  activate: "acts",
  resize: "acts",
  back: "leaves",
  forward: "leaves",
  reload: "leaves",
};

/** @type {import("./tool.js").TabTool<"tab">} */
export const tab = {
  onAnySite: ({ action }) => action === "open" || action === "back" || action === "forward",
  needs: "tab",
  acts: true,
  intent: ({ action }) => INTENTS[action],
  isIndependent: ({ action }) => action === "open",
  async run(step, params) {
    await ACTIONS[params.action](step, params);
  },
};
