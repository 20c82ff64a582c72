// Keeps what stays in place while a page scrolls from repeating in a picture of several tiles.
// Animations do the restyling, since they leave the page's markup alone and end by themselves.
import { encloses, walk } from "../dom/drawn.js";
import { intersection, isOnTopAt, pagePane, panesAround, scrollportOf } from "../dom/panes.js";

/** @typedef {import("../dom/panes.js").Rect} Rect */

const RESTYLE_MS = 30_000;
const NOT_STUCK = { top: "auto", right: "auto", bottom: "auto", left: "auto" };

/** @param {Element} element @param {Keyframe} style */
function restyle(element, style) {
  return element.animate([style, style], RESTYLE_MS);
}

/** Turns scroll snapping off, which would make the tiles skip content. @param {Element} subject */
export function stopSnapping(subject) {
  return panesAround(subject).map((pane) => restyle(pane, { scrollSnapType: "none" }));
}

/** Whether a box lies over a port and stays there while the pane scrolls. @param {Element} box @param {CSSStyleDeclaration} style @param {Element} pane @param {Rect} port */
function floatsOver(box, { position, zIndex }, pane, port) {
  if (position !== "fixed" && (position !== "absolute" || pane === pagePane() || encloses(pane, box))) return false;
  const shared = intersection(box.getBoundingClientRect(), port);
  const mayBeBackground = Number(zIndex) < 0 || shared.width * shared.height > 0.9 * port.width * port.height;
  if (position === "fixed" && !mayBeBackground) return true;
  return shared.width * shared.height > 0 && isOnTopAt(box, shared);
}

/**
 * Puts sticky boxes where they belong in the content, and hides floating ones.
 * @param {Element} subject
 * @param {{top: boolean, bottom: boolean}} keep whether the boxes that float in that half of the port stay
 * @returns {{changes: Animation[], kept: Element[]}}
 */
export function unpin(subject, keep) {
  const panes = panesAround(subject);
  const [pane = pagePane()] = panes;
  const port = scrollportOf(pane);
  /** @type {[Element, Keyframe][]} */
  const styles = [];
  /** @type {Element[]} */
  const kept = [];
  walk(document.documentElement, (box) => {
    const style = getComputedStyle(box);
    if (style.display === "none") return false;
    if (
      style.position === "sticky" &&
      !encloses(box, subject) &&
      panes.includes(panesAround(box.parentElement ?? box)[0])
    )
      styles.push([box, NOT_STUCK]);
    if (!floatsOver(box, style, pane, port) || encloses(box, subject)) return true;
    if (box.getBoundingClientRect().top > port.y + port.height / 2 ? keep.bottom : keep.top) kept.push(box);
    else styles.push([box, { clipPath: "inset(50%)" }]);
    return false;
  });
  return { changes: styles.map(([box, style]) => restyle(box, style)), kept };
}
