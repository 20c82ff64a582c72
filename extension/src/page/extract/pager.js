// The control that shows a table's next page.
import { isDisabled } from "../controls.js";
import { drawnParent } from "../dom.js";
import { lookUp, resolve } from "../selectors/resolve.js";
import { oneLine } from "../strings.js";
import { isVisible } from "../visibility/visible.js";
import { findList } from "./find.js";

const PAGER = "nav, [role=navigation], [class*=pagin i], [class*=pager i]";
/** How many boxes may lie between a list and the one that also holds its pager. */
const PAGER_LEVELS = 10;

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

/** @param {Element} control */
function leadsOn(control) {
  const names = [control.getAttribute("aria-label"), control.getAttribute("title"), control.textContent].map(oneLine);
  const says = (/** @type {RegExp} */ words) => names.some((name) => name.length < 30 && words.test(name));
  const isNext = says(/next page|下一?页|下一頁/i) || (says(/^next\W*$/i) && control.closest(PAGER) !== null);
  return isNext && isVisible(control) && !isOff(control);
}

/** Whether a pager near the list offers another page. @param {Parameters<typeof findList>[0]} args */
function offersNextPage(args) {
  const { list } = findList(args);
  let box = list;
  for (let level = 0; level < PAGER_LEVELS; level++) {
    const outer = drawnParent(box);
    // A pager beyond another table belongs to that one.
    if (!outer || [...outer.querySelectorAll("td")].some((cell) => !box.contains(cell))) break;
    box = outer;
  }
  const controls = [...box.querySelectorAll("a, button, [role=button], [title]")];
  return controls.some((control) => !list.contains(control) && leadsOn(control));
}

export const pagerOperations = { checkNext, offersNextPage };
