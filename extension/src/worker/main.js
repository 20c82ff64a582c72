import { cancelCall, endAllCalls, handleCall } from "./call/calls.js";
import { Failure } from "./call/failure.js";
import { trace } from "./call/trace.js";
import { ask, beat, HEARTBEAT_MS, offline, stayConnected } from "./link/connection.js";
import { reviveWhenStopped } from "./link/revive.js";
import { status, updateStatus } from "./link/status.js";
import { reportLatestCopy } from "./person/logincopies.js";
import { noteKey } from "./person/person.js";
import { notePress, noteTyping } from "./person/switches.js";
import { answerGuard, dropHeldWindows } from "./person/turns.js";
import { noteEdit } from "./person/unsent.js";
import { forgetRevision, rule, setSites } from "./rules/sites.js";
import { noteInput } from "./runs/use.js";
import { stopAllScripts } from "./script/scriptguard.js";
import { emit } from "./tab/events.js";
import { releaseAllTabs, releaseIdleTabs, sessionOf } from "./tab/session.js";
import { watchAgents } from "./tab/sharing.js";

/** @typedef {import("../page/call/early.js").Report} Report */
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
      // A script that an earlier call has left running could still submit.
      const hasNewModes =
        JSON.stringify([status.mode, status.siteModes]) !== JSON.stringify([shown.mode, shown.siteModes]);
      const isLimited = [shown.mode, ...Object.values(shown.siteModes ?? {})].some((mode) => mode !== "full");
      void updateStatus({ ...shown, connected: true });
      if (message.params.paused) {
        endAllCalls(
          new Failure(
            "paused",
            "The user has paused this browser. Only they can resume it, from Cubby's menu; tell them, and wait.",
          ),
        );
      }
      if (shown.paused || shown.readOnly || (hasNewModes && isLimited)) {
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

chrome.runtime.onMessage.addListener((/** @type {Report | PopupMessage | "pdfHandled"} */ message, sender, respond) => {
  // A content script runs in a page's process, so it is not trusted with the person's buttons.
  if (sender.origin !== location.origin) {
    if (typeof message === "object") takeReport(/** @type {Report} */ (message), sender, respond);
  } else if (message === "pdfHandled") emit(sender.tab?.id, message);
  else takeClick(/** @type {PopupMessage} */ (message)).catch(() => {}); // the popup shows how it stands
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
  if (report.type === "answeredAt") {
    const { traffic } = sessionOf(tab.id);
    return respond(traffic.isAwaiting ? Date.now() : traffic.answeredAt);
  }
  if (report.type === "key" && noteKey(tab.id, tab.windowId, Number(report.at))) noteTyping(tab.id);
  if (report.type === "press") noteInput(tab.id, Number(report.at));
  if (report.type === "press") notePress(tab.id, Number(report.at));
  if (report.type === "key") return;
  // A print dialog that is open before an agent's first call has to be known at that call.
  if (report.type === "print") sessionOf(tab.id);
  if (
    ["leaving", "print", "permission", "box", "dialog", "download", "press", "changed", "invalid"].includes(report.type)
  )
    emit(tab.id, report.type, { ...report, frameId });
}

setInterval(() => {
  beat();
  releaseIdleTabs();
  void chrome.runtime.getPlatformInfo(); // any API call keeps the worker alive while Cubby is off
}, HEARTBEAT_MS);

reviveWhenStopped();
