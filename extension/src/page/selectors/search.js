// Reads the tree for a step with words, and narrows its matches by what is in front and has the focus.

import { patternOf, searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { childrenOf, elementAt, encloses, focusedElement, remembered, rootOf, withReadCache } from "../dom/drawn.js";
import { isControl } from "../tree/controls.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { FIELD } from "../tree/hints.js";
import { rowsHolding } from "../tree/longlists.js";
import { openModal } from "../tree/modal.js";
import { nameOf } from "../tree/names.js";
import { joinRowPieces } from "../tree/rows.js";
import { readTree } from "../tree/walk.js";
import { byLabel, byRow, byText, hasLooseLabel, isWholeMatch } from "./words.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

const MATCHERS = { text: byText, label: byLabel, row: byRow };
/** A read adds or changes these in a name, so the page's own text may lack them. */
const PRINTED_SIGNS = /~~|[\^_]?\(|[)\\…*＊:：]/;
/** These may have a name that is not their text. */
const NAMED_OTHERWISE = `${FIELD}, :empty, :is(a, button, [role]):has(*), :has(> :is(i, svg, img):only-child)`;
const MAX_NAMED = 10_000;
/** Sizes in elements. A large box is searched before it is read, and a large page is never read whole. */
const LARGE = { box: 150, page: 5000 };
/** The walk itself can leave out rows of a longer list. */
const LONG_LIST = 300;

/** @param {Element} box */
function sizeOf(box) {
  return box.getElementsByTagName("*").length;
}

/** The children of a large box that may hold a pattern, and those beside them, which a label may stand for. @param {Element} box @param {RegExp} pattern */
function partsHolding(box, pattern) {
  if (box.childElementCount < 4 || sizeOf(box) < LARGE.box) return undefined;
  const children = childrenOf(box);
  if (box.matches("tr, [role=row]") || gridRowOf(children[0])) return undefined;
  const holders = rowsHolding(pattern)(
    children.map((child) => [child]),
    box,
  ).flat();
  return new Set(holders.flatMap((one) => [one.previousElementSibling, one, one.nextElementSibling]));
}

/** Reads the parts of a scope that may hold a pattern, and some elements that may match without holding it. @param {Element} scope @param {RegExp} pattern @param {Element[]} others */
function readParts(scope, pattern, others) {
  /** @type {Set<Element | null>} */
  const kept = new Set([null, scope]);
  for (const other of others)
    for (let box = /** @type {Element | null} */ (other); !kept.has(box); box = box?.parentElement ?? null)
      kept.add(box);
  const holding = others.length ? undefined : pattern;
  /** @param {Element} box */
  const partsOf = (box) => (holding && box.childElementCount > LONG_LIST ? undefined : partsHolding(box, pattern));
  /** @param {Element} element */
  const only = (element) =>
    kept.has(element) || !element.parentElement || (remembered(partsOf, element.parentElement)?.has(element) ?? true);
  return readTree(scope, { holding, only });
}

/** The controls that the markup ties to words that stand elsewhere. @param {Element} scope @param {RegExp} pattern */
function controlsLabelled(scope, pattern) {
  const labels = [...rootOf(scope).querySelectorAll("label")].filter(({ textContent }) => pattern.test(textContent));
  return [...labels.flatMap(({ control }) => control ?? []), ...controlsNamed(scope, "[aria-labelledby]", pattern)];
}

/** @param {Element} scope @param {string} css @param {RegExp} pattern */
function controlsNamed(scope, css, pattern) {
  const candidates = [...scope.querySelectorAll(css)].slice(0, MAX_NAMED);
  return candidates.filter((element) => isControl(element) && pattern.test(nameOf(element)));
}

/** @param {keyof typeof MATCHERS} kind @param {string} words @param {Element} scope */
function matchesIn(kind, words, scope) {
  const find = (/** @type {TreeNode} */ root) => MATCHERS[kind](kind === "row" ? joinRowPieces(root) : root, words);
  const [longest] = words.split(PRINTED_SIGNS).sort((one, other) => other.length - one.length);
  const pattern = patternOf(longest);
  const labelled = kind === "row" ? [] : controlsLabelled(scope, pattern);
  const parts = readParts(scope, pattern, labelled);
  const likely = find(parts);
  // The name of an icon, or text that CSS draws, is in no part's text. It may be a better match, or as good a one.
  const isBest = (/** @type {TreeNode} */ node) =>
    isWholeMatch(node, words) && !(kind === "text" && node.isNameGuessed);
  const mayHaveRival = kind === "label" && hasLooseLabel(parts, words);
  if (!mayHaveRival && likely.some((node) => kind === "row" || isBest(node))) return likely;
  if (sizeOf(scope) <= LARGE.page) return find(readTree(scope));
  const named = kind === "row" ? [] : controlsNamed(scope, NAMED_OTHERWISE, pattern);
  return named.length ? find(readParts(scope, pattern, [...labelled, ...named])) : likely;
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
