// Finds the element that a selector leads to, through shadow roots and frames.

import { abridge, oneLine } from "../../shared/strings.js";
import { Blocked, Descend, Failure } from "../call/failure.js";
import { noteTarget } from "../call/recordname.js";
import { encloses, isFrame, shadowOf } from "../dom/drawn.js";
import { frameOfKey } from "../dom/frames.js";
import { bracket } from "../outline/marks.js";
import { mention } from "../tree/names.js";
import { childNodes } from "../tree/node.js";
import { rowAround } from "../tree/rows.js";
import { plainText } from "../tree/text.js";
import { requireSameTarget } from "./issued.js";
import { noteMatches } from "./matches.js";
import { parseSelector } from "./parse.js";
import { lookUpRef, refOf, staleRef } from "./refs.js";
import { noteLatestTarget } from "./sameitem.js";
import { findByWords } from "./search.js";
import { isStrict, loosely } from "./strict.js";
import { isWholeMatch } from "./words.js";

/** @typedef {import("./parse.js").SelectorStep} SelectorStep */
/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** What a step has found. A step with words has the node too, and CSS can count its matches. @typedef {{element: Element, node?: TreeNode, count?: () => number}} Match */

/** Joins the selector of a shadow host or a frame to a selector inside it. */
export const PIERCE = " >>> ";
const MAX_LISTED = 10;

/** @param {Document | ShadowRoot | Element} root @param {string} css */
function firstMatch(root, css) {
  try {
    return root.querySelector(css);
  } catch {
    throw new Failure(
      "invalid_argument",
      `${JSON.stringify(abridge(css, 200))} is not a valid CSS selector. Give a ref from an outline, such as @12, or text=, label= or row= with the page's words.`,
    );
  }
}

/** The cells of a row that no one element holds: that of a CSS grid, or of a table with frozen columns. @param {TreeNode | undefined} row */
function looseCellsOf(row) {
  const cells = row ? childNodes(row).map(({ element }) => element) : [];
  const isLoose = row?.tag === "" || (row?.cells && cells.some((cell) => !encloses(row.element, cell)));
  return isLoose ? cells : undefined;
}

/** @param {SelectorStep} step @param {Match} [outer] @returns {Match[]} */
function findByCss({ value, pierces }, outer) {
  const root = outer ? (pierces ? shadowOf(outer.element) : outer.element) : document;
  if (!root) return [];
  const element = firstMatch(root, value);
  const cells = looseCellsOf(outer?.node);
  if (!cells) return element ? [{ element, count: () => root.querySelectorAll(value).length }] : [];
  const all = cells.flatMap((cell) => [...(cell.matches(value) ? [cell] : []), ...cell.querySelectorAll(value)]);
  return all.length ? [{ element: all[0], count: () => all.length }] : [];
}

/** @param {SelectorStep} step @param {Match} [outer] @returns {Match[]} */
function matchesOf(step, outer) {
  const { kind, value } = step;
  if (kind === "css") return findByCss(step, outer);
  if (kind === "ref" || kind === "frame") {
    const element = (kind === "ref" ? lookUpRef : frameOfKey)(Number(value));
    return element ? [{ element }] : [];
  }
  const scope = looseCellsOf(outer?.node) ? outer?.node : (outer?.element ?? document.documentElement);
  return scope ? findByWords(kind, value, scope).map((node) => ({ element: node.element, node })) : [];
}

/** @param {SelectorStep} step @param {Match[]} matches */
function ambiguous({ kind, value }, matches) {
  const listed = matches.slice(0, MAX_LISTED).map(({ element, node }) => {
    const ref = refOf(element);
    const named = node?.control
      ? bracket(node.control.role, abridge(node.name, 60), ref)
      : `${ref} ${mention(element)}`;
    const row = node && rowAround(node);
    return row ? `${named} in the row ${JSON.stringify(abridge(oneLine(plainText(row)), 80))}` : named;
  });
  return new Failure(
    "ambiguous",
    `${kind}=${abridge(value, 100)} fits ${matches.length} elements, so nothing was done: ${listed.join("; ")}. Give the ref of one, or put row= before it.`,
  );
}

/** @param {SelectorStep} step @param {number} count */
function notOne({ value }, count) {
  return new Failure(
    "ambiguous",
    `${JSON.stringify(abridge(value.trim(), 100))} fits ${count} elements, and in a run a target has to fit exactly one, so nothing was done. Narrow it, or put row= before it.`,
  );
}

/** @param {string} selector @param {boolean} mustBeOne whether words that fit several elements are refused */
function follow(selector, mustBeOne) {
  /** @type {Match | undefined} */
  let match;
  /** @type {import("./matches.js").StepMatch[]} */
  const matched = [];
  if (mustBeOne) noteMatches(matched);
  for (const step of parseSelector(selector)) {
    if (match && isFrame(match.element)) throw new Descend(match.element, step.rest);
    const matches = matchesOf(step, match);
    if (matches.length > 1 && mustBeOne) throw ambiguous(step, matches);
    if (matches.length === 0 && mustBeOne && step.kind === "ref") throw staleRef(Number(step.value));
    if (matches.length === 0) return null;
    [match] = matches;
    const { element, node, count = () => 1 } = match;
    // A wait may be for any of several elements, but not inside any of several frames.
    if (isStrict() && (mustBeOne || isFrame(element)) && count() > 1) throw notOne(step, count());
    matched.push({ element, count, isPartial: step.kind === "text" && !!node && !isWholeMatch(node, step.value) });
  }
  return match?.element ?? null;
}

/** Returns the first match, or null. @param {string} selector */
export function lookUp(selector) {
  return follow(selector, false);
}

/** Says so if only its strictness keeps a run from a match. @param {string} selector */
export function partHint(selector) {
  if (!isStrict()) return "";
  try {
    return loosely(() => lookUp(selector))
      ? ". The words are a part of a longer text, and a run takes only a whole one"
      : "";
  } catch (error) {
    if (error instanceof Descend) return "";
    throw error;
  }
}

/** Many tables show a row's actions only under the pointer. @param {string} selector */
function hoverHint(selector) {
  const [first, ...rest] = parseSelector(selector);
  if (first.kind !== "row" || rest.length === 0 || matchesOf(first).length === 0) return "";
  return ", though its row is there. If the row shows its controls only under the pointer, hover over it with control_mouse first";
}

/** Returns the one element to act on. @param {string} selector */
export function resolve(selector) {
  const element = follow(selector, true);
  if (!element)
    throw new Blocked(
      "missing",
      `Nothing matches ${JSON.stringify(abridge(selector, 200).trim())}${partHint(selector) || hoverHint(selector)}`,
    );
  requireSameTarget(selector.trim(), element);
  noteLatestTarget(element);
  return noteTarget(element);
}
