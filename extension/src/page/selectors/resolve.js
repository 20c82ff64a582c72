// Finds the element that a selector means, through shadow roots and frames.
import { isFrame, shadowOf } from "../dom.js";
import { Blocked, Descend, Failure } from "../failure.js";
import { abridge } from "../strings.js";
import { requireSameMeaning } from "./issued.js";

/** Joins the selector of a shadow host or a frame to a selector inside it. */
export const PIERCE = " >>> ";

/** Splits at each >>> outside quotes and escapes. @param {string} selector */
function selectorParts(selector) {
  const parts = [""];
  for (const [token] of selector.matchAll(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|>>>|./gs)) {
    if (token === ">>>") parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** @param {Document | ShadowRoot} root @param {string} css */
function firstMatch(root, css) {
  try {
    return root.querySelector(css);
  } catch {
    throw new Failure(
      "invalid_argument",
      `${JSON.stringify(abridge(css, 200))} is not a valid CSS selector. Take one from control_page; its query argument finds an element by its text.`,
    );
  }
}

/** Returns the first match, or null. @param {string} selector @returns {Element | null} */
export function lookUp(selector) {
  const parts = selectorParts(selector);
  /** @type {Document | ShadowRoot | null} */
  let root = document;
  /** @type {Element | null} */
  let element = null;
  for (const [index, part] of parts.entries()) {
    if (element && isFrame(element)) throw new Descend(element, parts.slice(index).join(">>>"));
    element = root && firstMatch(root, part);
    root = element && shadowOf(element);
  }
  return element;
}

/** @param {string} selector */
export function resolve(selector) {
  const element = lookUp(selector);
  if (!element) throw new Blocked("missing", `Nothing matches ${JSON.stringify(abridge(selector, 200).trim())}`);
  requireSameMeaning(selector, element);
  return element;
}
