import { cancelCall, endAllCalls, handleCall } from "./calls.js";
import { ask, beat, HEARTBEAT_MS, offline, stayConnected } from "./connection.js";
import { Failure } from "./failure.js";
import { noteKey } from "./person.js";
import { releaseAllTabs, releaseIdleTabs } from "./session.js";
import { updateStatus } from "./status.js";

void stayConnected({
  configured: ({ name, language }) => void updateStatus({ name, language }),
  async received(message, reply) {
    if (message.type === "call") {
      const { result, ...head } = await handleCall(message);
      reply({ type: "reply", id: message.id, ...head }, result);
    } else if (message.type === "cancel") {
      cancelCall(message.id);
    } else if (message.type === "state") {
      void updateStatus({ ...message.params, connected: true });
      if (message.params.paused) {
        endAllCalls(new Failure("paused", "The user has paused this browser."));
        void releaseAllTabs();
      }
    }
  },
  lost() {
    endAllCalls(offline());
    void updateStatus({ connected: false });
  },
});

chrome.runtime.onMessage.addListener((message, sender) => {
  // A content script runs in a page's process, so it is not trusted with the person's buttons.
  if (sender.origin !== location.origin) return noteKey(sender.tab?.id ?? -1, Number(message.keyAt));
  if (message === "pause" || message === "resume") ask(message).catch(() => {}); // the popup shows how it stands
});

setInterval(() => {
  beat();
  releaseIdleTabs();
  void chrome.runtime.getPlatformInfo(); // any API call keeps the worker alive while Cubby is off
}, HEARTBEAT_MS);

// These only have to start the worker, should Chrome have stopped it.
chrome.runtime.onStartup.addListener(() => {});
chrome.runtime.onConnect.addListener(() => {});
chrome.alarms.onAlarm.addListener(() => {});
void chrome.alarms.create("revive", { periodInMinutes: 0.5 });
chrome.offscreen
  .createDocument({ url: "watchdog/watchdog.html", reasons: ["WORKERS"], justification: "Restarts the worker." })
  .catch(() => {}); // it has outlived the previous worker
