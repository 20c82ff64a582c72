// Finds where a person would point at an element.

import { isDisabled } from "./controls.js";
import { closestDrawn, elementAt, encloses } from "./dom.js";
import { mention } from "./names.js";
import { Obstacle, Problem } from "./problem.js";
import { resolve } from "./resolve.js";
import { clickableBoxOf } from "./visibility.js";
import { endWatch, watchInput } from "./watch.js";

const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const MOVES =
  /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|width|height|maxHeight|offsetDistance)/;
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
];

/** @param {Element} element */
export function requireEnabled(element) {
  if (isDisabled(element)) throw new Obstacle("disabled", `${mention(element)} is disabled`);
}

/** A custom list draws its choice over its own input, and a click on that is one on the list. @param {Element} element */
function widgetOf(element) {
  let widget = element;
  if (!element.matches("input[role=combobox]")) return widget;
  const tallest = 2 * element.getBoundingClientRect().height;
  for (let level = 0; level < 3; level++) {
    const outer = widget.parentElement;
    if (
      !outer ||
      outer.getBoundingClientRect().height > tallest ||
      outer.querySelectorAll("input, button, a").length > 1
    )
      break;
    widget = outer;
  }
  return widget;
}

/** @param {Element} element @param {Element | null} hit */
function reaches(element, hit) {
  const widget = widgetOf(element);
  return (
    closestDrawn(
      hit,
      (outer) => outer === widget || (outer instanceof HTMLLabelElement && outer.control === element),
    ) !== null
  );
}

/** @param {Element} face */
function spotsOn(face) {
  const boxes = [face, ...face.querySelectorAll(":scope > *")]
    .slice(0, 3)
    .flatMap((part) => [...part.getClientRects()].slice(0, 3));
  return boxes.flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    return width >= 1 && height >= 1
      ? SPOTS.map(([across, down]) => ({ x: left + width * across, y: top + height * down }))
      : [];
  });
}

/** An animation without an end, such as a pulse, is not waited for. @param {Element} element */
function isSliding(element) {
  return document.getAnimations().some(({ effect, playState }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement)
      return false;
    const ends = Number(effect.getComputedTiming().endTime) < 10_000;
    return (
      ends &&
      encloses(effect.target, element) &&
      effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVES.test(key)))
    );
  });
}

/** @param {Element} element */
function centerInView(element) {
  const before = element.getBoundingClientRect();
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const after = element.getBoundingClientRect();
  return before.top !== after.top || before.left !== after.left;
}

/** Brings an element into view and returns a point at which it is on top. @param {Element} element @param {boolean} [mustScroll] */
export function reachablePoint(element, mustScroll = false) {
  const face = clickableBoxOf(element);
  if (!face) throw new Obstacle("unreachable", `${mention(element)} is not visible`);
  if (isSliding(face)) throw new Obstacle("moving", `${mention(element)} keeps moving`);
  const clearSpot = () => spotsOn(face).find(({ x, y }) => reaches(element, elementAt(x, y)));
  let spot = mustScroll ? undefined : clearSpot();
  if (!spot) {
    // The browser picks the frame for a click from the last picture that it drew.
    if (centerInView(face) && (window.length > 0 || window !== top))
      throw new Obstacle("moving", `${mention(element)} keeps moving`);
    spot = clearSpot();
  }
  if (spot) return spot;
  const [middle] = spotsOn(face);
  const cover = middle && elementAt(middle.x, middle.y);
  throw new Obstacle(
    "unreachable",
    `${mention(element)} is ${cover ? `covered by ${mention(cover)}` : "outside the window"}`,
  );
}

/** @param {string} selector */
function clickTarget(selector) {
  const element = resolve(selector);
  if (element instanceof HTMLOptionElement && !element.checkVisibility()) {
    throw new Problem(
      "element_not_actionable",
      "An option of a closed list cannot be clicked. Call control_fill on its select, with the option's label.",
    );
  }
  requireEnabled(element);
  return element;
}

/** Prepares trusted pointer input. @param {{selector: string, press: boolean, mustScroll: boolean}} args */
export function aim({ selector, press, mustScroll }) {
  const element = press ? clickTarget(selector) : resolve(selector);
  const point = reachablePoint(element, mustScroll);
  if (press) {
    watchInput(element, PRESS_EVENTS, (event) => {
      const { clientX, clientY } = /** @type {MouseEvent} */ (event);
      const isCubbys = window !== top || Math.hypot(clientX - point.x, clientY - point.y) < 3;
      return isCubbys ? reaches(element, elementAt(clientX, clientY)) : undefined;
    });
  }
  return {
    ...point,
    target: mention(element),
    isOnFrame: elementAt(point.x, point.y)?.matches("iframe, frame, embed, object"),
  };
}

/** @param {{selector: string}} args */
export function checkClickable({ selector }) {
  return { target: mention(clickTarget(selector)) };
}

/** @param {{selector: string}} args */
export function clickByScript({ selector }) {
  const element = clickTarget(selector);
  centerInView(element);
  watchInput(element, [], () => true);
  const { left, top, width, height } = element.getBoundingClientRect();
  const where = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
  const pointer = { ...where, pointerId: 1, pointerType: "mouse", isPrimary: true };
  element.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, buttons: 1 }));
  element.dispatchEvent(new MouseEvent("mousedown", { ...where, buttons: 1, detail: 1 }));
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
  element.dispatchEvent(new PointerEvent("pointerup", pointer));
  element.dispatchEvent(new MouseEvent("mouseup", { ...where, detail: 1 }));
  if (element instanceof HTMLElement) element.click();
  else element.dispatchEvent(new MouseEvent("click", where));
  return endWatch();
}
