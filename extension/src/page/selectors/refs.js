// A ref, such as @12, names one element. It follows a redraw of the same control in the same row, and never means another.

import { oneLine } from "../../shared/strings.js";
import { Blocked } from "../call/failure.js";
import { drawnParent, walk, withReadCache } from "../dom/drawn.js";
import { isVisible } from "../tree/visibility/visible.js";
import { isSameRowAs, rowMeaningOf } from "./issued.js";

const MAX_REFS = 50_000;
const TRAITS = ["role", "type", "name", "aria-label", "title", "placeholder", "href"];
const SURROUNDINGS =
  "dialog, [role=dialog], [role=alertdialog], form, section, article, [role=menu], [role=listbox], body";

/** The operation has to be repeated with numbers for new refs. The worker keeps those unique across tabs and frames. */
export class NeedsRefs extends Error {}

/** @typedef {{element: WeakRef<Element>, traits: string, place: string, row: import("./issued.js").RowMeaning}} Meaning */
/** @type {Map<number, Meaning>} */
const meanings = new Map();
/** @type {WeakMap<Element, number>} */
let numbers = new WeakMap();
/** The worker's era in which the refs were given. */
let era = "";
/** The numbers that each call under way may still use, newest call last. @type {{next: number, end: number}[]} */
let spares = [];
/** The places of the call under way. @type {WeakMap<Element, string>} */
let places = new WeakMap();

/**
 * Begins a call, and returns the function that ends it and gives the block's first unused number.
 * From then on the block is closed, also to a call that still runs, since the worker gives the rest to other pages.
 * @param {string} callsEra @param {{from: number, end: number}} [block]
 */
export function useRefNumbers(callsEra, block) {
  if (callsEra !== era) {
    [era, numbers, spares] = [callsEra, new WeakMap(), []];
    meanings.clear();
  }
  const own = { next: block?.from ?? 0, end: block?.end ?? 0 };
  spares.push(own);
  places = new WeakMap();
  return () => {
    spares = spares.filter((spare) => spare !== own);
    return block && own.next;
  };
}

/** Gives the numbers that the call may use. An operation that cannot be repeated once it has begun calls this first. */
export function requireRefs() {
  const spare = spares.at(-1);
  if (!spare || spare.next >= spare.end) throw new NeedsRefs();
  return spare;
}

/** @param {Element} element */
function traitsOf(element) {
  const text = element.childElementCount < 20 ? oneLine(element.textContent).slice(0, 80) : "";
  const icon = text ? "" : (element.firstElementChild?.getAttribute("class") ?? element.classList[0]);
  return [element.localName, text, icon, ...TRAITS.map((name) => element.getAttribute(name))].join("\n");
}

/** Tells the OK of one dialog from that of the next. @param {Element} element */
function placeOf(element) {
  const around = drawnParent(element)?.closest(SURROUNDINGS) ?? document.documentElement;
  let place = places.get(around);
  if (place === undefined) {
    const words = document.createTreeWalker(around, NodeFilter.SHOW_TEXT);
    place = location.href;
    for (let count = 0; count < 12 && words.nextNode(); ) {
      const text = words.currentNode.parentElement?.matches("script, style")
        ? ""
        : oneLine(words.currentNode.nodeValue);
      if (text) [place, count] = [`${place}\n${text.slice(0, 100)}`, count + 1];
    }
    places.set(around, place);
  }
  return place;
}

/** An element that had no row can seem to get one, when something like its box appears beside that. @param {Meaning["row"]} row @param {Element} element */
function isStillIn(row, element) {
  return row.text === undefined || isSameRowAs(row, element, false);
}

/** Gives the element's ref, such as "@12": the one that it has, or a new one. @param {Element} element */
export function refOf(element) {
  let number = numbers.get(element);
  const known = number === undefined ? undefined : meanings.get(number);
  // A list that reuses its elements has put another record into this one, and the old ref stays with the old record.
  if (number === undefined || !known || !isStillIn(known.row, element)) {
    number = requireRefs().next++;
    numbers.set(element, number);
  }
  const row = rowMeaningOf(element);
  meanings.set(number, {
    element: new WeakRef(element),
    traits: traitsOf(element),
    place: row.text ? location.href : placeOf(element),
    row,
  });
  const [oldest] = meanings.keys();
  if (meanings.size > MAX_REFS) meanings.delete(oldest);
  return `@${number}`;
}

/** The one element that the page has drawn in the place of another. @param {Meaning} meant */
function successorOf({ traits, place, row }) {
  // Rows that read alike cannot be told apart after a redraw.
  if (row.text && row.neighbours.includes(row.text)) return undefined;
  const tag = traits.split("\n", 1)[0];
  /** @type {Element[]} */
  const alike = [];
  walk(document.documentElement, (element) => {
    if (element.localName === tag && traitsOf(element) === traits) alike.push(element);
    return true;
  });
  const exact = alike.filter((element) => rowMeaningOf(element).text === row.text);
  // Comparing changed rows reads each row's neighbours, so it is left to short lists.
  const same = exact.length || alike.length > 300 ? exact : alike.filter((element) => isSameRowAs(row, element, true));
  const here = same.filter((element) => isVisible(element) && place === (row.text ? location.href : placeOf(element)));
  return here.length === 1 ? here[0] : undefined;
}

/** Returns the element that a ref means, or null if that has gone. @param {number} number */
export function lookUpRef(number) {
  const meant = meanings.get(number);
  if (!meant) return null;
  const original = meant.element.deref();
  if (original?.isConnected && isStillIn(meant.row, original)) return original;
  const successor = withReadCache(() => successorOf(meant));
  // An element that was listed beside the original is its twin, and not its redraw.
  const rival = successor && numbers.get(successor);
  if (!successor || (rival && rival !== number && !meant.row.text && meanings.get(rival)?.place === meant.place))
    return null;
  meant.element = new WeakRef(successor);
  numbers.set(successor, number);
  return successor;
}

/** @param {string} ref */
export function staleRef(ref) {
  return new Blocked("missing", `The element that ${ref} meant has gone from the page`);
}
