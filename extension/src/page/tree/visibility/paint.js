// Whether the letters of an element's own text leave a mark.
import { boxOf, childrenOf, closestDrawn, drawnParent, factsOf, styleOf } from "../../dom/drawn.js";
import { boxesOverlap } from "./scrolling.js";

const CLEAR_COLOUR = /(^rgba\(.*,|\/) 0(\.0[01]\d*)?\)$/;
/** Nobody can read smaller letters. */
const SMALLEST_FONT = 3;

/** @param {Element} element @param {CSSStyleDeclaration} style */
export function paintsText(element, style) {
  // SVG paints with `fill`, and scales its letters.
  if (element instanceof SVGElement) return style.fill !== "none" || style.stroke !== "none";
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  const indent = style.textIndent;
  if (Number.parseFloat(indent) <= -999 || (indent === "100%" && style.overflowX !== "visible")) return false;
  const colour = style.webkitTextFillColor;
  if (!CLEAR_COLOUR.test(colour) && !(looksLike(colour, backgroundOf(element)) && hasNothingBehind(element)))
    return true;
  return (
    style.textShadow !== "none" ||
    Number.parseFloat(style.webkitTextStrokeWidth) > 0 ||
    closestDrawn(element, (outer) => getComputedStyle(outer).backgroundClip.includes("text")) !== null ||
    (style.position === "absolute" && liesOnItsPicture(element))
  );
}

/** No eye tells colours apart whose channels differ by 3 of 255 or less. @param {string} colour @param {string} background */
function looksLike(colour, background) {
  const [own, behind] = [colour, background].map((rgb) => /^rgba?\((\d+), (\d+), (\d+)/.exec(rgb)?.slice(1));
  return behind && own?.every((channel, at) => Math.abs(Number(channel) - Number(behind[at])) <= 3);
}

/** The nearest background colour, or "" if it is not known. @param {Element} element @returns {string} */
function backgroundOf(element) {
  const facts = factsOf(element);
  if (facts.background === undefined) {
    const own = styleOf(element).backgroundColor;
    facts.background = own.startsWith("rgb(") ? own : CLEAR_COLOUR.test(own) ? backgroundBehind(element) : "";
  }
  return facts.background;
}

/** A frame shows the page behind it, and a dark scheme has its own colour. @param {Element} element */
function backgroundBehind(element) {
  const parent = drawnParent(element);
  if (parent) return backgroundOf(parent);
  return window === top && !styleOf(element).colorScheme.includes("dark") ? "rgb(255, 255, 255)" : "";
}

/** Whether it is sure that nothing is painted between an element and its background colour. @param {Element} element */
function hasNothingBehind(element) {
  const own = boxOf(element);
  for (let box = /** @type {Element | null} */ (element); box; box = drawnParent(box)) {
    const { backgroundColor, backgroundImage, boxShadow, position, mixBlendMode, filter } = styleOf(box);
    const drawn = ["::before", "::after"].map(
      (pseudo) => getComputedStyle(/** @type {Element} */ (box), pseudo).content,
    );
    if ([backgroundImage, boxShadow, filter, ...drawn].some((value) => value !== "none")) return false;
    const mayLieBehind = (/** @type {Element} */ other) =>
      !other.contains(element) &&
      (boxesOverlap(boxOf(other), own) || (other.firstElementChild && !boxOf(other).height));
    if (box !== element && childrenOf(box).some((other) => other.checkVisibility() && mayLieBehind(other)))
      return false;
    if (!CLEAR_COLOUR.test(backgroundColor)) return boxesOverlap(boxOf(box), own);
    if (/absolute|fixed|sticky/.test(position) || mixBlendMode !== "normal") return false;
  }
  return true;
}

/** A document viewer draws a page on a canvas, and lays the same text over it in clear letters. @param {Element} element */
function liesOnItsPicture(element) {
  let layer = drawnParent(element);
  for (let level = 0; layer && level < 3; level++, layer = drawnParent(layer)) {
    const below = layer.previousElementSibling;
    const picture = below?.matches("canvas, img") ? below : below?.querySelector("canvas");
    if (picture && boxesOverlap(picture.getBoundingClientRect(), element.getBoundingClientRect())) return true;
  }
  return false;
}
