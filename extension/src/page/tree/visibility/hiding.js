// What keeps a drawn element from a person's eyes, however they scroll.
import { boxOf, closestDrawn, drawnParent, factsOf, styleOf, windowSize } from "../../dom/drawn.js";
import { boxesOverlap, isBeyondScrolling } from "./scrolling.js";

/**
 * `faded` is transparent, but may show on hover. `closed` hides all that is inside. What is positioned
 * can escape from `collapsed` and from `offPage`. `opening` is on its way in, and counts as seen.
 * So does `deferred`, which the browser may put off drawing until it is scrolled to.
 * @typedef {{faded?: boolean, closed?: boolean, collapsed?: boolean, offPage?: boolean, opening?: boolean, deferred?: boolean}} Hiding
 */

/** @type {Hiding} */
const NOT_HIDDEN = {};
const DIALOG_LAYERS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const CLOSABLE_LAYERS = `${DIALOG_LAYERS}, [role=menu], [role=listbox], [role=tabpanel], [role=tooltip], [role=alert], [role=status], [inert]`;
const GEOMETRY_KEYS =
  /^(transform|translate|scale|top|left|right|bottom|inset|margin|clip|grid|flex)|width|height|size$/i;
/** The tallest box that still passes for a row or a card. */
const TALLEST_CARD = 480;
/** A closed drawer lies under the scroll bar, which is at most this wide. */
const SCROLL_BAR = 24;

/** @param {Hiding} hiding */
export function isHidden(hiding) {
  return Boolean(hiding.faded || hiding.closed || hiding.collapsed || hiding.offPage);
}

/** @param {Element | null} element @param {Hiding} [outer] its parent's, if that is at hand @returns {Hiding} */
export function hidingOf(element, outer) {
  if (!element) return NOT_HIDDEN;
  const facts = factsOf(element);
  facts.hiding ??= hidingInside(outer ?? hidingOf(drawnParent(element)), element, styleOf(element));
  return facts.hiding;
}

/** Adds what hides the element itself to what hides its parent. @param {Hiding} outer @param {Element} element @param {CSSStyleDeclaration} style */
function hidingInside(outer, element, style) {
  const { position } = style;
  const floats = position === "absolute" || position === "fixed";
  let hiding = floats && outer !== NOT_HIDDEN ? afterEscape(outer, element) : outer;
  if (hiding.closed) return hiding;
  const isClear = Number(style.opacity) < 0.02 || /opacity\(0(\.0[01]\d*)?\)/.test(style.filter);
  if (isClear && style.display !== "contents" && !isAboutToShow(element, style))
    hiding = { ...hiding, [mayShowOnHover(element, style) ? "faded" : "closed"]: true };

  // What is not drawn yet has no true box.
  if (hiding.deferred && !element.checkVisibility({ contentVisibilityAuto: true })) return hiding;
  if (style.contentVisibility === "auto") hiding = { ...hiding, deferred: true };

  const box = boxOf(element);
  const isThin = box.width <= 4 || box.height <= 4;
  /** @type {keyof Hiding | undefined} */
  let cause;
  if (isCutAway(style, box, floats) || (isThin && !hiding.opening && isScaledFlat(element, box))) cause = "closed";
  else if (isThin && isCollapsed(element, style)) cause = "collapsed";
  if (cause) {
    const isOpening = isAnimating(element, GEOMETRY_KEYS) || (cause === "closed" && isScaledInByAncestor(element, box));
    return { ...hiding, [isOpening ? "opening" : cause]: true };
  }
  if (hiding.offPage)
    return isBeyondScrolling(element, box) || !(box.width || box.height) ? hiding : { ...hiding, offPage: false };
  if (hiding.opening || !isMovedOffThePage(element, style, box, position)) return hiding;
  const isComing = isAnimating(element, GEOMETRY_KEYS) || awaitsScrolling(element, style);
  return { ...hiding, [isComing ? "opening" : "offPage"]: true };
}

/** Only the box that an element is positioned in can clip it, and nothing hides the top layer. @param {Hiding} outer @param {Element} element @returns {Hiding} */
function afterEscape(outer, element) {
  if (element.matches(":modal, :popover-open")) return NOT_HIDDEN;
  if (!outer.collapsed || !(element instanceof HTMLElement)) return outer;
  return { ...outer, collapsed: hidingOf(element.offsetParent).collapsed };
}

/** @param {Element} element @param {RegExp} properties */
function isAnimating(element, properties) {
  return element
    .getAnimations()
    .some(
      ({ effect, playState }) =>
        playState === "running" &&
        effect instanceof KeyframeEffect &&
        effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => properties.test(key))),
    );
}

/** What is transparent while its opacity moves is on its way in. @param {Element} element @param {CSSStyleDeclaration} style */
function isAboutToShow(element, style) {
  return isAnimating(element, /^(opacity|filter)$/) || awaitsScrolling(element, style);
}

/**
 * Whether this looks like a section that a script brings in once it is scrolled to: it is part of the flow,
 * is not yet in the window, and is set up to move.
 * @param {Element} element @param {CSSStyleDeclaration} style
 */
