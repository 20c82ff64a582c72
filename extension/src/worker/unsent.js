// Whether a tab holds something that the person has entered and not yet sent. content/edits.js knows the fields.
import { NEVER_ABORTED, within } from "./abort.js";
import { typingTabId } from "./person.js";
import { StoredMap } from "./stored.js";
import { isCallsInput } from "./switches.js";

const ANSWER_MS = 1000;

/** The tabs whose present document the person has edited. No other needs to be asked. @type {StoredMap<true>} */
const edited = new StoredMap("edited");

/** Notes that a field has changed, and says whether the person did that. @param {number} tabId @param {number} at */
export function noteEdit(tabId, at) {
  const isPersons = typingTabId(true) === tabId || !isCallsInput(tabId, at);
  if (isPersons) edited.set(String(tabId), true);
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
    func: () => Reflect.get(globalThis, Symbol.for("cubby.early"))?.hasUnsentInput() ?? true,
  });
  // A page that gives no answer may still hold their words.
  const frames = await within(NEVER_ABORTED, ANSWER_MS, asking).catch(() => undefined);
  return frames?.some(({ result }) => result) ?? true;
}

/** @param {number} tabId */
async function forget(tabId) {
  await edited.loaded;
  edited.delete(String(tabId));
}

chrome.tabs.onRemoved.addListener(forget);
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, transitionQualifiers }) => {
  // Back can bring a document again with what was typed in it.
  if (frameId === 0 && transitionQualifiers?.includes("forward_back")) edited.set(String(tabId), true);
  else if (frameId === 0) void forget(tabId);
});
chrome.runtime.onStartup.addListener(async () => {
  await edited.loaded;
  for (const tabId of edited.keys()) edited.delete(tabId);
});
