// Finds text and controls anywhere in a document.

import { abridge, patternOf, searchable } from "../../shared/strings.js";
import { closestDrawn, drawnParent, walk } from "../dom/drawn.js";
import { ROW } from "../selectors/rows.js";
import { isDeclaredControl } from "../tree/controls.js";
import { gridRowOf } from "../tree/flatgrid.js";
import { iconHint } from "../tree/hints.js";
import { hidingOf, isHidden } from "../tree/visibility/hiding.js";
import { showsOwnText } from "../tree/visibility/visible.js";
import { isListed, shownValue } from "./elements.js";

const NAMING = ["aria-label", "title", "alt", "placeholder", "name", "href"];
/** The elements that can match by other than their text. */
const MAY_MATCH_UNSEEN = `input, select, textarea, ${[...NAMING, "value"].map((name) => `[${name}]`).join(", ")}`;
/** The most text that still reads as one row or card. */
const MAX_CONTEXT = 600;
const NAMED_BY_CONTENT = "button, a[href], summary, [role=button], [role=link], [role=menuitem], [role=tab]";
const MAX_LABEL = 120;
const MAX_PLACES = 20;
const MAX_ICONS = 1000;

/** Text that is not seen still names its control, as with an icon's label or a button that shows on hover. @param {Element} element */
function namesAControl(element) {
  const named = closestDrawn(element, (outer) => outer.matches(`${NAMED_BY_CONTENT}, label`)) ?? element;
  const control = (named instanceof HTMLLabelElement && named.control) || named;
  return (
    element.checkVisibility({ visibilityProperty: true }) &&
    searchable(named.textContent).length <= MAX_LABEL &&
    isListed(control)
  );
}

/**
 * The innermost elements whose text, naming attributes or value hold the query.
 * Each comes with the test of whether a person sees it, which costs too much to run on those past the limit.
 * @param {Element} scope @param {import("./text.js").TextReader} reader @param {RegExp} pattern
 */
function matchesIn(scope, reader, pattern) {
  const holds = (/** @type {string | null | undefined} */ text) => (text ? pattern.test(text) : false);
  /** @type {Map<Element, () => boolean>} */
  const matches = new Map();
  /** @param {Element | ShadowRoot} node @returns {boolean} */
  const descend = (node) => {
    if (!holds(node.textContent)) return false;
    if (node instanceof HTMLSelectElement) {
      const options = isListed(node) ? [...node.options].filter((option) => holds(option.label)) : [];
      for (const option of options) matches.set(option, () => true);
      return true;
    }
    let isDeeper = false;
    for (let child = node.firstElementChild; child; child = child.nextElementSibling)
      isDeeper = descend(child) || isDeeper;
    let ownText = "";
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (child instanceof Text) ownText += child.data;
    const isOwn = holds(ownText);
    if (isDeeper && !isOwn) return true;
    const element = node instanceof ShadowRoot ? node.host : node;
    const isSeen = () => (isOwn ? showsOwnText(element) : holds(reader.read(element)));
    if (element.checkVisibility() || showsOwnText(element))
      matches.set(element, () => isSeen() || namesAControl(element));
    return true;
  };
  const roots = [scope, ...reader.shadowRoots];
  for (const root of roots) descend(root);
  const valueIn = (/** @type {Element} */ element) =>
    element.matches("[type=submit], [type=button]") ? element.getAttribute("value") : shownValue(element);
  const isMatch = (/** @type {Element} */ element) =>
    element.getAttributeNames().some((name) => NAMING.includes(name) && holds(element.getAttribute(name))) ||
    ("value" in element && holds(valueIn(element)));
  const unseen = [scope, ...roots.flatMap((root) => [...root.querySelectorAll(MAY_MATCH_UNSEEN)])];
  for (const element of unseen) {
    if (!isMatch(element) || !(element.checkVisibility() || isListed(element))) continue;
    matches.set(element, () => !isHidden(hidingOf(element)) || isListed(element) || namesAControl(element));
  }
  if (matches.size > 0) return matches;
  // An icon is named by a guess, which is slow to make and so comes last.
  const icons = roots.flatMap((root) => [...root.querySelectorAll(`${NAMED_BY_CONTENT}, i, svg`)].slice(0, MAX_ICONS));
  for (const icon of icons)
    if (!searchable(icon.textContent) && holds(iconHint(icon)) && isListed(icon)) matches.set(icon, () => true);
  return matches;
}

