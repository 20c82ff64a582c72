// Finds nodes by what a person reads: text=, label= and row=. Each function gives all the matches of the best kind. It touches no DOM.

import { asTyped, hasPart, searchable } from "../../shared/strings.js";
import { bracket } from "../outline/marks.js";
import { childNodes, closest, contains, controlsIn, descendants, isRun } from "../tree/node.js";
import { rowAround } from "../tree/rows.js";
import { plainText } from "../tree/text.js";
import { wholeWordsPattern } from "./parse.js";
import { isStrict } from "./strict.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {TreeNode["children"][0]} Child */

const TICK_ROLES = new Set(["checkbox", "radio", "switch"]);
const FIELD_ROLES = new Set([...TICK_ROLES, "textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);
/** How many boxes may lie around a label before its field stands beside it. */
const LABEL_WRAPPERS = 4;
const LABEL_SIGNS = /^\*|\*?:?\*?$/g;

/** @type {WeakMap<Child, string>} */
const texts = new WeakMap();

/** All the text of a node or a run, in the form in which it is compared. @param {Child} child @returns {string} */
function textOf(child) {
  const text = texts.get(child) ?? (isRun(child) ? searchable(child.text) : child.children.map(textOf).join(""));
  texts.set(child, text);
  return text;
}

/** The innermost nodes that hold a text, and pass the test. @param {TreeNode} node @param {string} wanted @param {(holder: TreeNode) => boolean} [test] @returns {TreeNode[]} */
function holdersOf(node, wanted, test = () => true) {
  if (!textOf(node).includes(wanted)) return [];
  const inner = childNodes(node).flatMap((child) => holdersOf(child, wanted, test));
  return inner.length || !test(node) ? inner : [node];
}

/** The first kind that has a match, without the nodes that only wrap or decorate another match. @param {(() => TreeNode[])[]} kinds */
function bestOf(kinds) {
  for (const kind of kinds) {
    const all = kind();
    const listed = all.filter(({ control }) => !control?.isRedundant);
    const matches = new Set(listed.length ? listed : all);
    for (const match of [...matches]) for (let outer = match.parent; outer; outer = outer.parent) matches.delete(outer);
    if (matches.size) return [...matches];
  }
  return [];
}

/** @param {TreeNode} node */
function takesValue({ control }) {
  return control !== undefined && (control.isField ? control.role !== "button" : FIELD_ROLES.has(control.role));
}

/** @param {TreeNode} node */
function isTick({ control }) {
  return TICK_ROLES.has(control?.role ?? "");
}

/** A label's star and colon are no part of its name. @param {string | undefined} text */
function bareName(text = "") {
  return searchable(text).replace(LABEL_SIGNS, "");
}

/** A name as json gives it, and as an outline does, where it cannot hold a bracket or a ref. */
function printedNames(name = "") {
  return /[[\]@]/.test(name) ? [name, bracket("", name).slice(1, -1)] : [name];
}

/** What a control is called: its name, and the words on it, unless those are its value. @param {TreeNode} node */
function namesOf(node) {
  const names = printedNames(node.name);
  return [...names.map(searchable), ...(takesValue(node) ? names.map(bareName) : [textOf(node)])];
}

/** Whether the text is all of a node's name or words, and not only a part. @param {TreeNode} node @param {string} text */
export function isWholeMatch(node, text) {
  return namesOf(node).includes(searchable(text));
}

/** @param {TreeNode} root @param {string} text */
export function byText(root, text) {
  const wanted = searchable(text);
  const controls = controlsIn(root).filter((node) => namesOf(node).some((name) => name.includes(wanted)));
  const whole = controls.filter((node) => namesOf(node).includes(wanted));
  const own = whole.filter((node) => !node.isNameGuessed || textOf(node) === wanted);
  const isForClicking = (/** @type {TreeNode} */ node) => !node.control?.isField || !takesValue(node) || isTick(node);
  const showsPart = (/** @type {TreeNode} */ node) => hasPart(plainText(node), text);
  const isNamedInPart = (/** @type {TreeNode} */ node) =>
    printedNames(node.name).some((name) => hasPart(name, text)) ||
    (!takesValue(node) && holdersOf(node, wanted, showsPart).length > 0);
  return bestOf([
    () => own.filter(isForClicking),
    () => own,
    () => whole.filter(isForClicking),
    () => whole,
    () => holdersOf(root, wanted).filter((node) => textOf(node) === wanted),
    () => (isStrict() ? [] : controls.filter(isNamedInPart)),
    () => (isStrict() ? [] : holdersOf(root, wanted, showsPart)),
    // An icon is named by its tooltip until the pointer uncovers its label.
    () =>
      controlsIn(root).filter(
        (node) => !takesValue(node) && printedNames(node.control.hint).map(searchable).includes(wanted),
      ),
  ]);
}

/** @param {TreeNode} node */
function isGroup({ role }) {
  return role === "radiogroup" || role === "group";
}

/** The first box after a label that has words or a control. @param {Child} label @param {TreeNode | undefined} parent @param {number} levels @returns {TreeNode | undefined} */
function boxAfter(label, parent, levels) {
  if (!parent || levels < 0) return undefined;
  const next = parent.children
    .slice(parent.children.indexOf(label) + 1)
    .find((child) => /[\p{L}\p{N}]/u.test(textOf(child)) || (!isRun(child) && controlsIn(child).length > 0));
  if (!next) return boxAfter(parent, parent.parent, levels - 1);
  return isRun(next) ? undefined : next;
}

/** The run of text, or else the holder, that says no more than the label. @param {TreeNode} holder @param {string} wanted */
function labelIn(holder, wanted) {
  return [...holder.children.filter(isRun), holder].find((child) => bareName(textOf(child)) === wanted);
}

/** What a label stands for that the markup ties to no field, as that of a radio group or a custom list. @param {TreeNode} holder @param {string} wanted */
function labelledBy(holder, wanted) {
  const label = labelIn(holder, wanted);
  if (!label || closest(holder, ({ tag }) => /^(a|button|th)$/.test(tag))) return [];
  const box = boxAfter(label, label === holder ? holder.parent : holder, LABEL_WRAPPERS);
  if (!box) return [];
  const fields = controlsIn(box).filter(takesValue);
  if (fields.length > 1 && (isGroup(box) || fields.every(isTick))) return [box];
  if (fields.length > 0 || closest(holder, ({ role }) => role === "heading")) return fields;
  // A custom list may be no more than a box that can be clicked. A plain button or link does something else.
  const [first, ...others] = controlsIn(box);
  if (!first || !others.every((other) => contains(first, other))) return [];
  const { role, states } = first.control;
  return role === "clickable" || states.includes("collapsed") || states.includes("expanded") ? [first] : [];
}

/** Whether the text stands somewhere with no field tied to it, so that a field nearby may have it as its guessed name. @param {TreeNode} root @param {string} text */
export function hasLooseLabel(root, text) {
  const wanted = bareName(text);
  return holdersOf(root, wanted).some(
    (holder) => !closest(holder, ({ labelFor, control }) => labelFor ?? control) && labelIn(holder, wanted),
  );
}

/**
 * A read prints a guessed name like any other, so the field may be the one that is meant. It is not if it only shares
 * another field's or a group's label, as a currency does beside an amount, or is a checkbox that is named after its row.
 * @param {TreeNode[]} named
 */
function withoutBorrowers(named) {
  const own = named.filter(({ isNameGuessed }) => !isNameGuessed);
  const isBeside = (/** @type {TreeNode} */ node, /** @type {TreeNode} */ other) =>
    contains(other, node) || contains(node.parent?.parent ?? node.parent ?? node, other);
  return named.filter((node) => !node.isNameGuessed || !own.some((other) => isTick(node) || isBeside(node, other)));
}

/** @param {TreeNode} root @param {string} text */
export function byLabel(root, text) {
  const wanted = bareName(text);
  if (!wanted) return [];
  const fields = descendants(root, (node) => takesValue(node) || (isGroup(node) && node.visibility === "seen"));
  const isNamed = (/** @type {TreeNode} */ node) => printedNames(node.name).map(bareName).includes(wanted);
  const named = fields.filter(isNamed);
  const tied = (/** @type {TreeNode} */ holder) => {
    const label = closest(holder, ({ labelFor }) => labelFor);
    return label && bareName(textOf(label)) === wanted
      ? fields.filter(({ element }) => element === label.labelFor)
      : [];
  };
  return bestOf([
    () => withoutBorrowers(named),
    () => holdersOf(root, wanted).flatMap(tied),
    () => holdersOf(root, wanted).flatMap((holder) => labelledBy(holder, wanted)),
    () => fields.filter(({ control }) => bareName(control?.hint) === wanted),
    () => controlsIn(root).filter((node) => isNamed(node) && bareName(textOf(node)) !== wanted),
    () => (isStrict() ? [] : fields.filter(({ name }) => hasPart(name, asTyped(text).trim().replace(LABEL_SIGNS, "")))),
  ]);
}

/** @param {TreeNode} root @param {string} text */
export function byRow(root, text) {
  const words = wholeWordsPattern(asTyped(text));
  const filled = controlsIn(root).filter(({ control }) => control.isField && words.test(asTyped(control.shown)));
  // plainText keeps cells apart, and joins a word that markup has split.
  const worded = holdersOf(root, searchable(text))
    .map(rowAround)
    .filter((row) => row && words.test(asTyped(plainText(row))));
  return [...new Set([...worded, ...filled.map(rowAround)])].filter((row) => row !== undefined);
}
