// Checks a value against a field that takes only certain ones: a select, a date, a checkbox or a slider.

import { abridge, oneLine } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { mention } from "../tree/names.js";

/** @type {Record<string, string>} */
export const PICKED_FORMATS = {
  date: "2025-12-31",
  time: "23:59",
  "datetime-local": "2025-12-31T23:59",
  month: "2025-12",
  week: "2025-W52",
  color: "#ff8800",
  range: "a number within its min, max and step",
};

/** @param {HTMLSelectElement} select @param {string} value */
export function optionFor(select, value) {
  const options = [...select.options];
  const label = oneLine(value);
  const exact = options.filter((one) => one.value === value || (label && oneLine(one.label) === label));
  const fitting = exact.length
    ? exact
    : options.filter((one) => oneLine(one.label).toLowerCase() === label.toLowerCase());
  const option = fitting.find((one) => !one.matches(":disabled")) ?? fitting[0];
  // In a list of months that counts from 0, "3" is both the label of March and the value of April.
  const other = fitting.find((one) => one.value !== option.value && !one.matches(":disabled"));
  if (other)
    throw new Failure(
      "ambiguous",
      `${JSON.stringify(abridge(value, 100))} is the label or the value of several options of ${mention(select)}. Nothing was changed. Use control_choose, which goes by the label.`,
    );
  if (!option) {
    const labels = abridge(options.map((one) => JSON.stringify(one.label)).join(", "), 1500);
    throw new Failure(
      "invalid_argument",
      `${mention(select)} has no option ${JSON.stringify(abridge(value, 100))}. Nothing was changed. Choose one of: ${labels}.`,
    );
  }
  if (option.matches(":disabled"))
    throw new Failure(
      "element_not_actionable",
      `The option ${JSON.stringify(option.label)} is disabled. Nothing was changed. Choose another.`,
    );
  return option;
}

/** Tries the value on a copy, so that a bad one costs the field nothing. @param {HTMLInputElement} input @param {string} value */
export function acceptedValue(input, value) {
  const probe = /** @type {HTMLInputElement} */ (input.cloneNode());
  probe.value = value;
  /** @type {Record<string, boolean>} */
  const accepted = {
    range: value !== "" && Number(probe.value) === Number(value),
    color: probe.value === value.toLowerCase(),
  };
  if (accepted[input.type] ?? (probe.value !== "" || value === "")) return probe.value;
  throw new Failure(
    "invalid_argument",
    `${mention(input)} is a ${input.type} field and does not accept this value. Nothing was changed. Give it like this: ${PICKED_FORMATS[input.type] ?? "12.5"}.`,
  );
}

/** The limit of its ARIA range that a value breaks, in words. @param {Element} field @param {string} value */
function brokenLimit(field, value) {
  const [least, most] = ["aria-valuemin", "aria-valuemax"].map((name) =>
    Number.parseFloat(field.getAttribute(name) ?? ""),
  );
  if (value === "") return undefined;
  if (Number(value) < least) return `at least ${least}`;
  return Number(value) > most ? `at most ${most}` : undefined;
}

/** Refuses a value outside the field's ARIA range. The field would take it now, and change it when it loses the focus. @param {Element} field @param {string} value */
export function requireInRange(field, value) {
  const limit = brokenLimit(field, value);
  if (limit)
    throw new Failure(
      "invalid_argument",
      `${mention(field)} takes ${limit}. Nothing was changed. Give a value in its range.`,
    );
}

/** @param {Element} element @param {string} value @param {boolean} now */
export function wantedTick(element, value, now) {
  if (value !== "true" && value !== "false")
    throw new Failure(
      "invalid_argument",
      `${mention(element)} is ticked or not. Nothing was changed. Give the value "true" or "false".`,
    );
  if (value === "false" && now && element.matches("[type=radio], [role=radio]")) {
    throw new Failure(
      "element_not_actionable",
      `${mention(element)} is a radio button, which cannot be unticked. Nothing was changed. Tick another of its group.`,
    );
  }
  return value === "true";
}

/** Splits a date or time into the text of each section. @param {Element} field @param {Element[]} sections @param {string} value @param {string} shown */
export function sectionTexts(field, sections, value, shown) {
  if (value === "") return sections.map(() => "");
  const texts = value.match(/\d+|[a-z]+|[上下]午/gi) ?? [];
  const name = (/** @type {Element} */ section) => section.getAttribute("aria-label") ?? "part";
  if (texts.length !== sections.length || sections.some((section, index) => brokenLimit(section, texts[index]))) {
    throw new Failure(
      "invalid_argument",
      `${mention(field)} does not accept this value. Nothing was changed. Give its parts as it shows them (${abridge(shown, 60)}): ${sections.map(name).join(", ")}.`,
    );
  }
  return [...texts];
}
