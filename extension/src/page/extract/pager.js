// The control that shows a table's next page.

import { oneLine } from "../../shared/strings.js";
import { drawnParent } from "../dom/drawn.js";
import { lookUp, resolve } from "../selectors/resolve.js";
import { isDisabled } from "../tree/controls.js";
import { isVisible } from "../tree/visibility/visible.js";
import { findList, TABLE } from "./find.js";

const PAGER = "nav, [role=navigation], [class*=pagin i], [class*=pager i]";
const LIST = `ul, ol, [role=list], ${TABLE}`;
/** How many boxes may lie between a list and the one that also holds its pager. */
const PAGER_LEVELS = 10;
/** How much text may lie between a list and a control that stands outside a pager. */
const NEAR_CHARACTERS = 200;
const NEXT = /^next[\s\p{P}\p{S}]*$/iu;
const MORE = /^(load|show|view|see) (\d+ )?more\b|(加载|查看|显示|載入|顯示)更多/i;

/** Many pagers mark their end only by a class, on the control or on the item around it. @param {Element} control */
function isOff(control) {
  const hasClass = (/** @type {Element | null} */ box) =>
    [...(box?.classList ?? [])].some((name) => /(^|[_-])disabled$/i.test(name));
  const inner = control.childElementCount === 1 ? control.firstElementChild : null;
  return (
    isDisabled(control) ||
    control.hasAttribute("disabled") ||
    Boolean(inner?.matches(":disabled, [aria-disabled=true]")) ||
    [control, drawnParent(control)].some(hasClass)
  );
}

/** `place` is what tells the person which page this is. @param {{selector: string}} args */
function checkNext({ selector }) {
  const control = lookUp(selector) && resolve(selector);
  if (!control || !isVisible(control)) return { state: "missing", place: "" };
  const pager = control.parentElement?.closest(PAGER) ?? control.parentElement;
  const current = pager?.querySelector("[aria-current], [class*=active]")?.textContent;
  return { state: isOff(control) ? "disabled" : "ready", place: `${location.href} ${current} ${pager?.textContent}` };
}

/** @param {Element} control @param {RegExp} words */
function isNamed(control, words) {
  const names = [control.getAttribute("aria-label"), control.getAttribute("title"), control.textContent].map(oneLine);
  return names.some((name) => name.length < 30 && words.test(name));
}

/** @param {Element} control */
function turnsPages(control) {
  return isNamed(control, /next page|下一?页|下一頁/i) || (isNamed(control, NEXT) && control.closest(PAGER) !== null);
}

/** Forms and manuals have such controls too, so one counts only just after the list. @param {Element} list @param {Element} control */
function mayLeadOn(list, control) {
  if (!control.matches("[rel~=next]") && !isNamed(control, NEXT) && !isNamed(control, MORE)) return false;
  if (list.getRootNode() !== control.getRootNode()) return false;
  if (!(list.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING)) return false;
  const between = new Range();
  between.setStartAfter(list);
  between.setEndBefore(control);
  if (oneLine(String(between)).length > NEAR_CHARACTERS) return false;
  // The control belongs to the last list before it, unless that holds only page numbers.
  const lists = /** @type {Element} */ (between.commonAncestorContainer).querySelectorAll(LIST);
  return ![...lists].some(
    (other) =>
      between.intersectsNode(other) &&
      !other.contains(list) &&
      !other.contains(control) &&
      /\p{L}/u.test(other.textContent),
  );
}

/** How sure it is that a control near the list gives more rows. @param {Parameters<typeof findList>[0]} args */
function offersNextPage(args) {
  const { list } = findList(args);
  let box = list;
  for (let level = 0; level < PAGER_LEVELS; level++) {
    const outer = drawnParent(box);
    // A pager beyond another table belongs to that one.
    if (!outer || [...outer.querySelectorAll("td")].some((cell) => !box.contains(cell))) break;
    box = outer;
  }
  const controls = [...box.querySelectorAll("a, button, [role=button], [title]")].filter((one) => !list.contains(one));
  const isReady = (/** @type {Element} */ control) => isVisible(control) && !isOff(control);
  if (controls.some((control) => turnsPages(control) && isReady(control))) return "surely";
  return controls.some((control) => mayLeadOn(list, control) && isReady(control)) ? "perhaps" : "no";
}

export const pagerOperations = { checkNext, offersNextPage };
