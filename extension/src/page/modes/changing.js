// Finds the parts of a page that keep changing by themselves, such as a ticker, a carousel or a chat.
// An approval leaves out only those that were seen to do so before its card was made, and the card names them.

import { abridge, oneLine } from "../../shared/strings.js";
import { withReadCache } from "../dom/drawn.js";
import { withoutClocks } from "../read/probe.js";
import { scopeOf, textOfScope } from "../read/scope.js";

/** A value that only loads changes less often than this. */
const MIN_CHANGES = 3;
/** Changes this close together count as one. */
const LOOK_MS = 250;
/** A part that has changed this recently may be about to change again. */
const RECENT_MS = 1300;
const WATCH_MS = 10 * 60_000;
/** A card can name no more. */
const MAX_PARTS = 12;
/** What is in one of these with the target always counts. */
const CONTEXT = "form, dialog, [role$=dialog], tr, [role=row], li";

/** @type {Map<HTMLElement, {text: string, changes: number, at: number}>} */
const parts = new Map();
/** @type {Set<HTMLElement>} */
const touched = new Set();
/** @type {Element[]} */
let leftOut = [];
/** @type {MutationObserver | undefined} */
let observer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let end;

function look() {
  for (const part of parts.keys()) if (!part.isConnected) parts.delete(part);
  for (const part of touched) {
    if (!part.isConnected) continue;
    const [text, known] = [withoutClocks(part.innerText), parts.get(part)];
    if (text !== known?.text) parts.set(part, { text, changes: (known?.changes ?? 0) + 1, at: performance.now() });
  }
  touched.clear();
}

/** Watches the page around a held action's target. @param {Element} target */
export function watchChanges(target) {
  stopWatchingChanges();
  observer = new MutationObserver((records) => {
    for (const { type, target: node } of records) {
      // A carousel shows and hides its slides, which changes the text of their parent.
      const part = type === "childList" ? node : node.parentElement;
      if (!(part instanceof HTMLElement) || part.contains(target) || part === document.body) continue;
      if (touched.size === 0) setTimeout(look, LOOK_MS);
      touched.add(part);
    }
  });
  observer.observe(scopeOf(), { subtree: true, childList: true, characterData: true, attributes: true });
  end = setTimeout(stopWatchingChanges, WATCH_MS);
}

/** What follows an input is not the page's own doing. */
export function stopWatchingChanges() {
  observer?.disconnect();
  clearTimeout(end);
}

/** Whether a longer look may show that a part keeps changing. */
export function mayKeepChanging() {
  look();
  return [...parts.values()].some(({ changes, at }) => changes < MIN_CHANGES && performance.now() - at < RECENT_MS);
}

/** Leaves the parts that keep changing out of later prints, and gives their present words. @param {Element} target */
export function leaveOutChanging(target) {
  const context = target.closest(CONTEXT) ?? target;
  const isApart = (/** @type {Element} */ part) =>
    !part.contains(target) && (context.matches("html, body") || !context.contains(part));
  const found = [...parts]
    .filter(([part, { changes }]) => changes >= MIN_CHANGES && part.isConnected && isApart(part))
    .map(([part]) => part);
  const outermost = found.filter((part) => !found.some((outer) => outer !== part && outer.contains(part)));
  const named = outermost.slice(0, MAX_PARTS);
  leftOut = named;
  return named.map((part) => abridge(oneLine(part.innerText), 120));
}

/** This document's text, without its clocks and the parts that are left out. */
export function steadyText() {
  return withReadCache(() => withoutClocks(textOfScope(scopeOf(), { only: (inner) => !leftOut.includes(inner) })));
}
