import { cancelCall, endAllCalls, handleCall } from "./calls.js";
import { ask, beat, HEARTBEAT_MS, offline, stayConnected } from "./connection.js";
import { emit } from "./events.js";
import { Failure } from "./failure.js";
import { reportLatestCopy } from "./logincopies.js";
import { noteKey } from "./person.js";
import { reviveWhenStopped } from "./revive.js";
import { stopAllScripts } from "./scriptguard.js";
import { releaseAllTabs, releaseIdleTabs, sessionOf } from "./session.js";
import { watchAgents } from "./sharing.js";
import { forgetRevision, rule, setSites } from "./sites.js";
import { status, updateStatus } from "./status.js";
import { notePress, noteTyping } from "./switches.js";
import { trace } from "./trace.js";
import { answerGuard, dropHeldWindows } from "./turns.js";
import { noteEdit } from "./unsent.js";

/** @typedef {import("../page/early.js").Report} Report */
/** @typedef {"pause" | "resume" | {type: "showAsk", id: number} | {type: "answer", id: number, done: boolean, comment: string}} PopupMessage */

trace(undefined, "worker started");
watchAgents((agents) => void updateStatus({ agents }));
void stayConnected({
  configured({ name, language, port }) {
    rule.ownPort = port;
    void updateStatus({ name, language });
  },
  connected: () => void reportLatestCopy(),
  async received(message, reply) {
    if (message.type === "call") {
      const { result, attachments, ...head } = await handleCall(message);
      reply({ type: "reply", id: message.id, ...head }, result, attachments);
      if (message.method !== "thumbnail") trace(message.id, `reply sent: ${head.error?.code ?? "ok"}`);
    } else if (message.type === "cancel") {
      cancelCall(message.id, message.error);
    } else if (message.type === "state") {
      const { terms, ...shown } = message.params;
      if (terms) setSites(terms.sites, terms.revision);
      void updateStatus({ ...shown, connected: true });
      if (message.params.paused) {
        endAllCalls(
          new Failure(
            "paused",
            "The user has paused this browser. Only they can resume it, from Cubby's menu; tell them, and wait.",
          ),
        );
      }
      if (message.params.paused || message.params.readOnly) {
        dropHeldWindows();
        await stopAllScripts();
      }
      // The person may have resumed meanwhile.
      if (status.paused) void releaseAllTabs();
    }
  },
  lost() {
    endAllCalls(offline());
    forgetRevision();
    void updateStatus({ connected: false });
  },
});

chrome.runtime.onMessage.addListener((/** @type {Report | PopupMessage} */ message, sender, respond) => {
  // A content script runs in a page's process, so it is not trusted with the person's buttons.
  if (sender.origin !== location.origin) {
    if (typeof message === "object") takeReport(/** @type {Report} */ (message), sender, respond);
  } else takeClick(/** @type {PopupMessage} */ (message)).catch(() => {}); // the popup shows how it stands
});

/** @param {PopupMessage} message */
function takeClick(message) {
  if (message === "pause" || message === "resume") return ask(message);
  return ask(message.type, JSON.stringify(message));
}

/** @param {Report} report @param {chrome.runtime.MessageSender} sender @param {(answer: unknown) => void} respond */
function takeReport(report, sender, respond) {
  const { tab, frameId = 0 } = sender;
  if (tab?.id === undefined) return;
  if (report.type === "guard") return respond(answerGuard(report.request, sender));
  if (report.type === "edit") return respond(noteEdit(tab.id, Number(report.at)));
  if (report.type === "key" && noteKey(tab.id, tab.windowId, Number(report.at))) noteTyping(tab.id);
  if (report.type === "press") notePress(tab.id, Number(report.at));
  if (report.type === "key") return;
  // A print dialog that is open before an agent's first call has to be known at that call.
  if (report.type === "print") sessionOf(tab.id);
  if (["leaving", "print", "permission", "box", "dialog", "download", "press"].includes(report.type))
    emit(tab.id, report.type, { ...report, frameId });
}

setInterval(() => {
  beat();
  releaseIdleTabs();
  void chrome.runtime.getPlatformInfo(); // any API call keeps the worker alive while Cubby is off
}, HEARTBEAT_MS);

reviveWhenStopped();
