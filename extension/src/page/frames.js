// The parent's side of frames: which frame an element holds, and where a point inside it lies.

import { elementAt, focusedElement } from "./dom.js";
import { Blocked } from "./failure.js";
import { mention } from "./names.js";
import { isVisible } from "./visibility/visible.js";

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
function frameByKey(key) {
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
  if (hit !== frame)
    throw new Blocked("unreachable", hit ? `Its frame is covered by ${mention(hit)}` : "Its frame is out of view");
  return point;
}

/** Keys go to the focused frame, and a change of focus reaches the parent a moment later. @param {{key: number}} args */
export function checkFrameFocus({ key }) {
  if (focusedElement() !== frameByKey(key)) throw new Blocked("unreachable", "Its frame does not take the focus");
  return {};
}

/** The frames that a person can see, for the worker to look into. @param {Element[]} frames @param {import("./selectors/write.js").SelectorWriter} selectors */
export function describeFrames(frames, selectors) {
  return frames
    .filter((frame) => frame.clientWidth > 1 && frame.clientHeight > 1 && isVisible(frame))
    .map((frame) => ({ ...frameReference(frame), selector: selectors.write(frame) }));
}
