// Reads the options of a list from its tree, with or without ARIA roles, and the state that each shows.
import { oneLine } from "../../shared/strings.js";
import { encloses } from "../dom/drawn.js";
import { contentOf, tickTargetOf } from "../fill/widgets.js";
import { isDisabled, tickOf } from "../tree/controls.js";
import { nameOf } from "../tree/names.js";
import { childNodes, closest, isRun, runsIn } from "../tree/node.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/**
 * @typedef {object} Option
 * @property {Element} element
 * @property {Element} target what a person clicks
 * @property {import("../tree/node.js").Box} box
 * @property {import("../tree/node.js").Box} textBox where its text begins
 * @property {string} text
 * @property {string[]} parts its lines
 * @property {boolean} isDisabled
 */

export const DECLARED_OPTION = "[role=option], [role^=menuitem], [role=treeitem], [role=tab], [aria-selected]";
export const TICK = "input:is([type=radio], [type=checkbox]), [role=radio], [role=checkbox], [aria-pressed]";
const PLAIN_OPTION = "li, dd, tr, label, button, a";
const ARROW = /\s*[>›»▶▸►❯]$/;
/** A text that is only a tick, a cross or an arrow. */
export const DECORATION = /^[\s\p{Cf}\ufffd✓✔√×✕✖▶▸►▼▾▲⌄›»❯]*$/u;

/** @param {Element} element @param {string} words a pattern for the last word of a class */
export function hasClass(element, words) {
  return new RegExp(`(?<!\\b(?:not|un|no))(?:^|[\\s_-])(?:${words})(?:\\s|$)`, "i").test(element.classList.value);
}

/** The texts in a tree, each with the node that holds it. An option without words goes by its name. @param {TreeNode} holder @returns {{holder: TreeNode, text: string}[]} */
export function textsIn(holder) {
  const isNamed = holder.name && holder.visibility === "seen" && holder.element.matches(DECLARED_OPTION);
  if (isNamed && runsIn(holder).length === 0) return [{ holder, text: holder.name }];
  return holder.children.flatMap((child) => {
    if (!isRun(child)) return child.tag === "svg" ? [] : textsIn(child);
    return child.text.trim() && DECORATION.test(child.text) ? [] : { holder, text: child.text };
  });
}

/** The box of the line that a text stands in, so that a highlighted match does not split it. @param {TreeNode} holder */
function lineOf(holder) {
  return closest(holder, ({ layout }) => layout !== "inline") ?? holder;
}

/** The option that a text belongs to. Without any markup, that is the outermost box with no other words. @param {TreeNode} holder */
function optionAround(holder) {
  const within = (/** @type {string} */ selector) =>
    closest(holder, (node) => (node.parent || node === holder) && node.element.matches(selector));
  const marked = within(DECLARED_OPTION) ?? within(PLAIN_OPTION);
  if (marked) return marked;
  const countWords = (/** @type {TreeNode} */ node) => textsIn(node).filter(({ text }) => text.trim()).length;
  let row = lineOf(holder);
  for (let outer = row.parent; outer?.parent && childNodes(outer).length < 5; outer = outer.parent) {
    if (outer.box.height >= 2.5 * row.box.height || countWords(outer) > countWords(row)) break;
    row = outer;
  }
  return row.parent ? row : holder;
}

/** The options in these boxes, in the page's order. @param {Element[]} roots @returns {Option[]} */
export function optionsIn(roots) {
  const texts = roots.flatMap((root) => textsIn(readTree(root, { textOnly: true })));
  const options = [...Map.groupBy(texts, ({ holder }) => optionAround(holder))].flatMap(([{ element, box }, own]) => {
    const holder = own.find(({ text }) => text.trim())?.holder;
    if (!holder) return [];
    const lines = [...Map.groupBy(own, (one) => lineOf(one.holder)).values()];
    const parts = lines
      .map((line) => oneLine(line.map(({ text }) => text).join("")).replace(ARROW, ""))
      .filter(Boolean);
    const holdsMore = element.matches("[role=treeitem], :has(ul, [role=group], [role=menu])");
    const looksDisabled = hasClass(element, "disabled") || getComputedStyle(element).cursor === "not-allowed";
    const target = holdsMore ? holder.element : element;
    const text = parts.join(" ");
    return { element, target, box, textBox: holder.box, text, parts, isDisabled: looksDisabled || isDisabled(element) };
  });
  // Beside declared options, any other text is a heading or a hint.
  const declared = options.filter(({ element }) => element.matches(DECLARED_OPTION));
  return declared.length ? declared : options;
}

