// The boxes around a field that a person takes for part of it.
import { isVisible } from "./visibility/visible.js";

const OPENER = "input:is(:not([type]), [type=text], [type=search]), [role=combobox]:not(:has(input))";

/** The nearest elements around a field, from the inside out. @param {Element} field */
export function wrappersOf(field, depth = 3) {
  const wrappers = [];
  for (let outer = field.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
    if (wrappers.push(outer) === depth) break;
  }
  return wrappers;
}

/** The small boxes that share one code, from this one on. Any other field is alone. @param {Element} field */
export function boxesOf(field) {
  const isBox = (/** @type {Element} */ box) =>
    box instanceof HTMLInputElement &&
    /^(text|tel|number|password|search|email|url)$/.test(box.type) &&
    ((box.maxLength > 0 && box.maxLength <= 4) || box.size === 1 || box.offsetWidth < 70);
  for (const wrapper of isBox(field) ? wrappersOf(field, 6) : []) {
    const inputs = [...wrapper.querySelectorAll("input")].filter(isVisible);
    if (inputs.length < 2) continue;
    if (inputs.length > 2 && inputs.every(isBox) && inputs.some((input) => input === field))
      return inputs.slice(inputs.indexOf(/** @type {HTMLInputElement} */ (field)));
    break;
  }
  return [/** @type {HTMLInputElement} */ (field)];
}

/** @param {Element} element */
function hasBorder(element) {
  const style = getComputedStyle(element);
  const isLined = Number.parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
  return isLined || element.querySelector(":scope > fieldset") !== null;
}

/** The box that a person takes for a field that opens a list. Its input is often only a sliver of it. @param {Element} opener */
export function frameOf(opener) {
  if (!opener.matches("input") || hasBorder(opener)) return opener;
  const isOpener = (/** @type {Element} */ other) => other.checkVisibility() && other.ariaHidden !== "true";
  const own = wrappersOf(opener, 5).filter(
    (outer) => [...outer.querySelectorAll(OPENER)].filter(isOpener).length === 1,
  );
  const hasCursor = (/** @type {Element} */ outer) => /pointer|text/.test(getComputedStyle(outer).cursor);
  const framed = own.find((outer) => hasBorder(outer) && outer.getBoundingClientRect().height < 200);
  return framed ?? own.findLast(hasCursor) ?? own[0] ?? opener;
}
