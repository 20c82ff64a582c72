// Beside a frame of another extension, such as a password manager's, the browser refuses every command of a debugger that is still attached.
// An answer that the debugger had paused would then never go on. So answers are paused only in a browser without other extensions.

/** Google Docs Offline comes with Chrome, and adds no frames. */
const DOCS_OFFLINE = "ghbmnnjooekpmoecnnnilnnbdlolhkhi";

let isAlone = false;

export function mayPauseAnswers() {
  return isAlone;
}

async function look() {
  isAlone = (await chrome.management.getAll()).every(
    ({ id, enabled, type }) => !enabled || type !== "extension" || [chrome.runtime.id, DOCS_OFFLINE].includes(id),
  );
  if (isAlone) return;
  for (const { tabId, attached } of await chrome.debugger.getTargets())
    if (attached && tabId) chrome.debugger.sendCommand({ tabId }, "Fetch.disable").catch(() => {});
}

/** A page can frame an extension that is not installed, to find out whether it is. Such a frame shows nothing, and has the same effect. @param {number} tabId */
export async function removeDeadFrames(tabId) {
  const func = () => {
    for (const frame of document.querySelectorAll('iframe[src^="chrome-extension:" i]')) frame.remove();
  };
  await chrome.scripting.executeScript({ target: { tabId, allFrames: true }, injectImmediately: true, func });
}

void look();
for (const change of [chrome.management.onInstalled, chrome.management.onEnabled, chrome.management.onDisabled])
  change.addListener(look);
