// Places and sizes, for screenshots and for the mouse.

import { Blocked } from "../call/failure.js";
import { noteTarget } from "../call/recordname.js";
import { closestDrawn, elementAt } from "../dom/drawn.js";
import { frameOfKey } from "../dom/frames.js";
import { scrollToContent } from "../dom/panes.js";
import { mention } from "../tree/names.js";
import { revealTilePoint, scrollToTilePoint } from "./tile-point.js";
import { beginTiles, endTiles, measureTile, restorePositions, scrollToTile } from "./tiles.js";

function viewport() {
  return { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio };
}

/**
 * Scrolls the panes around a frame to a point of this document's window, and returns where that point then is.
 * @param {{key: number, x: number, y: number, align: number}} args `align` is 0 for the start of a pane, and 0.5 for its middle
 */
function scrollAroundFrame({ key, x, y, align }) {
  const frame = frameOfKey(key);
  if (!frame) throw new Blocked("missing", "The frame has gone");
  const box = frame.getBoundingClientRect();
  return scrollToContent(frame, { x: x - box.x, y: y - box.y }, align);
}

/** Names what is at a point of the window, and says how far the boxes around it are scrolled. @param {{x: number, y: number}} point */
function inspectPoint({ x, y }) {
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
  scrollToTile,
  scrollToTilePoint,
  measureTile,
  viewport,
};