/** The row or card around a match, or the cells of its row in a grid, where the controls that belong to it are. @param {Element} match @param {Element} scope */
function contextOf(match, scope) {
  const isSmall = (/** @type {Element} */ box) =>
    box.childElementCount <= 50 && searchable(box.textContent).length <= MAX_CONTEXT;
  const row = closestDrawn(match, (outer) => outer === scope || outer.matches(ROW));
  if (row?.matches(ROW) && (row.localName === "tr" || isSmall(row))) return [row];
  const cell = closestDrawn(match, (outer) => outer === scope || gridRowOf(outer) !== undefined);
  const cells = cell && cell !== scope && gridRowOf(cell);
  if (cells) return cells;

  let context = match;
  const kind = (/** @type {Element | null} */ box) => box && `${box.localName} ${box.classList[0] ?? ""}`;
  for (let outer = drawnParent(match); outer && context !== scope && isSmall(outer); outer = drawnParent(outer)) {
    const repeats =
      kind(context.nextElementSibling) === kind(context) || kind(context.previousElementSibling) === kind(context);
    const isWhole =
      controlsIn(context).some((control) => control !== match) || (repeats && controlsIn(context).length > 0);
    if (isWhole || outer === document.body || outer.localName === "form") break;
    context = outer;
  }
  return [context];
}

/** @param {Element} root */
function controlsIn(root) {
  /** @type {Element[]} */
  const controls = [];
  walk(root, (element) => {
    if (isListed(element)) controls.push(element);
    return controls.length < 50;
  });
  return controls;
}

/** Of a long text, the parts around the query. @param {string} text @param {RegExp} pattern */
function excerpts(text, pattern) {
  if (text.length <= MAX_CONTEXT) return text;
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(new RegExp(pattern, "giu"))) {
    if (match.index < end) continue;
    const start = Math.max(end, match.index - MAX_CONTEXT / 4);
    end = match.index + match[0].length + MAX_CONTEXT / 2;
    parts.push(`…${text.slice(start, end)}…`);
  }
  return parts.join("\n") || abridge(text, MAX_CONTEXT);
}

/**
 * Gives the text of each place that holds the query, and the controls there: the matching ones first.
 * The places of plain text come after all controls. `contexts` are the rows and cards around the matches.
 * @param {Element} scope @param {string} query @param {import("./text.js").TextReader} reader
 * @param {{text: number, elements: number}} enough
 */
export function search(scope, query, reader, enough) {
  const [needle, pattern] = [searchable(query), patternOf(query)];
  const matches = matchesIn(scope, reader, pattern);
  // "Order 12" also matches "Order 120", so exact matches lead.
  const isExact = (/** @type {Element} */ match) => searchable(match.textContent) === needle;
  const ordered = new Set([...[...matches.keys()].filter(isExact), ...matches.keys()]);

  /** @type {Map<Element, number>} */
  const controls = new Map();
  /** The parts of each context, by the first of them. @type {Map<Element, Element[]>} */
  const contexts = new Map();
  /** @type {Set<Element>} */
  const places = new Set();
  /** The matching options of each select. @type {Map<Element, HTMLOptionElement[]>} */
  const options = new Map();
  let text = "";
  for (const match of ordered) {
    if (controls.size >= enough.elements && text.length > enough.text) break;
    if (!matches.get(match)?.()) {
      matches.delete(match);
      continue;
    }
    const select = match instanceof HTMLOptionElement && match.closest("select");
    if (select) {
      if (!options.has(select)) options.set(select, []);
      options.get(select)?.push(match);
      controls.set(select, 0);
      text += text ? `\n${match.label}` : match.label;
      continue;
    }
    const own =
      match instanceof HTMLLabelElement
        ? match.control
        : closestDrawn(match, (outer) => isDeclaredControl(outer) || isListed(outer));
    if (own && isListed(own)) controls.set(own, 0);
    else if (places.size < MAX_PLACES) places.add(match);
    const parts = contextOf(match, scope);
    if (contexts.has(parts[0])) continue;
    contexts.set(parts[0], parts);
    for (const control of parts.flatMap(controlsIn)) controls.set(control, 0);
    const found = excerpts(parts.map((part) => reader.read(part).trim()).join("\t"), pattern);
    if (found) text += text ? `\n${found}` : found;
  }
  for (const place of places) {
    if (controls.has(place)) places.delete(place);
    else controls.set(place, 1);
  }
  return { text, controls, places, contexts, options, matches: matches.size };
}
