import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { downloadsOf } from "../src/worker/settle/downloads.js";
import { emit } from "../src/worker/tab/events.js";
import { SIGN_IN_ERROR } from "../src/worker/tab/prompts.js";
import { sessionOf } from "../src/worker/tab/session.js";
import { runToEnd, sleep } from "./clock.js";

let lastTab = 0;

/** Opens a session. Its `after` gives the kind of prompt that is open after an event. */
function newTab() {
  const { tabId, prompts } = sessionOf(++lastTab);
  const after = (name, detail) => {
    emit(tabId, name, { frameId: 0, url: "https://a.test/", ...detail });
    return prompts.current?.kind;
  };
  return { tabId, prompts, after };
}

test("a permission prompt lasts until its own frame goes", () => {
  const { after } = newTab();
  assert.equal(after("permission", { name: "camera", isOpen: true, frameId: 5 }), "permission");
  assert.equal(after("committed", { frameId: 6 }), "permission");
  assert.equal(after("failed", { error: "net::ERR_ABORTED" }), "permission");
  assert.equal(after("committed", { frameId: 5 }), undefined);
});

test("the print dialog comes before other prompts", () => {
  const { after } = newTab();
  after("permission", { name: "camera", isOpen: true });
  assert.equal(after("print", { isOpen: true }), "print");
  assert.equal(after("print", { isOpen: false }), "permission");
});

test("a sign-in box lasts until the next navigation", () => {
  const { after } = newTab();
  assert.equal(after("failed", { error: SIGN_IN_ERROR }), "signIn");
  assert.equal(after("navigating"), undefined);
});

test("a second download without input counts as held once it is overdue, and until it begins", async () => {
  const { prompts, after } = newTab();
  after("download", { url: "https://a.test/1" });
  assert.equal(after("download", { url: "https://a.test/2" }), undefined);
  await runToEnd(sleep(1000));
  assert.match(prompts.current.message, /holds back 1 of/);
  chrome.downloads.onCreated.emit({ url: "https://a.test/2", finalUrl: "" });
  assert.equal(prompts.current, undefined);
});

test("a download is not held if it has its own click, or began before its report", async () => {
  const { tabId, prompts, after } = newTab();
  after("download", { url: "https://a.test/3" });
  downloadsOf(tabId).noteInput();
  after("download", { url: "https://a.test/4" });
  chrome.downloads.onCreated.emit({ url: "https://a.test/5", finalUrl: "https://a.test/5" });
  after("download", { url: "https://a.test/5" });
  await runToEnd(sleep(1000));
  assert.equal(prompts.current, undefined);
});
