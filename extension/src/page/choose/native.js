// Chooses in the browser's own select. Its pop-up takes no real input, so script sets it.
import { oneLine, searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { letPageReact } from "../fill/reaction.js";
import { mention } from "../tree/names.js";
import { bestFits, FIT, onlyOne } from "./match.js";
import { notKept, takesOnlyOne, withState } from "./verdict.js";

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
  const byValue = fit > FIT.part ? [] : options.filter(({ element }) => element.value === text);
  // A list may repeat its commonest options at the top.
  const repeats = Map.groupBy(byValue.length ? byValue : best, ({ element }) => element.value).values();
  const distinct = [...repeats].map((same) => same.find(({ element }) => element.selected) ?? same[0]);
  const named = distinct.map((one) => ({ ...one, text: [groupOf(one.element), one.text].filter(Boolean).join(" / ") }));
  return onlyOne(named, text, options).element;
}

/** @param {HTMLSelectElement} select @param {string[]} texts */
function wantedOptions(select, texts) {
  const all = [...select.options].filter((option) => !option.hidden || option.selected);
  if (select.multiple || texts.length === 1) return texts.map((text) => optionNamed(all, text));
  const group = all.filter((option) => searchable(groupOf(option)) === searchable(texts[0]));
  if (texts.length !== 2 || group.length === 0) throw takesOnlyOne();
  return [optionNamed(group, texts[1])];
}

/** Whether a select can answer for the texts. One that holds only what is chosen may lack a better fit than a part. @param {HTMLSelectElement} select @param {string[]} texts */
export function hasOptions(select, texts) {
  const options = [...select.options];
  const named = options.map(({ label }) => ({ text: oneLine(label), parts: [] }));
  const least = options.some(({ selected, value }) => value && !selected) ? FIT.part : FIT.whole;
  const has = (/** @type {string} */ text) =>
    bestFits(named, text).fit >= least || options.some(({ value }) => value === text);
  return (select.multiple ? texts : texts.slice(-1)).every(has);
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

/** @param {HTMLSelectElement} select @param {string[]} texts @param {import("./inputs.js").InputChannel} inputs @returns {Promise<import("./inputs.js").Outcome>} */
export async function chooseInSelect(select, texts, inputs) {
  const [target, before] = [mention(select), labelsOf(select.selectedOptions)];
  try {
    const asked = wantedOptions(select, texts);
    const wanted = [...select.options].filter((option) => asked.includes(option));
    const value = labelsOf(wanted);
    if (value === before && wanted.every((option) => option.selected)) return { target, value };
    await inputs.send({ kind: "script", run: () => setOptions(select, wanted), isChoice: true });
    await letPageReact();
    if (!select.isConnected) return { target, doubt: "The list went away after the choice, so it was not read back." };
    if (labelsOf(select.selectedOptions) === value) return { target, value };
    if (!select.multiple && select.selectedIndex <= 0 && !select.value)
      return { target, doubt: "The page cleared the list after the choice. It may have taken it, or refused it." };
    throw notKept(wanted.length);
  } catch (error) {
    throw error instanceof Failure ? withState(error, target, before, labelsOf(select.selectedOptions)) : error;
  }
}
