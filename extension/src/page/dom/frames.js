// The parent's side of frames: which frame an element holds, and where a point inside it lies.

import { Blocked } from "../call/failure.js";
import { obstacleOver } from "../input/pointer.js";
import { scrollClear } from "../input/scrollclear.js";
import { isVisible } from "../tree/visibility/visible.js";
import { elementAt, focusedElement } from "./drawn.js";
import { panesAround, scrollportOf } from "./panes.js";

/** @type {WeakRef<Element>[]} */
const keyedFrames = [];
/** @type {WeakMap<Element, number>} */
const frameKeys = new WeakMap();

/**
 * How the worker refers to a frame's element, and what it can recognise the frame itself by.
 * `index` is -1 in a shadow root, whose frames the window does not list.
 * @param {Element} element
 */
export function frameReference(element) {
  const frame = /** @type {HTMLIFrameElement} */ (element);
  const key = frameKeys.get(frame) ?? keyedFrames.push(new WeakRef(frame)) - 1;
  frameKeys.set(frame, key);
  const index = Array.from({ length: window.length }, (_, at) => window[at]).indexOf(
    /** @type {Window} */ (frame.contentWindow),
  );
  return { key, index, url: frame.hasAttribute("srcdoc") ? "about:srcdoc" : frame.src, name: frame.name };
}

/** The frame's element, while it is in the page. @param {number} key */
export function frameOfKey(key) {
  const frame = keyedFrames[key]?.deref();
  return frame?.isConnected ? frame : undefined;
}

/** @param {number} key */
export function frameByKey(key) {
  const frame = frameOfKey(key);
  if (!frame) throw new Blocked("missing", "The frame has gone");
  return frame;
}

/** Turns a point inside a frame into one of this document. @param {{key: number, x: number, y: number, mustHit: boolean}} args */
export function projectPoint({ key, x, y, mustHit }) {
  const frame = /** @type {HTMLElement} */ (frameByKey(key));
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth || 1;
  const point = {
    x: box.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + Number.parseFloat(style.paddingTop) + y) * scale,
    scale,
  };
  const hit = mustHit ? elementAt(point.x, point.y) : frame;
  if (hit !== frame) throw obstacleOver("Its frame", frame, hit);
  return point;
}

/** Like projectPoint, but first scrolls until the point is on top. @param {{key: number, x: number, y: number}} args */
export function reachFramePoint(args) {
  const frame = frameByKey(args.key);
  const place = () => projectPoint({ ...args, mustHit: false });
  const isClear = () => elementAt(place().x, place().y) === frame;
  const before = place();
  if (isClear()) return before;
  for (const pane of panesAround(frame)) {
    const [{ x, y }, port] = [place(), scrollportOf(pane)];
    pane.scrollBy({ left: x - port.x - port.width / 2, top: y - port.y - port.height / 2, behavior: "instant" });
  }
  if (!scrollClear(frame, isClear)) throw obstacleOver("Its frame", frame, elementAt(place().x, place().y));
  // The browser picks the frame for a click from the last picture that it drew.
  throw new Blocked("moving", "Its frame keeps moving");
}

/** Where a point of this document lies inside a frame. @param {HTMLElement} frame @param {{x: number, y: number}} point */
export function enterAt(frame, { x, y }) {
  const reference = frameReference(frame);
  const origin = projectPoint({ key: reference.key, x: 0, y: 0, mustHit: false });
  return { ...reference, point: { x: (x - origin.x) / origin.scale, y: (y - origin.y) / origin.scale } };
}

/** Keys go to the focused frame, and a change of focus reaches the parent a moment later. @param {{key: number}} args */
export function checkFrameFocus({ key }) {
  if (focusedElement() !== frameByKey(key)) throw new Blocked("unreachable", "Its frame does not take the focus");
  return {};
}

/** The frames that a person can see, for the worker to look into. @param {Element[]} frames @param {import("../selectors/write.js").SelectorWriter} selectors */
export function describeFrames(frames, selectors) {
  return frames
    .filter((frame) => frame.clientWidth > 1 && frame.clientHeight > 1 && isVisible(frame))
    .map((frame) => ({ ...frameReference(frame), selector: selectors.write(frame) }));
}
