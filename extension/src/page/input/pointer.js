// Finds where a person would point at an element.

import { oneLine } from "../../shared/strings.js";
import { Blocked } from "../call/failure.js";
import { closestDrawn, elementAt, encloses } from "../dom/drawn.js";
import { boxesOfArea } from "../dom/imagemap.js";
import {
  isButtonInput,
  isControl,
  isDeclaredControl,
  isDisabled,
  isField,
  looksLikeControl,
} from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { clickableBoxOf } from "../tree/visibility/visible.js";
import { scrollClear } from "./scrollclear.js";
import { isStandInFor, standInBeside } from "./standins.js";

const MOVES =
  /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|width|height|maxHeight|offsetDistance)/;
/** The places to try in a box, as fractions of its width and height, from its middle outwards. */
const SPOTS = [0.5, 0.2, 0.8].flatMap((down) =>
  [0.5, 0.2, 0.8, 0.35, 0.65, 0.05, 0.95].map((across) => [across, down]),
);

/** @param {Element} element */
export function requireEnabled(element) {
  if (isDisabled(element)) throw new Blocked("disabled", `${mention(element)} is disabled`);
}

/** A modal dialog is live inside an inert part. @param {Element} element */
export function isInert(element) {
  return Boolean(closestDrawn(element, (outer) => outer.matches("[inert], :modal"))?.hasAttribute("inert"));
}

/** A custom list draws its choice over its own input, and a click on that is one on the list. @param {Element} element */
function comboboxAround(element) {
  let widget = element;
  if (!element.matches("input[role=combobox]")) return widget;
  const tallest = 2 * element.getBoundingClientRect().height;
  for (let level = 0; level < 3; level++) {
    const outer = widget.parentElement;
    if (!outer || outer.getBoundingClientRect().height > tallest || outer.querySelectorAll("input, a").length > 1)
      break;
    widget = outer;
  }
  return widget;
}

/** @param {Element} inner @param {Element} outer */
function fillsMost(inner, outer) {
  const [part, whole] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
  return part.width * part.height >= (whole.width * whole.height) / 2;
}

/** A wrapper is only another name for a control that fills it, or that has all of its text. @param {Element} wrapper @param {Element} control */
function onlyWraps(wrapper, control) {
  const text = oneLine(wrapper.textContent);
  const fills = fillsMost(control, wrapper);
  if (text !== oneLine(control.textContent)) return fills && isField(control) && !isButtonInput(control);
  return fills || text !== "";
}

/** A control's caption or icon often leaves the pointer to the control. @param {Element} element @param {Element | null} hit */
function leavesPointerTo(element, hit) {
  const takesPointer = (/** @type {Element} */ box) => getComputedStyle(box).pointerEvents !== "none";
  if (takesPointer(element) || isDeclaredControl(element) || hit !== closestDrawn(element, takesPointer)) return false;
  return closestDrawn(hit, isControl) !== null && !isInert(element);
}

/** Whether a click on `hit` is one on the element, and not on another control inside or over it. @param {Element} element @param {Element | null} hit */
export function reaches(element, hit) {
  if (hit === element || leavesPointerTo(element, hit)) return true;
  if (element instanceof HTMLAreaElement) return false;
  const [widget, clickable] = [comboboxAround(element), clickableBoxOf(element)];
  const isOwn = (/** @type {Element} */ outer) =>
    outer === widget ||
    outer === element ||
    outer === clickable ||
    (outer instanceof HTMLLabelElement && outer.control === element);
  const isOther = (/** @type {Element} */ outer) => {
    // The parts that draw a field listen on its behalf, and so does a layer that fills the element.
    const counts = encloses(element, outer) && !fillsMost(outer, element) ? isControl : looksLikeControl;
    const control = outer instanceof HTMLLabelElement ? outer.control : counts(outer) && outer;
    if (!control || encloses(outer, element) || control === Reflect.get(element, "control")) return false;
    if (widget !== element && encloses(widget, outer) && fillsMost(outer, element) && !outer.matches("button, a"))
      return false;
    // The parts that draw a hidden input may show the hand cursor, and are no controls of their own.
    if (!encloses(element, outer)) return clickable === element || isDeclaredControl(control);
    return !onlyWraps(element, outer);
  };
  const owner = closestDrawn(hit, isOwn);
  return owner !== null && closestDrawn(hit, (outer) => outer === owner || isOther(outer)) === owner;
}

