// Chooses in a list that stands open in the page, such as a radio group. Each option shows its own state.

import { Failure } from "../call/failure.js";
import { encloses, rootOf } from "../dom/drawn.js";
import { awaitPaints } from "../dom/timing.js";
import { wrappersOf } from "../fill/widgets.js";
import { isControl } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { until } from "./errands.js";
import { Field, listHangingFrom, openersIn } from "./field.js";
import { Finder, followPath } from "./find.js";
import * as read from "./options.js";
import { Popup } from "./popup.js";
import { takesOnlyOne, withOutcome } from "./refusals.js";

/** @typedef {import("./options.js").Option} Option */
/** @typedef {import("./find.js").List} List */

const RADIO = "[type=radio], [role=radio]";
const SHOW_MS = 1000;

/** The radio buttons or checkboxes that belong with this one. @param {Element} tick */
function groupOf(tick) {
  if (tick instanceof HTMLInputElement && tick.name) {
    const inputs = [...rootOf(tick).querySelectorAll("input")];
    return inputs.filter(({ name, form, type }) => name === tick.name && form === tick.form && type === tick.type);
  }
  const group = tick.closest("[role=radiogroup], [role=group], fieldset");
  return (group ? [group] : wrappersOf(tick)).map(read.ticksIn).find((ticks) => ticks.length > 1) ?? [tick];
}

/** Options without roles stand one below the other, or are controls side by side. A field's tags are neither. @param {Option[]} options */
function looksLikeList(options) {
  const [first, second] = options.slice(-2).map(({ element }) => element);
  if (!second || first.localName !== second.localName || first.parentNode !== second.parentNode) return false;
  const isBelow = second.getBoundingClientRect().top >= first.getBoundingClientRect().bottom - 2;
  return (isControl(first) && isControl(second)) || (isBelow && (options.length > 2 || first.matches("li")));
}

/** The open list that an element is, or undefined if it has to be opened. @param {Element} element @returns {List | undefined} */
export function inlineListAt(element) {
  const roots = () => [element];
  if (element.matches(read.TICK) && !element.matches("[aria-haspopup], [aria-expanded]"))
    return { roots, options: () => read.tickOptions(groupOf(element)) };
  const isDeclared = element.matches("[role=listbox], [role=menu], [role=menubar], [role=tree], [role=radiogroup]");
  const opensList = (/** @type {Element} */ opener) => opener.matches("[role=combobox], [aria-haspopup], [readonly]");
  if (!isDeclared && (element.matches("button") || openersIn(element).some(opensList))) return undefined;
  if (!isDeclared && listHangingFrom(element)) return undefined;
  const options = read.optionsIn([element]);
  const hasRoles = options.some((option) => option.element.matches(read.DECLARED_OPTION));
  if (!hasRoles && read.ticksIn(element).length > 0)
    return { roots, options: () => read.tickOptions(read.ticksIn(element)) };
  const isList = isDeclared || hasRoles || (openersIn(element).length === 0 && looksLikeList(options));
  return isList ? { roots, options: () => read.optionsIn([element]) } : undefined;
}

/** @param {Element} element @param {List} list @param {string[]} texts @param {import("./errands.js").Errands} errands @returns {Promise<import("./errands.js").Outcome>} */
export async function chooseInline(element, list, texts, errands) {
  /** What the latest branch may have opened outside the list, as the item of a menu bar does. @type {Popup | undefined} */
  let popup;
  const outside = () => popup?.roots().filter((root) => !encloses(element, root)) ?? [];
  const finder = new Finder(
    {
      roots: () => [...list.roots(), ...outside()],
      options: () => (outside().length ? read.optionsIn(outside()) : list.options()),
    },
    errands,
  );
  const chosen = () => {
    const options = list.options();
    const marked = options.filter(read.isMarked);
    return marked.length ? marked : options.filter(read.looksCurrent);
  };
  const value = () =>
    chosen()
      .map(({ text }) => text)
      .join(", ");
  const isChosen = (/** @type {Option} */ { element, text }) =>
    chosen().some((one) => one.text === text && (one.element === element || !element.isConnected));
  const [target, before] = [mention(element), value()];
  /** Clicks an option, and says whether its state followed. @param {Option} option */
  const toggle = async (option) => {
    const was = isChosen(option);
    await errands.ask({ kind: "click", element: option.face, isChoice: true });
    await awaitPaints(2);
    return until(SHOW_MS, () => isChosen(option) !== was);
  };
  const expand = async (/** @type {Option} */ branch) => {
    if (branch.element.matches("[role=menuitem]")) popup = new Popup(new Field(branch.element), errands);
    if (read.isExpanded(branch)) return popup?.adoptHanging();
    popup?.expectMore();
    await errands.ask({ kind: "click", element: read.expanderOf(branch) ?? branch.face });
    await until(SHOW_MS, () => outside().length || read.isExpanded(branch) || !popup);
    await popup?.settle();
  };
  try {
    const first = await finder.find(texts[0], { mayLead: texts.length > 1 });
    const isPath = texts.length > 1 && read.isBranch(first);
    const wanted = [isPath ? await followPath(finder, first, texts.slice(1), expand) : first];
    for (const text of isPath ? [] : texts.slice(1)) wanted.push(await finder.find(text));
    if (wanted.length > 1 && first.element.matches(RADIO)) throw takesOnlyOne();
    for (const planned of wanted) {
      const option = wanted.length > 1 ? await finder.find(planned.text) : planned;
      if (isChosen(option) || (await toggle(option))) continue;
      const showsState = read.isTicked(option) !== undefined || option.element.hasAttribute("aria-selected");
      if (!showsState || !option.element.checkVisibility())
        return { target, doubt: "The option was clicked, and the list does not show whether it is chosen." };
      throw new Failure("element_not_actionable", "The page did not keep the choice. Read it to see why.");
    }
    // A radio button cannot be unticked, and one that is still ticked belongs to another group.
    const isExtra = (/** @type {Option} */ one) =>
      !wanted.some(({ text }) => text === one.text) &&
      !one.element.matches(RADIO) &&
      !wanted[0].element.matches(RADIO) &&
      !read.isBranch(one);
    for (const extra of isPath ? [] : chosen().filter(isExtra))
      if (isChosen(extra) && !extra.isDisabled) await toggle(extra);
    const isLost = (/** @type {Option} */ option) =>
      list.options().some(({ text }) => text === option.text) && !isChosen(option);
    if (wanted.some(isLost) || (!isPath && chosen().some(isExtra)))
      throw new Failure("element_not_actionable", "The list did not keep exactly these options. It may take only one.");
    return { target, value: value() };
  } catch (error) {
    throw error instanceof Failure ? withOutcome(error, target, before, value()) : error;
  }
}
