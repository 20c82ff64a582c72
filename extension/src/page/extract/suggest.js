// Selectors for the parts of a list's rows. No read shows the markup, so an agent could only guess them.
import { abridge, oneLine } from "../../shared/strings.js";
import { childrenOf } from "../dom/drawn.js";
import { isLastingClass } from "../selectors/write.js";
import { descendants, hasOwnText, isPicture } from "../tree/node.js";
import { byCss, textOf } from "./parts.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */

const MOST_PARTS = 10;
/** A longer chain of positions is hard to read, and seldom fits the other rows. */
const DEEPEST_PLACE = 3;

/** @param {TreeNode} node */
function namesOf({ element, tag }) {
  return [...[...element.classList].filter(isLastingClass).map((name) => `.${name}`), CSS.escape(tag)];
}

/** @param {TreeNode} node @param {TreeNode} row @returns {string} */
function placeOf({ element, parent }, row) {
  const own = `> :nth-child(${childrenOf(element.parentNode).indexOf(element) + 1})`;
  return parent && parent !== row ? `${placeOf(parent, row)} ${own}` : own;
}

/** Each selector fits one part of the first row, and if possible one of each other row. @param {TreeNode[]} rows */
export function suggestParts(rows) {
  const [first] = rows;
  if (!first?.tag) return [];
  const parts = descendants(first, (node) => node !== first && (hasOwnText(node) || isPicture(node)));
  return parts.slice(0, MOST_PARTS).flatMap((part) => {
    const outer = part.parent && part.parent !== first ? namesOf(part.parent) : [];
    const inOuter = outer.map((name) => `${name} > ${CSS.escape(part.tag)}`);
    const place = placeOf(part, first);
    const places = place.split(">").length - 1 <= DEEPEST_PLACE ? [place] : [];
    const fitting = [...namesOf(part), ...inOuter, ...places].filter((css) => {
      const [match, other] = byCss(css, first);
      return match === part && !other;
    });
    const selector = fitting.find((css) => rows.every((row) => byCss(css, row).length === 1)) ?? fitting[0];
    return selector ? { selector, text: abridge(oneLine(textOf(part)), 30) } : [];
  });
}
