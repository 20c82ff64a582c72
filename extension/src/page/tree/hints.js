// Guesses at a name for a control that the page has given none.

import { abridge, oneLine } from "../../shared/strings.js";
import { childrenOf, labelsOf } from "../dom/drawn.js";
import { isDeclaredControl } from "./controls.js";
import { actionsIn, meaningOfClasses, meaningOfName } from "./iconwords.js";
import { clickableBoxOf } from "./visibility/visible.js";
import { wrappersOf } from "./wrappers.js";

export const FIELD =
  "input:not([type=hidden]), select, textarea, [role=textbox], [role=searchbox], [role=combobox], [role=listbox], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=spinbutton]";
const TICK = "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]";
const TABLE_ROW = "tr, [role=row]";
const CELL = "td, th, [role=cell], [role=gridcell]";
const MAX_HINT = 60;
/** Kits wrap a field in this many boxes before its label stands beside it. */
const MAX_WRAPPERS = 8;
const MAX_ICON_PARTS = 12;
const MAX_SIBLINGS = 6;

/** What the icon in an element seems to show. @param {Element} element */
export function iconHint(element) {
  const inner = element.getElementsByTagName("*");
  const parts = [...Array.prototype.slice.call(inner, 0, MAX_ICON_PARTS), element].filter(
    (/** @type {Element} */ part) => part.localName === "use" || part.checkVisibility(),
  );
  for (const part of parts) {
    const attribute = (/** @type {string} */ name) => part.getAttribute(name) ?? "";
    const symbol = part.localName === "use" ? (attribute("href") || attribute("xlink:href")).split("#")[1] : "";
    const file = part.matches("img, input")
      ? attribute("src").match(/^(?!data:|blob:)(?:.*\/)?([^/?]+)\.\w+(\?|$)/)
      : null;
    const testId = /icon/i.test(attribute("data-testid")) ? attribute("data-testid") : "";
    const isIcon = part !== element || part.matches("i, svg, span:empty");
    const meaning =
      meaningOfName(symbol || attribute("data-icon") || attribute("icon") || testId) ||
      meaningOfClasses([...part.classList].filter((token) => isIcon || /icon/i.test(token))) ||
      meaningOfName(file?.[1] ?? "");
    if (meaning) return meaning;
  }
  return actionsIn(parts.map((part) => `${part.getAttribute("class")} ${part.getAttribute("id")}`).join(" "));
}

/** The text that is drawn in a node, without that of its controls. @param {Node} node @returns {string} */
function plainText(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(`${FIELD}, button, [role=button], [contenteditable]`)) return "";
  if (!node.checkVisibility({ visibilityProperty: true })) return "";
  let text = "";
  for (let child = node.firstChild; child && text.length <= MAX_HINT * 4; child = child.nextSibling)
    text += plainText(child);
  return node.matches("b, i, em, strong, mark, span") ? text : ` ${text} `;
}

/** A label is shorter without its colon and its mark for a required field. @param {string} text */
function tidy(text) {
  const words = oneLine(text).replace(/^[*\s]+|[*:：\s]+$/g, "");
  return /[\p{L}\d]/u.test(words) ? words : "";
}

/** The words of a row, which tell its controls from those of the others. @param {Element} row */
function rowHint(row) {
  return abridge(tidy(plainText(row)), MAX_HINT);
}

/** @param {Node} node */
function holdsField(node) {
  return node instanceof Element && (node.matches(FIELD) || node.querySelector(FIELD) !== null);
}

/** The nearest text on one side of a node, up to the next field. @param {Node} node @param {"previousSibling" | "nextSibling"} side */
function textBeside(node, side) {
  let sibling = node[side];
  for (let count = 0; sibling && count < MAX_SIBLINGS && !holdsField(sibling); count++, sibling = sibling[side]) {
    if (sibling instanceof HTMLLabelElement && sibling.control) break;
    if (side === "nextSibling" && sibling instanceof HTMLBRElement) break;
    const text = sibling instanceof Element && isDeclaredControl(sibling) ? "" : tidy(plainText(sibling));
    if (text) return text.length <= MAX_HINT * 2 ? { text, isLabel: isOrHoldsLabel(sibling) } : undefined;
  }
  return undefined;
}

