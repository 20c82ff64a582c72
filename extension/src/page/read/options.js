// What a read says of a select's options.
import { abridge } from "../../shared/strings.js";

const MAX_OPTIONS = 30;
const MAX_LABEL = 60;

/** The first options, led by those that a query has found. @param {HTMLSelectElement} select @param {HTMLOptionElement[]} [found] */
export function describeOptions(select, found = []) {
  const first = Array.prototype.slice.call(select.options, 0, MAX_OPTIONS);
  const shown = [...new Set([...found, ...first])].slice(0, MAX_OPTIONS);
  return {
    options: shown.map((option) => abridge(option.label, MAX_LABEL)),
    moreOptions: select.options.length - shown.length || undefined,
  };
}

/** Stands in the page's text for a select with very many options. @param {HTMLSelectElement} select */
export function fewOptionsOf(select) {
  const { options, moreOptions } = describeOptions(select);
  return `${options.join("\n")}\n[${moreOptions} more options, which query finds]`;
}
