// Whether the letters of an element's own text leave a mark.
import { closestDrawn, drawnParent } from "../../dom/drawn.js";
import { boxesOverlap } from "./scrolling.js";

const CLEAR_COLOUR = /^rgba\(.*, 0\)$|\/ 0\)$/;

/** @param {Element} element @param {CSSStyleDeclaration} style */
export function paintsText(element, style) {
  // SVG paints with `fill`, and scales its letters.
  if (element instanceof SVGElement) return true;
  if (Number.parseFloat(style.fontSize) < 1) return false;
  const indent = style.textIndent;
  if (Number.parseFloat(indent) <= -999 || (indent === "100%" && style.overflowX !== "visible")) return false;
  if (!CLEAR_COLOUR.test(style.webkitTextFillColor)) return true;
  return (
    style.textShadow !== "none" ||
    Number.parseFloat(style.webkitTextStrokeWidth) > 0 ||
    closestDrawn(element, (outer) => getComputedStyle(outer).backgroundClip.includes("text")) !== null ||
    (style.position === "absolute" && liesOnItsPicture(element))
  );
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
