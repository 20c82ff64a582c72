// The page's side of control_choose. It tells the worker which input comes next, until the choice is read back.
import { abridge } from "../../shared/strings.js";
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { focusedElement } from "../dom/drawn.js";
import { prepareKeys } from "../fill/keys.js";
import { requireUncovered } from "../input/covers.js";
import { requireEnabled } from "../input/pointer.js";
import { renderOutline } from "../outline/render.js";
import { refOf } from "../selectors/refs.js";
import { resolve } from "../selectors/resolve.js";
import { mention } from "../tree/names.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { Choice } from "./choice.js";
import { Field, openersIn, partsOf } from "./field.js";
import { InputChannel } from "./inputs.js";
import { openListAt } from "./list.js";
import { chooseInSelect, hasOptions } from "./native.js";
import { NoList, Popup } from "./popup.js";

const MAX_OUTLINE = 3000;

/** That of the choice under way. @type {InputChannel | undefined} */
let channel;

/** The widget that hides a select and stands beside it, if any. @param {Element} select */
function widgetFor(select) {
  const widget = select.ariaHidden === "true" ? select.nextElementSibling : null;
  return widget && openersIn(widget).length === 1 ? widget : undefined;
}

/** Checks the element, and begins to choose: in a list that stands open, in a native select, or in what the field opens. @param {Element} element @param {string[]} texts @param {InputChannel} inputs */
function startChoosing(element, texts, inputs) {
  requireEnabled(element);
  const inner = () => partsOf(element, "select:not([aria-hidden=true])").filter(isVisible);
  const selects = /** @type {HTMLSelectElement[]} */ (element instanceof HTMLSelectElement ? [element] : inner());
  const list = selects.length ? undefined : openListAt(element);
  if (list) return new Choice(list, inputs).choose(texts);
  const openers = openersIn(element).filter(
    (opener) => !selects.length || opener.matches("[role=combobox]:not(select)"),
  );
  if (selects.length + openers.length > 1 && !element.matches("[role=combobox], [aria-haspopup]"))
    throw new Failure("ambiguous", `${mention(element)} holds several fields. Nothing was changed. Give one of them.`);
  if (selects.length) {
    requireEnabled(selects[0]);
    requireUncovered(widgetFor(selects[0]) ?? selects[0]);
    return chooseInSelect(selects[0], texts, inputs);
  }
  const field = new Field(element);
  requireEnabled(field.opener);
  if (!isVisible(field.frame)) throw new Blocked("missing", `${mention(element)} is not visible`);
  if (field.opener instanceof HTMLButtonElement && field.opener.form && field.opener.matches("[type=submit]"))
    throw new Failure(
      "element_not_actionable",
      `${mention(element)} submits a form, and is no list. Nothing was done.`,
    );
  return new Choice(new Popup(field, texts, inputs), inputs).choose(texts);
}

/** @param {{selector: string, options: string[]}} args */
function beginChoice({ selector, options }) {
  const given = resolve(selector);
  const field = (given instanceof HTMLLabelElement && given.control) || given;
  // A widget may fetch options that its select lacks.
  const element = (field instanceof HTMLSelectElement && !hasOptions(field, options) && widgetFor(field)) || field;
  const inputs = new InputChannel();
  inputs.endWith(startChoosing(element, options, inputs));
  channel = inputs;
  return { target: mention(element) };
}

/** Says what the worker has to do next. @param {{obstacle?: string, hasStream: boolean}} args */
async function continueChoice({ obstacle, hasStream }) {
  if (!channel) throw new Replaced();
  channel.hasStream = hasStream;
  const next = await channel.next(obstacle).catch((error) => {
    if (!(error instanceof NoList)) throw error;
    const outlines = error.boxes.map((box) => renderOutline(readTree(box, { limit: MAX_OUTLINE }), refOf));
    throw new Failure(error.code, abridge([error.message, ...outlines].join("\n"), MAX_OUTLINE));
  });
  if (next.kind === "wait" || next.kind === "done") return next;
  return { kind: next.kind, isChoice: next.isChoice, link: next.link, text: next.kind === "type" ? next.text : "" };
}

function refToClick() {
  if (channel?.current?.kind !== "click") throw new Replaced();
  return refOf(channel.current.element);
}

/** Readies the list's search input for real keys that replace its text. */
function aimSearch() {
  if (channel?.current?.kind !== "type") throw new Replaced();
  prepareKeys(channel.current.field, true, true);
}

/** Gives the current input by script. */
function chooseByScript() {
  const input = channel?.current;
  if (input?.kind === "script") input.run();
  if (input?.kind !== "type") return;
  const { field, text } = input;
  field.focus({ preventScroll: true });
  if (focusedElement() !== field) throw new Blocked("unreachable", `${mention(field)} does not take the focus`);
  field.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

export const chooseOperations = { aimSearch, beginChoice, continueChoice, refToClick };
export const chooseInputs = { chooseByScript };