/** Radio buttons, checkboxes or toggle buttons as options. @param {Element[]} ticks @returns {Option[]} */
export function tickOptions(ticks) {
  return ticks.map((element) => {
    const beside = oneLine(element.nextSibling?.textContent) || oneLine(element.nextElementSibling?.textContent);
    const text = nameOf(element) || beside || oneLine(element.getAttribute("value"));
    const target = tickTargetOf(element) ?? element;
    const box = target.getBoundingClientRect();
    return { element, target, box, textBox: box, text, parts: [], isDisabled: isDisabled(element) };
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

/** Whether the option is marked by a tick, which never means only that the keyboard is on it. @param {Option} option */
export function showsTick(option) {
  return isTicked(option) ?? hasClass(option.element, "checked");
}

/** Whether the list marks the option as chosen. Some mark the one under the keyboard in the same way. @param {Option} option */
export function isMarked(option) {
  const { element } = option;
  const isSelected = element.matches("[aria-selected=true], [aria-current=true]");
  return isTicked(option) ?? (isSelected || hasClass(element, "selected|checked|chosen"));
}

/** The arrow before a tree's node. A click on the node itself would choose it. @param {Option} option */
export function expanderOf({ element, textBox }) {
  const signs = "svg, i, button, [class*=switch], [class*=expand], [class*=toggle], [class*=arrow], [class*=caret]";
  return [...(element.closest("[role=treeitem]")?.querySelectorAll(signs) ?? [])].find((sign) => {
    const box = sign.getBoundingClientRect();
    const isBefore = box.right <= textBox.left + 1 && box.top < textBox.bottom && box.bottom > textBox.top;
    return isBefore && isVisible(sign) && !hasClass(sign, "leaf|noop") && !sign.closest(`label, ${TICK}`);
  });
}

/** Whether the option leads to further options. @param {Option} option */
export function isBranch(option) {
  const { element, textBox } = option;
  if (expanderOf(option)) return true;
  if (element.hasAttribute("aria-haspopup")) return element.ariaHasPopup !== "false";
  if (element.matches("[aria-expanded], :has(ul, [role=menu])")) return true;
  if (hasClass(element, "expand|expandable|parent|children|submenu|branch")) return true;
  if (ARROW.test(element.textContent.trim() + getComputedStyle(element, "::after").content.replace(/^none$|"/g, "")))
    return true;
  if (element.matches("[role=option], [aria-selected], [aria-checked]")) return false;
  const icon = [...element.querySelectorAll("svg, i")].at(-1);
  return Boolean(icon && icon.getBoundingClientRect().left > textBox.left && !isMarked(option) && isVisible(icon));
}

/** The options that a branch has opened: those inside it, or indented below it, or in the column beside it. @param {Option} branch @param {Option[]} options */
export function optionsUnder({ element, text }, options) {
  const branch = options.find((one) => one.element === element && one.text === text);
  // The list has put the next level in the place of the branch's own.
  if (!branch) return options;
  const isBeside = (/** @type {Option} */ { box }, /** @type {Option} */ other) =>
    box.left > other.box.right - 16 || box.right < other.box.left + 16;
  const later = options.slice(options.indexOf(branch) + 1);
  const inside = later.filter((one) => encloses(element, one.element));
  // The other items of a menu bar stand beside the branch, too.
  if (inside.length || element.closest("[role=menu], [role=menubar]")?.role === "menubar") return inside;
  const end = later.findIndex((one) => isBeside(one, branch) || one.textBox.left <= branch.textBox.left + 4);
  if (end !== 0) return end < 0 ? later : later.slice(0, end);
  const first = later.find((one) => isBeside(one, branch));
  return first ? later.filter((one) => !isBeside(one, first) && isBeside(one, branch)) : [];
}
