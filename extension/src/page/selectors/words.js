// Finds elements by what a person reads: text=, label= and row=. Each function gives all the matches of the best kind.

import { patternOf, searchable } from "../../shared/strings.js";
import { closestDrawn, drawnParent, elementAt, encloses, focusedElement, rootOf, walk } from "../dom/drawn.js";
import { isEditor } from "../editor/find.js";
import { isListed, openModal, shownValue } from "../read/elements.js";
import { isButtonInput, isField } from "../tree/controls.js";
import { Namer } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { partsOfRow, rowOf } from "./issued.js";
import { wholeWordsPattern } from "./parse.js";

const FIELD_ROLES =
  "select, [role=textbox], [role=searchbox], [role=combobox], [role=listbox], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=spinbutton]";
const GROUPS = "[role=radiogroup], [role=group]";

/** @param {Element} scope @param {(element: Element) => boolean} test */
function elementsIn(scope, test) {
  /** @type {Element[]} */
  const found = [];
  walk(scope, (element) => {
    if (element.matches("head, script, style, template")) return false;
    if (test(element)) found.push(element);
    return true;
  });
  return found;
}

/** Leaves out each element that holds another of the list. @param {Element[]} elements */
function innermost(elements) {
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const element of elements)
    for (let outer = drawnParent(element); outer && !holders.has(outer); outer = drawnParent(outer)) holders.add(outer);
  return elements.filter((element) => !holders.has(element));
}

/** While a modal is open, a match in it, or in a list that has opened above it, beats those that it covers. @param {Element[]} matches */
function inFront(matches) {
  const modal = matches.length > 1 && openModal();
  if (!modal) return matches;
  const front = matches.filter((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return encloses(modal, element) || encloses(element, elementAt(x + width / 2, y + height / 2));
  });
  return front.length ? front : matches;
}

/** A page's header often links to a form with the words of its button. While that form is being filled, the button is meant. @param {Element[]} matches */
function withoutLinksToTheForm(matches) {
  const form = matches.length > 1 && focusedElement()?.closest("form");
  if (!form) return matches;
  const others = matches.filter(
    (match) => form.contains(match) || !match.matches(":is(header, nav, [role=navigation]) a[href]"),
  );
  const [button] = others;
  return others.length === 1 && form.contains(button) && Reflect.get(button, "type") === "submit" ? others : matches;
}

/** @param {(() => Element[])[]} kinds from the best to the worst */
function firstKind(kinds) {
  for (const kind of kinds) {
    const matches = innermost(kind());
    if (matches.length) return withoutLinksToTheForm(inFront(matches));
  }
  return [];
}

/** @param {Element} element */
function takesValue(element) {
  return isField(element) ? !isButtonInput(element) : element.matches(FIELD_ROLES) || isEditor(element);
}

/** The visible elements whose own text holds the pattern. @param {Element} scope @param {RegExp} pattern */
function holdersOf(scope, pattern) {
  return innermost(elementsIn(scope, (element) => pattern.test(element.textContent ?? ""))).filter(isVisible);
}

/** @param {Element} scope @param {string} text */
export function byText(scope, text) {
  const [pattern, wanted, namer] = [patternOf(text), searchable(text), new Namer()];
  // Naming is slow, so it is left out where the element's own text is its name and does not match.
  const mayMatch = (/** @type {Element} */ element) =>
    pattern.test(element.textContent ?? "") ||
    element.matches("[aria-label], [aria-labelledby], [title]") ||
    !/[\p{L}\p{N}]/u.test(element.textContent ?? "");
  const controls = elementsIn(scope, (element) => mayMatch(element) && isListed(element))
    .map((element) => ({ element, name: namer.nameOf(element), own: takesValue(element) ? "" : element.textContent }))
    .filter(({ name, own }) => pattern.test(name) || pattern.test(own ?? ""));
  const whole = controls
    .filter(({ name, own }) => [name, own].map(searchable).includes(wanted))
    .map(({ element }) => element);
  const holders = () => holdersOf(scope, pattern);
  return firstKind([
    () => whole.filter((element) => !isField(element) || isButtonInput(element) || /checkbox|radio/.test(element.type)),
    () => whole,
    () => holders().filter((element) => searchable(element.textContent) === wanted),
    () => controls.map(({ element }) => element),
    holders,
  ]);
}

/** A label's star and colon are no part of its name. @param {string | null} text */
function bareName(text) {
  return searchable(text).replace(/^[*＊]|[*＊:：]+$/g, "");
}

/** What a label stands for that the markup ties to no field, as that of a radio group or a custom list. @param {Element} label */
function labelledBy(label) {
  const tied = rootOf(label).getElementById(label.closest("label")?.htmlFor ?? "");
  if (tied && isVisible(tied)) return [tied];
  let side = label;
  for (let level = 0; level < 3 && !side.nextElementSibling && side.parentElement; level++) side = side.parentElement;
  const beside = side.nextElementSibling;
  const fields = beside ? elementsIn(beside, (element) => takesValue(element) && isListed(element)) : [];
  const isGroup =
    fields.length > 1 && fields.every((field) => field.matches("[type=radio], [type=checkbox], [role=radio]"));
  return isGroup && beside ? [beside] : fields;
}

/** @param {Element} scope @param {string} text */
export function byLabel(scope, text) {
  const [wanted, namer] = [bareName(text), new Namer()];
  const fields = elementsIn(scope, (element) =>
    takesValue(element) ? isListed(element) : element.matches(GROUPS) && isVisible(element),
  ).map((element) => ({ element, name: bareName(namer.nameOf(element)) }));
  const named = (/** @type {(name: string, element: Element) => boolean} */ test) => () =>
    fields.filter(({ name, element }) => test(name, element)).map(({ element }) => element);
  const labels = () =>
    holdersOf(scope, patternOf(wanted)).filter(
      (element) =>
        bareName(element.textContent) === wanted && !closestDrawn(element, (outer) => outer.matches("a, button, th")),
    );
  return firstKind([
    named((name) => name === wanted),
    () => [...new Set(labels().flatMap(labelledBy))],
    named((_, element) => bareName(element.getAttribute("placeholder")) === wanted),
    named((name) => name.includes(wanted)),
  ]);
}

/** @param {Element} scope @param {string} text */
export function byRow(scope, text) {
  const [pattern, words] = [patternOf(text), wholeWordsPattern(text)];
  const filled = elementsIn(scope, (element) => isField(element) && words.test(shownValue(element) ?? "")).filter(
    isVisible,
  );
  // The words may stand directly in the row, beside its controls.
  const rowAround = (/** @type {Element} */ element) =>
    rowOf(element) ?? element.closest("article, [class*=card i]") ?? rowOf(element.firstElementChild ?? element);
  // innerText keeps cells apart, and joins a word that markup has split.
  const rows = holdersOf(scope, pattern)
    .map(rowAround)
    .filter(
      (row) =>
        row &&
        words.test(
          partsOfRow(row)
            .map((part) => Reflect.get(part, "innerText"))
            .join("\t"),
        ),
    );
  return inFront([...new Set([...rows, ...filled.map(rowAround)])].filter((row) => row !== null));
}
