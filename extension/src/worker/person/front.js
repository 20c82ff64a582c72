// The ways in which a call brings a tab to the front. Each gives way to a person who is busy.
import { Blocked } from "../call/failure.js";
import { isRunTab } from "../runs/runtabs.js";
import { adopt } from "../runs/watch.js";
import { activate, awaitLoaded, bringToFront, findTab } from "../tab/tabs.js";
import { awaitPause, checkPersonBusy, isPersonBusy, typingTabId, typingWindowId } from "./person.js";
import { cover } from "./standin.js";
import { claimNewTab, claimSwitch } from "./switches.js";

/** @typedef {import("../call/step.js").Step} Step */

export const BUSY = "The user is typing or using the mouse";
const TAB_NOTE = `${BUSY}, so the tab stays in the background. Pass its tabId to go on.`;
/** How long the mouse waits for a pause where no stand-in can be had. */
const PAUSE_WAIT_MS = 6000;

/** Whether the person is busy in this very window, so that its tabs have to stay as they are. @param {number} windowId @param {boolean} [yieldToPerson] */
async function isInUse(windowId, yieldToPerson) {
  if (!(await checkPersonBusy(yieldToPerson))) return false;
  return typingWindowId() === windowId || (await chrome.windows.get(windowId)).focused;
}

/** Whether showing a tab would switch away from the tab that the person uses. With `raises`, its window is to come to the front too. @param {import("../tab/tabs.js").Tab} tab @param {boolean} raises */
export async function wouldInterrupt({ id, active, windowId }, raises) {
  const typedIn = typingTabId();
  if (typedIn !== undefined && raises && id !== typedIn) return true;
  return !active && isInUse(windowId);
}

/** Activates the step's tab, and with `raises` its window too, or else notes why not. @param {Step} step @param {{raises: boolean}} how */
export async function showTab(step, { raises }) {
  const { tab } = step;
  if (isRunTab(tab.id)) return;
  if (await wouldInterrupt(tab, raises)) return step.note(TAB_NOTE);
  const staysBehind = raises && (await checkPersonBusy());
  claimSwitch(tab, raises && !staysBehind);
  await (raises && !staysBehind ? bringToFront(tab) : activate(tab));
  step.tab = { ...tab, active: true };
  if (staysBehind && !(await isInUse(tab.windowId))) step.note(`${BUSY}, so the window stays in the background.`);
}

/** Opens a tab as a call's doing. @param {chrome.tabs.CreateProperties} properties @param {boolean} [yieldToPerson] */
export async function createTab(properties, yieldToPerson) {
  // A tab that is created in front takes the system's focus, and one that is activated later does not.
  const isInTwoSteps = properties.active !== false && isPersonBusy(yieldToPerson);
  const created = await chrome.tabs.create(isInTwoSteps ? { ...properties, active: false } : properties);
  const tab = /** @type {import("../tab/tabs.js").Tab} */ (created);
  if (tab.active) claimNewTab(tab.id);
  if (!isInTwoSteps) return tab;
  claimSwitch(tab, false);
  await activate(tab);
  return { ...tab, active: true };
}

/** Moves the step to a new tab, on an address that needs no server. @param {Step} step @param {chrome.tabs.CreateProperties} properties */
export async function moveToNewTab(step, properties) {
  step.signal.throwIfAborted();
  const { id } = await createTab(properties);
  adopt(step.tab.id, id);
  step.call.use.takeNewTab(id);
  step.moveTo(await awaitLoaded(step.signal, id));
}

/** Whether a new tab in front of this window would be out of the person's way. @param {number | undefined} windowId @param {boolean} [yieldToPerson] */
export async function isFrontFree(windowId, yieldToPerson) {
  return typingTabId(yieldToPerson) === undefined && !(windowId && (await isInUse(windowId, yieldToPerson)));
}

/** Whether a new tab may open in front. Where it may not, the reply says why. @param {Step} step */
export async function mayOpenInFront(step) {
  const mayOpen = await isFrontFree(step.tab.windowId);
  if (!mayOpen) step.note(TAB_NOTE);
  return mayOpen;
}

/** Keeps an action from raising the step's window over a busy person, and says whether it could. See standin.js. @param {Step} step */
export async function keepWindowBehind(step) {
  const { tab, session } = step;
  // Without the debugger there is no real mouse, and a hidden page would not go on working.
  if (step.releaseStandIn || !isPersonBusy() || !session.debugger.attached) return true;
  if (!/Linux|CrOS/.test(navigator.userAgent)) return true;
  const [{ focused, type }, present] = await Promise.all([chrome.windows.get(tab.windowId), findTab(tab.id)]);
  if (focused || !present.active) return true;
  if (type !== "normal") return false; // a pop-up has room for one tab alone
  const release = await cover(present, () => session.dialog !== undefined);
  if (step.signal.aborted) release();
  else step.releaseStandIn = release;
  return true;
}

/** Comes before each press of the real mouse. @param {Step} step */
export async function preparePress(step) {
  if (!(await keepWindowBehind(step)) && !(await awaitPause(step.signal, PAUSE_WAIT_MS)))
    throw new Blocked("typing", `${BUSY} in another window, which the real mouse would cover with this pop-up`);
}
