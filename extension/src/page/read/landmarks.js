// Tells the worker what a read shows of the page's landmarks, and lets their links take over the refs of an earlier document.
import { landmarksOf, mayShowLandmark } from "../outline/landmarks.js";
import { renderOutline } from "../outline/render.js";
import { adoptRef, givenRef, refOf } from "../selectors/refs.js";
import { controlsIn } from "../tree/node.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {import("./index.js").ReadArgs} ReadArgs */
/** @typedef {import("./index.js").Seen} Seen */
/** @typedef {import("../../shared/landmark.js").Landmark} Landmark */

/** The attributes that do not say what a click on a link does. Any other may, since each framework has its own, such as wire:click. */
const INERT = /^(href|class|style|id|title|role|tabindex|aria-.*)$/;

/** The links that lead to an address, each with all that decides where. One that only runs a script proves nothing. @param {TreeNode} landmark */
function linksIn(landmark) {
  /** @type {Map<string, Element>} */
  const links = new Map();
  for (const { element, name } of controlsIn(landmark)) {
    if (!(element instanceof HTMLAnchorElement) || !/^https?:$/.test(element.protocol)) continue;
    if (/^\s*(#|$)/.test(element.getAttribute("href") ?? "") || element.href.endsWith("#")) continue;
    const acting = [...element.attributes].filter((one) => !INERT.test(one.name)).map((one) => [one.name, one.value]);
    let key = JSON.stringify([location.origin, element.href, name, acting]);
    while (links.has(key)) key += "+";
    links.set(key, element);
  }
  return links;
}

/** @param {ReadArgs} args */
function isWholeOutline({ format, selector, query, from, isForFile }) {
  return format === "outline" && !selector && !query && from === 0 && !isForFile && window === top;
}

/**
 * Call it before the read gives refs, and what it returns afterwards.
 * @param {Seen} seen @param {ReadArgs} args @returns {() => Landmark[] | undefined}
 */
export function prepareLandmarks({ tree }, args) {
  if (!isWholeOutline(args)) return () => undefined;
  const found = landmarksOf(tree).map((one) => ({ ...one, links: [...linksIn(one.node)] }));
  const kept = new Map(args.keptLinks);
  for (const [key, element] of found.flatMap(({ links }) => links)) {
    const ref = kept.get(key);
    if (ref) adoptRef(ref, element);
    kept.delete(key);
  }
  return () =>
    found.map(({ node, kind, links }) => ({
      kind,
      text: renderOutline(node, givenRef),
      links: links.map(([key, element]) => [key, givenRef(element)]),
      ref: args.keptLinks ? refOf(node.element) : "",
    }));
}

/** Whether a read may show anything of a landmark. @param {Element} scope @param {Seen["found"]} found @param {ReadArgs} args */
export function mayShowLandmarks(scope, found, { selector }) {
  if (selector) return !scope.closest("main, [role=main]");
  return !found || [...found.contexts.keys(), ...found.controls].some(mayShowLandmark);
}
