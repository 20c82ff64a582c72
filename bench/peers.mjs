// How to start and drive each peer, with its optional waits off. An adapter has:
//   launch(dir, port): how to start it; ops(call): the operations;
//   ref(snapshot, role, name): its handle for an element; daemons(dir): its processes that are not its children.
import fs from "node:fs";
import path from "node:path";

const mod = (...parts) => path.join(import.meta.dirname, "node_modules", ...parts);
const chrome = process.env.PATH.split(path.delimiter)
  .map((dir) => path.join(dir, "chromium"))
  .find(fs.existsSync);
const chromeArgs = [
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

export const playwright = {
  launch(dir) {
    fs.writeFileSync(
      `${dir}/config.json`,
      JSON.stringify({
        browser: { launchOptions: { args: chromeArgs }, contextOptions: { viewport: { width: 1280, height: 720 } } },
      }),
    );
    return {
      command: process.execPath,
      args: [
        mod("@playwright/mcp/cli.js"),
        "--config",
        `${dir}/config.json`,
        "--no-sandbox",
        "--executable-path",
        chrome,
        "--user-data-dir",
        `${dir}/profile`,
        "--headless",
        "--timeout-settle",
        "0",
        "--snapshot-mode",
        "none",
      ],
    };
  },
  ref: (snap, role, name) => snap.match(new RegExp(`${role} "${name}".*?\\[ref=(\\w+)`))[1],
  ops: (call) => ({
    tabs: () => call("browser_tabs", { action: "list" }),
    navigate: (url) => call("browser_navigate", { url }),
    read: () => call("browser_snapshot"),
    click: (target) => call("browser_click", { target }),
    fill: (target, text) => call("browser_type", { target, text }),
    evaluate: (js) =>
      call("browser_evaluate", { function: `() => ${js}` }).then((r) => ({ ...r, text: r.text.split("### Ran")[0] })),
    screenshot: () => call("browser_take_screenshot", { type: "png", scale: "css" }),
  }),
};

const pageId = 1;
export const devtools = {
  launch: (dir) => ({
    command: process.execPath,
    args: [
      mod("chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js"),
      "--no-usage-statistics",
      "--no-performance-crux",
      `--executablePath=${chrome}`,
      `--userDataDir=${dir}/profile`,
      "--headless=true",
      "--viewport=1280x720",
      ...chromeArgs.map((a) => `--chromeArg=${a}`),
    ],
    env: { CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1", CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
  }),
  ref: (snap, role, name) => snap.match(new RegExp(`uid=(\\S+) ${role} "${name} ?"`))[1],
  ops: (call) => ({
    tabs: () => call("list_pages"),
    navigate: (url) => call("navigate_page", { pageId, type: "url", url, timeout: 60000 }),
    read: () => call("take_snapshot", { pageId }),
    click: (uid) => call("click", { pageId, uid }),
    fill: (uid, value) => call("fill", { pageId, uid, value }),
    evaluate: (js) => call("evaluate_script", { pageId, function: `() => ${js}`, waitForStableDom: false }),
    screenshot: () => call("take_screenshot", { pageId, format: "png" }),
  }),
};

const agentBrowserBin = mod(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
export const agentBrowser = {
  launch(dir, port) {
    fs.chmodSync(agentBrowserBin, 0o755); // all that is needed of its postinstall script
    return {
      command: agentBrowserBin,
      args: ["mcp"],
      env: {
        AGENT_BROWSER_NO_VERSION_CHECK: "1",
        AGENT_BROWSER_EXECUTABLE_PATH: chrome,
        // Its default tools cannot set a viewport. This window leaves the page 1280 by 720.
        AGENT_BROWSER_ARGS: [...chromeArgs, "--window-size=1280,807"].join("\n"),
        AGENT_BROWSER_PROFILE: `${dir}/profile`,
        AGENT_BROWSER_SOCKET_DIR: dir,
        AGENT_BROWSER_STREAM_PORT: `${port}`,
        AGENT_BROWSER_IDLE_TIMEOUT_MS: "600000",
      },
    };
  },
  daemons: (dir) =>
    fs
      .readdirSync(dir)
      .filter((f) => f.endsWith(".pid"))
      .map((f) => +fs.readFileSync(`${dir}/${f}`, "utf8")),
  ref: (snap, role, name) => `@${snap.match(new RegExp(`${role} "${name} ?".*?ref=(\\w+)`))[1]}`,
  ops: (call) => ({
    tabs: () => call("agent_browser_tab_list"),
    navigate: (url) => call("agent_browser_open", { url }),
    read: () => call("agent_browser_snapshot", { interactive: false }), // text too, like the others
    click: (selector) => call("agent_browser_click", { selector }),
    fill: (selector, text) => call("agent_browser_fill", { selector, text }),
    evaluate: (script) => call("agent_browser_eval", { script }),
    screenshot: () => call("agent_browser_screenshot", { format: "png" }),
    close: () => call("agent_browser_close"),
  }),
};
