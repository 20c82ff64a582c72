// Watches trusted input as it arrives. Input that comes late, or would land on the wrong element, is stopped.
import { early } from "../call/early.js";
import { Replaced } from "../call/failure.js";
import { inputDeadline } from "../call/lease.js";

/** Input that is created later than this after the watch began, or was renewed, is left alone as the person's. */
const OWN_INPUT_MS = 3000;
/** Without the early listeners, the page may have heard input that was stopped, so it cannot be sent again. It is given longer. */
export const UNPROVEN_GRACE_MS = 1500;

/**
 * "unseen" proves nothing: the input may have gone to another frame, or the page may have hidden it.
 * "late" and "offTarget" were stopped before any listener of the page. "strayed" may have been heard by some.
 * @typedef {"unseen" | "landed" | "late" | "offTarget" | "strayed"} Arrival
 */
/** @typedef {{element: Element, arrival: Arrival, seen: Set<string>, since: number, download?: string, click?: {event: MouseEvent, download?: string}, stop: AbortController}} Watch */
/** @type {Watch | undefined} */
let watch;

/** A muted event has its default action, and no listener of the page hears it. @typedef {"pass" | "mute" | "stop"} Passage */
/** @type {((event: Event) => Passage) | undefined} */
let nextFilter;

/** Has the next watch ask what may become of each event. @param {typeof nextFilter} filter */
export function filterInput(filter) {
  nextFilter = filter;
}

/** @param {Event} event @param {Passage | undefined} passage */
function restrain(event, passage) {
  if (passage === "stop") event.preventDefault();
  if (passage === "stop" || passage === "mute") event.stopImmediatePropagation();
}

/**
 * @param {Element} element
 * @param {string[]} types the events that the input will cause
 * @param {(event: Event) => boolean | undefined} isOnTarget judges the first event; undefined for one that is not Cubby's
 * @param {(event: Event, isFirst: boolean) => void} [onPass] hears each event that is let through, before the page does
 */
export function watchInput(element, types, isOnTarget, onPass) {
  watch?.stop.abort();
  /** @type {Watch} */
  const current = {
    element,
    arrival: "unseen",
    seen: new Set(),
    since: performance.now(),
    stop: new AbortController(),
  };
  watch = current;
  const deadline = inputDeadline();
  const filter = nextFilter;
  /** @type {Event | undefined} */
  let lastEvent;
  /** @param {Event} event @param {boolean} isFirstListener */
  const judge = (event, isFirstListener) => {
    // A click by script has no types, since its arrival is certain.
    if (!event.isTrusted && types.length === 0 && event instanceof MouseEvent) restrain(event, filter?.(event));
    if (!event.isTrusted || !types.includes(event.type) || event === lastEvent) return;
    lastEvent = event;
    const [isRecent, isFirst] = [event.timeStamp <= current.since + OWN_INPUT_MS, current.arrival === "unseen"];
    const hits = isRecent ? isOnTarget(event) : undefined;
    if (hits === undefined) {
      // What is let through unjudged can be the rest of Cubby's input after all, so nothing may be sent again.
      if (current.arrival !== "landed" && !(isFirst && isRecent)) current.arrival = "strayed";
      return;
    }
    const overdue = performance.now() - deadline;
    const passage = filter?.(event);
    if (isFirst) {
      const lands = hits && passage !== "stop";
      if (isFirstListener) current.arrival = overdue > 0 ? "late" : lands ? "landed" : "offTarget";
      else current.arrival = lands && overdue < UNPROVEN_GRACE_MS ? "landed" : "strayed";
    }
    if (current.arrival !== "landed" || passage === "stop") return restrain(event, "stop");
    restrain(event, passage);
    if (early && isFirst && event.type === "pointerdown") early.ownPress = event;
    if (hits) current.seen.add(event.type);
    onPass?.(event, isFirst);
  };
  const options = { capture: true, signal: current.stop.signal };
  if (early) early.onInput = (event) => current.stop.signal.aborted || judge(event, true);
  // These also serve after document.open(), which removes the early listeners.
  for (const type of types) addEventListener(type, (event) => judge(event, false), options);
  // A page that goes away gives no receipt.
  const reportLeaving = () => early?.report({ type: "leaving", hasLanded: current.arrival === "landed" });
  if (types.length > 0) addEventListener("pagehide", reportLeaving, options);
  // The receipt has to name a download, or the reply would not wait for it.
  const noteDownload = (/** @type {NavigateEvent} */ event) => {
    if (event.downloadRequest !== null) current.download = event.destination.url;
  };
  globalThis.navigation?.addEventListener("navigate", noteDownload, options);
  const noteClick = (/** @type {MouseEvent} */ event) => {
    if (event.isTrusted) current.click = { event, download: downloadByAlt(event) };
  };
  addEventListener("click", noteClick, options);
}

/** A click with Alt downloads its link, but the browser first waits to see that no second click follows. @param {MouseEvent} event */
function downloadByAlt(event) {
  if (!event.altKey || event.ctrlKey || event.shiftKey || event.metaKey || event.detail > 1) return undefined;
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  return link && /^(https?|blob):/.test(link.href) ? link.href : undefined;
}

/** Says that more of Cubby's input is about to come, however long the page has held it up. */
export function renewWatch() {
  if (watch) watch.since = performance.now();
}

/** Says what has become of the input, and goes on watching. */
export function arrivalSoFar() {
  if (!watch) throw new Replaced();
  renewWatch();
  return { arrival: watch.arrival };
}

/** Whether real input has been aimed, and its receipt is not taken yet. */
export function isWatching() {
  return watch?.stop.signal.aborted === false;
}

/** Whether input that comes now is taken for Cubby's. A watch that was never ended does not count for long. */
export function expectsInput() {
  return watch !== undefined && isWatching() && performance.now() <= watch.since + OWN_INPUT_MS;
}

/** The element of the action under way. */
export function watchedElement() {
  if (!watch) throw new Replaced();
  return watch.element;
}

/** Ends the watch, and returns the receipt of what arrived. */
export function endWatch() {
  const element = watchedElement();
  const { arrival, seen, click, stop, download: begun } = /** @type {Watch} */ (watch);
  const download = begun ?? (click?.event.defaultPrevented ? undefined : click?.download);
  stop.abort();
  const stillThere = element.isConnected && element.checkVisibility();
  return { arrival, seen: [...seen], download, stillThere, hearsFirst: Boolean(early) };
}
