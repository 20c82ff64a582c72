// A small picture of the active tab, for Cubby's window. It changes nothing in the browser, and needs no debugger.

import { NEVER_ABORTED, within } from "../call/abort.js";
import { hasStandIn } from "../person/standin.js";
import { captureVisibleTab, visibleCaptures } from "../picture/capture.js";
import { shrink } from "../picture/picture.js";
import { findTab } from "../tab/tabs.js";

const MAX_SIDE = 480;
/** Chrome allows two captures a second. At this interval, one is always left for an agent. */
const INTERVAL_MS = 1050;
const AFTER_AGENT_MS = 3000;
/** A window that draws nothing may never answer. */
const CAPTURE_MS = 2000;
/** @type {{format: "jpeg", quality: number}} */
const ENCODING = { format: "jpeg", quality: 70 };

/** The picture that is being taken, or was taken less than an interval ago. @type {Promise<string | undefined> | undefined} */
let recent;

/** @type {import("./tool.js").BrowserTool<"thumbnail">} */
export async function thumbnail() {
  recent ??= within(NEVER_ABORTED, CAPTURE_MS, capture())
    .catch(() => undefined) // Chrome refuses its own pages and blank ones
    .finally(() => setTimeout(forget, INTERVAL_MS));
  return { jpeg: await recent };
}

function forget() {
  recent = undefined;
}

async function capture() {
  const { id, windowId } = await findTab();
  if (hasStandIn(id)) return undefined;
  const { state } = await chrome.windows.get(windowId);
  if (state === "minimized" || performance.now() - visibleCaptures.lastForAgent < AFTER_AGENT_MS) return undefined;
  return (await shrink(await captureVisibleTab(windowId, ENCODING), MAX_SIDE, ENCODING)).data;
}
