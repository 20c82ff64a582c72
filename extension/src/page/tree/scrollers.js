// How far a box scrolls, and whether it draws all that it scrolls through.
import { hasOwnText, shadowOf, walk } from "../dom/drawn.js";

const PICTURES = "img, svg, canvas, video, iframe, input, textarea, embed, object";
/** A list that reuses its rows keeps them out of order, so each end is judged by this many. */
const SAMPLE = 40;
const LOWEST_LIST = 60;
const MAX_BOXES = 5000;

/** @param {Element} element */
function isContent(element) {
  return element.matches(PICTURES) || shadowOf(element) !== null || hasOwnText(element);
}

/** The first boxes with content from one end. @param {Element} element @param {boolean} isFromEnd @param {DOMRect[]} boxes */
function sample(element, isFromEnd, boxes = []) {
  let child = isFromEnd ? element.lastElementChild : element.firstElementChild;
  for (; child && boxes.length < SAMPLE; child = isFromEnd ? child.previousElementSibling : child.nextElementSibling) {
    const box = isContent(child) ? child.getBoundingClientRect() : undefined;
    if (box?.height) boxes.push(box);
    else if (child.checkVisibility() || getComputedStyle(child).display === "contents") sample(child, isFromEnd, boxes);
  }
  return boxes;
}

/** Whether a box scrolls through far more than it draws, as a virtual list does. @param {Element} box */
export function drawsOnlyAPart(box) {
  const { scrollHeight, clientHeight } = box;
  if (clientHeight < 20 || scrollHeight < 2.5 * clientHeight || isContent(box)) return false;
  const boxes = [...sample(box, false), ...sample(box, true)];
  if (boxes.length < 6) return false;
  const drawn = Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
  return drawn < scrollHeight * 0.6 && drawn > clientHeight / 3;
}

/** The stretch that is in view, if a box scrolls sideways through far more than it draws. @param {Element} box */
function partAcross(box) {
  const { scrollWidth, clientWidth } = box;
  if (clientWidth < 20 || scrollWidth < 2.5 * clientWidth || isContent(box)) return undefined;
  const boxes = [...sample(box, false), ...sample(box, true)];
  const drawn = Math.max(...boxes.map(({ right }) => right)) - Math.min(...boxes.map(({ left }) => left));
  if (boxes.length < 6 || drawn > scrollWidth * 0.6 || drawn < clientWidth / 3) return undefined;
  const left = Math.abs(Math.round(box.scrollLeft));
  return `${left}-${left + clientWidth} of ${scrollWidth}px across`;
}

/** @param {Element} box @param {CSSStyleDeclaration} style @returns {{range: string, state: string, isPartial: boolean} | undefined} */
export function scrollingOf(box, style) {
  const { overflowY } = style;
  if (overflowY === "visible" || overflowY === "clip" || box === document.documentElement) return undefined;
  if (box === document.body && getComputedStyle(document.documentElement).overflowY === "visible") return undefined;
  const across = /auto|scroll/.test(style.overflowX) ? partAcross(box) : undefined;
  const { scrollHeight, clientHeight } = box;
  if (scrollHeight < clientHeight + 20)
    return across ? { range: across, state: `${across}, partial`, isPartial: true } : undefined;
  const isPartial = across !== undefined || drawsOnlyAPart(box);
  if (overflowY === "hidden" && !isPartial) return undefined;
  // A box that starts at its end counts back from there.
  const isReversed = box.scrollTop < 0 || style.flexDirection === "column-reverse";
  const top = Math.round(box.scrollTop + (isReversed ? scrollHeight - clientHeight : 0));
  const states = [`${top}-${top + clientHeight} of ${scrollHeight}px`, across, isPartial && "partial"];
  return { range: states.slice(0, 2).filter(Boolean).join(", "), state: states.filter(Boolean).join(", "), isPartial };
}

/** Whether a list in the scope draws only a part, which is then all that a search sees. @param {Element} scope */
export function holdsPartialList(scope) {
  let [isFound, boxes] = [false, 0];
  walk(scope, (element) => {
    if (isFound || !element.firstElementChild || ++boxes > MAX_BOXES) return !isFound && shadowOf(element) !== null;
    const height = element.clientHeight;
    if (height >= LOWEST_LIST) isFound = scrollingOf(element, getComputedStyle(element))?.isPartial === true;
    return height === 0 || height >= LOWEST_LIST;
  });
  return isFound;
}
