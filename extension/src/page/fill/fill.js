// The page's side of a fill: it readies the field for the worker's input, and reads it back.

import { Replaced } from "../call/failure.js";
import { focusedElement } from "../dom/drawn.js";
import { dispatchKey } from "../dom/events.js";
import { sleep } from "../dom/timing.js";
import { requireUncovered } from "../input/covers.js";
import { endWatch } from "../input/watch.js";
import { refOf } from "../selectors/refs.js";
import { resolve } from "../selectors/resolve.js";
import { inputs } from "../settle/inputs.js";
import { until } from "../settle/rest.js";
import { hasInputSetTimer, pendingTimers, timersDone } from "../settle/timers.js";
import { isField, staleAria } from "../tree/controls.js";
import { wrappersOf } from "../tree/wrappers.js";
import { commitsOnBlur, reasonToStay, whileBlurred } from "./commit.js";
import { findReverts, forgetFilled, isStillTentative, rememberFilled } from "./filled.js";
import { dispatchEdit, mayBeHeard, muteLateChange, nextBox, prepareKeys, putCaretAtEnd } from "./keys.js";
import { planFill } from "./plan.js";
import { letPageReact } from "./reaction.js";
import { ReadBack } from "./readback.js";
import { mayHaveUndeclaredList } from "./suggestions.js";
import { optionFor } from "./values.js";
import { contentOf, onlyTakesKeys, sectionsOf, tickTargetOf, widgetFor } from "./widgets.js";

/** The longest wait for a list of suggestions that the page has asked its server for. */
const SUGGESTIONS_MS = 2000;
/** A mask mends the text or the caret by a timer of at most this length. */
const NEXT_KEY_MS = 10;

/**
 * @typedef {object} Filling
 * @property {ReadBack} readBack
 * @property {number} begunAt
 * @property {boolean} isIdle the field already holds the value
 * @property {unknown[]} marks a checkbox's `checked` and `aria-checked` from before the click
 * @property {Element} lastBox the element that took the last key
 * @property {boolean} [hasSentChange]
 */
/** The fill under way. @type {Filling | undefined} */
let filling;

function currentFill() {
  if (!filling) throw new Replaced();
  return filling;
}

