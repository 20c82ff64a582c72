// Whether scrolling can bring a box into the window.

import { drawnParent, windowSize } from "../../dom/drawn.js";
import { overflowOf, pagePane } from "../../dom/panes.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

function windowBox() {
  const { width, height } = windowSize();
  return { left: 0, top: 0, right: width, bottom: height, width, height };
}

/** @param {Edges} one @param {Edges} other */
export function boxesOverlap(one, other) {
  return one.right > other.left && one.left < other.right && one.bottom > other.top && one.top < other.bottom;
}

/** Whether neither the page nor a pane in it can be scrolled to the element's box. @param {Element} element @param {DOMRect} box */
export function isBeyondScrolling(element, box) {
  const root = pagePane();
  const page = getComputedStyle(document.body ?? root);
  for (let outer = /** @type {Element | null} */ (element); outer; outer = scrolledWith(outer)) {
    const style = getComputedStyle(outer);
    if (outer !== element && outer !== root && scrollsItself(outer, style))
      return !boxesOverlap(box, scrolledArea(outer, outer.getBoundingClientRect(), style));
    if (style.position === "fixed" && !(outer instanceof HTMLElement && outer.offsetParent)) {
      // A scroll bar's width is no part of the window for what is fixed.
      return !boxesOverlap(box, { ...windowBox(), right: root.clientWidth, bottom: root.clientHeight });
    }
  }
  const area = scrolledArea(root, windowBox(), page);
  const isLocked = [page, getComputedStyle(root)].some(({ overflowX }) => /hidden|clip/.test(overflowX));
  return !boxesOverlap(box, isLocked && !root.scrollLeft ? { ...area, left: 0, right: root.clientWidth } : area);
}

/** What is positioned does not scroll with the panes between it and the box that it is positioned in. @param {Element} element */
function scrolledWith(element) {
  const isPositioned = element instanceof HTMLElement && getComputedStyle(element).position === "absolute";
  return (isPositioned && element.offsetParent) || drawnParent(element);
}

/** A pane with its own scroll bars hides its overflow, and scrolls by script. @param {Element} pane @param {CSSStyleDeclaration} style */
function scrollsItself(pane, style) {
  if (overflowOf(pane) === "visible") return false;
  return (
    (/auto|scroll|hidden/.test(style.overflowY) && pane.scrollHeight > pane.clientHeight + 1) ||
    ((/auto|scroll/.test(style.overflowX) || pane.scrollLeft !== 0) && pane.scrollWidth > pane.clientWidth + 1)
  );
}

/** All that a pane can scroll to. @param {Element} pane @param {Edges} box @param {CSSStyleDeclaration} style @returns {Edges} */
function scrolledArea(pane, box, style) {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = pane;
  const startsRight =
    scrollLeft < 0 ||
    style.direction === "rtl" ||
    /-rl$/.test(style.writingMode) ||
    style.flexDirection === "row-reverse";
  const startsBelow = scrollTop < 0 || style.flexDirection === "column-reverse";
  const left = (startsRight ? box.right - scrollWidth : box.left) - scrollLeft;
  const top = (startsBelow ? box.bottom - scrollHeight : box.top) - scrollTop;
  return { left, top, right: left + scrollWidth, bottom: top + scrollHeight };
}
