// Boxes that scroll: which one holds a page's content, and how to bring a point of it into view.
import { drawnParent, elementAt, encloses, isFrame, walk } from "./drawn.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** A box that hides less than this many pixels hides only its margins. */
const PANE_SLACK = 40;
/** A point this near to a pane's far edge counts as out of view. */
const PANE_EDGE = 8;
/** The share of the window that a pane has to take to count as the page's content. */
const MAIN_PANE_SHARE = 0.25;

/** The element that stands for the document's own scrolling. */
export function pagePane() {
  return document.scrollingElement ?? document.documentElement;
}

/** How a box treats what overflows it. The window takes over that of the root, or else of the body. @param {Element} box */
export function overflowOf(box) {
  const root = document.documentElement;
  const belongsToWindow = box === root || (box === document.body && getComputedStyle(root).overflow === "visible");
  return belongsToWindow ? "visible" : getComputedStyle(box).overflow;
}

/** Whether a person can scroll a box to more content. @param {Element} box */
export function isPane(box) {
  if (box === pagePane()) return true;
  const [across, down = across] = overflowOf(box).split(" ");
  return (
    (/auto|scroll/.test(down) && box.scrollHeight > box.clientHeight + 1) ||
    (/auto|scroll/.test(across) && box.scrollWidth > box.clientWidth + 1)
  );
}

/** The part of the window through which a pane shows its content. @param {Element} pane @returns {Rect} */
export function scrollportOf(pane) {
  const size = { width: pane.clientWidth, height: pane.clientHeight };
  if (pane === pagePane()) return { x: 0, y: 0, ...size };
  const { x, y } = pane.getBoundingClientRect();
  return { x: x + pane.clientLeft, y: y + pane.clientTop, ...size };
}

/** Where all of an element's content lies in the window, with what is scrolled away. @param {Element} element @returns {Rect} */
export function contentRectOf(element) {
  if (!isPane(element)) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  }
  const port = scrollportOf(element);
  const { scrollLeft, scrollTop, scrollWidth: width, scrollHeight: height } = element;
  const isPage = element === pagePane();
  const { direction, display, flexDirection } = getComputedStyle((isPage && document.body) || element);
  // Content that starts at the right or the bottom, as a chat's does, has negative scroll positions.
  const startsRight = scrollLeft < 0 || direction === "rtl";
  const startsBelow = scrollTop < 0 || (!isPage && display.includes("flex") && flexDirection === "column-reverse");
  return {
    x: port.x - scrollLeft - (startsRight ? width - port.width : 0),
    y: port.y - scrollTop - (startsBelow ? height - port.height : 0),
    width,
    height,
  };
}

/** The panes that move an element's content, from the inside out. @param {Element} element */
export function panesAround(element) {
  const panes = [];
  for (let box = /** @type {Element | null} */ (element); box; box = drawnParent(box)) {
    if (isPane(box)) panes.push(box);
    if (box.matches(":modal") || (box instanceof HTMLElement && isFixedToWindow(box))) break;
  }
  return panes;
}

/** @param {HTMLElement} box */
function isFixedToWindow(box) {
  return getComputedStyle(box).position === "fixed" && !box.offsetParent;
}

/**
 * Scrolls each pane that does not show a point of an element's content, and returns where the point then is.
 * @param {Element} element @param {{x: number, y: number}} point
 * @param {number} align where in a pane the point goes: 0 for its start, 0.5 for its middle
 */
export function scrollToContent(element, point, align) {
  const place = () => {
    const { x, y } = contentRectOf(element);
    return { x: x + point.x, y: y + point.y };
  };
  const distance = (/** @type {number} */ offset, /** @type {number} */ size) =>
    offset < 0 || offset > size - PANE_EDGE ? Math.floor(offset - size * align) : 0;
  for (const pane of panesAround(element)) {
    const [{ x, y }, port] = [place(), scrollportOf(pane)];
    const [left, top] = [distance(x - port.x, port.width), distance(y - port.y, port.height)];
    pane.scrollBy({ left, top, behavior: "instant" });
  }
  return place();
}

/** @param {Rect} a @param {Rect} b @returns {Rect} */
export function intersection(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

/** Whether a box is what a person sees in the middle of an area. @param {Element} box @param {Rect} area */
export function isOnTopAt(box, { x, y, width, height }) {
  return encloses(box, elementAt(x + width / 2, y + height / 2));
}

/** Whether a box of some size has content out of sight. @param {Element} box */
function hidesContent(box) {
  const { clientHeight, clientWidth } = box;
  if (clientHeight < 2 * PANE_SLACK || clientWidth < 2 * PANE_SLACK) return false;
  // A frame of another site does not give its size.
  const inner = isFrame(box) ? box.contentDocument?.scrollingElement : box;
  if (!inner) return false;
  const below = inner.scrollHeight - clientHeight;
  if (below <= PANE_SLACK && inner.scrollWidth - clientWidth <= PANE_SLACK) return false;
  if (!box.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  // Editors and virtual lists clip their content, and scroll it by script.
  return isFrame(box) || isPane(box) || (below > clientHeight && overflowOf(box).endsWith("hidden"));
}

/** The boxes under `top` that have content out of sight. @param {Element} top */
export function boxesWithMore(top) {
  /** @type {Element[]} */
  const boxes = [];
  walk(top, (box) => {
    // An editor has several such boxes, one in another, and naming the outer one is enough.
    const isNamed = () => !isPane(box) && boxes.some((outer) => !isPane(outer) && encloses(outer, box));
    if (hidesContent(box) && !isNamed()) boxes.push(box);
    return true;
  });
  return boxes;
}

/** What holds the page's content: the document, or else its largest pane or frame. @param {boolean} mayBeFrame */
export function mainPane(mayBeFrame) {
  const page = pagePane();
  const hiddenHeight = (/** @type {Element} */ box) => box.scrollHeight - box.clientHeight;
  const hiddenByPage = hiddenHeight(page);
  if (hiddenByPage > page.clientHeight / 4) return page;
  let [main, largest] = [page, MAIN_PANE_SHARE * innerWidth * innerHeight];
  walk(document.documentElement, (box) => {
    const mayScroll = isFrame(box) ? mayBeFrame : hiddenHeight(box) > hiddenByPage + 1 && isPane(box);
    if (!mayScroll || box === page) return true;
    const shown = intersection(box.getBoundingClientRect(), scrollportOf(page));
    // A frame is the content only of a page that has nothing to scroll to itself.
    if (isFrame(box) && hidesContent(page)) return true;
    if (shown.width * shown.height > largest && isOnTopAt(box, shown))
      [main, largest] = [box, shown.width * shown.height];
    return true;
  });
  return main;
}
