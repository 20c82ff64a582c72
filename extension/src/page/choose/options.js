// Reads the options that a list draws, with or without ARIA roles.

import { oneLine } from "../../shared/strings.js";
import { closestDrawn, drawnParent, encloses, walk } from "../dom/drawn.js";
import { contentOf, tickTargetOf } from "../fill/widgets.js";
import { isDisabled, tickOf } from "../tree/controls.js";
import { Namer } from "../tree/names.js";
import { blockOf, drawnTexts, isDrawn } from "./drawn.js";

export const DECLARED_OPTION = "[role=option], [role^=menuitem], [role=treeitem], [role=tab], [aria-selected]";
export const TICK = "input:is([type=radio], [type=checkbox]), [role=radio], [role=checkbox], [aria-pressed]";
const PLAIN_OPTION = "li, dd, tr, label, button, a";
const ARROW = /\s*[>›»▶▸►❯]$/;
const DECORATION = /^[\s✓✔√×✕✖▶▸►▼▾▲⌄›»❯]*$/;

/**
 * @typedef {object} Option
 * @property {Element} element
 * @property {Element} face what a person clicks
 * @property {Element} holder what holds its first text
 * @property {string} text
 * @property {string[]} parts
 * @property {boolean} isDisabled
 */

/** @param {Element} element @param {string} words a pattern for the last word of a class */
function hasClass(element, words) {
  return new RegExp(`(?<!\\b(?:not|un|no))(?:^|[\\s_-])(?:${words})(?:\\s|$)`, "i").test(element.classList.value);
}

/** Whether a text is only a tick, a cross or an arrow. @param {string} text */
export function isDecoration(text) {
  return DECORATION.test(text);
}

/** The option that a text belongs to. Without any markup, that is the outermost box with no other text. @param {Element} holder @param {Element} root */
function optionAround(holder, root) {
  const within = (/** @type {string} */ selector) => {
    const found = closestDrawn(holder, (outer) => outer === root || outer.matches(selector));
    return found?.matches(selector) && (found !== root || found === holder) ? found : undefined;
  };
  const marked = within(DECLARED_OPTION) ?? within(PLAIN_OPTION);
  if (marked) return marked;
  let row = encloses(root, blockOf(holder)) ? blockOf(holder) : holder;
  const isAlone = (/** @type {Element} */ outer) =>
    outer.childElementCount < 5 &&
    outer.getBoundingClientRect().height < 2.5 * row.getBoundingClientRect().height &&
    isDecoration(outer.textContent.replace(row.textContent, ""));
  for (
    let outer = drawnParent(row);
    row !== root && outer && outer !== root && isAlone(outer);
    outer = drawnParent(row)
  )
    row = outer;
  return row === root ? holder : row;
}

/** @param {Element} element */
function looksDisabled(element) {
  return isDisabled(element) || hasClass(element, "disabled") || getComputedStyle(element).cursor === "not-allowed";
}

/** The options in these boxes, in the page's order. @param {Element[]} roots @returns {Option[]} */
export function optionsIn(roots) {
  const texts = roots.flatMap((root) =>
    drawnTexts(root).flatMap((found) => {
      // A space between two highlighted words belongs to the text.
      const isSpace = !found.text.trim() && found.holder.textContent.trim() && found.holder.childElementCount < 9;
      return isDecoration(found.text) && !isSpace ? [] : [{ ...found, element: optionAround(found.holder, root) }];
    }),
  );
  const options = [...Map.groupBy(texts, ({ element }) => element)].flatMap(([element, own]) => {
    const holder = own.find(({ text }) => text.trim())?.holder;
    if (!holder) return [];
    const lines = Map.groupBy(own, (found) => blockOf(found.holder)).values();
    const parts = [...lines].map((line) => oneLine(line.map(({ text }) => text).join("")).replace(ARROW, ""));
    const holdsMore = element.matches("[role=treeitem]") || element.querySelector("ul, [role=group], [role=menu]");
    const face = holdsMore ? holder : element;
    return [{ element, face, holder, text: oneLine(parts.join(" ")), parts, isDisabled: looksDisabled(element) }];
  });
  // Beside declared options, any other text is a heading or a hint.
  const declared = options.filter(({ element }) => element.matches(DECLARED_OPTION));
  return declared.length ? declared : options;
}

/** The radio buttons, checkboxes and toggle buttons in a box. @param {Element} root */
export function ticksIn(root) {
  /** @type {Element[]} */
  const ticks = [];
  walk(root, (element) => {
    if (element.matches(TICK) && tickTargetOf(element)) ticks.push(element);
    return !element.matches(TICK);
  });
  return ticks;
}

