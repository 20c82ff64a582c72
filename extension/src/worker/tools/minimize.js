import { sleep } from "../call/abort.js";

/** Returns once the system has minimised every window. @type {import("./tool.js").BrowserTool<"minimize">} */
export async function minimize(signal) {
  for (const { id = 0 } of await chrome.windows.getAll()) {
    await chrome.windows.update(id, { state: "minimized" });
    while ((await chrome.windows.get(id)).state !== "minimized") await sleep(signal, 20);
  }
  return {};
}
