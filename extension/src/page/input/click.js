// The page's side of a click.

import { Blocked, Failure } from "../call/failure.js";
import { EMBEDDED, elementAt, focusedElement, isFrame } from "../dom/drawn.js";
import { BUBBLING } from "../dom/events.js";
import { enterAt } from "../dom/frames.js";
import { awaitPaints } from "../dom/timing.js";
import { isEditable } from "../editor/find.js";
import { commitsOnBlur, letPickerCommit } from "../fill/commit.js";
import { resolve } from "../selectors/resolve.js";
import { untilRest } from "../settle/rest.js";
import { timersDone } from "../settle/timers.js";
import { isField } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { refuseIfCovered, requireUncovered } from "./covers.js";
import { dropOperations } from "./drop.js";
import { centerInView, reachablePoint, reaches, requireEnabled } from "./pointer.js";
import { arrivalSoFar, endWatch, renewWatch, watchedElement, watchInput } from "./watch.js";

const PRESS_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
const RELEASE_EVENTS = ["pointerup", "mouseup", "click", "drop"];
/** Widgets commit a few paints, or a short timer, after they lose the focus. A longer timer may be that of a long press. */
const COMMIT_MS = 150;

/** The click under way. One that `isAtPoint` is for whatever lies there, and one that `isHeld` may not complete yet. @type {{point: {x: number, y: number}, focused: Element | null, isAtPoint?: boolean, isHeld?: boolean}} */
let pressing = { point: { x: 0, y: 0 }, focused: null };

/** @param {string} selector */
function clickTarget(selector) {
  const element = resolve(selector);
  if (element instanceof HTMLOptionElement && !element.checkVisibility()) {
    throw new Failure(
      "element_not_actionable",
      "An option of a closed list cannot be clicked. Call control_choose on its select, with the option's text.",
    );
  }
  requireEnabled(element);
  return element;
}

/** Whether the pointer has reached this frame since the click was aimed. */
let isHovered = false;

function noteHover() {
  isHovered = true;
}

/** @param {Element} element @param {{x: number, y: number}} point @param {boolean} isAtPoint */
function watchPress(element, point, isAtPoint) {
  pressing = { point, focused: document.hasFocus() ? focusedElement() : null, isAtPoint };
  isHovered = false;
  addEventListener("pointermove", noteHover, { capture: true, once: true });
  watchInput(
    element,
    PRESS_EVENTS,
    (event) => {
      const { clientX, clientY } = /** @type {MouseEvent} */ (event);
      const isOurs = window !== top || Math.hypot(clientX - pressing.point.x, clientY - pressing.point.y) < 3;
      return isOurs ? isAtPoint || reaches(element, elementAt(clientX, clientY)) : undefined;
    },
    stopEarlyClick,
  );
}

