// Whether a tab holds something that the person has entered and not yet sent. content/edits.js knows the fields.
import { NEVER_ABORTED, within } from "../call/abort.js";
import { untilEvent } from "../tab/events.js";
import { runInIsolatedWorld } from "../tab/inject.js";
import { StoredByTab } from "../tab/storedbytab.js";
import { findTab } from "../tab/tabs.js";
import { typingTabId } from "./person.js";
import { isCallsInput } from "./switches.js";

const ANSWER_MS = 1000;
const RESTORE_MS = 5000;

/** Whether the person has edited a tab's present document, an earlier one, or none. A restored tab has no entry. @type {StoredByTab<"present" | "earlier" | "none">} */
const edited = new StoredByTab("edited");

/** Notes that a field has changed, and says whether the person did that. @param {number} tabId @param {number} at */
export function noteEdit(tabId, at) {
  const isPersons = typingTabId(true) === tabId || !isCallsInput(tabId, at);
  if (isPersons) void edited.set(tabId, "present");
  return isPersons;
}

/** @param {AbortSignal} signal @param {import("../tab/tabs.js").Tab} tab */
export async function hasUnsentInput(signal, { id: tabId, url = "" }) {
  if (typingTabId(true) === tabId) return true;
  const editedDocument = await edited.get(tabId);
  if (editedDocument === "none" || (!editedDocument && !/^(https?|file):/.test(url))) return false;
  // The browser fills a restored page's fields only once it has loaded.
  const hasLoaded = async () => (await findTab(tabId)).status !== "loading";
  if (!editedDocument && !(await untilEvent(signal, tabId, RESTORE_MS, hasLoaded))) return true;
  const asking = runInIsolatedWorld({ tabId, allFrames: true }, () =>
    Reflect.get(globalThis, Symbol.for("cubby.early"))?.hasUnsentInput(),
  );
  // A page that gives no answer may still hold their words.
  const frames = await within(NEVER_ABORTED, ANSWER_MS, asking).catch(() => undefined);
  return frames?.some(({ result }) => result) ?? editedDocument === "present";
}

chrome.webNavigation.onCommitted.addListener(async ({ tabId, frameId, transitionType }) => {
  if (frameId !== 0) return;
  const editedDocument = await edited.get(tabId);
  // Back can bring the document again, with what was typed in it.
  if (editedDocument === "present") await edited.set(tabId, "earlier");
  // The browser calls it a reload when it restores a tab.
  else if (!editedDocument && transitionType !== "reload") await edited.set(tabId, "none");
});
