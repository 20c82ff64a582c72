// The page's side of a picture that is taken in tiles: shows each part of the subject in turn.

import { Blocked, Descend, Failure } from "../call/failure.js";
import { elementAt, encloses, isFrame, isInView, walk } from "../dom/drawn.js";
import {
  boxesWithMore,
  contentRectOf,
  intersection,
  isPane,
  mainPane,
  pagePane,
  panesAround,
  scrollportOf,
  scrollToContent,
} from "../dom/panes.js";
import { awaitPaints, sleep } from "../dom/timing.js";
import { resolve } from "../selectors/resolve.js";
import { SelectorWriter } from "../selectors/write.js";
import { mention } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { stopSnapping, unpin } from "./pinned.js";

/** @typedef {import("../dom/panes.js").Rect} Rect */
/** An element, and where in the subject's content the picture shows it. @typedef {{element: Element, rect: Rect, text?: string}} Landmark */
/**
 * @typedef {object} Capture
 * @property {Element} subject
 * @property {boolean} isPage
 * @property {boolean} fits whether one tile shows it all, so that the page can stay as it is
 * @property {Animation[]} changes they restyle the page for the present tile
 * @property {{area: Rect, middle?: Landmark, floating: Landmark[]}[]} tiles
 * @property {Set<HTMLImageElement>} unloaded
 */

/** The latest picture of this document. @type {Capture | undefined} */
let capture;
/** Where this document's panes were scrolled to before the picture. @type {{pane: Element, left: number, top: number}[]} */
let positions = [];

/** Remembers the panes that bringing an element into view may scroll. @param {Element} element */
function rememberPositions(element) {
  positions = panesAround(element).map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
}

export function restorePositions() {
  for (const { pane, left, top } of positions.splice(0)) pane.scrollTo({ left, top, behavior: "instant" });
}

export function currentCapture() {
  if (capture?.subject.isConnected) return capture;
  throw new Failure("element_not_found", "The page has replaced what the screenshot is of. Take a new screenshot.");
}

function undoRestyling() {
  for (const change of capture?.changes.splice(0) ?? []) change.cancel();
}

/** The part of the window in which the subject shows. An observer knows all that clips it, also around its frame. @param {Element} subject @returns {Promise<Rect>} */
export async function shownRectOf(subject) {
  // In a frame, a document that has nothing to scroll may still be clipped by the page around it.
  if (
    subject === pagePane() &&
    (window === top || subject.scrollHeight > innerHeight || subject.getBoundingClientRect().height < innerHeight - 1)
  )
    return scrollportOf(subject);
  /** @type {Rect} */
  const shown = await new Promise((report) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      report(intersectionRect);
    });
    observer.observe(subject);
  });
  return intersection(shown, isPane(subject) ? scrollportOf(subject) : shown);
}

/** Finds the subject, and remembers what is scrolled around it, or around the frame that holds it. @param {string | undefined} selector @param {boolean} mayEnterFrame */
function findSubject(selector, mayEnterFrame) {
  try {
    const subject = selector ? resolve(selector) : mainPane(mayEnterFrame);
    if (!selector && isFrame(subject)) throw new Descend(subject);
    rememberPositions(subject);
    return subject;
  } catch (error) {
    if (error instanceof Descend) rememberPositions(error.frame);
    throw error;
  }
}

/** Scrolls to an element, and gives what has to be captured for it. @param {Element} element */
function reveal(element) {
  if (!isVisible(element)) throw new Blocked("unreachable", `${mention(element)} is not visible`);
  const before = element.getBoundingClientRect();
  // A body of the window's height does not hold what overflows it.
  if (element === document.body && !isPane(element) && element.scrollHeight > before.height + 1) return pagePane();
  if (before.width < 1 || before.height < 1)
    throw new Blocked("unreachable", `${mention(element)} has no size of its own, though what it holds may have`);
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  // At the window's edge, a floating header would cover it.
  if (element.getBoundingClientRect().y !== before.y && before.height < innerHeight)
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return element;
}

