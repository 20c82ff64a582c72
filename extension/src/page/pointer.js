// Finds where a person would point at an element.

import { isButtonInput, isControl, isDeclaredControl, isDisabled, isField, looksLikeControl } from "./controls.js";
import { closestDrawn, elementAt, encloses } from "./dom.js";
import { Blocked } from "./failure.js";
import { boxesOfArea } from "./imagemap.js";
import { mention } from "./names.js";
import { oneLine } from "./strings.js";
import { clickableBoxOf } from "./visibility/visible.js";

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

/** Whether a click on `hit` is one on the element, and not on another control inside or over it. @param {Element} element @param {Element | null} hit */
export function reaches(element, hit) {
  if (hit === element) return true;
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
export function centerInView(element) {
  const before = element.getBoundingClientRect();
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const after = element.getBoundingClientRect();
  return before.top !== after.top || before.left !== after.left;
}

/** Brings an element into view and returns a point at which it is on top. @param {Element} element @param {boolean} [mustScroll] */
export function reachablePoint(element, mustScroll = false) {
  const clickable = clickableBoxOf(element);
  if (!clickable) throw new Blocked("unreachable", `${mention(element)} is not visible`);
  if (isSliding(clickable)) throw new Blocked("moving", `${mention(element)} keeps moving`);
  const clearSpot = () => spotsOn(element, clickable).find(({ x, y }) => reaches(element, elementAt(x, y)));
  let spot = mustScroll ? undefined : clearSpot();
  if (!spot) {
    // The browser picks the frame for a click from the last picture that it drew.
    if (centerInView(clickable) && (window.length > 0 || window !== top))
      throw new Blocked("moving", `${mention(element)} keeps moving`);
    // A picture can be larger than the window.
    if (element instanceof HTMLAreaElement && !clearSpot()) {
      const [{ x, y, width, height }] = boxesOfArea(element, clickable);
      scrollBy({ left: x + (width - innerWidth) / 2, top: y + (height - innerHeight) / 2, behavior: "instant" });
    }
    spot = clearSpot();
  }
  if (spot) return spot;
  const [middle] = spotsOn(element, clickable);
  const cover = middle && elementAt(middle.x, middle.y);
  throw new Blocked(
    "unreachable",
    `${mention(element)} is ${cover ? `covered by ${mention(cover)}` : "outside the window"}`,
  );
}
