// Whether a tab holds something that the person has entered and not yet sent. content/edits.js knows the fields.
import { NEVER_ABORTED, within } from "../call/abort.js";
import { runInIsolatedWorld } from "../tab/inject.js";
import { StoredByTab } from "../tab/storedbytab.js";
import { typingTabId } from "./person.js";
import { isCallsInput } from "./switches.js";

const ANSWER_MS = 1000;

/** The tabs in which the person has edited the present document, or an earlier one. No other needs to be asked. @type {StoredByTab<"present" | "earlier">} */
const edited = new StoredByTab("edited");

/** Notes that a field has changed, and says whether the person did that. @param {number} tabId @param {number} at */
export function noteEdit(tabId, at) {
  const isPersons = typingTabId(true) === tabId || !isCallsInput(tabId, at);
  if (isPersons) void edited.set(tabId, "present");
  return isPersons;
}

/** @param {number} tabId */
export async function hasUnsentInput(tabId) {
  if (typingTabId(true) === tabId) return true;
  const editedDocument = await edited.get(tabId);
  if (!editedDocument) return false;
  const asking = runInIsolatedWorld({ tabId, allFrames: true }, () =>
    Reflect.get(globalThis, Symbol.for("cubby.early"))?.hasUnsentInput(),
  );
  // A page that gives no answer may still hold their words.
  const frames = await within(NEVER_ABORTED, ANSWER_MS, asking).catch(() => undefined);
  return frames?.some(({ result }) => result) ?? editedDocument === "present";
}

// Back can bring the document again, with what was typed in it.
chrome.webNavigation.onCommitted.addListener(async ({ tabId, frameId }) => {
  if (frameId === 0 && (await edited.get(tabId))) await edited.set(tabId, "earlier");
});
