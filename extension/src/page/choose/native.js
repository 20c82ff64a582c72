// Chooses in the browser's own select. Its pop-up takes no real input, so script sets it.

import { oneLine } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { sleep } from "../dom/timing.js";
import { mention } from "../tree/names.js";
import { bestFits, FIT, quoted } from "./match.js";
import { ambiguous, disabled, missing, takesOnlyOne, withOutcome } from "./refusals.js";

/** A page that refuses a choice puts the old one back within this time. */
const REVERT_MS = 60;

/** @param {HTMLOptionElement} option */
function groupOf(option) {
  return oneLine(option.closest("optgroup")?.label);
}

/** @param {HTMLOptionElement[]} among @param {string} text */
function optionNamed(among, text) {
  const options = among.map((element) => {
    return { element, text: oneLine(element.label), parts: [], isDisabled: element.matches(":disabled") };
  });
  const { fit, best } = bestFits(options, text);
  const byValue = fit < FIT.whole ? options.filter(({ element }) => element.value === text) : [];
  const fitting = best.length && fit > FIT.part ? best : byValue.length ? byValue : best;
  const [first] = fitting;
  if (!first)
    throw missing(
      text,
      options.map((option) => option.text),
    );
  // A list may repeat its commonest options at the top.
  if (fitting.some(({ element }) => element.value !== first.element.value)) {
    const names = fitting.map((one) => [groupOf(one.element), one.text].filter(Boolean).join(" / "));
    throw ambiguous(
      text,
      names.map((name) => quoted([name])),
    );
  }
  if (first.isDisabled) throw disabled(first.text, options);
  return (fitting.find(({ element }) => element.selected) ?? first).element;
}

/** @param {HTMLSelectElement} select @param {string[]} texts */
function wantedOptions(select, texts) {
  const all = [...select.options].filter((option) => !option.hidden || option.selected);
  if (select.multiple || texts.length === 1) return texts.map((text) => optionNamed(all, text));
  const group = all.filter((option) => bestFits([{ text: groupOf(option), parts: [] }], texts[0]).fit === FIT.whole);
  if (texts.length !== 2 || group.length === 0) throw takesOnlyOne();
  return [optionNamed(group, texts[1])];
}

/** @param {Iterable<HTMLOptionElement>} options */
function labelsOf(options) {
  return [...options].map(({ label }) => oneLine(label)).join(", ");
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} wanted */
function setOptions(select, wanted) {
  select.focus({ preventScroll: true });
  if (select.multiple) for (const option of select.options) option.selected = wanted.includes(option);
  else select.selectedIndex = wanted[0].index;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** @param {HTMLSelectElement} select @param {string[]} texts @param {import("./errands.js").Errands} errands @returns {Promise<import("./errands.js").Outcome>} */
export async function chooseInSelect(select, texts, errands) {
  const [target, before] = [mention(select), labelsOf(select.selectedOptions)];
  try {
    const asked = wantedOptions(select, texts);
    const wanted = [...select.options].filter((option) => asked.includes(option));
    const value = labelsOf(wanted);
    if (value === before && wanted.every((option) => option.selected)) return { target, value };
    await errands.ask({ kind: "script", run: () => setOptions(select, wanted), isChoice: true });
    await sleep(REVERT_MS);
    if (!select.isConnected) return { target, doubt: "The list went away after the choice, so it was not read back." };
    if (labelsOf(select.selectedOptions) === value) return { target, value };
    if (!select.multiple && select.selectedIndex <= 0 && !select.value)
      return { target, doubt: "The page cleared the list after the choice. It may have taken it, or refused it." };
    throw new Failure("element_not_actionable", "The page did not keep the choice. Read it to see why.");
  } catch (error) {
    throw error instanceof Failure ? withOutcome(error, target, before, labelsOf(select.selectedOptions)) : error;
  }
}
