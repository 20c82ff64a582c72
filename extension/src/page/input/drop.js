// The page's side of dropping files.

import { awaitPaints } from "../dom/timing.js";
import { until } from "../settle/rest.js";
import { watchInput } from "./watch.js";

const DROP_MS = 1000;

/** The drag under way. @type {{over?: Event, drop?: Event, wasRead?: boolean}} */
let drag = {};

function watchDrag() {
  drag = {};
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  addEventListener("dragover", (over) => over.isTrusted && Object.assign(drag, { over }), options);
  addEventListener("cubby-files-read", () => drag.drop && Object.assign(drag, { wasRead: true }), options);
  addEventListener("cubby-upload", () => stop.abort(), options);
  return {};
}

/** Lets the page draw its answer to the drag. A page that wants a drop cancels dragover. */
async function isDragWelcome() {
  await awaitPaints(1);
  return drag.over?.defaultPrevented === true;
}

/** The browser opens a file whose drop nobody cancels, so this cancels it after the page's last listener. @param {Event} drop */
function keepFromBrowser(drop) {
  drag.drop = drop;
  const cancel = (/** @type {Event} */ event) => {
    if (event === drop && (event.cancelBubble || event.currentTarget === window)) event.preventDefault();
  };
  for (const target of drop.composedPath()) target.addEventListener("drop", cancel, { once: true });
}

function aimDrop() {
  watchInput(document.documentElement, ["drop"], () => true, keepFromBrowser);
  return {};
}

async function awaitDrop() {
  await until(() => drag.wasRead === true, { ms: DROP_MS });
  return { wasRead: drag.wasRead === true };
}

export const dropOperations = { aimDrop, awaitDrop, isDragWelcome, watchDrag };
