// Hands a file input to the debugger, which alone can give it files.

import { Failure } from "../call/failure.js";
import { walk } from "../dom/drawn.js";
import { resolve } from "../selectors/resolve.js";
import { mention } from "../tree/names.js";
import { refuseIfCovered } from "./covers.js";
import { requireEnabled } from "./pointer.js";

/** The file input that an element stands for: itself, its label's, or the only one inside it. @param {Element} element */
function fileInputOf(element) {
  /** @type {Element[]} */
  const inputs = [];
  walk((element instanceof HTMLLabelElement && element.control) || element, (inner) => {
    if (inner.matches("input[type=file]")) inputs.push(inner);
    return true;
  });
  return inputs.length === 1 ? /** @type {HTMLInputElement} */ (inputs[0]) : undefined;
}

/** @type {{input: HTMLInputElement, mark: string, names: string[]} | undefined} */
let marked;

/** Marks the input with an attribute that the debugger can search for. @param {{selector: string, mark: string, count: number}} args */
export function markFileInput({ selector, mark, count }) {
  const input = fileInputOf(resolve(selector));
  if (!input) return { isInput: false };
  requireEnabled(input);
  refuseIfCovered(input);
  if (count > 1 && !input.multiple)
    throw new Failure("invalid_argument", `${mention(input)} takes one file. Give one path.`);
  const current = { input, mark, names: /** @type {string[]} */ ([]) };
  marked = current;
  input.setAttribute(mark, "");
  // Pages often empty the input as soon as they have its files.
  const noteFiles = () => {
    current.names = [...(input.files ?? [])].map((file) => file.name);
  };
  input.getRootNode().addEventListener("input", noteFiles, { capture: true, once: true });
  return { isInput: true };
}

/** Returns the names of the files that the input was given. */
export function unmarkFileInput() {
  marked?.input.removeAttribute(marked.mark);
  // A page can keep the input event from the listener above.
  return { names: marked?.names.length ? marked.names : [...(marked?.input.files ?? [])].map(({ name }) => name) };
}
