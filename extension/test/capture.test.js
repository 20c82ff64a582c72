import "./fake-chrome.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { capturedPdf } from "../src/worker/documents/capture.js";

const url = "https://example.test/bill";
let tabId = 100;

/** Requests one address in a frame for each body, and gives what frame 1 has captured once its viewer may start. */
async function arrive(bodies, meanwhile = () => {}) {
  const documentId = `document ${++tabId}`;
  const emit = (name, detail) => chrome.debugger.onEvent.emit({ tabId }, name, { type: "Document", ...detail });
  chrome.debugger.sendCommand = async (_, __, { requestId }) => ({ body: bodies[requestId], base64Encoded: false });
  for (const id of Object.keys(bodies))
    emit("Network.requestWillBeSent", { frameId: `frame ${id}`, requestId: id, request: { url } });
  const sender = { tab: { id: tabId }, frameId: 1, documentId, url: `${url}#page=2` };
  const answered = new Promise((respond) => chrome.runtime.onMessage.emit("pdfArrives", sender, respond));
  await new Promise(setImmediate);
  meanwhile(emit);
  chrome.webRequest.onCompleted.emit({ tabId, frameId: 1, url });
  await answered;
  const base64 = await capturedPdf(tabId, documentId);
  return base64 && Buffer.from(base64, "base64").toString();
}

test("a PDF is copied only once it has arrived whole", async () => {
  const bodies = ["%PDF-1.4 half"];
  assert.equal(await arrive(bodies, () => bodies.fill("%PDF-1.4 whole 发票")), "%PDF-1.4 whole 发票");
});

test("the HTML around the viewer, as from a browser without durable messages, is no copy", async () => {
  assert.equal(await arrive(["<!doctype html>"]), undefined);
});

test("of two PDFs from one address, neither is taken for the other", async () => {
  assert.equal(await arrive(["%PDF-a", "%PDF-b"]), undefined);
  const becameDownload = (emit) => emit("Network.loadingFailed", { requestId: "0" });
  assert.equal(await arrive(["%PDF-a", "%PDF-b"], becameDownload), "%PDF-b");
});

test("an answer that the browser would not take whole is left to the viewer", async () => {
  const response = { mimeType: "application/pdf", headers: { "Content-Length": "3000000" } };
  const isLarge = (emit) => emit("Network.responseReceived", { requestId: "0", response });
  assert.equal(await arrive(["%PDF-a"], isLarge), undefined);
});
