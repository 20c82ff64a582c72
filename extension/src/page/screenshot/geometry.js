// Places and sizes, for screenshots and for the mouse.

import { noteTarget } from "../call/recordname.js";
import { closestDrawn, elementAt, isFrame } from "../dom/drawn.js";
import { frameOfKey, projectPoint } from "../dom/frames.js";
import { scrollToContent } from "../dom/panes.js";
import { mention } from "../tree/names.js";
import { restorePositions } from "./positions.js";
import { revealTilePoint, scrollToTilePoint } from "./tile-point.js";
import { beginTiles, endTiles, measureTile, scrollToTile } from "./tiles.js";

export function viewport() {
  return { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio };
}

/** Scrolls the panes around a frame until a point of it is in view. @param {{frameAt: {x: number, y: number}, point: {x: number, y: number}}} args both in the window */
export function scrollAroundFrame({ frameAt, point }) {
  const frame = elementAt(frameAt.x, frameAt.y);
  if (!frame || !isFrame(frame)) return;
  const box = frame.getBoundingClientRect();
  scrollToContent(frame, { x: point.x - box.x, y: point.y - box.y }, 0);
}

/** Scrolls this document to a point inside one of its frames, and returns where that then is. @param {{key: number, x: number, y: number}} args */
export function scrollToFramePoint({ key, x, y }) {
  const point = projectPoint({ key, x, y, mustHit: false });
  const frame = /** @type {Element} */ (frameOfKey(key));
  const box = frame.getBoundingClientRect();
  return scrollToContent(frame, { x: point.x - box.x, y: point.y - box.y }, 0.5);
}

/** Names what is at a point of the window, and says how far the boxes around it are scrolled. @param {{x: number, y: number}} point */
export function inspectPoint({ x, y }) {
  const hit = noteTarget(elementAt(x, y));
  let [left, top] = [0, 0];
  closestDrawn(hit, (box) => {
    [left, top] = [left + box.scrollLeft, top + box.scrollTop];
    return false;
  });
  return {
    target: hit ? mention(hit) : undefined,
    isFrame: hit?.localName === "iframe",
    left: Math.round(left),
    top: Math.round(top),
  };
}

export const geometryOperations = {
  beginTiles,
  endTiles,
  inspectPoint,
  restorePositions,
  revealTilePoint,
  scrollAroundFrame,
  scrollToFramePoint,
  scrollToTile,
  scrollToTilePoint,
  measureTile,
  viewport,
};