/** @param {Element} field */
function tickStates(field) {
  return [Reflect.get(field, "checked"), field.getAttribute("aria-checked")];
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

/** Plans the fill and readies the field for it. @param {{selector: string, value: string, mode: import("./plan.js").FillMode, find?: string, real: boolean}} args */
async function prepareFill({ selector, value, mode, find, real }) {
  // Events that follow an input closely count as a part of it.
  const begunAt = (inputs.find(({ to }) => to > performance.now())?.from ?? performance.now()) - 1;
  const element = resolve(selector);
  await unlockList(element);
  const plan = planFill(element, value, mode, find);
  const { field, kind, wanted, texts, before, byKeys } = plan;
  if (kind !== "tick") requireReachable(plan);
  const answer = { kind, wanted, texts, before: kind === "slider" ? before : "", byKeys };
  if (kind === "editor") return answer;
  if (mode !== "insert" && kind === "text" && focusedElement() !== field && commitsOnBlur(field, [before])) {
    // A picker cannot parse text until the pop-up that its focus opens has been built.
    field.focus({ preventScroll: true });
    await letPageReact();
  }

  filling?.readBack.stop();
  const readBack = new ReadBack(selector, plan);
  const isThere = readBack.compare(plan).comparison === "same" && !onlyTakesKeys(plan, wanted);
  const isIdle = mode === "insert" ? value === "" : isThere && (mode === "replace" || kind !== "text" || !wanted);
  filling = { readBack, begunAt, isIdle, marks: tickStates(field), lastBox: field };
  if (kind !== "tick" && kind !== "picked") {
    const [hadFocus, replaces] = [focusedElement() === field, mode !== "insert" && !isIdle];
    prepareKeys(kind === "sections" ? sectionsOf(field)[0] : field, real && !isIdle, replaces, plan.edit);
    if (isField(field) && !replaces && (!hadFocus || field.selectionStart === null)) putCaretAtEnd(field);
  }
  if (!isIdle) {
    forgetFilled(field);
    readBack.start();
  }
  const clicked = kind === "tick" ? (tickTargetOf(field) ?? field) : element;
  const events = /** @type {const} */ (["keydown", "keypress", "keyup"]);
  return {
    ...answer,
    isIdle,
    /** What the worker clicks to tick the field, where that is not the given element. */
    standIn: clicked === element ? undefined : refOf(clicked),
    /** The key events that the page may be listening for. */
    heard: events.filter((type) => mayBeHeard(field, type)),
  };
}

/**
 * Lets the page take the keys so far, and readies it for more: in a section, or else where the widget has put the focus.
 * The browser runs no timer after a key until it has drawn, so a plain field pauses only if the page may have set one.
 * @param {{real: boolean, section?: number}} args
 */
async function continueFill({ real, section }) {
  const { readBack, lastBox, begunAt } = currentFill();
  const receipt = endWatch();
  const isPlain = readBack.plan.kind === "text" && !readBack.plan.byKeys;
  if (!isPlain || !pendingTimers([]).isComplete || hasInputSetTimer(begunAt, NEXT_KEY_MS)) await sleep();
  const widget = readBack.current();
  if (!widget || (real && receipt.arrival !== "landed")) return undefined;
  const { field, kind } = widget;
  const next =
    kind === "text" ? nextBox(field, lastBox) : kind === "sections" ? sectionsOf(field)[section ?? 0] : field;
  if (!next) return undefined;
  prepareKeys(next, real);
  currentFill().lastBox = next;
  return { receipt, held: kind === "slider" ? contentOf(widget) : "" };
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

/** Keeps watching a field that holds its value. @param {ReturnType<ReadBack["report"]>} report @param {boolean} isTentative */
function watchFilled(report, isTentative) {
  const { readBack } = currentFill();
  const widget = readBack.current();
  if (widget && report?.comparison !== "different" && !report?.onlyTakesKeys)
    rememberFilled(widget, readBack.plan.before, isTentative);
}

/** Gives the page its turn after the input. A page that does not listen and has set no timer needs none. */
async function awaitReaction() {
  const { readBack, begunAt } = currentFill();
  const { field } = readBack.plan;
  if (!mayBeHeard(field, "change") && !hasInputSetTimer(begunAt) && readBack.holdsValue()) return;
  await readBack.awaitValue();
  // A list of suggestions opens only after a pause in the typing.
  if (hasInputSetTimer(begunAt) && mayHaveUndeclaredList(readBack.plan)) await timersDone();
}

/** Reads the field back. `typed` says that real keys still wait for their receipt. @param {{typed: boolean}} args */
async function finishFill({ typed }) {
  const { readBack, isIdle, marks } = currentFill();
  const { field, kind, wanted, before } = readBack.plan;
  const receipt = kind === "tick" || kind === "picked" ? undefined : endWatch();
  if (typed && receipt?.arrival !== "landed") return { receipt, isStopped: true };
  // A box that has passed the focus on has had its change event.
  if (!isIdle && kind === "text") dispatchChangeOnce(!typed || focusedElement() === field);
  if (!isIdle) await awaitReaction();
  const [checked, aria] = tickStates(field);
  if (kind === "tick" && checked !== marks[0] && aria === marks[1]) staleAria.add(field);

  const report = readBack.report();
  const isOpen = !isIdle || isStillTentative(field);
  const isHeld = report?.comparison !== "different";
  const needsCommit = isOpen && isHeld && kind === "text" && commitsOnBlur(field, [before, wanted]);
  if (report && !isOpen && field.getAttribute("aria-expanded") !== "true") report.offersOptions = false;
  if (!isIdle && !needsCommit) watchFilled(report, Boolean(report?.offersOptions));
  return { report, needsCommit };
}

/** Says whether the answer to a request that the typing has started opens a list of suggestions. */
function awaitSuggestions() {
  const { readBack } = currentFill();
  return mayHaveUndeclaredList(readBack.plan) && until(() => readBack.hasOpenedList(), { ms: SUGGESTIONS_MS });
}

/** Reads what the field holds once it has committed, unless leaving it would lose the value. */
async function commitFill() {
  const { readBack } = currentFill();
  const field = /** @type {HTMLInputElement} */ (readBack.current()?.field ?? readBack.plan.field);
  const waitsFor = await reasonToStay(field);
  const report = waitsFor ? readBack.report() : await whileBlurred(field, () => readBack.report());
  watchFilled(report, Boolean(waitsFor));
  return { report, waitsFor };
}

export const fillOperations = { awaitSuggestions, continueFill, findReverts, finishFill, prepareFill };
export const fillInputs = { commitFill, fillByScript };
