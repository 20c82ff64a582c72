// Pickers and number boxes take their text only when they lose the focus, and may drop or change it then.
// Cubby leaves such a field for a moment to see that. Other fields keep the focus, as leaving can close or save them.

import { closestDrawn, drawnParent, focusedElement } from "../dom/drawn.js";
import { awaitPaints, sleep } from "../dom/timing.js";
import { until } from "../settle/rest.js";
import { isLaidOut, isVisible } from "../tree/visibility/visible.js";
import { boxesOf, wrappersOf } from "../tree/wrappers.js";
import { looksLikeDate } from "./compare.js";
import { letPageReact } from "./reaction.js";
import { isMarkedInvalid, isSearchableList } from "./widgets.js";

/** The longest wait for a picker's pop-up to open or close. */
const POPUP_MS = 1000;
/** A picker commits through a chain of frames and its framework's own tasks. No timer shows that chain, so it is given this long. */
const COMMIT = { frames: 6, ms: 120 };
const CONFIRMS = /^(ok|confirm|apply|done|确定|确认|確定)$/i;

/** @param {HTMLInputElement} field */
export function holdsNumber(field) {
  return field.matches("[type=number], [role=spinbutton], [inputmode=decimal]");
}

/** Whether a field shows signs of parsing its text. @param {Element} field @param {string[]} texts what it held, and what it holds */
export function commitsOnBlur(field, texts) {
  if (!(field instanceof HTMLInputElement) || field.type === "search" || isSearchableList(field)) return false;
  if (boxesOf(field).length > 1 && !holdsNumber(field)) return false;
  if (field.matches("[role=spinbutton], [inputmode=decimal], [aria-haspopup=dialog], [aria-haspopup=grid]"))
    return true;
  if (isMarkedInvalid(field) || texts.some(looksLikeDate)) return true;
  if (field.type === "number" && !field.validity.valid) return true;
  // A year, week or quarter could be any text, but its picker has an icon.
  if (texts.some((text) => /^(19|20)\d\d(\D.{0,5})?$/.test(text)) && field.parentElement?.querySelector("svg, i"))
    return true;
  const hasSteppers = (/** @type {Element} */ box) =>
    box.querySelectorAll("input").length === 1 &&
    box.querySelectorAll("button, [role=button]").length === 2 &&
    !/\p{L}/u.test(box.textContent);
  return texts.some((text) => /^-?[\d.,]+$/.test(text)) && wrappersOf(field).some(hasSteppers);
}

/** Waits for a picker that has just lost the focus to take its text, or to set a timer for that. */
export async function letPickerCommit() {
  await Promise.all([awaitPaints(COMMIT.frames), sleep(COMMIT.ms)]);
}

/** The OK buttons of pickers' pop-ups that are laid out, whether or not they show. @param {Element} field */
function findConfirmButtons(field) {
  return [...document.querySelectorAll("button:enabled")].filter((button) => {
    if (!CONFIRMS.test(button.textContent.replace(/\s/g, "")) || !isLaidOut(button)) return false;
    const layer = closestDrawn(drawnParent(button), (box) => /absolute|fixed/.test(getComputedStyle(box).position));
    if (!layer || layer.contains(field) || getComputedStyle(layer).visibility !== "visible") return false;
    return layer.querySelectorAll("td, li").length >= 10;
  });
}

/** Whether a picker's pop-up waits for its own button. Leaving the field would cancel the value. @param {Element} field */
async function awaitsConfirmation(field) {
  const isShown = () => findConfirmButtons(field).some(isVisible);
  // A pop-up that is about to fade in gives no sign of it, so the page may seem to be at rest.
  await until(() => isShown() || findConfirmButtons(field).length === 0, { ms: POPUP_MS, orRest: false });
  return isShown();
}

/** Whether the field is one end of a range whose other end is empty. Leaving would drop half a range. @param {Element} field */
function isHalfOfRange(field) {
  const pair = wrappersOf(field)
    .slice(0, 2)
    .map((wrapper) => ({ wrapper, inputs: [...wrapper.querySelectorAll("input")] }))
    .find(({ inputs }) => inputs.length > 1);
  if (pair?.inputs.length !== 2 || pair.wrapper.querySelector("label")) return false;
  return pair.inputs.some((input) => input !== field && input.value === "" && isVisible(input));
}

/** Gives the reason why the field must keep the focus for now, if there is one. @param {HTMLInputElement} field @returns {Promise<"range" | "confirmation" | undefined>} */
export async function reasonToStay(field) {
  if (holdsNumber(field)) return undefined;
  await letPageReact();
  if (isMarkedInvalid(field)) return undefined;
  if (looksLikeDate(field.value) && isHalfOfRange(field)) return "range";
  return (await awaitsConfirmation(field)) ? "confirmation" : undefined;
}

/** Reads a field while it is without the focus, and then gives that back. @template T @param {HTMLElement} field @param {() => T} read */
export async function whileBlurred(field, read) {
  const focused = focusedElement();
  // A widget can have moved the focus on, as a range does to its other end.
  const holder = focused instanceof HTMLElement && wrappersOf(field)[1]?.contains(focused) ? focused : field;
  holder.blur();
  await letPickerCommit();
  await letPageReact();
  // A picker drops text that it cannot parse only as its pop-up closes.
  await until(() => !isMarkedInvalid(field), { ms: POPUP_MS });
  const result = read();
  if (focusedElement() === document.body) holder.focus({ preventScroll: true });
  return result;
}
