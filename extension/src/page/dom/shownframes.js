// Finds the frames that a part of the window shows, so that the worker can hold them against the site rule.
import { elementAt, walk } from "./drawn.js";
import { frameReference } from "./frames.js";

/** @typedef {import("./panes.js").Rect} Rect */

const HOLDS_A_DOCUMENT = "iframe, frame, embed, object, fencedframe";

/** Gives the part of a frame that lies in an area, as the frame's own document measures it. @param {HTMLElement} frame @param {Rect} area @returns {Rect} */
function partIn(frame, area) {
  const box = frame.getBoundingClientRect();
  const [left, top] = [Math.max(box.left, area.x), Math.max(box.top, area.y)];
  const [right, bottom] = [Math.min(box.right, area.x + area.width), Math.min(box.bottom, area.y + area.height)];
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth || 1;
  return {
    x: (left - box.left) / scale - frame.clientLeft - Number.parseFloat(paddingLeft),
    y: (top - box.top) / scale - frame.clientTop - Number.parseFloat(paddingTop),
    width: (right - left) / scale,
    height: (bottom - top) / scale,
  };
}

/** @param {Rect} area */
function framesOver(area) {
  /** @type {HTMLElement[]} */
  const frames = [];
  walk(document.documentElement, (element) => {
    if (element instanceof HTMLElement && element.matches(HOLDS_A_DOCUMENT)) frames.push(element);
    return true;
  });
  return frames.filter((frame) => {
    const { width, height } = partIn(frame, area);
    const isDrawn = frame.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    return isDrawn && frame.clientWidth > 1 && frame.clientHeight > 1 && width >= 1 && height >= 1;
  });
}

/** An area without a size is a point, and has only the frame that a click there would reach. @param {{area?: Rect}} args by default the whole window */
export function shownFrames({ area = { x: 0, y: 0, width: innerWidth, height: innerHeight } }) {
  const hit = area.width ? null : elementAt(area.x, area.y);
  const frames = area.width
    ? framesOver(area)
    : hit instanceof HTMLElement && hit.matches(HOLDS_A_DOCUMENT)
      ? [hit]
      : [];
  // A frame of an element that has no window could be taken for any other.
  return frames.map((frame) => ({
    ...frameReference(frame),
    area: partIn(frame, area),
    hasWindow: "contentWindow" in frame,
  }));
}
