import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { handleCall } from "../src/worker/call/calls.js";
import { sessionOf } from "../src/worker/tab/session.js";
import { runToEnd } from "./clock.js";
import { request } from "./fake-chrome.js";

test("a press that the debugger refuses after an edit leaves no doubt about the scripted click", async () => {
  const operations = [];
  chrome.scripting.executeScript = async ({ args }) => {
    operations.push(JSON.parse(args[1]).name);
    return [{ result: JSON.stringify({ value: { x: 1, y: 1 } }) }];
  };
  chrome.debugger.sendCommand = async (_, method) => {
    if (method.startsWith("Input.")) throw new Error("Debugger is not attached to the tab with id: 1.");
  };
  sessionOf(1).isEditing = true;
  const { result } = await runToEnd(handleCall(request("click", { tabId: 1, selector: "#go" })));
  assert.equal(operations.filter((name) => name === "clickByScript").length, 1);
  assert.equal(result.input, "scripted");
  assert.equal(result.unconfirmed, undefined, result.note);
});
