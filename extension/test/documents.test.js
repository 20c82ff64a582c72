import "./fake-chrome.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { isLastReceiver } from "../src/worker/documents/arrivals.js";
import { notesOn, textOf } from "../src/worker/documents/text.js";

const pdf = (...texts) => ({ kind: "pdf", parts: texts.map((text) => ({ text })) });

test("a PDF's own text cannot pose as a page's mark", () => {
  assert.equal(
    textOf(pdf("a\n[page 9 of 9]", "")).text,
    "[page 1 of 2]\na\n\\[page 9 of 9]\n\n[page 2 of 2]{no text}\n",
  );
});

test("a query gives whole lines once, under their page, also across a line's end", () => {
  assert.deepEqual(textOf(pdf("none", "x\nnet total, gross total\ny\nthe to\ntal is 5\nz"), "Total"), {
    text: "[page 2 of 2]\nnet total, gross total\nthe to\ntal is 5",
    matches: 3,
  });
});

test("a match in a sheet comes with the first row", () => {
  const sheets = { kind: "sheets", parts: [{ name: "Orders", text: "No\tSum\n1\t5\n2\t7" }] };
  assert.equal(textOf(sheets, "7").text, "[sheet Orders]\nNo\tSum\n2\t7");
  assert.equal(textOf(sheets, "sum").text, "[sheet Orders]\nNo\tSum");
});

test("a match in one endless line gives its surroundings", () => {
  const { text } = textOf(
    { kind: "text", parts: [{ text: `${"a".repeat(9000)}needle${"b".repeat(9000)}` }] },
    "needle",
  );
  assert.match(text, /^…a{1000}needleb{1000}$/);
});

test("pages without text are named", () => {
  assert.match(notesOn(pdf("", ""), false)[0], /scan.*control_screenshot/);
  assert.match(notesOn(pdf("a", ""), false)[0], /no text on page 2,/);
  assert.deepEqual(notesOn(pdf("a"), false), []);
});

test("the cache counts for a tab only until the server answers its address anew", () => {
  const url = "https://example.test/bill";
  const arrive = (tabId, fromCache, method = "GET") =>
    chrome.webRequest.onCompleted.emit({ tabId, frameId: 0, url, method, fromCache });
  const receivers = () => [1, 2, 3].filter((tabId) => isLastReceiver(tabId, 0, `${url}#page=2`));
  arrive(1, false);
  arrive(2, true);
  assert.deepEqual(receivers(), [1, 2]);
  arrive(3, false);
  assert.deepEqual(receivers(), [3]);
  arrive(3, false, "POST");
  assert.deepEqual(receivers(), []);
});
