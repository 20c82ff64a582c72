// Has the browser start the worker again after it was stopped, or its process was killed.
// The extension must keep no hidden page for this: if a page's process dies, Chrome unloads its extension for good.

/** Only an unpacked extension may have alarms this often. */
const ALARM = { periodInMinutes: 2 / 60 };

export function reviveWhenStopped() {
  // An event with a listener starts the worker.
  chrome.runtime.onStartup.addListener(() => {});
  chrome.alarms.onAlarm.addListener(() => {});
  void createAlarm();
}

async function createAlarm() {
  try {
    // An alarm that lasts is written to disk each time that it rings.
    await chrome.alarms.create(
      "revive",
      /** @type {chrome.alarms.AlarmCreateInfo} */ ({ ...ALARM, persistAcrossSessions: false }),
    );
  } catch {
    await chrome.alarms.create("revive", ALARM); // an older browser does not know that option
  }
}