/** @param {Element} element @param {Element} clickable */
function boxesOf(element, clickable) {
  if (element instanceof HTMLAreaElement) return boxesOfArea(element, clickable);
  const parts = [clickable, ...clickable.querySelectorAll(":scope > *")].slice(0, 3);
  return parts.flatMap((part) => [...part.getClientRects()].slice(0, 3));
}

/** @param {Element} element @param {Element} clickable */
function spotsOn(element, clickable) {
  return boxesOf(element, clickable).flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    return width >= 1 && height >= 1
      ? SPOTS.map(([across, down]) => ({ x: left + width * across, y: top + height * down }))
      : [];
  });
}

/** An animation without an end, such as a pulse, is not waited for. @param {Element} element */
export function isSliding(element) {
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
export function centerInView(element) {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
}

/** Says what keeps a person from an element. @param {string} subject @param {Element} element @param {Element | null | undefined} cover */
export function obstacleOver(subject, element, cover) {
  const modal = closestDrawn(cover ?? null, (outer) => outer.matches("dialog:modal"));
  if (modal && !encloses(modal, element))
    return new Blocked("covered", `${subject} is behind the modal ${mention(modal)}`);
  if (isInert(element)) return new Blocked("covered", `${subject} is in an inert part of the page`);
  if (!cover) return new Blocked("unreachable", `${subject} is outside the window`);
  return new Blocked(
    isStandInFor(cover, element) ? "hasStandIn" : "covered",
    `${subject} is covered by ${mention(cover)}`,
  );
}

/** @param {Element} clickable @param {Element} element */
export function requireStill(clickable, element) {
  if (isSliding(clickable)) throw new Blocked("moving", `${mention(element)} keeps moving`);
}

/**
 * Scrolls until a point of an element is on top, and returns it.
 * @param {Element} element @param {Element} clickable the box that is drawn for it @param {(hit: Element | null) => boolean} isOwn
 */
export function clearPoint(element, clickable, isOwn) {
  const isClear = (/** @type {{x: number, y: number}} */ { x, y }) => isOwn(elementAt(x, y));
  const clearSpot = () => spotsOn(element, clickable).find(isClear);
  let spot = clearSpot();
  if (spot) return spot;
  const before = clickable.getBoundingClientRect();
  centerInView(clickable);
  // A picture can be larger than the window.
  if (element instanceof HTMLAreaElement && !clearSpot()) {
    const [{ x, y, width, height }] = boxesOfArea(element, clickable);
    scrollBy({ left: x + (width - innerWidth) / 2, top: y + (height - innerHeight) / 2, behavior: "instant" });
  }
  spot = clearSpot();
  if (!spot && scrollClear(clickable, () => spotsOn(element, clickable).slice(0, 1).some(isClear))) spot = clearSpot();
  if (!spot) {
    const [middle] = spotsOn(element, clickable);
    throw obstacleOver(mention(element), element, middle && elementAt(middle.x, middle.y));
  }
  const { top: y, left: x } = clickable.getBoundingClientRect();
  return { ...spot, hasScrolled: x !== before.left || y !== before.top };
}

/** Brings an element into view and returns a point at which a click reaches it. @param {Element} element */
export function reachablePoint(element) {
  const clickable = clickableBoxOf(element);
  if (!clickable)
    throw new Blocked(standInBeside(element) ? "hasStandIn" : "unreachable", `${mention(element)} is not visible`);
  requireStill(clickable, element);
  const spot = clearPoint(element, clickable, (hit) => reaches(element, hit));
  // The browser picks the frame for a click from the last picture that it drew.
  if ("hasScrolled" in spot && spot.hasScrolled && (window.length > 0 || window !== top))
    throw new Blocked("moving", `${mention(element)} keeps moving`);
  return { x: spot.x, y: spot.y };
}
