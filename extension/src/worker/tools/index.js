// The handlers, by the method names in Cubby's tool table.
import { Failure } from "../call/failure.js";
import { account } from "./account.js";
import { ask, showAsk } from "./ask.js";
import { closing, raise, tabs, trace } from "./browser.js";
import { choose } from "./choose.js";
import { click } from "./click.js";
import { readCookies, restoreCookies, writeCookies } from "./cookies.js";
import { dialog } from "./dialog.js";
import { exec } from "./exec.js";
import { extract } from "./extract.js";
import { fill } from "./fill.js";
import { logs } from "./logs.js";
import { minimize } from "./minimize.js";
import { mouse } from "./mouse.js";
import { navigate, research } from "./navigate.js";
import { press } from "./press.js";
import { page } from "./read.js";
import { answer, closeRunTab, openRunTab, stepBack, use } from "./runs.js";
import { screenshot } from "./screenshot.js";
import { tab } from "./tab.js";
import { thumbnail } from "./thumbnail.js";
import { upload } from "./upload.js";
import { wait } from "./wait.js";

/** @typedef {import("./tool.js").TabMethod} TabMethod */
/** @typedef {import("./tool.js").BrowserMethod} BrowserMethod */

/** @type {{[Method in TabMethod]: import("./tool.js").TabTool<Method>}} */
const tabTools = {
  account,
  answer,
  ask,
  click,
  choose,
  extract,
  dialog,
  exec,
  fill,
  logs,
  mouse,
  navigate,
  page,
  press,
  research,
  screenshot,
  showAsk,
  tab,
  upload,
  wait,
};

/** @type {{[Method in BrowserMethod]: import("./tool.js").BrowserTool<Method>}} */
export const browserTools = {
  closeRunTab,
  closing,
  minimize,
  openRunTab,
  raise,
  readCookies,
  restoreCookies,
  stepBack,
  tabs,
  thumbnail,
  trace,
  use,
  writeCookies,
};

/** @template {BrowserMethod} Method @param {Method} method @returns {import("./tool.js").BrowserTool<Method>} */
export function browserTool(method) {
  return browserTools[method];
}

/** @template {TabMethod} Method @param {Method} method @returns {import("./tool.js").TabTool<Method>} */
export function tabTool(method) {
  const tool = tabTools[method];
  if (!tool) throw new Failure("not_connected", "The browser's extension is older than Cubby. Restart the browser.");
  return tool;
}
