// Keeps `changes` from repeating the long texts that the call has just filled in. Nothing here touches the page.
import { abridge } from "../../shared/strings.js";
import { LONGEST_ECHO } from "../protocol.js";

const START_CHARS = 40;
/** The end of a control's mark, its value, and the start of its states. */
const VALUE = /(@\d+\]=)("(?:\\.|[^"\\\n])*")(\{?)/g;

/** @param {string} changes @param {string[]} filled the values that the call sent */
export function withoutEchoes(changes, filled) {
  const long = filled.filter((value) => value.length > LONGEST_ECHO);
  if (long.length === 0) return changes;
  return changes.replace(VALUE, (whole, mark, quoted, brace, at) => {
    const isCut = brace && /^[^}]*\bpartial\b/.test(changes.slice(at + whole.length)) && quoted.endsWith('…"');
    const isEcho = (/** @type {string} */ value) =>
      isCut ? JSON.stringify(value).startsWith(quoted.slice(0, -2)) : JSON.stringify(value) === quoted;
    if (!long.some(isEcho)) return whole;
    const start = mark + JSON.stringify(abridge(JSON.parse(quoted), START_CHARS));
    // Of a value that was cut, the rest has not been compared.
    return isCut ? `${start}{` : `${start}{as filled${brace ? ", " : "}"}`;
  });
}
