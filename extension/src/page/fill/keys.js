// Readies a field for the keys and the text that the worker sends, and gives the change event that ends an edit.

import { Blocked } from "../call/failure.js";
import { encloses, focusedElement } from "../dom/drawn.js";
import { watchInput } from "../input/watch.js";
import { isField } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { boxesOf } from "../tree/wrappers.js";

const TYPING_EVENTS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];
const MOST_TYPED_LINES = 20;

/** False only if the guard vouches that nothing in the page hears this event of the field. See worker/guard/keys.js. @param {Element} field @param {"keydown" | "keypress" | "keyup" | "change"} type */
export function mayBeHeard(field, type) {
  return field.dispatchEvent(new CustomEvent("cubby-listeners", { detail: type, cancelable: true, composed: true }));
}

/**
 * Chrome types each line of a text by itself, and lays the field out after each, so 5,000 lines freeze a tab for half a minute.
 * This has many lines go into a text area as one edit, as a paste does.
 * @param {TextEvent} event the last before Chrome's own edit @param {Element} field
 */
function insertLinesAtOnce(event, field) {
  if (!(field instanceof HTMLTextAreaElement) || event.data.split("\n").length <= MOST_TYPED_LINES) return;
  event.preventDefault();
  // Unlike a new value, this command raises the browser's own input event, and the person can undo it.
  document.execCommand("insertHTML", false, event.data.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
}

/** Gives the focus to the element that takes the keys, and watches real ones arrive. @param {HTMLElement} element @param {boolean} real @param {boolean} [replaces] the first key replaces all its text @param {{start: number, end: number}} [passage] or only this */
export function prepareKeys(element, real, replaces, passage) {
  element.focus({ preventScroll: true });
  const hasFocus = () => encloses(element, focusedElement());
  if (real && !hasFocus()) throw new Blocked("unreachable", `${mention(element)} does not take the focus`);
  const select = () => {
    if (!replaces || !isField(element)) return;
    if (passage && element.selectionStart !== null) element.setSelectionRange(passage.start, passage.end);
    else element.select();
  };
  select();
  watchInput(element, real ? TYPING_EVENTS : [], hasFocus, (event, isFirst) => {
    // A page that rewrites a field once it has the focus undoes the selection.
    if (isFirst) select();
    if (event instanceof TextEvent && hasFocus()) insertLinesAtOnce(event, element);
    // A page can move the focus between a key and its text, which would then land in another field.
    if (event.type === "beforeinput" && !hasFocus()) event.preventDefault();
  });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function putCaretAtEnd(field) {
  field.select();
  // An email or number field has no selection range of its own.
  if (field.selectionStart === null) getSelection()?.collapseToEnd();
  else field.setSelectionRange(field.value.length, field.value.length);
}

/** The box that takes the next key of a code, or undefined if the focus has left the widget. @param {HTMLElement} field @param {Element} lastBox */
export function nextBox(field, lastBox) {
  const boxes = boxesOf(field);
  const box = boxes.find((one) => one === focusedElement());
  if (!box || boxes.length === 1) return box;
  const wasTypedIn = box === lastBox;
  const isFull = box.maxLength > 0 && box.value.length >= box.maxLength;
  const next = wasTypedIn && isFull ? boxes[boxes.indexOf(box) + 1] : box;
  if (next && next !== lastBox) next.select();
  return next;
}

/** @param {Element} field @param {"input" | "change"} type */
export function dispatchEdit(field, type) {
  const init = { bubbles: true, composed: true, inputType: "insertReplacementText" };
  field.dispatchEvent(type === "input" ? new InputEvent(type, init) : new Event(type, init));
}

/** Chrome sends a change event when a field that was typed in loses the focus. The fill has sent one, so this stops the second. @param {HTMLInputElement | HTMLTextAreaElement} field */
export function muteLateChange(field) {
  const { value } = field;
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const mute = (/** @type {Event} */ event) => {
    if (event.isTrusted && event.target === field && field.value === value) event.stopImmediatePropagation();
  };
  field.getRootNode().addEventListener("change", mute, options);
  for (const type of ["blur", "input"]) field.addEventListener(type, () => stop.abort(), options);
}
