// Cubby's adapter, for each of its transports.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = path.join(import.meta.dirname, "..");

export const environment = (dir, browserFlag = "") => ({
  PATH: process.env.PATH,
  HOME: dir,
  DBUS_SESSION_BUS_ADDRESS: process.env.DBUS_SESSION_BUS_ADDRESS,
  CUBBY_HOME: `${dir}/data`,
  CUBBY_DESKTOP: `${dir}/desktop`,
  CUBBY_PORT: "0",
  CUBBY_BROWSER: path.join(root, "scripts/test-browser.sh"),
  // This window leaves the page 1280 by 720, as the peers have it.
  TEST_BROWSER_FLAGS: `--headless=new --window-size=1280,863 ${browserFlag}`,
});

const endpoint = (dir) => JSON.parse(fs.readFileSync(`${dir}/data/endpoint.json`, "utf8"));

export const cubby = (transport, browserFlag, command = path.join(root, "cubby")) => ({
  async launch(dir) {
    const env = environment(dir, browserFlag);
    if (transport === "stdio") return { command, args: ["stdio"], env };
    spawn(command, ["--background"], { env, stdio: "ignore" });
    while (!fs.existsSync(`${dir}/data/endpoint.json`)) await sleep(2);
    const { port, token } = endpoint(dir);
    return { [transport]: new URL(`http://127.0.0.1:${port}/t/${token}/${transport === "sse" ? "sse" : "mcp"}`) };
  },
  daemons: (dir) => [endpoint(dir).pid],
  /** Memory and CPU count only with the tray running, as users have it. */
  check(pids) {
    const names = execFileSync("dbus-send", [
      "--print-reply",
      "--dest=org.freedesktop.DBus",
      "/",
      "org.freedesktop.DBus.ListNames",
    ]);
    assert(names.includes(`StatusNotifierItem-${pids.at(-1)}-`), "Cubby has no tray icon");
  },
  ref: (snapshot, _, name) => JSON.parse(snapshot).elements.find((element) => element.name === name).selector,
  ops(callTool, dir, isolationName = "Bench") {
    const call = (tool, args) => callTool(`browserIsolation_${tool}`, { isolationName, ...args });
    return {
      prepare: () => call("local_create", { defaultUrl: "about:blank" }),
      launch: () => call("local_launch"),
      closeBrowser: () => call("local_close"),
      tabs: () => call("control_tabs"),
      navigate: (url) => call("control_navigate", { url }),
      navigateAndRead: (url) => call("control_research_query", { url, waitMs: 0 }),
      settle: () => call("control_wait", { until: "load", timeoutMs: 120_000 }),
      read: () => call("control_page"),
      find: (query) => call("control_page", { query }),
      click: (selector) => call("control_click", { selector, input: "real" }),
      fill: (selector, value) => call("control_fill", { selector, value, input: "real" }),
      evaluate: (expression) => call("control_exec", { expression }),
      screenshot: () => call("control_screenshot"),
      close: () => call("local_close").finally(() => execFileSync(command, ["quit"], { env: environment(dir) })),
    };
  },
});
