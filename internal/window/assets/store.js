// What the window knows of Cubby, kept current by its events.

import { ask, linesOf, request, SignedOut, signIn, signOut } from "./session.js";
import { useLanguage } from "./words.js";

/** @import {Entry, News, View} from "./types.js" */

const keptEntries = 1000;
const retryMs = 500;
/** This pause keeps a burst of events from having Cubby read its folder without end. */
const leastPauseMs = 30;
/** Reading again this often catches what no event tells, such as an agent's file that the person has edited. */
const rereadMs = 10_000;

export const store = {
  /** @type {"starting" | "live" | "gone" | "signedOut"} */
  link: "starting",
  /** @type {View | undefined} */
  view: undefined,
  /** The newest comes first. @type {Entry[]} */
  activity: [],
  /** The calls under way, by their number. @type {Map<number | undefined, Entry>} */
  running: new Map(),
  /** It grows whenever the agents' token may be another. */
  tokenVersion: 0,
  /** It grows whenever a task or a run may have changed. */
  tasksVersion: 0,
};

/** Lists the calls under way, and then those that have ended. */
export const allCalls = () => [...store.running.values(), ...store.activity];

/** @type {(() => void)[]} */
const forgetters = [];

/**
 * Has `forget` called when messages may no longer hold: the language is another, settings.json has been corrected, or Cubby is back.
 * @param {() => void} forget
 */
export const whenOutdated = (forget) => forgetters.push(forget);

let draw = () => {};
let isDrawDue = false;

/** Draws the window once, after all the changes of this moment. */
export function redraw() {
  if (isDrawDue) return;
  isDrawDue = true;
  const drawIfDue = () => {
    if (!isDrawDue) return;
    isDrawDue = false;
    draw();
  };
  requestAnimationFrame(drawIfDue);
  setTimeout(drawIfDue, 100); // a hidden window gets no frames, and its title still counts the requests
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {Promise<unknown>} */
let reading = Promise.resolve();
/** @type {Promise<void> | undefined} */
let nextRead;

/** Resolves once the view has been read anew, by a read that began after this call. */
export function refresh() {
  nextRead ??= reading.then(() => {
    nextRead = undefined;
    const read = readView().catch(() => {}); // the stream of events says when Cubby has gone
    reading = read.then(() => sleep(document.hidden ? 0 : leastPauseMs));
    return read;
  });
  return nextRead;
}

async function readView() {
  const view = await ask("view");
  if (store.view && store.view.version !== view.version) location.reload();
  await useLanguage(view.language);
  if (view.wantsTasks) location.hash = "#/tasks";
  if ("wantsAsks" in view) location.hash = "#/browsers";
  const { view: old, link } = store;
  const isCorrected = old?.settings.mistake && !view.settings.mistake;
  if (old && (old.language !== view.language || isCorrected || link !== "live"))
    for (const forget of forgetters) forget();
  store.view = view;
  store.tasksVersion++;
  store.link = "live";
  redraw();
}

/** @param {Entry} entry */
export const keyOf = (entry) => [entry.time, entry.client, entry.instance, entry.tool, entry.step].join(" ");

/** A call that ended while the record was being read arrives twice. @param {Entry} entry */
function record(entry) {
  if (store.activity.some((known) => known.time === entry.time && keyOf(known) === keyOf(entry))) return;
  store.activity = [entry, ...store.activity.slice(0, keptEntries - 1)];
}

/** @param {News} news */
async function hear(news) {
  switch (news.kind) {
    case "ready":
      store.tokenVersion++;
      refresh();
      store.activity = (await ask("activity")).reverse();
      break;
    case "changed":
      refresh();
      return;
    case "run":
      store.tasksVersion++;
      break;
    case "token":
      store.tokenVersion++;
      break;
    case "heartbeat": {
      const browser = store.view?.browsers.find(({ id }) => id === news.browser);
      if (browser) browser.lastHeartbeatAt = news.at;
      break;
    }
    case "began":
      store.running.set(news.call, news.entry);
      break;
    case "ended":
      if (!news.entry.step) store.running.delete(news.call);
      record(news.entry);
  }
  redraw();
}

/** Follows Cubby for as long as the window is open, across its restarts. @param {() => void} drawWindow */
export async function follow(drawWindow) {
  draw = drawWindow;
  // A reload needs Cubby, and would put the browser's error page in place of a window that carries on by itself.
  addEventListener("keydown", (event) => {
    const reloads = event.key === "F5" || (event.ctrlKey && event.key.toLowerCase() === "r");
    if (reloads && store.link === "gone") event.preventDefault();
  });
  setInterval(() => document.hidden || store.link !== "live" || refresh(), rereadMs);
  for (;;) {
    const listening = new AbortController();
    try {
      await signIn();
      const events = await request("events", { signal: listening.signal });
      for await (const line of linesOf(events)) await hear(JSON.parse(line));
    } catch (error) {
      store.link = error instanceof SignedOut ? "signedOut" : "gone";
    }
    listening.abort();
    signOut();
    store.running.clear();
    redraw();
    await sleep(store.link === "live" ? 0 : retryMs);
  }
}
