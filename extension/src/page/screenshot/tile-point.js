// Finds a point of a tiled picture in the page again, for the mouse. It refuses where it cannot be sure.

import { Failure } from "../call/failure.js";
import { elementAt, encloses } from "../dom/drawn.js";
import { contentRectOf, panesAround, scrollportOf, scrollToContent } from "../dom/panes.js";
import { unpin } from "./pinned.js";
import { awaitRedraw, currentCapture, landmarkOf, shownRectOf } from "./tiles.js";

/** @typedef {import("./tiles.js").Landmark} Landmark */
/** @typedef {{x: number, y: number}} Spot */

/** @param {import("../dom/panes.js").Rect} rect @param {Spot} point */
function contains(rect, { x, y }) {
  return x >= rect.x && y >= rect.y && x <= rect.x + rect.width && y <= rect.y + rect.height;
}

/** @param {string} cause */
function lostPoint(cause) {
  return new Failure(
    "element_not_actionable",
    `${cause}, so the mouse did nothing there. Use a selector, or scroll there and take a screenshot without fullPage or selector.`,
  );
}

/** Where a point of the picture is now, if it shows something that floats over the page. @param {Landmark[]} floating @param {Spot} point */
function placeOnFloating(floating, point) {
  for (const { element, rect } of floating.filter(({ rect }) => contains(rect, point))) {
    const now = element.getBoundingClientRect();
    if (Math.hypot(now.width - rect.width, now.height - rect.height) > 2)
      throw lostPoint("What floated over the page at that point has changed since the screenshot");
    const place = { x: now.x + point.x - rect.x, y: now.y + point.y - rect.y };
    if (encloses(element, elementAt(place.x, place.y))) return place;
    if (getComputedStyle(element).pointerEvents !== "none")
      throw lostPoint("What floated over the page at that point is out of reach now");
  }
}

/** @param {Landmark} then @param {Landmark} now */
function isSameLandmark(then, now) {
  const distance = Math.hypot(now.rect.x - then.rect.x, now.rect.y - then.rect.y);
  return now.element.isConnected && now.text === then.text && distance <= 2;
}

/** Says why a place of the window differs from the picture, or gives "" if it does not. @param {Spot} place @param {Landmark | undefined} landmark */
async function mismatchAt(place, landmark) {
  const { subject, fits } = currentCapture();
  if (!contains(await shownRectOf(subject), place)) return "That point cannot be scrolled into view";
  const actual = elementAt(place.x, place.y);
  const changes = fits ? [] : unpin(subject, { top: false, bottom: false }).changes;
  const pictured = elementAt(place.x, place.y);
  const isUnchanged = !landmark || isSameLandmark(landmark, landmarkOf(landmark.element, contentRectOf(subject)));
  for (const change of changes) change.cancel();
  if (!isUnchanged) return "The page has moved or redrawn that part since the screenshot";
  return pictured === actual ? "" : "Something that stays in place on the page covers that point";
}

/** Scrolls this document to a point of the subject's content, and returns where that then is. @param {Spot} point */
export function scrollToTilePoint(point) {
  return scrollToContent(currentCapture().subject, point, 0.5);
}

/** Brings what the picture shows at a point of the subject's content into view, and returns where it then is. @param {Spot} point */
export async function revealTilePoint(point) {
  const { subject, tiles } = currentCapture();
  const tile = tiles.find(({ area }) => contains(area, point));
  if (!tile) throw lostPoint("The screenshot shows nothing of the page at that point");
  const floating = placeOnFloating(
    tiles.flatMap(({ floating }) => floating),
    point,
  );
  if (floating) return floating;
  for (let isCentred = false; ; isCentred = true) {
    scrollToContent(subject, point, 0.5);
    await awaitRedraw();
    const content = contentRectOf(subject);
    const place = { x: content.x + point.x, y: content.y + point.y };
    const cause = await mismatchAt(place, tile.middle);
    if (!cause) return place;
    const [pane] = panesAround(subject);
    if (isCentred || !pane) throw lostPoint(cause);
    // The middle of a pane is the least likely to be covered.
    const port = scrollportOf(pane);
    pane.scrollBy({ top: place.y - port.y - port.height / 2, behavior: "instant" });
  }
}
