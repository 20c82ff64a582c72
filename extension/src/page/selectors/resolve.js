// Finds the element that a selector means, through shadow roots and frames.

import { abridge } from "../../shared/strings.js";
import { Blocked, Descend, Failure } from "../call/failure.js";
import { noteTarget } from "../call/recordname.js";
import { isFrame, shadowOf, withReadCache } from "../dom/drawn.js";
import { frameOfKey } from "../dom/frames.js";
import { bracket, roleOf } from "../outline/marks.js";
import { isListed } from "../read/elements.js";
import { mention, Namer } from "../tree/names.js";
import { partsOfRow, requireSameMeaning, rowMeaningOf } from "./issued.js";
import { noteMatches } from "./matches.js";
import { parseSelector } from "./parse.js";
import { lookUpRef, refOf, staleRef } from "./refs.js";
import { byLabel, byRow, byText } from "./words.js";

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

/** @param {import("./parse.js").SelectorStep} step @param {Element | undefined} outer @returns {(Element | null | undefined)[]} */
function matchesOf({ kind, value, pierces }, outer) {
  if (kind === "ref") return [lookUpRef(Number(value))];
  if (kind === "frame") return [frameOfKey(Number(value))];
  if (kind === "css") {
    const root = outer ? (pierces ? shadowOf(outer) : outer) : document;
    return [root && firstMatch(root, value)];
  }
  if (!value)
    throw new Failure("invalid_argument", `${kind}= has no words after it. Give them as the page shows them.`);
  const scope = outer ?? document.documentElement;
  return scope ? withReadCache(() => ({ text: byText, label: byLabel, row: byRow })[kind](scope, value)) : [];
}

/** A row of a grid may be no more than its cells, each of which can itself be the match. @param {import("./parse.js").SelectorStep} step @param {Element} row */
function matchesInRow(step, row) {
  const cells = partsOfRow(row);
  if (cells.length === 1) return matchesOf(step, row);
  if (step.kind !== "css") return cells.flatMap((cell) => matchesOf(step, cell));
  const inner = cells.map((cell) => firstMatch(cell, step.value));
  return [cells.map((cell, at) => (cell.matches(step.value) ? cell : inner[at])).find(Boolean)];
}

/** How many elements a step that has a match fits. @param {import("./parse.js").SelectorStep} step @param {Element | undefined} outer @param {boolean} isInRow */
function countOf({ kind, value, pierces }, outer, isInRow) {
  if (kind !== "css") return 1;
  const cells = outer && isInRow ? partsOfRow(outer) : [];
  if (cells.length > 1)
    return cells.reduce((sum, cell) => sum + Number(cell.matches(value)) + cell.querySelectorAll(value).length, 0);
  return (outer ? (pierces ? shadowOf(outer) : outer) : document)?.querySelectorAll(value).length ?? 1;
}

/** @param {import("./parse.js").SelectorStep} step @param {Element[]} matches */
function ambiguous({ kind, value }, matches) {
  const namer = new Namer();
  const listed = matches.slice(0, MAX_LISTED).map((element) => {
    const row = rowMeaningOf(element).text;
    const ref = refOf(element);
    const named = isListed(element)
      ? bracket(roleOf(element), abridge(namer.nameOf(element), 60), ref)
      : `${ref} ${mention(element)}`;
    return `${named}${row ? ` in the row ${JSON.stringify(abridge(row, 80))}` : ""}`;
  });
  return new Failure(
    "ambiguous",
    `${kind}=${abridge(value, 100)} fits ${matches.length} elements, so nothing was done: ${listed.join("; ")}. Give the ref of one, or put row= before it.`,
  );
}

/** @param {string} selector @param {boolean} mustBeOne whether words that fit several elements are refused */
function follow(selector, mustBeOne) {
  /** @type {Element | undefined} */
  let element;
  let isRow = false;
  /** @type {import("./matches.js").Taken[]} */
  const taken = [];
  if (mustBeOne) noteMatches(taken);
  for (const step of parseSelector(selector)) {
    if (element && isFrame(element)) throw new Descend(element, step.rest);
    /** @type {(Element | null | undefined)[]} */
    const found = element && isRow ? matchesInRow(step, element) : matchesOf(step, element);
    const matches = found.filter((match) => match instanceof Element);
    if (matches.length > 1 && mustBeOne) throw ambiguous(step, matches);
    if (matches.length === 0 && mustBeOne && step.kind === "ref") throw staleRef(`@${step.value}`);
    if (matches.length === 0) return null;
    const [outer, isInRow] = [element, isRow];
    taken.push({ step, element: matches[0], count: () => countOf(step, outer, isInRow) });
    [element, isRow] = [matches[0], step.kind === "row"];
  }
  return element ?? null;
}

/** Returns the first match, or null. @param {string} selector */
export function lookUp(selector) {
  return follow(selector, false);
}

/** Many tables show a row's actions only under the pointer. @param {string} selector */
function hoverHint(selector) {
  const [first, ...rest] = parseSelector(selector);
  if (first.kind !== "row" || rest.length === 0 || matchesOf(first, undefined).length === 0) return "";
  return ", though its row is there. If the row shows its controls only under the pointer, hover over it with control_mouse first";
}

/** Returns the one element to act on. @param {string} selector */
export function resolve(selector) {
  const element = follow(selector, true);
  if (!element)
    throw new Blocked(
      "missing",
      `Nothing matches ${JSON.stringify(abridge(selector, 200).trim())}${hoverHint(selector)}`,
    );
  requireSameMeaning(selector, element);
  return noteTarget(element);
}
