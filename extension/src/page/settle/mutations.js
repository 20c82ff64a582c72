// The one observer of a document and its shadow roots. It knows when the page last changed, clocks and spinners aside.
import { MAY_HOST, shadowOf } from "../dom/drawn.js";
import { lastInputAt, listenForInput } from "./inputs.js";

const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true };
/** These change what a page shows without any mutation. */
const EVENTS = ["animationend", "transitionend", "scroll", "input", "toggle", "load", "readystatechange"];
/** The observer stops when nothing has asked about the page for this long. */
const IDLE_MS = 30_000;
/** What still ticks after this long is a clock. A number that counts up to its value has arrived by then. */
const CLOCK_MS = 900;
/** A longer pause ends a run of ticks. */
const PAUSE_MS = 1300;
/** So many mutations at once are no tick. */
const MAX_RECORDS = 200;

/** The shapes that an element has had, and its present run of ticks. @typedef {{shapes: Set<string>, since: number, previousAt: number, at: number}} History */
/** @type {WeakMap<Node, History>} */
const histories = new WeakMap();
/** @type {Set<(records: MutationRecord[]) => void>} */
const listeners = new Set();
/** Each of these is called once. @type {Set<() => void>} */
const waiting = new Set();
/** @type {Set<Document | ShadowRoot>} */
const roots = new Set();
/** @type {MutationObserver | undefined} */
let observer;
/** `changedAt` leaves clocks out, and `mutatedAt` does not. */
let [changedAt, mutatedAt, usedAt] = [0, 0, 0];
/** How often the page may have come to look different. */
let changeCount = 0;

/** @param {Element | Document | ShadowRoot} node */
function observeShadowsIn(node) {
  for (const element of [node, ...node.querySelectorAll(MAY_HOST)]) {
    const shadow = element instanceof Element && shadowOf(element);
    if (shadow && !roots.has(shadow)) observeRoot(shadow);
  }
}

/** @param {Document | ShadowRoot} root */
function observeRoot(root) {
  roots.add(root);
  observer?.observe(root, OBSERVED);
  for (const type of EVENTS) root.addEventListener(type, wake, { capture: true, passive: true });
  observeShadowsIn(root);
}

function wake() {
  changeCount++;
  const callbacks = [...waiting];
  waiting.clear();
  for (const callback of callbacks) callback();
}

/** What a mutation has written, without its digits. @param {MutationRecord} record */
function shapeOf({ target, attributeName, addedNodes, type }) {
  const nodes = type === "childList" ? [...addedNodes] : [target];
  const text = attributeName
    ? /** @type {Element} */ (target).getAttribute(attributeName)
    : nodes.map((node) => node.textContent).join();
  const shape = String(text).replace(/[-\d.]*\d/g, "0");
  return `${attributeName} ${target.childNodes.length} ${shape.length} ${shape.slice(-100)}`;
}

/** @param {Node} node */
function holderOf(node) {
  return node instanceof CharacterData ? (node.parentNode ?? node) : node;
}

/** Adds a mutation to its element's history. @param {MutationRecord} record @param {number} now */
function remember(record, now) {
  const holder = holderOf(record.target);
  const history = histories.get(holder) ?? { shapes: new Set(), since: now, previousAt: now, at: now };
  const shape = shapeOf(record);
  if (!history.shapes.has(shape) || now - history.at > PAUSE_MS) history.since = now;
  if (history.at !== now) Object.assign(history, { previousAt: history.at, at: now });
  if (history.shapes.add(shape).size > MAX_RECORDS) history.shapes.clear();
  histories.set(holder, history);
}

/** Whether a node goes on ticking by itself. A counter that each input moves on by one does not. @param {Node} node */
export function isClock(node) {
  const history = histories.get(holderOf(node));
  return history !== undefined && history.at - history.since > CLOCK_MS && history.previousAt > lastInputAt();
}

/** @param {MutationRecord[]} records */
function hear(records) {
  const now = performance.now();
  if (listeners.size === 0 && now - usedAt > IDLE_MS) {
    observer?.disconnect();
    return roots.clear();
  }
  mutatedAt = now;
  if (records.length <= MAX_RECORDS) for (const record of records) remember(record, now);
  if (records.length > MAX_RECORDS || !records.every(({ target }) => isClock(target))) changedAt = now;
  for (const root of roots) if (!root.isConnected) roots.delete(root);
  for (const { addedNodes } of records)
    for (const node of addedNodes) if (node instanceof Element && node.isConnected) observeShadowsIn(node);
  for (const listener of listeners) listener(records);
  wake();
}

/** Starts the observer unless it runs. Nothing is known of the time before that, so the start counts as a change. */
export function watchPage() {
  usedAt = performance.now();
  listenForInput();
  observer ??= new MutationObserver(hear);
  if (roots.size === 0) {
    observeRoot(document);
    changedAt = mutatedAt = performance.now();
  }
  return { changedAt, changeCount, roots };
}

/** When the page last changed at all. */
export function stillSince() {
  watchPage();
  return mutatedAt;
}

/** @param {(records: MutationRecord[]) => void} listener @returns {() => void} ends the listening */
export function onMutations(listener) {
  watchPage();
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Calls back once, when the page may next look different. @param {() => void} callback */
export function onNextChange(callback) {
  watchPage();
  waiting.add(callback);
}
