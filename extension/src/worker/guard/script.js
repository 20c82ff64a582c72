// Puts the guard into pages. See turn.js.
import { runInMainWorld } from "../tab/inject.js";
import { guardClipboard } from "./clipboard.js";
import { noteKeyListeners } from "./keys.js";
import { answerPickers } from "./pickers.js";
import { followScriptWork } from "./scriptwork.js";
import { logTimers } from "./timers.js";
import { installTurn } from "./turn.js";
import { guardWindows } from "./windows.js";

const PARTS = [installTurn, guardClipboard, guardWindows, logTimers, followScriptWork, noteKeyListeners, answerPickers];

/** The script that the debugger runs in each document of a tab. */
export const GUARD_SCRIPT = PARTS.map((part) => `(${part})();`).join("");

/** Serves where the debugger is refused, or has not come to a frame yet. The browser runs the parts in their order. @param {chrome.scripting.InjectionTarget} target */
export function injectGuard(target) {
  return Promise.allSettled(PARTS.map((part) => runInMainWorld(target, part)));
}
