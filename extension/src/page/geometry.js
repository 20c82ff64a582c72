// Places and sizes, for screenshots and for the mouse.

import { closestDrawn, elementAt } from "./dom.js";
import { mention } from "./names.js";
import { Obstacle } from "./problem.js";
import { resolve } from "./resolve.js";
import { isVisible } from "./visibility.js";

export function viewport() {
  const root = document.scrollingElement ?? document.documentElement;
  return {
    x: scrollX,
    y: scrollY,
    width: innerWidth,
    height: innerHeight,
    pageWidth: root.scrollWidth,
    pageHeight: root.scrollHeight,
    pixelRatio: devicePixelRatio,
  };
}

/** Scrolls to an element and measures it. @param {{selector: string}} args */
export function measure({ selector }) {
  const element = resolve(selector);
  if (!isVisible(element)) throw new Obstacle("unreachable", `${mention(element)} is not visible`);
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** Brings a point of the document into view, and returns where it then is. @param {{x: number, y: number}} point */
export function revealPoint({ x, y }) {
  if (x < scrollX || y < scrollY || x >= scrollX + innerWidth || y >= scrollY + innerHeight) {
    scrollTo({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
  }
  return { x: x - scrollX, y: y - scrollY };
}

/** Names what is at a point of the window, and says how far the boxes around it are scrolled. @param {{x: number, y: number}} point */
export function inspectPoint({ x, y }) {
  const hit = elementAt(x, y);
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

export const geometryOperations = { inspectPoint, measure, revealPoint, viewport };
