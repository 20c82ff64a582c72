// The handlers, by the method names in Cubby's tool table.
import { Failure } from "../failure.js";
import { raise, tabs, trace } from "./browser.js";
import { click } from "./click.js";
import { readCookies, writeCookies } from "./cookies.js";
import { dialog } from "./dialog.js";
import { exec } from "./exec.js";
import { fill } from "./fill.js";
import { logs } from "./logs.js";
import { mouse } from "./mouse.js";
import { navigate, research } from "./navigate.js";
import { press } from "./press.js";
import { page } from "./read.js";
import { screenshot } from "./screenshot.js";
import { tab } from "./tab.js";
import { upload } from "./upload.js";
import { wait } from "./wait.js";

/** @type {Record<string, import("../step.js").TabTool | undefined>} */
const tabTools = {
  click,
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
  tab,
  upload,
  wait,
};

/** @type {Record<string, ((scope: import("../scope.js").Scope, params: any) => Promise<object>) | undefined>} */
export const browserTools = { raise, readCookies, tabs, trace, writeCookies };

/** @param {string} method */
export function tabTool(method) {
  const tool = tabTools[method];
  if (!tool) throw new Failure("not_connected", "The browser's extension is older than Cubby. Restart the browser.");
  return tool;
}
