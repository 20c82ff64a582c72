// Kits wrap and decorate each control with boxes that can be clicked too. An outline leaves those out, since they do nothing of their own.

import { searchable } from "../../shared/strings.js";
import { hasOwnText, rootOf } from "../dom/drawn.js";
import { isDeclaredByKind, isListed, showsHand } from "./controls.js";
import { FIELD, iconHint } from "./hints.js";
import { hasListener } from "./listening.js";
import { TALLEST_LINE } from "./node.js";
import { frameOf, wrappersOf } from "./wrappers.js";

const OPENS_A_LIST = "[role=combobox], input[readonly]";
const HAS_A_TRACK = "[role=switch], [role=slider]";
/** A list is named as a whole, so that control_choose can be given its ref. */
const LIST = "[role=menu], [role=menubar], [role=radiogroup], [role=tree], [role=grid]";
const ITEM = ":is([role=menuitem], [role=treeitem]):not(a, button, input, summary)";
const TELLS_MORE =
  "[title], [aria-label], [aria-selected=true], [aria-expanded], [aria-checked], [aria-current], [aria-disabled=true], :has(label)";
const SIGN_OF_A_LIST = /^$|caret|arrow|down|calendar|^input$/;
const MAX_PARTS = 80;

/** @param {Element} box */
function isSmall(box) {
  return box.getBoundingClientRect().height <= TALLEST_LINE && box.getElementsByTagName("*").length <= MAX_PARTS;
}

/** Whether a box shows any text or picture outside its controls. @param {Element} box @returns {boolean} */
function hasOwnContent(box) {
  if (box.matches("img, canvas, video") || hasOwnText(box)) return true;
  return [...box.querySelectorAll(":scope > :not(label)")].some(
    (part) => !isDeclaredByKind(part) && hasOwnContent(part),
  );
}

/** @param {Element} inner @param {Element} box */
function fills(inner, box) {
  const [own, around] = [inner.getBoundingClientRect(), box.getBoundingClientRect()];
  return own.width >= around.width - 8 && own.height >= around.height - 8;
}

/** A box around a field, or around nothing but buttons, a tab or a menu's item. @param {Element} box */
function isWrapper(box) {
  if (!box.firstElementChild || !isSmall(box)) return false;
  const [field, ...others] = box.querySelectorAll(`:is(${FIELD}):not([aria-hidden=true])`);
  if (field?.matches(OPENS_A_LIST) && !others.length && fills(frameOf(field), box)) return true;
  const buttons = [...box.querySelectorAll("button, a[href]")];
  const covered = buttons.reduce((sum, button) => sum + button.getBoundingClientRect().width, 0);
  if (buttons.length && covered >= box.getBoundingClientRect().width - 8 && !hasOwnContent(box)) return true;
  return Boolean(field ?? box.querySelector("[role=tab], [role^=menuitem], [role=option]")) && !hasOwnContent(box);
}

/** An item of a menu or a tree that is only the box around its link, or a gap between two others. @param {Element} item */
function isBareItem(item) {
  if (item.matches(TELLS_MORE) || hasOwnContent(item)) return false;
  if (!item.firstElementChild) return !showsHand(item) && !hasListener(item) && !iconHint(item);
  const link = item.querySelector("a[href], button, [role=button]");
  return link !== null && searchable(link.textContent) !== "" && isListed(link);
}

/** The arrow of a list, or the track of a switch or a slider. @param {Element} part */
function isDecoration(part) {
  if (searchable(part.textContent) || part.matches("[title], [aria-label]")) return false;
  if (part.parentElement?.querySelector(`:scope > :is(${HAS_A_TRACK})`) && !iconHint(part)) return true;
  const field = wrappersOf(part, 4)
    .filter(isSmall)
    .map((box) => box.querySelector(OPENS_A_LIST))
    .find(Boolean);
  return Boolean(field && frameOf(field).contains(part) && SIGN_OF_A_LIST.test(iconHint(part)));
}

/** The one line that a menu's item draws. @param {Element} part */
function isFaceOfItem(part) {
  const item = part.parentElement;
  if (!item?.matches("[role^=menuitem], [role=option], [role=tab]") || !isSmall(item)) return false;
  return part === item.firstElementChild && searchable(part.textContent) !== "" && !hasOwnText(item);
}

/** @param {Element} label */
function namesAList(label) {
  const id = label.getAttribute("id");
  return id !== null && rootOf(label).querySelector(`[role=combobox][aria-labelledby~="${CSS.escape(id)}"]`) !== null;
}

/** A panel or a dialog takes the focus only to lead the keyboard to its content. @param {Element} box */
function onlyTakesFocus(box) {
  if (!box.hasAttribute("tabindex") || box.matches("[onclick], [draggable=true]") || hasListener(box) || showsHand(box))
    return false;
  return box.matches("[role=tabpanel]") || box.querySelector(`a[href], button, ${FIELD}`) !== null;
}

/** Whether a control only repeats another that is marked beside it. @param {Element} control */
export function isRedundant(control) {
  // A kit keeps such an input so that a form can send the value of its own widget.
  if (control.matches("input[aria-hidden=true][tabindex='-1']:not([type=file])"))
    return getComputedStyle(control).opacity === "0" && control.parentElement?.querySelector("[role]") !== null;
  if (control.matches(ITEM)) return isBareItem(control);
  if (isDeclaredByKind(control) || control.matches(LIST)) return false;
  if (control.role === "toolbar") return true;
  return (
    namesAList(control) ||
    onlyTakesFocus(control) ||
    isWrapper(control) ||
    isDecoration(control) ||
    isFaceOfItem(control)
  );
}
