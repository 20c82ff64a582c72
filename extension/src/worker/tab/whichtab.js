// Which tab a call means. docs/developers/sharing.md has the rules.
import { Failure } from "../call/failure.js";
import { createTab } from "../person/front.js";
import { frontsLoaded, personsFront } from "../person/switches.js";
import { hasUnsentInput } from "../person/unsent.js";
import { isRunTab, latestOtherTab, runTabs } from "../runs/runtabs.js";
import { onlyReads } from "../tools/tool.js";
import { dropTab, isUsedByAnother, ownTabsLoaded, stateOf, updateCaller } from "./owntab.js";
import { awaitLoaded, describeTab, findTab, recallTab } from "./tabs.js";

/** @typedef {import("./tabs.js").Tab} Tab */
/** @typedef {import("../tools/tool.js").Intent} Intent */
/** @typedef {Pick<import("../call/calls.js").Envelope, "caller" | "yieldToPerson" | "runTab">} Asker */
/** `note` tells the caller why the tab is not the one that it may expect. A read of a tab that `isFree` makes that the caller's own. @typedef {{tab: Tab, note?: string, isFree?: boolean}} Choice */

const loaded = Promise.all([ownTabsLoaded, frontsLoaded, runTabs.loaded]);

/** @param {Tab} tab */
function mention(tab) {
  const { id, title } = describeTab(tab);
  return title ? `tab ${id} (${JSON.stringify(title.slice(0, 80))})` : `tab ${id}`;
}

/** Gives the caller's own tab, or the id of the one that it has lost, or neither. @param {string} callerId @returns {Promise<{own?: Tab, lostId?: number}>} */
async function findOwnTab(callerId) {
  for (;;) {
    const { tabIds, isClosingBrowser } = stateOf(callerId);
    const tabId = tabIds.at(-1);
    if (tabId === undefined) return {};
    const own = await recallTab(tabId).catch(() => undefined);
    if (own) return { own };
    if (tabIds.length === 1 && !isClosingBrowser) return { lostId: tabId };
    dropTab(callerId, tabId);
  }
}

/** Gives the tab in front, or where that is a run's, the one that was there before. */
async function findFreeFront() {
  const front = await findTab();
  if (!isRunTab(front.id)) return front;
  const other = (await latestOtherTab({ windowId: front.windowId })) ?? (await latestOtherTab({}));
  return other ?? createTab({ url: "about:blank", active: false });
}

/** @param {Asker} asker @param {number | undefined} namedId @param {Intent} intent @returns {Promise<Choice>} */
export async function chooseTab(asker, namedId, intent) {
  await loaded;
  const callerId = asker.caller.id;
  if (namedId !== undefined) {
    const tab = await recallTab(namedId);
    if (asker.runTab !== undefined) return { tab };
    if (isRunTab(tab.id) && !onlyReads(intent))
      throw new Failure(
        "busy",
        `A run is at work in tab ${tab.id}, so nothing was done. Use another tab, or cancel the run.`,
      );
    if (!onlyReads(intent)) return { tab };
    const isOwn = stateOf(callerId).tabIds.at(-1) === tab.id;
    const { own, lostId } = isOwn ? { own: tab, lostId: undefined } : await findOwnTab(callerId);
    if (own) notePersonsSwitch(asker);
    return { tab, isFree: !own && (lostId === undefined || intent !== "waits") };
  }
  const { own, lostId } = await findOwnTab(callerId);
  if (own) return chooseBesideOwn(asker, own, intent);
  const tab = await findFreeFront();
  if (lostId === undefined) return { tab, isFree: true };
  const loss = `Your tab ${lostId} has closed, and ${mention(tab)} is in front.`;
  if (intent === "opens" || intent === "navigates") return { tab };
  if (intent === "looks" || intent === "reads")
    return { tab, note: `${loss} This reply is of that tab.`, isFree: true };
  if (intent === "waits") return { tab, note: `${loss} This reply is of that tab.` };
  throw new Failure("tab_changed", `${loss} Nothing was done. Read that tab first, or navigate, or pass a tabId.`);
}

/** Gives the tab that the person has gone to since the caller last said which one it means. From then on, the caller has to say that again. @param {Asker} asker */
function notePersonsSwitch({ caller, yieldToPerson }) {
  const { tabIds, seenChoice } = stateOf(caller.id);
  const front = personsFront();
  if (!front || tabIds.length === 0 || front.tabId === tabIds.at(-1) || front.chosenAt <= seenChoice) return undefined;
  if (isRunTab(front.tabId)) return undefined;
  if (yieldToPerson) updateCaller(caller.id, { isUnsure: true });
  return front.tabId;
}

/** @param {Asker} asker @param {Tab} own @param {Intent} intent @returns {Promise<Choice>} */
async function chooseBesideOwn(asker, own, intent) {
  const theirId = notePersonsSwitch(asker);
  const theirs = theirId === undefined ? undefined : await findTab(theirId).catch(() => undefined);
  // Without that setting, the person wants agents to follow them.
  if (!asker.yieldToPerson) return { tab: theirs ?? own, isFree: true };
  if (!stateOf(asker.caller.id).isUnsure || ["opens", "navigates", "reads", "waits"].includes(intent))
    return { tab: own };

  const change = theirs
    ? `The user has brought ${mention(theirs)} to the front. Yours is ${mention(own)}.`
    : `The user has been in another tab than yours, which is ${mention(own)}.`;
  if (intent !== "looks")
    throw new Failure("tab_changed", `${change} Nothing was done. Pass the tabId of the tab that you mean.`);
  if (!theirs) return { tab: own };
  return { tab: theirs, note: `${change} This reply is of the user's tab. To act there, pass tabId ${theirs.id}.` };
}

/** Says why a navigation must not replace this tab's page, if it must not. @param {AbortSignal} signal @param {Asker} asker @param {Tab} tab */
async function whyKept(signal, { caller, yieldToPerson }, tab) {
  if (isUsedByAnother(caller.id, tab.id)) return "another agent has used lately";
  if (!yieldToPerson) return undefined;
  if (await hasUnsentInput(signal, tab)) return "holds input that the user has not sent";
  const { tabIds } = stateOf(caller.id);
  const standsInForLost = tabIds.length > 0 && !tabIds.includes(tab.id);
  return standsInForLost && personsFront()?.tabId === tab.id ? "the user has in front" : undefined;
}

/** Keeps a call without a tabId from throwing somebody else's page away. @param {AbortSignal} signal @param {Asker} asker @param {Tab} tab @param {Intent} intent @returns {Promise<Choice>} */
export async function sparePage(signal, asker, tab, intent) {
  if ((intent === "leaves" || intent === "closes") && asker.yieldToPerson && (await hasUnsentInput(signal, tab))) {
    const cause = `The user has entered something in ${mention(tab)} that this would throw away.`;
    throw new Failure("tab_changed", `${cause} Nothing was done. Ask them, and pass its tabId if it may go.`);
  }
  const reason = intent === "navigates" && (await whyKept(signal, asker, tab));
  if (!reason) return { tab };
  signal.throwIfAborted();
  const { id } = await createTab({ url: "about:blank", windowId: tab.windowId, active: false });
  const note = `This opened the new tab ${id}, to spare tab ${tab.id}, which ${reason}. Your calls now go to the new one.`;
  return { tab: await awaitLoaded(signal, id), note };
}
