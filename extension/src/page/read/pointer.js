// A click leaves the pointer on its row, and many rows show other things under the pointer.
import { boxOf, closestDrawn, elementAt, styleOf } from "../dom/drawn.js";

const MOST_PARTS = 100;
const TALLEST_ROW = 200;
/** A menu that the pointer keeps open begins within this many pixels of it. */
const MENU_DISTANCE = 40;

/** Where the pointer was last pressed, until it moves. A move on its own is a hover, which is meant to show something. @type {{x: number, y: number} | undefined} */
let pressedAt;

export function followPointer() {
  for (const type of /** @type {const} */ (["pointerup", "pointermove"])) {
    const follow = (/** @type {PointerEvent} */ { isTrusted, x, y }) => {
      if (isTrusted) pressedAt = type === "pointerup" ? { x, y } : undefined;
    };
    addEventListener(type, follow, { capture: true, passive: true });
  }
}

/** Whether a box draws other parts than the one like it beside it. @param {Element} box */
function differsFromTwin(box) {
  const twin = [box.nextElementSibling, box.previousElementSibling].find((one) => one?.localName === box.localName);
  const [own, others] = [box, twin].map((row) => [...(row?.querySelectorAll("[class]") ?? [])].slice(0, MOST_PARTS));
  const isDrawn = (/** @type {Element} */ part) =>
    part.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return own.some((part) => {
    const other = others.find((one) => one.getAttribute("class") === part.getAttribute("class"));
    return other && isDrawn(other) !== isDrawn(part);
  });
}

/** Whether the pointer has to leave a row before a read. It says so once for each click, and not while a menu hangs on the row. */
export function restsOnRow() {
  if (!pressedAt) return false;
  const { x, y } = pressedAt;
  pressedAt = undefined;
  const isRow = (/** @type {Element} */ box) =>
    box.matches("tr, [role=row]") || (boxOf(box).height <= TALLEST_ROW && differsFromTwin(box));
  const row = closestDrawn(elementAt(x, y), isRow);
  if (!row) return false;
  const { top, right, bottom } = boxOf(row);
  const around = [elementAt(x, bottom + MENU_DISTANCE / 2), elementAt(x, top - MENU_DISTANCE / 2)];
  const isMenu = (/** @type {Element} */ box) => /absolute|fixed/.test(styleOf(box).position) && !box.contains(row);
  const isOtherRow = (/** @type {Element | null} */ box) => box?.parentElement === row.parentElement;
  return ![...around, elementAt(x, y + MENU_DISTANCE), elementAt(right + MENU_DISTANCE / 2, y)].some((near) => {
    const layer = closestDrawn(near, isMenu);
    return layer && !isOtherRow(layer);
  });
}
