// Which controls a snapshot lists, in what order, and what it says of each.

import { abridge, oneLine } from "../../shared/strings.js";
import { elementAt, encloses, isInView, walk } from "../dom/drawn.js";
import { codeEditorOfInput, isEditor } from "../editor/find.js";
import { isWindowed } from "../editor/view.js";
import { issue } from "../selectors/issued.js";
import { ROW } from "../selectors/rows.js";
import { isControl, isDisabled, isListed, tickOf } from "../tree/controls.js";
import { shownValue } from "../tree/describe.js";
import { rowHint } from "../tree/hints.js";
import { openModal } from "../tree/modal.js";
import { walkNearView } from "./near-view.js";
import { describeOptions } from "./options.js";

const _MODAL = ":modal, [aria-modal=true], [role=dialog], [role=alertdialog]";
const MAX_VALUE = 2000;
const MAX_WORD = 60;

export { isListed, openModal, shownValue };

/**
 * Finds up to `enough` controls: those of an open modal (rank 0), those in view (1), then the rest (2).
 * @param {Element} scope @param {Element | undefined} modal @param {number} enough @returns {Map<Element, number>}
 */
export function rankedControls(scope, modal, enough) {
  /** @type {Map<Element, number>} */
  const found = new Map();
  /** @param {Element} root @param {number} rank @param {typeof walk} walker @param {(element: Element) => boolean} [wanted] */
  const collect = (root, rank, walker, wanted = () => true) =>
    walker(root, (element) => {
      if (found.size >= enough) return false;
      if (!found.has(element) && wanted(element) && isListed(element)) found.set(element, rank);
      return true;
    });

  if (modal && encloses(scope, modal)) collect(modal, 0, walk);
  // What a modal covers can wait; a list that has opened above it cannot.
  const isOnTop = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return width > 0 && encloses(element, elementAt(x + width / 2, y + height / 2));
  };
  if (modal) collect(scope, 0, walkNearView, (element) => isInView(element) && isControl(element) && isOnTop(element));
  collect(scope, 1, walkNearView, isInView);
  collect(scope, 2, walk);
  return found;
}

/** @param {Element} control */
function editorListedAs(control) {
  return codeEditorOfInput(control) ?? (isEditor(control) ? control : undefined);
}

/**
 * @param {Element} element
 * @param {import("../selectors/write.js").SelectorWriter} selectors
 * @param {import("../tree/names.js").Namer} namer
 * @param {HTMLOptionElement[]} [foundOptions]
 */
export function describeControl(element, selectors, namer, foundOptions) {
  // A code editor is listed as its box, which a person can click, with the name of its unseen input.
  const editor = editorListedAs(element);
  const shown = editor ?? element;
  const selector = selectors.write(shown);
  issue(selector, shown);
  const value = shownValue(element);
  const role = element.getAttribute("role") ?? (editor ? "textbox" : undefined);
  const isLink = element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement;
  return {
    selector,
    tag: abridge(shown.localName, MAX_WORD),
    name: namer.nameOf(element) || (editor ? "Editor" : ""),
    role: role && abridge(role, MAX_WORD),
    type: element instanceof HTMLInputElement ? element.type : undefined,
    value: value === undefined ? undefined : abridge(value, MAX_VALUE),
    partial: (value ?? "").length > MAX_VALUE || (editor && isWindowed(editor)) || undefined,
    href: isLink && element.href ? abridge(element.href, 500) : undefined,
    checked: tickOf(element),
    disabled: isDisabled(element) || undefined,
    selected: element.getAttribute("aria-selected") === "true" || undefined,
    expanded: element.hasAttribute("aria-expanded") ? element.getAttribute("aria-expanded") === "true" : undefined,
    ...(element instanceof HTMLSelectElement && describeOptions(element, foundOptions)),
  };
}

/** @typedef {Pick<ReturnType<typeof describeControl>, "selector" | "tag" | "name"> & Partial<ReturnType<typeof describeControl>> & {text?: string, row?: string}} Listed */

/**
 * Describes plain text that a query has found. It has no name, so that nobody takes a label for its control.
 * @param {Element} element @param {import("../selectors/write.js").SelectorWriter} selectors @param {string} text @returns {Listed}
 */
export function describePlace(element, selectors, text) {
  const selector = selectors.write(element);
  issue(selector, element);
  return { selector, tag: abridge(element.localName, MAX_WORD), name: "", text: abridge(oneLine(text), MAX_WORD) };
}

/** Gives each control that shares its name with another the words of its row. @param {Listed[]} listed @param {Element[]} elements in the same order */
export function addRows(listed, elements) {
  const namesakes = Map.groupBy(listed.keys(), (index) => listed[index].name);
  for (const index of [...namesakes.values()].filter(({ length }) => length > 1).flat()) {
    const [item, row] = [listed[index], elements[index].closest(ROW)];
    const words = row && item.text === undefined ? rowHint(row) : "";
    if (words && words !== item.name) item.row = words;
  }
}
