// How far a box scrolls, and whether it draws all that it scrolls through.
import { boxOf, childrenOf, hasOwnText, shadowOf } from "../dom/drawn.js";
import { overflowOf } from "../dom/panes.js";
import { listensForScrolling } from "./listening.js";

const PICTURES = "img, svg, canvas, video, iframe, input, textarea, embed, object";
/** A list that reuses its rows keeps them out of order, so each end is judged by this many. */
const SAMPLE = 40;
const AXES = /** @type {const} */ ({
  down: { whole: "scrollHeight", shown: "clientHeight", start: "top", end: "bottom" },
  across: { whole: "scrollWidth", shown: "clientWidth", start: "left", end: "right" },
});
const FEWEST_ROWS = 8;
const LOADER_NAME = /sentinel|load|more|infinite|observer|spin|\bend\b/i;
const LOADER_WORDS = /^(loading|scroll (down )?(for|to load) more)|加载中|加载更多|載入中/i;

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

/** Whether a box scrolls through far more than it draws, as a virtual list does. @param {Element} box @param {keyof typeof AXES} axis */
function drawsOnlyAPart(box, axis) {
  const { whole, shown, start, end } = AXES[axis];
  if (box[shown] < 20 || box[whole] < 2.5 * box[shown] || isContent(box)) return false;
  const boxes = [...sample(box, false), ...sample(box, true)];
  const drawn = Math.max(...boxes.map((one) => one[end])) - Math.min(...boxes.map((one) => one[start]));
  return boxes.length >= 6 && drawn < box[whole] * 0.6 && drawn > box[shown] / 3;
}

/** The list of like rows that takes up most of what a pane scrolls through. @param {Element} pane */
export function listFilling(pane) {
  const { scrollHeight, clientHeight } = pane;
  const isTall = (/** @type {Element} */ box) => boxOf(box).height > 0.7 * scrollHeight;
  let list = scrollHeight > clientHeight + 20 ? pane : undefined;
  while (list) {
    const rows = childrenOf(list);
    const middle = [-1, 0, 1].map((step) => rows[(rows.length >> 1) + step]);
    const kinds = new Set(middle.map((row) => `${row?.localName} ${row?.classList[0]}`));
    if (list.childElementCount >= FEWEST_ROWS && kinds.size === 1 && !middle[0].matches("p, br, script")) return list;
    list = rows.length < 100 ? rows.find(isTall) : undefined;
  }
  return undefined;
}

/** Whether this stands at a list's end to show or to notice that more is due. @param {Element | null} box */
function isLoader(box) {
  if (!box?.checkVisibility()) return false;
  const words = box.textContent.trim();
  const name = `${box.getAttribute("id")} ${box.getAttribute("class")}`;
  return words ? LOADER_WORDS.test(words) : LOADER_NAME.test(name) || box.matches("[role=progressbar]");
}

/** Whether a pane has more rows than it draws, or shows a sign of loading more when it is scrolled. @param {Element} pane */
export function hasMoreRows(pane) {
  if (drawsOnlyAPart(pane, "down")) return true;
  const list = listFilling(pane);
  if (!list) return false;
  // A table listens in order to move its header and frozen columns sideways.
  if (listensForScrolling(pane) && pane.scrollWidth <= pane.clientWidth + 1) return true;
  const stated = Number(list.lastElementChild?.ariaSetSize ?? list.closest("[aria-rowcount]")?.ariaRowCount ?? 0);
  if (stated < 0 || stated > list.childElementCount + 3 || list.matches("[role=feed]")) return true;
  const ends = [list.firstElementChild, list.lastElementChild];
  for (let box = list; box !== pane && box.parentElement; box = box.parentElement) ends.push(box.nextElementSibling);
  return ends.some(isLoader);
}

/** @param {Element} box @param {CSSStyleDeclaration} style @returns {import("./node.js").TreeNode["scroll"]} */
export function scrollingOf(box, style) {
  const { overflowY } = style;
  if (overflowY === "visible" || overflowY === "clip" || overflowOf(box) === "visible") return undefined;
  const left = Math.abs(Math.round(box.scrollLeft));
  const lacksColumns = /auto|scroll/.test(style.overflowX) && drawsOnlyAPart(box, "across");
  const across = lacksColumns ? `${left}-${left + box.clientWidth} of ${box.scrollWidth}px across` : undefined;
  const { scrollHeight, clientHeight } = box;
  if (scrollHeight < clientHeight + 20) return across ? { range: across, isPartial: true } : undefined;
  const isPartial = across !== undefined || hasMoreRows(box);
  if (overflowY === "hidden" && !isPartial) return undefined;
  // A box that starts at its end counts back from there.
  const isReversed = box.scrollTop < 0 || style.flexDirection === "column-reverse";
  const top = Math.round(box.scrollTop + (isReversed ? scrollHeight - clientHeight : 0));
  return { range: `${top}-${top + clientHeight} of ${scrollHeight}px${across ? `, ${across}` : ""}`, isPartial };
}
