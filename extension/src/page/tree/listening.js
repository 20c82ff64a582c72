// Which elements listen for a press of the mouse, or for scrolling. worker/read/listeners.js finds them before a read.
import { LONGEST_SEARCHED_LIST } from "../../shared/budget.js";

const ENOUGH_ALIKE = 3;
const DEEPEST_IN_ROW = 8;
const ARRIVED = Symbol.for("cubby.listening.press");

/** @type {WeakSet<Element>} */
const listening = new WeakSet();
/** For each long list, how many of its rows listen at each place. @type {WeakMap<Element, Map<string, number>>} */
const lists = new WeakMap();
/** The tags that listen in any long list. @type {Set<string>} */
const tagsInLists = new Set();

/** The list that an element is in, and its place in its row. @param {Element} element @param {(box: Element) => boolean} isList */
function placeOf(element, isList) {
  let [inner, place] = [element, ""];
  for (let depth = 0; inner.parentElement && depth < DEEPEST_IN_ROW; depth++) {
    place += `${inner.localName}.${inner.classList[0]}`;
    if (isList(inner.parentElement)) return { list: inner.parentElement, place };
    if (inner instanceof HTMLTableCellElement) place += inner.cellIndex;
    inner = inner.parentElement;
  }
  return undefined;
}

/** @param {Element[]} arrived */
function takeIn(arrived) {
  for (const element of arrived.splice(0)) {
    if (listening.has(element)) continue;
    listening.add(element);
    const found = placeOf(element, (box) => lists.has(box) || box.childElementCount > LONGEST_SEARCHED_LIST);
    if (!found) continue;
    const counts = lists.get(found.list) ?? new Map();
    lists.set(found.list, counts.set(found.place, (counts.get(found.place) ?? 0) + 1));
    tagsInLists.add(element.localName);
  }
}

/** @param {Element} element */
export function hasListener(element) {
  const arrived = Reflect.get(globalThis, ARRIVED);
  if (!arrived) return false;
  if (arrived.length) takeIn(arrived);
  if (listening.has(element)) return true;
  const found = tagsInLists.has(element.localName) && placeOf(element, (box) => lists.has(box));
  return found ? (lists.get(found.list)?.get(found.place) ?? 0) >= ENOUGH_ALIKE : false;
}

/** The root element stands for the document. @param {Element} pane */
export function listensForScrolling(pane) {
  return Reflect.get(globalThis, Symbol.for("cubby.listening.scroll"))?.includes(pane) === true;
}
