// Which pages an agent may touch.

import { Failure } from "../call/failure.js";
import { ask } from "../link/connection.js";
import { sessionOf } from "../tab/session.js";
import { requireAllowed } from "./sites.js";

/** @param {string} url */
export function isWebAddress(url) {
  return /^(https?:|about:blank|data:|blob:(https?:|null)|file:|$)/.test(url);
}

/** A blank page or a blob can have a local page's origin. @param {string} [url] */
export function mayShowFiles(url = "") {
  return /^(file:|about:|blob:null)/.test(url);
}

/**
 * Refuses the sites that the person has not allowed, the browser's own pages, those of extensions (Cubby's hold its secret), and local files outside allowedFolders.
 * @param {import("../tab/tabs.js").Tab} tab
 */
export async function checkAccess({ id, url = "" }) {
  requireAllowed(url);
  if (!isWebAddress(url)) {
    throw new Failure(
      "page_not_accessible",
      `The browser protects ${url.slice(0, 100)}, so it cannot be read or used. Navigate this tab to a web page, or pick another with tabId.`,
    );
  }
  if (!mayShowFiles(url)) return;
  // A local page can link to any other file, or frame it, if only for a moment.
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: id })) ?? [];
  const files = new Set(
    [url, ...sessionOf(id).framedFiles, ...frames.map((frame) => frame.url)].filter((address) =>
      address.startsWith("file:"),
    ),
  );
  await Promise.all([...files].map((file) => ask("mayOpen", file)));
}
