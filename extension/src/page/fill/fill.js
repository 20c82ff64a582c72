// The page's side of a fill: it readies the field for the worker's input, and reads it back.

import { Blocked, Replaced } from "../call/failure.js";
import { encloses, focusedElement } from "../dom/drawn.js";
import { dispatchKey } from "../dom/events.js";
import { sleep } from "../dom/timing.js";
import { requireUncovered } from "../input/covers.js";
import { endWatch, watchInput } from "../input/watch.js";
import { refOf } from "../selectors/refs.js";
import { resolve } from "../selectors/resolve.js";
import { isField, staleAria } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { boxesOf, wrappersOf } from "../tree/wrappers.js";
import { commitsOnBlur, reasonToStay, whileBlurred } from "./commit.js";
import { findReverts, forgetFilled, isStillTentative, rememberFilled } from "./filled.js";
import { insertAtOnce } from "./manylines.js";
import { planFill } from "./plan.js";
import { letPageReact } from "./reaction.js";
import { ReadBack } from "./readback.js";
import { optionFor } from "./values.js";
import { contentOf, onlyTakesKeys, sectionsOf, tickTargetOf, widgetFor } from "./widgets.js";

const TYPING_EVENTS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];
/** Text that a US keyboard has, and that is short enough to type key by key. */
const TYPABLE = /^[ -~]{2,100}$/;

/**
 * The fill under way. `isIdle` is for a field that already holds the value, `marks` holds a checkbox's
 * `checked` and `aria-checked` from before the click, and `lastBox` is the element that took the last key.
 * @type {{readBack: ReadBack, isIdle: boolean, hasSentChange: boolean, marks: unknown[], lastBox: Element} | undefined}
 */
let filling;

function currentFill() {
  if (!filling) throw new Replaced();
  return filling;
}

/** @param {Element} field */
function tickStates(field) {
  return [Reflect.get(field, "checked"), field.getAttribute("aria-checked")];
}

/** Asks the guard whether the field has a listener of its own. See worker/guard/keys.js. @param {Element} field @param {"keypress" | "keyup"} type */
function listensFor(field, type) {
  return !field.dispatchEvent(new Event(`cubby-has-${type}`, { cancelable: true, composed: true }));
}

