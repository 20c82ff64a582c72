// The page's side of control_choose. It tells the worker which input comes next, until the choice is read back.

import { Blocked, Failure, Replaced } from "../call/failure.js";
import { focusedElement, walk } from "../dom/drawn.js";
import { requireUncovered } from "../input/covers.js";
import { requireEnabled } from "../input/pointer.js";
import { watchInput } from "../input/watch.js";
import { refOf } from "../selectors/refs.js";
import { resolve } from "../selectors/resolve.js";
import { mention } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { Dropdown } from "./dropdown.js";
import { Errands } from "./errands.js";
import { Field, openersIn } from "./field.js";
import { chooseInline, inlineListAt } from "./inline.js";
import { chooseInSelect } from "./native.js";

/** The choice under way. @type {Errands | undefined} */
let choosing;

/** @param {Element} element */
function selectsIn(element) {
  if (element instanceof HTMLSelectElement) return [element];
  /** @type {HTMLSelectElement[]} */
  const selects = [];
  walk(element, (inner) => {
    if (inner instanceof HTMLSelectElement && inner.ariaHidden !== "true" && isVisible(inner)) selects.push(inner);
    return true;
  });
  return selects;
}

/** Checks the element, and returns the work of choosing in it. @param {Element} element @param {string[]} texts @param {Errands} errands */
function planChoice(element, texts, errands) {
  requireEnabled(element);
  const selects = selectsIn(element);
  const list = selects.length ? undefined : inlineListAt(element);
  if (list) return () => chooseInline(element, list, texts, errands);
  const openers = openersIn(element).filter((opener) => !selects.length || opener.matches("[role=combobox]"));
  if (selects.length + openers.length > 1 && !element.matches("[role=combobox], [aria-haspopup]"))
    throw new Failure("ambiguous", `${mention(element)} holds several fields. Nothing was changed. Give one of them.`);
  if (selects.length) {
    requireEnabled(selects[0]);
    requireUncovered(selects[0]);
    return () => chooseInSelect(selects[0], texts, errands);
  }
  const field = new Field(element);
  requireEnabled(field.opener);
  if (!isVisible(field.frame)) throw new Blocked("missing", `${mention(element)} is not visible`);
  if (field.opener instanceof HTMLButtonElement && field.opener.form && field.opener.matches("[type=submit]"))
    throw new Failure(
      "element_not_actionable",
      `${mention(element)} submits a form, and is no list. Nothing was done.`,
    );
  return () => new Dropdown(field, errands).choose(texts);
}

/** @param {{selector: string, options: string[]}} args */
function beginChoice({ selector, options }) {
  const given = resolve(selector);
  const element = (given instanceof HTMLLabelElement && given.control) || given;
  const errands = new Errands();
  const work = planChoice(element, options, errands);
  choosing = errands;
  errands.endWith(work());
  return { target: mention(element) };
}

/** Says what the worker has to do next. @param {{obstacle?: string}} args */
async function continueChoice({ obstacle }) {
  if (!choosing) throw new Replaced();
  const turn = await choosing.take(obstacle);
  if (turn.kind === "wait" || turn.kind === "done") return turn;
  return { kind: turn.kind, isChoice: Boolean(turn.isChoice), text: turn.kind === "type" ? turn.text : "" };
}

function refToClick() {
  const errand = choosing?.current;
  if (errand?.kind !== "click") throw new Replaced();
  return refOf(errand.element);
}

/** Readies the list's search input for text that replaces its own. @param {{real: boolean}} args */
function aimSearch({ real }) {
  const errand = choosing?.current;
  if (errand?.kind !== "type") throw new Replaced();
  const { field } = errand;
  field.focus({ preventScroll: true });
  const hasFocus = () => focusedElement() === field;
  if (!hasFocus()) throw new Blocked("unreachable", `${mention(field)} does not take the focus`);
  field.select();
  if (real) watchInput(field, ["keydown", "keypress", "beforeinput", "keyup"], hasFocus);
  return {};
}

/** Gives the input of the errand under way by script. */
function chooseByScript() {
  const errand = choosing?.current;
  if (errand?.kind === "script") errand.run();
  else if (errand?.kind === "type" && focusedElement() === errand.field)
    document.execCommand(errand.text ? "insertText" : "delete", false, errand.text);
  return {};
}

export const chooseOperations = { aimSearch, beginChoice, continueChoice, refToClick };
export const chooseInputs = { chooseByScript };
