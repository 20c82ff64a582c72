// Hands a file input to the debugger, which alone can give it files.

import { Failure } from "../call/failure.js";
import { closestDrawn, walk } from "../dom/drawn.js";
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

/** How to give files to an element that is no file input, in the order to try. @param {Element} element @param {boolean} hasFolder @returns {("click" | "drop")[]} */
function waysInto(element, hasFolder) {
  const isButton = closestDrawn(element, (outer) => outer.matches("button, a[href], label, input, summary"));
  // A drop on a plain button could reach a handler for the whole page, which is another uploader.
  if (isButton && !/drop|drag|拖/i.test(isButton.textContent)) return ["click"];
  const looksClickable =
    isButton || getComputedStyle(element).cursor === "pointer" || element.matches("[role=button], [onclick]");
  // The chooser of a drop zone seldom takes a folder.
  return looksClickable && !hasFolder ? ["click", "drop"] : ["drop", "click"];
}

/** Tells the guard, and what watches a drop, that an upload begins or has ended. @param {boolean} isUnderWay */
function announce(isUnderWay) {
  dispatchEvent(new CustomEvent("cubby-upload", { detail: isUnderWay }));
}

/**
 * Marks a file input with an attribute that the debugger can search for, or else says how to try the element.
 * @param {{selector: string, mark: string, count: number, hasFolder: boolean}} args
 */
export function markFileInput({ selector, mark, count, hasFolder }) {
  const element = resolve(selector);
  const input = fileInputOf(element);
  marked = undefined;
  // A drop zone may take a folder that its own input cannot.
  const isZone = hasFolder && !input?.webkitdirectory && !element.matches("input, label");
  if (!input || isZone) {
    announce(true);
    return { ways: input ? /** @type {const} */ (["drop"]) : waysInto(element, hasFolder) };
  }
  requireEnabled(input);
  refuseIfCovered(input);
  if (count > 1 && !input.multiple && !input.webkitdirectory)
    throw new Failure("invalid_argument", `${mention(input)} takes one file. Give one path.`);
  const current = { input, mark, names: /** @type {string[]} */ ([]) };
  marked = current;
  input.setAttribute(mark, "");
  // Pages often empty the input as soon as they have its files.
  const noteFiles = () => {
    current.names = [...(input.files ?? [])].map((file) => file.name);
  };
  input.getRootNode().addEventListener("input", noteFiles, { capture: true, once: true });
  return { ways: undefined };
}

/** Returns the names of the files that the input was given. */
export function unmarkFileInput() {
  announce(false);
  if (!marked) return { names: undefined };
  marked.input.removeAttribute(marked.mark);
  // A page can keep the input event from the listener above.
  return { names: marked.names.length ? marked.names : [...(marked.input.files ?? [])].map(({ name }) => name) };
}
