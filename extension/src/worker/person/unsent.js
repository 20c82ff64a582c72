// Whether a tab holds something that the person has entered and not yet sent. content/edits.js knows the fields.
import { NEVER_ABORTED, within } from "../call/abort.js";
import { StoredMap } from "../call/stored.js";
import { typingTabId } from "./person.js";
import { isCallsInput } from "./switches.js";

const ANSWER_MS = 1000;

/** The tabs in which the person has edited the present document, or an earlier one. No other needs to be asked. @type {StoredMap<"present" | "earlier">} */
const edited = new StoredMap("edited");

/** Notes that a field has changed, and says whether the person did that. @param {number} tabId @param {number} at */
export function noteEdit(tabId, at) {
  const isPersons = typingTabId(true) === tabId || !isCallsInput(tabId, at);
  if (isPersons) edited.set(String(tabId), "present");
  return isPersons;
}

/** @param {number} tabId */
export async function hasUnsentInput(tabId) {
  await edited.loaded;
  if (typingTabId(true) === tabId) return true;
  if (!edited.has(String(tabId))) return false;
  const asking = chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: () => Reflect.get(globalThis, Symbol.for("cubby.early"))?.hasUnsentInput(),
  });
  // A page that gives no answer may still hold their words.
  const frames = await within(NEVER_ABORTED, ANSWER_MS, asking).catch(() => undefined);
  return frames?.some(({ result }) => result) ?? edited.get(String(tabId)) === "present";
}

chrome.tabs.onRemoved.addListener(async (tabId) => {
  await edited.loaded;
  edited.delete(String(tabId));
});
// Back can bring the document again, with what was typed in it.
chrome.webNavigation.onCommitted.addListener(async ({ tabId, frameId }) => {
  await edited.loaded;
  if (frameId === 0 && edited.has(String(tabId))) edited.set(String(tabId), "earlier");
});
chrome.runtime.onStartup.addListener(async () => {
  await edited.loaded;
  for (const tabId of edited.keys()) edited.delete(tabId);
});
