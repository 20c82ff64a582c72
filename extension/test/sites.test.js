import assert from "node:assert/strict";
import test from "node:test";
import "./fake-chrome.js";
import { handleCall } from "../src/worker/call/calls.js";
import { recording, safeName } from "../src/worker/call/record.js";
import { redact } from "../src/worker/call/redact.js";
import {
  forgetRevision,
  isAllowed,
  isFromAllowedSites,
  setSites,
  WITHHELD,
  withholdTab,
} from "../src/worker/rules/sites.js";
import { ConsoleLog } from "../src/worker/tab/console.js";
import { request } from "./fake-chrome.js";

test.beforeEach(() => setSites(["example.com", "[::1]"]));

test("a site has its subdomains and nothing that only looks like it", () => {
  for (const url of ["https://A.example.com.:81/", "blob:https://example.com/1", "http://[::1]/", "about:blank"])
    assert.ok(isAllowed(url), url);
  for (const url of [
    "https://badexample.com/",
    "https://example.com.bad.test/",
    "https://example.com@bad.test/",
    "blob:https://bad.test/1",
    "chrome://example.com/",
    "view-source:https://example.com/",
    "data:,example.com",
    "file://example.com/a",
  ])
    assert.ok(!isAllowed(url), url);
});

test("Cubby's own calls leave the rule in force, and an empty list lifts it", async () => {
  await handleCall(request("tabs", {}));
  assert.ok(!isAllowed("https://bad.test/"));
  await handleCall({ ...request("tabs", {}), sites: [] });
  assert.ok(isAllowed("https://bad.test/"));
});

test("a call brings its rule even if it names no client", async () => {
  await handleCall({ ...request("tabs", {}), caller: { id: "", name: "" }, sites: ["other.test"] });
  assert.ok(!isAllowed("https://example.com/"));
});

test("a title that another site may have written is withheld", () => {
  assert.deepEqual(withholdTab("Bank", "https://bad.test/a"), { title: WITHHELD, url: "" });
  assert.deepEqual(withholdTab("Bank", "about:blank"), { title: "", url: "about:blank" });
  assert.equal(withholdTab("bad.test", "https://example.com/", "https://bad.test/").title, "");
  assert.equal(withholdTab("Own", "https://example.com/").title, "Own");
});

test("Cubby's words name no other site, and an allowed page's links stay", () => {
  const outcome = {
    error: { message: "https://bad.test/a?b did not load from http://example.com:81, so stop." },
    result: { navigationFailed: { url: "https://bad.test/" }, elements: [{ href: "https://bad.test/" }] },
  };
  redact(outcome);
  assert.equal(outcome.error.message, `${WITHHELD} did not load from http://example.com:81, so stop.`);
  assert.deepEqual(outcome.result, { navigationFailed: { url: WITHHELD }, elements: [{ href: "https://bad.test/" }] });
});

test("a console message needs both its frame and its page to be allowed", () => {
  const record = new ConsoleLog("https://example.com/");
  const log = (text, origin) => {
    record.note({ name: "Runtime.executionContextCreated", detail: { context: { id: 1, origin } } });
    record.note({ name: "Runtime.consoleAPICalled", detail: { args: [{ value: text }], executionContextId: 1 } });
  };
  log("own", "https://example.com");
  log("framed", "https://bad.test");
  record.note({ name: "Page.frameNavigated", detail: { frame: { url: "https://bad.test/" } } });
  log("in another site's page", "https://example.com");
  assert.deepEqual(record.entries.filter(isFromAllowedSites), [{ level: undefined, text: "own" }]);
});

test("a recorded name has nothing that was typed, and no path or query", async () => {
  for (const value of ["Quarterly  report for the board", "机密", "on"])
    await recording([], {}, { value }, async () => ({}));
  assert.equal(safeName("Create “quarterly report for…”"), "Create “…");
  assert.equal(safeName("机密"), "");
  assert.equal(safeName("Continue?"), "Continue?");
  assert.equal(safeName("See https://ada:pw@a.test/b?c and a.test?d=e"), "See https://a.test and a.test");
});

test("a late call does not put an older rule back", async (t) => {
  t.after(forgetRevision);
  await handleCall({ ...request("tabs", {}), sites: ["narrow.test"], revision: 2 });
  await handleCall({ ...request("tabs", {}), sites: [], revision: 1 });
  assert.ok(!isAllowed("https://bad.test/"));
  forgetRevision();
  await handleCall({ ...request("tabs", {}), sites: [] });
  assert.ok(isAllowed("https://bad.test/"));
});
