// The ways in which a call brings a tab to the front. Each gives way to a person who is typing.
import { inFrame } from "./pagescript.js";
import { mouseWouldInterrupt, typingTabId } from "./person.js";
import { claimNewTab, claimSwitch } from "./switches.js";
import { activate, awaitLoaded, bringToFront } from "./tabs.js";

/** @typedef {import("./step.js").Step} Step */

const CONTROL_KEY = 2;
const TYPING_NOTE = "The user is typing in this browser, so the tab stays in the background. Pass its tabId to go on.";

/** Whether showing a tab would take the keyboard from the person. @param {import("./tabs.js").Tab} tab @param {boolean} raises */
export function wouldInterrupt({ id, active }, raises) {
  const typedIn = typingTabId();
  return typedIn !== undefined && (!active || (raises && id !== typedIn));
}

/** Activates the step's tab, and with `raises` its window too, or else notes why not. @param {Step} step @param {{raises: boolean}} how */
export async function showTab(step, { raises }) {
  const { tab } = step;
  if (wouldInterrupt(tab, raises)) return step.note(TYPING_NOTE);
  claimSwitch(tab, raises);
  await (raises && typingTabId() === undefined ? bringToFront(tab) : activate(tab));
  step.tab = { ...tab, active: true };
}

/** Opens a tab as a call's doing. @param {chrome.tabs.CreateProperties} properties */
export async function createTab(properties) {
  const tab = /** @type {import("./tabs.js").Tab} */ (await chrome.tabs.create(properties));
  if (tab.active) claimNewTab(tab.id);
  return tab;
}

/** Moves the step to a new tab, on an address that needs no server. @param {Step} step @param {chrome.tabs.CreateProperties} properties */
export async function moveToNewTab(step, properties) {
  step.signal.throwIfAborted();
  const { id } = await createTab(properties);
  step.tookNewTab?.(id);
  step.moveTo(await awaitLoaded(step.signal, id));
}

/** The keys to hold during a click, so that a link's new tab opens behind the one that the person is typing in. @param {Step} step @param {{frameId: number, x: number, y: number}} aim */
export async function modifiersToStayBehind(step, { frameId, x, y }) {
  if (typingTabId() === undefined || mouseWouldInterrupt(step.tab)) return 0;
  if (!(await inFrame(step, frameId, "linksToNewTab", { x, y }))) return 0;
  step.note("The user is typing in this browser, so the link opens in the background.");
  return CONTROL_KEY;
}

/** Whether a new tab may open in front. Where it may not, the reply says why. @param {Step} step */
export function mayOpenInFront(step) {
  if (typingTabId() !== undefined) step.note(TYPING_NOTE);
  return typingTabId() === undefined;
}
