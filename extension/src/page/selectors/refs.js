// A ref, such as @12, names one element. It follows a redraw of the same control for the same item, and never leads to another.

import { patternOf } from "../../shared/strings.js";
import { Blocked } from "../call/failure.js";
import { withReadCache } from "../dom/drawn.js";
import { descendants } from "../tree/node.js";
import { readTree } from "../tree/walk.js";
import { contextOf, describeContext, wordsOf } from "./context.js";
import { fitsContext } from "./sameitem.js";

const MAX_REFS = 50_000;
const ATTRIBUTES = ["role", "type", "name", "aria-label", "title", "placeholder", "href"];
/** Judging a changed row reads the rows around it, so it is done only where the candidates are few. */
const MAX_CANDIDATES = 300;

/** The operation has to be repeated with numbers for new refs. The worker keeps those unique across tabs and frames. */
export class NeedsRefs extends Error {}

/** @typedef {{element: WeakRef<Element>, tag: string, signature: string, url: string, context: import("./context.js").Context}} RefTarget */
/** @type {Map<number, RefTarget>} */
const targets = new Map();
/** @type {WeakMap<Element, number>} */
let numbers = new WeakMap();
/** The worker's generation of refs that these belong to. */
let generation = "";
/** The numbers that each call under way may still use, newest call last. @type {{next: number, end: number}[]} */
let spares = [];

/**
 * Begins a call, and returns the function that ends it and gives the block's first unused number.
 * From then on the block is closed, also to a call that still runs, since the worker gives the rest to other pages.
 * @param {string} callsGeneration @param {{from: number, end: number}} [block]
 */
export function useRefNumbers(callsGeneration, block) {
  if (callsGeneration !== generation) {
    [generation, numbers, spares] = [callsGeneration, new WeakMap(), []];
    targets.clear();
  }
  const own = { next: block?.from ?? 0, end: block?.end ?? 0 };
  spares.push(own);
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

/** What a redraw of an element has in common with it. @param {Element} element */
function signatureOf(element) {
  const words = wordsOf(element).slice(0, 80);
  const icon = words ? "" : (element.firstElementChild?.getAttribute("class") ?? element.classList[0]);
  return [words, icon, ...ATTRIBUTES.map((name) => element.getAttribute(name))].join("\n");
}

/** Gives the element's ref, such as "@12": the one that it has, or a new one. Call it for many within one withReadCache. @param {Element} element */
export function refOf(element) {
  return withReadCache(() => {
    let number = numbers.get(element) ?? 0;
    const known = targets.get(number);
    // A page that reuses its elements has put another item into this one, and the old ref stays with the old item.
    if (!known || !fitsContext(known.context, element, false)) number = requireRefs().next++;
    bind(number, element);
    return `@${number}`;
  });
}

/** @param {number} number @param {Element} element */
function bind(number, element) {
  numbers.set(element, number);
  targets.set(number, {
    element: new WeakRef(element),
    tag: element.localName,
    context: contextOf(element),
    signature: signatureOf(element),
    url: location.href,
  });
  if (targets.size > MAX_REFS) targets.delete(targets.keys().next().value ?? 0);
}

/** The ref that an element has, or "@0". @param {Element} element */
export function givenRef(element) {
  return `@${numbers.get(element) ?? 0}`;
}

/** Gives a link the ref of an earlier one that led to the same thing, unless that ref is still in use here. @param {string} ref @param {Element} link */
export function adoptRef(ref, link) {
  const number = Number(ref.slice(1));
  if (!targets.get(number)?.element.deref()?.isConnected) bind(number, link);
}

/** The one element that the page has drawn in the place of another. @param {RefTarget} target */
function redrawOf({ tag, signature, url, context }) {
  const row = context.rows.at(-1);
  // Rows that read alike cannot be told apart after a redraw.
  if (url !== location.href || (row?.text && row.neighbours.includes(row.text))) return undefined;
  const holding = patternOf((row?.text ?? signature).split(/[\t\n]/, 1)[0]);
  const tree = readTree(document.documentElement, { textOnly: true, holding });
  const alike = descendants(tree, (node) => node.tag === tag && node.visibility !== "hidden")
    .map(({ element }) => element)
    .filter((element) => signatureOf(element) === signature);
  const exact = alike.filter((element) => contextOf(element).rows.at(-1)?.text === row?.text);
  const candidates = exact.length || alike.length > MAX_CANDIDATES ? exact : alike;
  const same = candidates.filter((element) => fitsContext(context, element, true));
  return same.length === 1 ? same[0] : undefined;
}

/** Returns the element of a ref, or null if that has gone or stands for another item. @param {number} number */
export function lookUpRef(number) {
  const target = targets.get(number);
  if (!target) return null;
  const original = target.element.deref();
  if (original?.isConnected && fitsContext(target.context, original, false)) return original;
  const redraw = withReadCache(() => redrawOf(target));
  if (!redraw || redraw === original) return null;
  // An element that was listed with the same context is the original's twin, and not its redraw.
  const twin = targets.get(numbers.get(redraw) ?? 0);
  if (twin && !target.context.rows.length && describeContext(twin.context) === describeContext(target.context))
    return null;
  target.element = new WeakRef(redraw);
  numbers.set(redraw, number);
  return redraw;
}

/** @param {number} number */
export function staleRef(number) {
  const target = targets.get(number);
  const original = target?.element.deref();
  const change =
    target && original?.isConnected
      ? `: it was read with ${describeContext(target.context)}, and its place now has ${describeContext(contextOf(original))}`
      : "";
  return new Blocked("missing", `The element that @${number} meant has gone from the page${change}`);
}