function awaitsScrolling(element, style) {
  if (/absolute|fixed/.test(style.position) || style.pointerEvents === "none") return false;
  const { top, bottom } = element.getBoundingClientRect();
  const { height } = windowSize();
  const isAtEnd = scrollY > 0 && scrollY + height >= document.documentElement.scrollHeight - 1;
  // A tab in the background tells no script what is in view.
  const isAway = (top > height * 0.8 && !isAtEnd) || bottom > height || bottom < 0 || document.hidden;
  if (!isAway || element.matches(`${CLOSABLE_LAYERS}, [aria-hidden=true]`)) return false;
  // What fades in a row is there for the pointer.
  if (element.parentElement?.closest("td, [role=row]")) return false;
  const fades = /all|opacity/.test(style.transitionProperty) && /[1-9]/.test(style.transitionDuration);
  const waits = style.animationPlayState === "paused" || /opacity/.test(style.willChange);
  return fades || waits || style.transform !== "none" || style.translate !== "none";
}

/** Tells a row's transparent actions from a layer that has faded out. @param {Element} element @param {CSSStyleDeclaration} style */
function mayShowOnHover(element, style) {
  if (style.position === "fixed" || element.matches(CLOSABLE_LAYERS) || element.querySelector(DIALOG_LAYERS))
    return false;
  if (style.pointerEvents !== "none") return true;
  const row = closestDrawn(drawnParent(element), (outer) => outer.getBoundingClientRect().height > 0);
  if (!row || row === document.body) return false;
  const [around, own] = [row.getBoundingClientRect(), element.getBoundingClientRect()];
  const middle = own.top + own.height / 2;
  return around.height <= TALLEST_CARD && middle >= around.top && middle <= around.bottom;
}

/** Whether `clip` or `clip-path` leaves nothing. @param {CSSStyleDeclaration} style @param {DOMRect} box @param {boolean} floats */
export function isCutAway(style, box, floats) {
  const clip = floats ? style.getPropertyValue("clip") : "auto";
  if (clip !== "auto") {
    const [top, right, bottom, left] = clip.slice(5).split(",").map(Number.parseFloat);
    if (right - left <= 1 || bottom - top <= 1) return true;
  }
  const path = style.clipPath;
  if (path === "none") return false;
  const [, shape, lengths = ""] = /^(\w+)\(([^()]*?)(?: round .*| at .*)?\)/.exec(path) ?? [];
  const sizes = lengths.split(/,? /);
  if (shape === "circle" || shape === "ellipse") return sizes.some((size) => Number.parseFloat(size) === 0);
  if (shape === "polygon")
    return [0, 1].some((axis) => new Set(sizes.filter((_, at) => at % 2 === axis).map(Number.parseFloat)).size === 1);
  if (shape !== "inset") return false;
  const [top, right = top, bottom = top, left = right] = sizes;
  const share = (/** @type {string} */ size, /** @type {number} */ whole) =>
    Number.parseFloat(size) / (size.endsWith("%") ? 100 : whole);
  return (
    share(top, box.height) + share(bottom, box.height) >= 1 || share(left, box.width) + share(right, box.width) >= 1
  );
}

/** @param {Element} element @param {DOMRect} box */
function isScaledFlat(element, box) {
  if (!(element instanceof HTMLElement)) return false;
  // An inline box cannot be scaled, and its two measures disagree around a block of floats.
  if (element.firstElementChild && styleOf(element).display === "inline") return false;
  return (box.width < 0.5 && element.offsetWidth > 1) || (box.height < 0.5 && element.offsetHeight > 1);
}

/** Whether an ancestor is scaling the element up. A pop-up's animated wrapper often has no size of its own. @param {Element} element @param {DOMRect} box */
function isScaledInByAncestor(element, box) {
  return isScaledFlat(element, box) && closestDrawn(element, (outer) => isAnimating(outer, /^(transform|scale)$/));
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isCollapsed(element, style) {
  // The overflow of the root and of the body belongs to the window.
  if (element === document.body || element === document.documentElement) return false;
  if (/^(inline|contents|none|table-row.*)$/.test(style.display) || style.contentVisibility === "auto") return false;
  const clipsBoth = /paint|strict|content/.test(style.contain);
  return (
    (element.clientHeight <= 1 && (clipsBoth || style.overflowY !== "visible")) ||
    (element.clientWidth <= 1 && (clipsBoth || style.overflowX !== "visible"))
  );
}

/**
 * Whether an element was moved to where no scrolling leads. One that lies on its parent was not moved:
 * a page that scrolls by script moves the parent.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {DOMRect} box @param {string} position
 */
function isMovedOffThePage(element, style, box, position) {
  const { width, height } = windowSize();
  const view = { left: 0, top: 0, right: width - SCROLL_BAR, bottom: height - SCROLL_BAR };
  const isStraightAhead = position === "static" && box.top >= 0 && box.right > 0 && box.left < view.right;
  if (isStraightAhead && (box.top < view.bottom || !element.hasAttributes())) return false;
  if (!(box.width || box.height) || boxesOverlap(box, view)) return false;
  const parent = drawnParent(element);
  if (!parent || (position !== "fixed" && boxesOverlap(box, boxOf(parent)))) return false;
  const isMoved =
    /absolute|fixed/.test(position) ||
    style.transform !== "none" ||
    style.translate !== "none" ||
    /-\d{3}/.test(`${style.margin} ${position === "relative" ? style.inset : ""}`);
  return isMoved && isBeyondScrolling(element, box);
}
