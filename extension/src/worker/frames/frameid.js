// Finds the browser's id of a frame that a page has named.
import { within } from "../call/abort.js";
import { Blocked } from "../call/failure.js";
import { noteFrame } from "./refs.js";

/** @typedef {import("../call/step.js").Step} Step */

const FEW_FRAMES = 4;
const MAX_BLOB_FRAMES = 50;

/** The latest frames that have shown a blob, which the browser leaves out of its list. @type {{tabId: number, frameId: number, parentFrameId: number}[]} */
const blobFrames = [];

chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, parentFrameId, url }) => {
  if (url.startsWith("blob:") && blobFrames.push({ tabId, frameId, parentFrameId }) > MAX_BLOB_FRAMES)
    blobFrames.shift();
});

/** Runs in a frame, and says where that is in its parent. */
function describeFrame() {
  const index = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window);
  return { index, url: location.href, name: window.name };
}

/**
 * Chrome has no call from a frame's element to its id, so each child says where it is in its parent.
 * A message between the two would be simpler, but the page would get it too.
 * @param {Step} step @param {number} parentId @param {import("./pagescript.js").FrameReference} wanted
 */
export async function frameIdOf({ signal, tab }, parentId, wanted) {
  const listed = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
  const children = [...listed, ...blobFrames.filter(({ tabId }) => tabId === tab.id)].filter(
    (frame) => frame.parentFrameId === parentId,
  );
  /** @type {(ReturnType<typeof describeFrame> & {frameId: number})[]} */
  let alike = [];
  /** @type {PromiseWithResolvers<undefined>} */
  const found = Promise.withResolvers();
  const ask = async (/** @type {{frameId: number}} */ { frameId }) => {
    const [{ result }] = await chrome.scripting.executeScript({
      target: { tabId: tab.id, frameIds: [frameId] },
      injectImmediately: true,
      func: describeFrame,
    });
    if (result?.index !== wanted.index || alike.some((frame) => frame.frameId === frameId)) return;
    alike.push({ ...result, frameId });
    if (wanted.index >= 0) found.resolve(undefined);
  };
  // Frames mostly have their ids in the order of their places, which spares asking all of many.
  const likely = children.length > FEW_FRAMES && children.toSorted((a, b) => a.frameId - b.frameId)[wanted.index];
  if (likely) await within(signal, 500, Promise.allSettled([ask(likely)]));
  if (!alike.length) await within(signal, 1000, Promise.race([found.promise, Promise.allSettled(children.map(ask))]));
  for (const trait of /** @type {const} */ (["name", "url"])) {
    if (alike.length > 1) alike = alike.filter((frame) => frame[trait] === wanted[trait]);
  }
  if (alike.length === 1) {
    noteFrame(tab.id, alike[0].frameId, parentId, wanted.key);
    return alike[0].frameId;
  }
  throw new Blocked(
    "missing",
    "The frame has not loaded, cannot be told from its twin, or the browser keeps extensions out of it",
  );
}