/** @param {Node} node */
function isOrHoldsLabel(node) {
  return node instanceof Element && (node.matches("label, legend, dt") || node.querySelector("label") !== null);
}

/** A tick's words follow it, unless the last of its line has none after it. @param {Element} box */
function wordsFollow(box) {
  let last = box;
  for (let count = 0, next = box.nextElementSibling; next && count < 40; count++, next = next.nextElementSibling)
    if (next.matches(TICK)) last = next;
  return textBeside(last, "nextSibling") !== undefined;
}

/** The first cell of a row that has words, or else the whole row. @param {Element} row */
function leadOf(row) {
  const lead = childrenOf(row).find((cell) => /\p{L}/u.test(plainText(cell)));
  return rowHint(lead ?? row);
}

/** Names a field in a table by its column and its row. @param {Element} cell @param {Element} row */
function cellHint(cell, row) {
  // The box that ticks all rows has nothing to do with the heading beside it.
  if (cell.querySelector(TICK) && cell.matches("thead :is(th, td), [role=columnheader]")) return rowHint(cell);
  const head = cell instanceof HTMLTableCellElement ? cell.closest("table")?.rows[0] : undefined;
  const isHead = head && head !== row && head.cells.length === row.childElementCount && !head.querySelector("td");
  const column = isHead ? tidy(plainText(head.cells[/** @type {HTMLTableCellElement} */ (cell).cellIndex])) : "";
  // A form that is laid out as a table has each label in the cell before its field.
  const isForm =
    !isHead && !cell.querySelector(TICK) && row.querySelectorAll(FIELD).length * 2 === row.childElementCount;
  return (isForm && textBeside(cell, "previousSibling")?.text) || oneLine(`${column} ${leadOf(row)}`);
}

/** A widget hides the page's own field and draws another beside it. The label stays with the hidden one. @param {Element} field */
function labelOfReplaced(field) {
  for (const wrapper of wrappersOf(field, 4)) {
    if (wrapper.childElementCount > MAX_SIBLINGS * 2) break;
    const [other, ...more] = [...wrapper.querySelectorAll(FIELD)].filter((one) => !one.contains(field));
    if (!other) continue;
    if (more.length || other.matches(`${TICK}, [type=file]`) || clickableBoxOf(other)) break;
    return tidy(labelsOf(other).map(plainText).join(" "));
  }
  return "";
}

/**
 * The text that stands beside a field, or else that of its row. A label beats nearer text, which may be a prefix or a choice.
 * @param {Element} field @returns {{text: string, isLabel: boolean}}
 */
export function fieldHint(field) {
  // A script has put this one at the page's end, far from what it serves.
  if (field.parentElement === document.body && !field.checkVisibility({ visibilityProperty: true }))
    return { text: "", isLabel: false };
  const isTick = field.matches(TICK);
  let [box, nearest] = [field, ""];
  for (let level = 0; level < MAX_WRAPPERS && box.parentElement && box !== document.body; level++) {
    const outer = box.parentElement;
    if (box.matches(CELL) && outer.matches(TABLE_ROW)) return { text: nearest || cellHint(box, outer), isLabel: false };
    const beside = textBeside(box, isTick && level < 3 && wordsFollow(box) ? "nextSibling" : "previousSibling");
    if (beside && (beside.isLabel || isTick)) return beside;
    nearest ||= beside?.text ?? "";
    const isShared =
      outer.childElementCount > MAX_SIBLINGS * 2 || childrenOf(outer).some((one) => one !== box && holdsField(one));
    if (isShared || outer.matches("form, li, dialog, [role=dialog]")) break;
    box = outer;
  }
  const label = labelOfReplaced(field);
  return { text: label || nearest, isLabel: label !== "" };
}
