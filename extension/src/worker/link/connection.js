// Keeps one socket to Cubby open, for as long as the browser runs.

import { BUILD } from "../build.js";
import { Failure } from "../call/failure.js";
import { trace } from "../call/trace.js";
import { openProvenSocket } from "./handshake.js";

/** A message every 20 s keeps the worker alive; ping frames do not. */
export const HEARTBEAT_MS = 20_000;

/** @typedef {{code: import("../protocol.js").ErrorCode, message: string}} WireError */
/**
 * What Cubby sends. bridge/message.go is the other side.
 * @typedef {{type: "call"} & import("../call/calls.js").Request
 *   | {type: "cancel", id: number, error: WireError}
 *   | {type: "state", params: Pick<import("./status.js").Status, "language" | "paused" | "readOnly" | "mode" | "siteModes" | "asks"> & {terms?: {sites: string[], revision: number}}}
 *   | {type: "answer", id: number, error?: WireError, idleMs?: number, document?: unknown}
 *   | {type: "heartbeat"}} Message
 */
/** @typedef {Extract<Message, {type: "answer"}>} Answer */
/** Attachments are in base64, so their lengths are their sizes in bytes. @typedef {(head: object, body?: object, attachments?: string[]) => void} Reply */
/**
 * @typedef {object} Handlers
 * @property {(config: import("./handshake.js").Config) => void} configured
 * @property {() => void} connected
 * @property {(message: Message, reply: Reply) => void} received
 * @property {() => void} lost
 */

/** @type {WebSocket | undefined} */
let socket;
let missedBeats = 0;
let lastQuestion = 0;
/** @type {Map<number, PromiseWithResolvers<Answer>>} */
const questions = new Map();

/** Connects, and connects again whenever the socket is lost. It never returns. @param {Handlers} handlers */
export async function stayConnected(handlers) {
  for (let failures = 0; ; failures++) {
    try {
      const { port } = await readConfig(handlers);
      // Chrome delays a WebSocket for seconds after failed ones, so a plain request goes first.
      await fetch(`http://127.0.0.1:${port}/extension`, { method: "HEAD", signal: AbortSignal.timeout(2000) });
      const start = Date.now();
      await serve(await openProvenSocket(await readConfig(handlers)), handlers);
      if (Date.now() - start > 1000) failures = 0;
    } catch {
      // Cubby is off, or another program has its port.
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(100 * (failures + 1), 1000)));
  }
}

/** The file is read for each attempt, and again once Cubby answers, because Cubby rewrites it as it starts. @param {Handlers} handlers */
async function readConfig(handlers) {
  /** @type {import("./handshake.js").Config} */
  const config = await (await fetch("/config.json", { cache: "no-store" })).json();
  handlers.configured(config);
  await reloadIfOutdated(config.build);
  return config;
}

/** Reloads the extension when its folder holds newer code. It does so once a minute at most, so that a failed update makes no loop. @param {string} buildOnDisk */
async function reloadIfOutdated(buildOnDisk) {
  if (buildOnDisk === BUILD) return;
  if (!(await (await fetch("/worker/build.js", { cache: "no-store" })).text()).includes(buildOnDisk)) return;
  const { reloadedFor, reloadedAt } = await chrome.storage.local.get(["reloadedFor", "reloadedAt"]);
  if (reloadedFor === buildOnDisk && Date.now() - Number(reloadedAt) < 60_000) return;
  await chrome.storage.local.set({ reloadedFor: buildOnDisk, reloadedAt: Date.now() });
  chrome.runtime.reload();
  throw new Error("reloading");
}

/** Half a surrogate pair, from a page or a cut, would make strict parsers refuse the reply. @param {object} body */
function toJson(body) {
  const json = JSON.stringify(body);
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}

/** Resolves when the socket has closed. @param {WebSocket} opened @param {Handlers} handlers @returns {Promise<void>} */
function serve(opened, handlers) {
  socket = opened;
  trace(undefined, "socket connected");
  missedBeats = 0;
  handlers.connected();
  // A reply goes to the socket that asked, never to a later one.
  /** @type {Reply} */
  const reply = (head, body, attachments = []) => {
    const sizes = attachments.map(({ length }) => length);
    opened.send(`${JSON.stringify({ ...head, sizes })}\n${body ? toJson(body) : ""}${attachments.join("")}`);
  };
  opened.onmessage = ({ data }) => {
    missedBeats = 0;
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.type !== "answer") return handlers.received(message, reply);
    const question = questions.get(message.id);
    questions.delete(message.id);
    if (message.error) question?.reject(new Failure(message.error.code, message.error.message));
    else question?.resolve(message);
  };
  return new Promise((resolve) => {
    opened.onclose = () => {
      opened.onclose = opened.onmessage = null;
      socket = undefined;
      trace(undefined, "socket lost");
      for (const question of questions.values()) question.reject(offline());
      questions.clear();
      handlers.lost();
      resolve();
    };
    if (opened.readyState !== WebSocket.OPEN) opened.dispatchEvent(new CloseEvent("close"));
  });
}

export function offline() {
  return new Failure("not_connected", "The connection to Cubby was lost.");
}

/** Sends a heartbeat, and gives up on a Cubby that has answered none for a while. */
export function beat() {
  if (++missedBeats <= 2) return socket?.send(JSON.stringify({ type: "heartbeat" }));
  socket?.close();
  socket?.dispatchEvent(new CloseEvent("close")); // the socket's own close event would wait for the silent peer
}

/** Tells Cubby something unasked. An event is dropped while Cubby is off. @param {string} name @param {object} data */
export function pushEvent(name, data) {
  socket?.send(`${JSON.stringify({ type: "event", event: name })}\n${toJson(data)}`);
}

/** Tells Cubby how many things a call has done so far. @param {number} id @param {number} done */
export function reportProgress(id, done) {
  socket?.send(JSON.stringify({ type: "progress", id, done }));
}

/** Tells Cubby the steps of a batch that have ended so far. @param {number} id @param {import("../call/record.js").StepRecord[]} steps */
export function reportSteps(id, steps) {
  socket?.send(toJson({ type: "progress", id, steps }));
}

/** @param {string} callerId @param {import("../person/clipboard.js").Clipboard} clipboard */
export function shareClipboard(callerId, clipboard) {
  socket?.send(`${JSON.stringify({ type: "clipboard", subject: callerId })}\n${toJson(clipboard)}`);
}

/** Takes a picture, and tells Cubby when, since X11 counts that as the person's input. @template T @param {() => Promise<T>} capture */
export function reportingCapture(capture) {
  const since = Date.now();
  return capture().finally(() => socket?.send(JSON.stringify({ type: "captured", since })));
}

/** Asks Cubby, and rejects if it says no. Only "idle" has an answer beyond that. @param {string} question @param {string} [subject] @returns {Promise<number | undefined>} */
export async function ask(question, subject) {
  return (await send(question, subject)).idleMs;
}

/** @param {"pdfText" | "fileText" | "fileVersion"} question @param {string} subject */
export async function askForDocument(question, subject) {
  return (await send(question, subject)).document;
}

/** @param {string} question @param {string} [subject] @returns {Promise<Answer>} */
function send(question, subject) {
  if (!socket) return Promise.reject(offline());
  /** @type {PromiseWithResolvers<Answer>} */
  const answer = Promise.withResolvers();
  questions.set(++lastQuestion, answer);
  socket.send(JSON.stringify({ type: "question", id: lastQuestion, question, subject }));
  return answer.promise;
}