/** @param {Element[]} ticks @returns {Option[]} */
export function tickOptions(ticks) {
  const namer = new Namer();
  return ticks.map((element) => {
    const beside = oneLine(element.nextSibling?.textContent) || oneLine(element.nextElementSibling?.textContent);
    const text = namer.nameOf(element) || beside || oneLine(element.getAttribute("value"));
    const face = tickTargetOf(element) ?? element;
    return { element, face, holder: face, text, parts: [], isDisabled: isDisabled(element) };
  });
}

/** Whether the option is ticked, or undefined if it has no tick. @param {Option} option */
export function isTicked(option) {
  const { element } = option;
  // A cascader ticks each step on the way to its value.
  if (element.matches("[role=menuitemcheckbox]") && isBranch(option)) return undefined;
  if (element.matches(TICK)) return contentOf({ field: /** @type {HTMLElement} */ (element), kind: "tick" }) === "true";
  const box = element.matches("label") ? Reflect.get(element, "control") : element.querySelector(TICK);
  return tickOf(element) ?? (box ? tickOf(box) : undefined);
}

/** Whether the list marks the option as chosen. Some mark the one under the keyboard in the same way. @param {Option} option */
export function isMarked(option) {
  const { element } = option;
  const isSelected = element.matches("[aria-selected=true], [aria-current=true]");
  return isTicked(option) ?? (isSelected || hasClass(element, "selected|checked|chosen"));
}

/** Whether the option is marked by a tick, which never means only that the keyboard is on it. @param {Option} option */
export function showsTick(option) {
  return isTicked(option) ?? hasClass(option.element, "checked");
}

/** Whether the option looks like the current one. In a pop-up that means only that the pointer is on it. @param {Option} option */
export function looksCurrent({ element }) {
  return hasClass(element, "active|current|on");
}

/** The arrow before a tree's node. A click on the node itself would choose it. @param {Option} option */
export function expanderOf({ element, holder }) {
  const node = element.closest("[role=treeitem]");
  const { left, top, bottom } = holder.getBoundingClientRect();
  const signs = "svg, i, button, [class*=switch], [class*=expand], [class*=toggle], [class*=arrow], [class*=caret]";
  return [...(node?.querySelectorAll(signs) ?? [])].find((sign) => {
    const box = sign.getBoundingClientRect();
    const isBefore = box.right <= left + 1 && box.top < bottom && box.bottom > top;
    return isBefore && isDrawn(sign) && !hasClass(sign, "leaf|noop") && !sign.closest(`label, ${TICK}`);
  });
}

/** @param {Option} option */
export function isExpanded({ element }) {
  return (element.closest("[role=treeitem]") ?? element).matches("[aria-expanded=true]");
}

/** Whether the option leads to further options. @param {Option} option */
export function isBranch(option) {
  const { element, holder } = option;
  if (element.closest("[role=treeitem]") && expanderOf(option)) return true;
  if (element.hasAttribute("aria-haspopup")) return element.getAttribute("aria-haspopup") !== "false";
  if (element.matches("[aria-expanded]") || element.querySelector("ul, [role=menu]")) return true;
  if (hasClass(element, "expand|expandable|parent|children|submenu|branch")) return true;
  if (ARROW.test(element.textContent.trim()) || ARROW.test(getComputedStyle(element, "::after").content.slice(1, -1)))
    return true;
  if (element.matches("[role=option], [aria-selected], [aria-checked]")) return false;
  const icon = [...element.querySelectorAll("svg, i")].at(-1);
  const isBehind = icon && icon.getBoundingClientRect().left > holder.getBoundingClientRect().left;
  return Boolean(isBehind && !isMarked(option) && isDrawn(icon));
}

/** The options that a branch has opened: those indented below it, or else the column beside it. @param {Option} branch @param {Option[]} options */
export function optionsUnder(branch, options) {
  const at = options.findIndex(({ element }) => element === branch.element);
  // The list has put the next level in the place of the branch's own.
  if (at < 0 || options[at].text !== branch.text) return options;
  const boxOf = (/** @type {Element} */ element) => element.getBoundingClientRect();
  const isBeside = (/** @type {Option} */ one, /** @type {Option} */ other) =>
    boxOf(one.element).left > boxOf(other.element).right - 16 ||
    boxOf(one.element).right < boxOf(other.element).left + 16;
  const later = options.slice(at + 1);
  const held = later.filter(({ element }) => encloses(branch.element, element));
  if (held.length) return held;
  const isIndented = (/** @type {Option} */ option) =>
    !isBeside(option, branch) && boxOf(option.holder).left > boxOf(branch.holder).left + 4;
  const end = later.findIndex((option) => !isIndented(option));
  const indented = end < 0 ? later : later.slice(0, end);
  if (indented.length) return indented;
  const first = later.find((option) => isBeside(option, branch));
  return first ? later.filter((option) => !isBeside(option, first) && isBeside(option, branch)) : [];
}
