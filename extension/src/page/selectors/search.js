// Reads the tree for a step with words, and narrows its matches by what is in front and has the focus.

import { patternOf, searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { childrenOf, elementAt, encloses, focusedElement, withReadCache } from "../dom/drawn.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { rowsHolding } from "../tree/longlists.js";
import { openModal } from "../tree/modal.js";
import { readTree } from "../tree/walk.js";
import { byLabel, byRow, byText, isWholeMatch } from "./words.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

const MATCHERS = { text: byText, label: byLabel, row: byRow };
/** A read adds or changes these in a name, so the page's own text may lack them. */
const PRINTED_SIGNS = /~~|[\^_]?\(|[)\\…*＊:：]/;
/** These may take their name from words that stand elsewhere. */
const NAMED_FROM_OUTSIDE = "input, select, textarea, [aria-labelledby]";
/** A box with more elements than this is searched before it is read. */
const LARGE_BOX = 150;
/** The walk itself leaves out rows of a longer list. */
const LONG_LIST = 300;

/** The children of a large box that may hold a pattern, and those beside them, which a label may stand for. @param {Element} box @param {RegExp} pattern */
function partsToRead(box, pattern) {
  const count = box.childElementCount;
  if (count < 4 || count > LONG_LIST || box.getElementsByTagName("*").length < LARGE_BOX) return undefined;
  const children = childrenOf(box);
  if (box.matches("tr, [role=row]") || gridRowOf(children[0])) return undefined;
  const holders = rowsHolding(pattern)(
    children.map((child) => [child]),
    box,
  ).flat();
  const named = children.filter(
    (child) => child.matches(NAMED_FROM_OUTSIDE) || child.querySelector(NAMED_FROM_OUTSIDE),
  );
  return new Set([...named, ...holders.flatMap((one) => [one.previousElementSibling, one, one.nextElementSibling])]);
}

/** Reads a scope without the parts of its large boxes that have nothing to do with a pattern. @param {Element} scope @param {RegExp} holding */
function readLikelyParts(scope, holding) {
  /** @type {Map<Element, ReturnType<typeof partsToRead>>} */
  const parts = new Map();
  const only = (/** @type {Element} */ element) => {
    const box = element.parentElement;
    if (!box || element === scope) return true;
    if (!parts.has(box)) parts.set(box, partsToRead(box, holding));
    return parts.get(box)?.has(element) ?? true;
  };
  return { root: readTree(scope, { holding, only }), isWhole: ![...parts.values()].some(Boolean) };
}

/** @param {keyof typeof MATCHERS} kind @param {string} words @param {Element} scope */
function matchesIn(kind, words, scope) {
  const [longest] = words.split(PRINTED_SIGNS).sort((one, other) => other.length - one.length);
  const holding = patternOf(longest);
  const { root, isWhole } = readLikelyParts(scope, holding);
  const matches = MATCHERS[kind](root, words);
  // The name of an icon, or text that CSS draws, is in no part's text. It would beat a match of a part of a text.
  const isEnough = matches.some((node) => kind !== "text" || isWholeMatch(node, words));
  return isWhole || isEnough ? matches : MATCHERS[kind](readTree(scope, { holding }), words);
}

/** While a modal is open, a match in it, or in a list that has opened above it, beats those that it covers. @param {TreeNode[]} matches */
function inFront(matches) {
  const modal = matches.length > 1 && openModal();
  if (!modal) return matches;
  const front = matches.filter(
    ({ element, box }) =>
      encloses(modal, element) || encloses(element, elementAt(box.left + box.width / 2, box.top + box.height / 2)),
  );
  return front.length ? front : matches;
}

/** A page's header often links to a form with the words of its button. While that form is being filled, the button is meant. @param {TreeNode[]} matches */
function withoutLinksToTheForm(matches) {
  const form = matches.length > 1 && focusedElement()?.closest("form");
  if (!form) return matches;
  const others = matches.filter(
    ({ element }) => form.contains(element) || !element.matches(":is(header, nav, [role=navigation]) a[href]"),
  );
  const button = others.length === 1 && others[0].element;
  return button && form.contains(button) && Reflect.get(button, "type") === "submit" ? others : matches;
}

/** @param {keyof typeof MATCHERS} kind @param {string} words @param {Element | TreeNode} scope */
export function findByWords(kind, words, scope) {
  if (!searchable(words))
    throw new Failure("invalid_argument", `${kind}= has no words after it. Give them as the page shows them.`);
  return withReadCache(() => {
    const matches = scope instanceof Element ? matchesIn(kind, words, scope) : MATCHERS[kind](scope, words);
    return withoutLinksToTheForm(inFront(matches));
  });
}