/** Chooses the subject: an element, or the page's content. @param {{selector?: string, mayEnterFrame?: boolean}} args */
export async function beginTiles({ selector, mayEnterFrame = false }) {
  undoRestyling();
  const found = findSubject(selector, mayEnterFrame);
  const subject = selector ? reveal(found) : found;
  const [shown, content] = [await shownRectOf(subject), contentRectOf(subject)];
  const fits = shown.width >= content.width - 1 && shown.height >= content.height - 1;
  capture = { subject, isPage: !selector, fits, changes: [], tiles: [], unloaded: new Set() };
  return { isDocument: subject === pagePane() };
}

/** Two frames let the page's observers and scroll handlers run, and draw what they changed. */
export function awaitRedraw() {
  return awaitPaints(2, 250);
}

/** Scrolls to a point of the subject's content. @param {{x: number, y: number}} point */
export async function scrollToTile(point) {
  const { subject, changes, fits } = currentCapture();
  if (fits) return;
  undoRestyling();
  changes.push(...stopSnapping(subject));
  scrollToContent(subject, point, 0);
  await awaitRedraw();
}

/** The images in view that are still on their way. A script that loads one late keeps its address in the meantime. @param {Element} subject */
function loadingImages(subject) {
  /** @type {HTMLImageElement[]} */
  const images = [];
  walk(subject, (element) => {
    if (!(element instanceof HTMLImageElement)) return true;
    const isWaiting =
      !element.complete || (!element.currentSrc && Object.keys(element.dataset).some((key) => /src/i.test(key)));
    if (isWaiting && isInView(element) && element.checkVisibility()) images.push(element);
    return false;
  });
  return images;
}

/** Whether something in view is fading or sliding in. @param {Capture} current */
function isFadingIn({ changes, fits }) {
  return (
    !fits &&
    document.getAnimations().some((animation) => {
      const { effect, playState, timeline } = animation;
      if (changes.includes(animation) || playState !== "running" || timeline !== document.timeline) return false;
      const target = effect instanceof KeyframeEffect && effect.target;
      return target && isInView(target) && Number(effect.getComputedTiming().endTime) <= 2000;
    })
  );
}

/** @param {Element} element @param {Rect} content @returns {Landmark} */
export function landmarkOf(element, content) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const rect = { x: x - content.x, y: y - content.y, width, height };
  // A virtual list draws another row in the same element.
  return { element, rect, text: element.textContent?.slice(0, 40) };
}

/** Waits for what is in view to load, readies it for the capture, and says what shows where. @param {{waitMs: number}} args */
export async function measureTile({ waitMs }) {
  const current = currentCapture();
  const { subject, isPage, fits, changes, tiles, unloaded } = current;
  const isAwaited = (/** @type {HTMLImageElement} */ image) => !unloaded.has(image);
  const end = performance.now() + waitMs;
  while (performance.now() < end && (loadingImages(subject).some(isAwaited) || isFadingIn(current))) await sleep(30);
  for (const image of loadingImages(subject)) unloaded.add(image);

  const shown = await shownRectOf(subject);
  const content = contentRectOf(subject);
  const area = { ...shown, x: shown.x - content.x, y: shown.y - content.y };
  const keep = { top: isPage && !tiles.length, bottom: isPage && area.y + area.height >= content.height - 1 };
  const pinned = fits ? undefined : unpin(subject, keep);
  changes.push(...(pinned?.changes ?? []));
  const hit = elementAt(shown.x + shown.width / 2, shown.y + shown.height / 2);
  const floating = pinned?.kept.map((element) => landmarkOf(element, content)) ?? [];
  const isContent = hit && hit !== subject && encloses(subject, hit) && !pinned?.kept.some((box) => encloses(box, hit));
  tiles.push({ area, floating, middle: isContent ? landmarkOf(hit, content) : undefined });
  return { shown, content, floating: floating.map(({ rect }) => intersection(rect, area)) };
}

/** Puts the page back as it was, and says what the picture lacks. */
export function endTiles() {
  undoRestyling();
  restorePositions();
  const { subject, isPage, unloaded } = currentCapture();
  const writer = new SelectorWriter();
  const others = boxesWithMore(isPage ? document.documentElement : subject).filter(
    (box) => box !== subject || !isPane(subject),
  );
  return {
    unloaded: unloaded.size,
    canBeTiled: others.some((box) => isFrame(box) || isPane(box)),
    panes: others.slice(0, 3).map((box) => writer.write(box) + (isFrame(box) ? " >>> html" : "")),
  };
}
