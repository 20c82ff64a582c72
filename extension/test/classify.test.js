import assert from "node:assert/strict";
import test from "node:test";
import { classify } from "../src/worker/call/classify.js";
import { Failure } from "../src/worker/call/failure.js";
import { redact } from "../src/worker/call/redact.js";

test("Chrome's messages have their causes", () => {
  for (const [message, cause] of [
    ["No tab with id: 12.", "tabGone"],
    ["No tab with given id 12.", "tabGone"],
    ["Frame with ID 0 is showing error page", "errorPage"],
    ['Cannot access contents of url "about:blank". Extension manifest must request permission.', "opaquePage"],
    ["Cannot access a chrome-extension:// URL of different extension", "offLimits"],
    ["The extensions gallery cannot be scripted.", "offLimits"],
    ["Another debugger is already attached to the tab with id: 12.", "alreadyAttached"],
    ["Debugger is not attached to the tab with id: 12.", "notAttached"],
    ["Detached while handling command.", "detached"],
    ["Frame with ID 0 was removed.", "documentGone"],
    ["No frame with id 4 in tab with id 12", "documentGone"],
    ['{"code":-32000,"message":"Inspected target navigated or closed"}', "documentGone"],
    ['{"code":-32000,"message":"Promise was collected"}', "promiseCollected"],
    ['{"code":-32000,"message":"Execution was terminated"}', "terminated"],
    ["Something new", "unknown"],
  ])
    assert.equal(classify(new Error(message)), cause, message);
});

test("a page's words in Cubby's own failure are not taken for Chrome's", () => {
  assert.equal(classify(new Failure("element_not_actionable", '<button> "File not attached" is disabled')), "unknown");
});

test("addresses lose their credentials, and values stay exact", () => {
  const url = "http://ann:s3@cret@host/a@b?c=@";
  const reply = { tabs: [{ url }], error: { message: `${url} did not load` }, value: { url }, text: url };
  redact(reply);
  const bare = "http://host/a@b?c=@";
  assert.deepEqual(reply, {
    tabs: [{ url: bare }],
    error: { message: `${bare} did not load` },
    value: { url },
    text: url,
  });
});