/** A long press that is interrupted gets its release, but no click. @param {Event} event */
function stopEarlyClick(event) {
  if (!pressing.isHeld || !/click$/.test(event.type)) return;
  pressing.isHeld = false;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {{isHeld: boolean}} args */
function noteHolding({ isHeld }) {
  pressing.isHeld = isHeld;
  return arrivalSoFar();
}

/** Prepares trusted pointer input. @param {{selector: string, press: boolean}} args */
function aim({ selector, press }) {
  const element = press ? clickTarget(selector) : resolve(selector);
  const point = reachablePoint(element);
  if (press) watchPress(element, point, false);
  return { ...point, target: mention(element), isOnFrame: elementAt(point.x, point.y)?.matches(EMBEDDED) };
}

/** Prepares a trusted press at a point, or names the frame in which that has to be done. @param {{x: number, y: number}} point */
function aimAtPoint(point) {
  const hit = elementAt(point.x, point.y) ?? document.documentElement;
  const isOnFrame = hit.matches(EMBEDDED);
  if (!isOnFrame) watchPress(hit, point, true);
  return { isOnFrame, frame: isFrame(hit) ? enterAt(hit, point) : undefined };
}

/** Prepares the release that ends a drag, wherever it lands in this frame. */
function aimRelease() {
  watchInput(document.documentElement, RELEASE_EVENTS, () => true);
  return {};
}

/** Waits for a field to commit, unless the press has left the focus in it. Says whether it waited. @param {Element | null} focused */
async function awaitCommit(focused) {
  if (focused && focused === focusedElement() && (isField(focused) || isEditable(focused))) return false;
  if (focused && isField(focused) && commitsOnBlur(focused, [focused.value])) await letPickerCommit();
  else await awaitPaints(2); // a framework starts its timers only once it has drawn
  await timersDone(COMMIT_MS);
  return true;
}

/** Runs while the button is down, and gives the point for the release. The field that lost the focus may show a message that moves the target. */
async function holdPress() {
  const element = watchedElement();
  const hasCommitted = await awaitCommit(pressing.focused);
  try {
    const isThere = pressing.isAtPoint || reaches(element, elementAt(pressing.point.x, pressing.point.y));
    if (!isThere && element.isConnected) {
      await untilRest(2 * COMMIT_MS); // the target may still be on its way
      pressing.point = reachablePoint(element);
    }
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
  }
  renewWatch();
  return { ...pressing.point, hasCommitted };
}

/** @param {{selector: string}} args */
function checkClickable({ selector }) {
  const element = clickTarget(selector);
  requireUncovered(element);
  return { target: mention(element) };
}

/** Sends a pointer event and its mouse event by script, and says whether the default action may follow. @param {Element} element @param {"down" | "up"} way */
function dispatchButton(element, way) {
  const init = { ...mouseInit(element), buttons: way === "down" ? 1 : 0 };
  element.dispatchEvent(
    new PointerEvent(`pointer${way}`, { ...init, pointerId: 1, pointerType: "mouse", isPrimary: true }),
  );
  return element.dispatchEvent(new MouseEvent(`mouse${way}`, { ...init, detail: 1 }));
}

/** @param {Element} element */
function mouseInit(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return {
    ...BUBBLING,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
}

/** Completes the click on an element that has been pressed. Says whether it could still take one. @param {Element} element */
function release(element) {
  dispatchButton(element, "up");
  const isClickable = element.isConnected && !element.matches(":disabled");
  if (element instanceof HTMLElement) element.click();
  else element.dispatchEvent(new MouseEvent("click", mouseInit(element)));
  return isClickable;
}

/** Whether a cover has come while the button was down. @param {Element} element */
function isCoveredNow(element) {
  try {
    refuseIfCovered(element);
    return false;
  } catch (error) {
    if (error instanceof Blocked) return true;
    throw error;
  }
}

/** @param {{selector: string, followsEdit: boolean}} args */
async function clickByScript({ selector, followsEdit }) {
  const element = clickTarget(selector);
  centerInView(element);
  requireUncovered(element);
  watchInput(element, [], () => true);
  const focused = focusedElement();
  const movesFocus = dispatchButton(element, "down");
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
  if (movesFocus && focused instanceof HTMLElement && !focused.contains(element)) focused.blur();
  const hasCommitted = followsEdit && (await awaitCommit(focused));
  const wasClickable = !(hasCommitted && isCoveredNow(element)) && release(element);
  return { ...endWatch(), hasCommitted, wasClickable };
}

/** Ends a trusted click that lost its debugger while the button was down. */
function releaseByScript() {
  const element = watchedElement();
  watchInput(element, [], () => true);
  const wasClickable = !isCoveredNow(element) && release(element);
  return { ...endWatch(), wasClickable };
}

export const clickOperations = {
  ...dropOperations,
  aim,
  aimAtPoint,
  aimRelease,
  arrivalSoFar,
  checkHover: () => ({ isHovered }),
  checkClickable,
  holdPress,
  noteHolding,
};
export const clickInputs = { clickByScript, releaseByScript };