/** Gives the focus to the element that takes the keys, and watches them arrive. @param {HTMLElement} element @param {boolean} real @param {KeyboardEventInit} [keyDown] is given by script if text arrives without a key */
function prepareKeys(element, real, replaces = false, keyDown) {
  element.focus({ preventScroll: true });
  const hasFocus = () => encloses(element, focusedElement());
  if (real && !hasFocus()) throw new Blocked("unreachable", `${mention(element)} does not take the focus`);
  watchInput(element, real ? TYPING_EVENTS : [], hasFocus, (event, isFirst) => {
    // A page that rewrites a field once it has the focus undoes the selection.
    if (isFirst && replaces && isField(element)) element.select();
    if (event instanceof TextEvent && hasFocus()) insertAtOnce(event, element);
    if (event.type !== "beforeinput") return;
    if (isFirst && keyDown) dispatchKey(element, "keydown", keyDown);
    // A page can move the focus between a key and its text, which would then land in another field.
    if (!hasFocus()) event.preventDefault();
  });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function putCaretAtEnd(field) {
  field.select();
  // An email or number field has no selection range of its own.
  if (field.selectionStart === null) getSelection()?.collapseToEnd();
  else field.setSelectionRange(field.value.length, field.value.length);
}

/** @param {import("./widgets.js").Widget} widget */
function requireReachable({ field, kind }) {
  // A custom slider draws its thumb around its input.
  const isThumb = kind === "picked" && field.matches("[type=range]") && getComputedStyle(field).position === "absolute";
  // A list that shows its choices as tags leaves its input a sliver behind them.
  const isBehindTags = kind === "text" && field.offsetWidth < 20 && field.matches("[role=combobox]");
  requireUncovered((isThumb && field.parentElement) || (isBehindTags && wrappersOf(field)[1]) || field);
}

/** Some searchable lists are read-only until they have the focus. @param {Element} element */
async function unlockList(element) {
  const field = widgetFor(element)?.field;
  if (!field?.matches("input[role=combobox][readonly]:not(:focus)")) return;
  field.focus({ preventScroll: true });
  await sleep();
}

/** Plans the fill and readies the field for it. @param {{selector: string, value: string, mode: import("./plan.js").FillMode, real: boolean, keyDown: KeyboardEventInit}} args */
async function prepareFill({ selector, value, mode, real, keyDown }) {
  const element = resolve(selector);
  await unlockList(element);
  const plan = planFill(element, value, mode);
  const { field, kind, wanted, texts, before, byKeys } = plan;
  if (kind !== "tick") requireReachable(plan);
  const needsRealKeyUp = kind === "text" && listensFor(field, "keyup");
  // `standIn` is the selector that the worker clicks to tick the field, where that is not the given one.
  const answer = {
    kind,
    wanted,
    texts,
    before: kind === "slider" ? before : "",
    byKeys,
    needsRealKeyUp,
    isIdle: false,
    standIn: "",
  };
  // Text that goes in at once brings no keypress.
  answer.byKeys ||= real && kind === "text" && TYPABLE.test(texts[0]) && listensFor(field, "keypress");
  if (kind === "editor") return answer;
  if (mode !== "insert" && kind === "text" && focusedElement() !== field && commitsOnBlur(field, [before])) {
    // A picker cannot parse text until the pop-up that its focus opens has been built.
    field.focus({ preventScroll: true });
    await letPageReact();
  }

  filling?.readBack.stop();
  const readBack = new ReadBack(selector, plan);
  const isThere = readBack.compare(plan).comparison === "same" && !onlyTakesKeys(plan, wanted);
  answer.isIdle = mode === "insert" ? value === "" : isThere && (mode === "replace" || kind !== "text" || !wanted);
  filling = { readBack, isIdle: answer.isIdle, hasSentChange: false, marks: tickStates(field), lastBox: field };
  if (kind === "tick") {
    const target = tickTargetOf(field) ?? field;
    if (target !== element) answer.standIn = refOf(target);
  } else if (kind === "picked") watchInput(field, [], () => true);
  else {
    const hadFocus = focusedElement() === field;
    prepareKeys(kind === "sections" ? sectionsOf(field)[0] : field, real && !answer.isIdle, mode !== "insert", keyDown);
    if (isField(field) && mode !== "insert" && !answer.isIdle) field.select();
    else if (isField(field) && (!hadFocus || field.selectionStart === null)) putCaretAtEnd(field);
  }
  if (!answer.isIdle) {
    forgetFilled(field);
    readBack.start();
  }
  return answer;
}

/** The box that takes the next key of a code, or undefined if the focus has left the widget. @param {HTMLElement} field @param {Element} lastBox */
function nextBox(field, lastBox) {
  const boxes = boxesOf(field);
  const box = boxes.find((one) => one === focusedElement());
  if (!box || boxes.length === 1) return box;
  const wasTypedIn = box === lastBox;
  const isFull = box.maxLength > 0 && box.value.length >= box.maxLength;
  const next = wasTypedIn && isFull ? boxes[boxes.indexOf(box) + 1] : box;
  if (next && next !== lastBox) next.select();
  return next;
}

/**
 * Lets the page take the keys so far, and readies it for more: in a section, or else where the widget has put the focus.
 * @param {{real: boolean, section?: number}} args
 */
async function continueFill({ real, section }) {
  const { readBack, lastBox } = currentFill();
  const receipt = endWatch();
  await sleep();
  const widget = readBack.current();
  if (!widget || (real && receipt.arrival !== "landed")) return { receipt, isReady: false, held: "" };
  const { field, kind } = widget;
  const next =
    kind === "text" ? nextBox(field, lastBox) : kind === "sections" ? sectionsOf(field)[section ?? 0] : field;
  if (next) prepareKeys(next, real);
  currentFill().lastBox = next ?? lastBox;
  return { receipt, isReady: Boolean(next), held: kind === "slider" ? contentOf(widget) : "" };
}

/** @param {Element} field @param {string} type */
function dispatchEdit(field, type) {
  const init = { bubbles: true, composed: true, inputType: "insertReplacementText" };
  field.dispatchEvent(type === "input" ? new InputEvent(type, init) : new Event(type, init));
}

/** Sets the whole value, between the key events that widgets listen for. @param {{value: string, down: KeyboardEventInit, up: KeyboardEventInit}} args */
function fillByScript({ value, down, up }) {
  const { readBack } = currentFill();
  const { field, kind, wanted } = readBack.plan;
  field.focus({ preventScroll: true });
  if (kind === "text") dispatchKey(field, "keydown", down);
  if (field instanceof HTMLSelectElement) {
    const option = optionFor(field, value);
    field.selectedIndex = option.index;
    readBack.label = option.label;
  } else if (isField(field)) field.value = wanted;
  dispatchEdit(field, "input");
  if (kind === "text") dispatchKey(field, "keyup", up);
  // A page that redraws before it has heard of the change puts a select's old value back.
  dispatchChangeOnce(true);
  return {};
}

/** Sends the fill's change event, once. @param {boolean} isDue */
function dispatchChangeOnce(isDue) {
  const current = currentFill();
  const { plan } = current.readBack;
  if (current.hasSentChange) return;
  current.hasSentChange = true;
  current.readBack.wasHeld = contentOf(plan) === plan.wanted;
  if (isDue) dispatchEdit(plan.field, "change");
  if (isField(plan.field)) muteLateChange(plan.field);
}

/** Chrome sends a change event when a field that was typed in loses the focus. The fill has sent one, so this stops the second. @param {HTMLInputElement | HTMLTextAreaElement} field */
function muteLateChange(field) {
  const { value } = field;
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const mute = (/** @type {Event} */ event) => {
    if (event.isTrusted && event.target === field && field.value === value) event.stopImmediatePropagation();
  };
  field.getRootNode().addEventListener("change", mute, options);
  for (const type of ["blur", "input"]) field.addEventListener(type, () => stop.abort(), options);
}

/** Ends the fill, and keeps watching a field that holds its value. @param {ReturnType<ReadBack["report"]>} report @param {boolean} isTentative */
function concludeFill(report, isTentative) {
  const { readBack } = currentFill();
  const widget = readBack.current();
  readBack.stop();
  if (widget && report?.comparison !== "different" && !report?.onlyTakesKeys)
    rememberFilled(widget, readBack.plan.before, isTentative);
}

/** Reads the field back once the page has had its turn. @param {{typed: boolean, since: number, keyUp?: KeyboardEventInit}} args */
async function finishFill({ typed, since, keyUp }) {
  const { readBack, isIdle, marks } = currentFill();
  const { field, kind, wanted, before } = readBack.plan;
  const receipt = kind === "tick" ? undefined : endWatch();
  if (typed && receipt?.arrival !== "landed") return { receipt, isStopped: true };
  if (typed && keyUp) dispatchKey(field, "keyup", keyUp);
  // A box that has passed the focus on has had its change event.
  if (!isIdle && kind === "text") dispatchChangeOnce(!typed || focusedElement() === field);
  if (!isIdle) await readBack.awaitValue();
  const [checked, aria] = tickStates(field);
  if (kind === "tick" && checked !== marks[0] && aria === marks[1]) staleAria.add(field);

  const report = readBack.report();
  const isOpen = !isIdle || isStillTentative(field);
  const mayChange =
    isOpen && kind === "text" && report?.comparison !== "different" && commitsOnBlur(field, [before, wanted]);
  if (report && !isOpen && field.getAttribute("aria-expanded") !== "true") report.offersOptions = false;
  if (!isIdle && !mayChange) concludeFill(report, Boolean(report?.offersOptions));
  return { receipt, report, mayChange, later: findReverts({ since }) };
}

/** Reads what the field holds once it has committed, unless leaving it would lose the value. */
async function commitFill() {
  const { readBack } = currentFill();
  const field = /** @type {HTMLInputElement} */ (readBack.current()?.field ?? readBack.plan.field);
  const waitsFor = await reasonToStay(field);
  const report = waitsFor ? readBack.report() : await whileBlurred(field, () => readBack.report());
  concludeFill(report, Boolean(waitsFor));
  return { report, waitsFor };
}

export const fillOperations = { continueFill, findReverts, finishFill, prepareFill };
export const fillInputs = { commitFill, fillByScript };
