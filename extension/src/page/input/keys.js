// The page's side of a key press.

import { Blocked, Descend, Failure } from "../call/failure.js";
import { noteTarget } from "../call/recordname.js";
import { imitateClipboardKey, prepareClipboardKey } from "../call/turn.js";
import { encloses, focusedElement, isFrame } from "../dom/drawn.js";
import { dispatchKey } from "../dom/events.js";
import { editorAround, inputOf, isEditable } from "../editor/find.js";
import { resolve } from "../selectors/resolve.js";
import { isField, isReadOnly } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { refuseIfCovered } from "./covers.js";
import { requireEnabled } from "./pointer.js";
import { watchInput } from "./watch.js";

/** The keys of a fill have no `key`, since the fill has checked its field for covers. @typedef {{selector?: string, key?: string, edits: boolean, clipboard?: import("../call/turn.js").ClipboardKey}} KeyTarget */

/** These lead away from an element, and are how a person gets out from under a cover. */
const LEAVING_KEYS = /^(Escape|Tab)$/;

/** A code editor is listed by its visible box, and takes its keys through an input that nobody sees. @param {Element} element */
function keyTargetOf(element) {
  const editor = isEditable(element) ? null : editorAround(element);
  return editor ? inputOf(editor) : element;
}

/** Focuses the element that gets the key. @param {KeyTarget} args */
function focusKeyTarget({ selector, key, edits }) {
  const element = selector ? keyTargetOf(resolve(selector)) : (focusedElement() ?? document.documentElement);
  if (isFrame(element)) throw new Descend(element);
  requireEnabled(noteTarget(element));
  if (edits && isReadOnly(element)) {
    throw new Failure(
      "element_not_actionable",
      `${mention(element)} is read-only, so the key would change nothing. Look for a control that edits it.`,
    );
  }
  const focused = focusedElement();
  // Arrows and shortcuts that name no element may be meant for what has opened over the focused one.
  const isForElement = selector ? !LEAVING_KEYS.test(key ?? "") : edits || key === "Enter" || key === " ";
  if (key && isForElement) refuseIfCovered(element);
  if (!selector || element === focused || !(element instanceof HTMLElement || element instanceof SVGElement))
    return element;
  if (element === document.body && focused instanceof HTMLElement) focused.blur();
  element.focus();
  // focus() leaves the caret at the start, where a person would have clicked behind the text.
  if (isField(element) && !editorAround(element) && element.selectionStart === 0 && element.selectionEnd === 0) {
    element.setSelectionRange(element.value.length, element.value.length);
  }
  return element;
}

/** @param {KeyTarget} args */
export function checkKeyTarget(args) {
  focusKeyTarget(args);
  return {};
}

/** Without the guard, the key would use the person's clipboard. @param {KeyTarget} args */
function requireGuard({ clipboard }) {
  if (clipboard && !prepareClipboardKey(clipboard))
    throw new Failure(
      "page_not_accessible",
      "This page runs no scripts, so your clipboard cannot stand in for the user's. Nothing was done. Use control_page or control_fill.",
    );
}

/** Prepares a trusted key. @param {KeyTarget} args */
export function aimKey(args) {
  const element = focusKeyTarget(args);
  const hasFocus = () => !args.selector || encloses(element, focusedElement());
  // Real keys go only where the focus is. One that can take the focus, and has not, is kept from it by the page.
  const takesNoKeys = () => Reflect.get(element, "tabIndex") < 0 && !isEditable(element) && element.checkVisibility();
  if (!hasFocus())
    throw new Blocked(takesNoKeys() ? "takesNoKeys" : "unreachable", `${mention(element)} does not take the focus`);
  requireGuard(args);
  watchInput(element, ["keydown", "keypress", "keyup"], hasFocus);
  return {};
}

/** @param {KeyTarget & {init: KeyboardEventInit, text: string}} args */
export function pressByScript(args) {
  const { init, text } = args;
  const element = focusKeyTarget(args);
  const send = (/** @type {string} */ type, extra = {}) =>
    dispatchKey(element, type, { view: window, ...init, ...extra });
  requireGuard(args);
  const charCode = text.codePointAt(0) ?? 0;
  const proceeds = send("keydown") && send("keypress", text ? { charCode, keyCode: charCode, which: charCode } : {});
  if (proceeds && text) imitateKey(element, text);
  if (proceeds && args.clipboard) imitateClipboardKey(args.clipboard);
  send("keyup");
  return {};
}

/** Does what the browser would do for the key, since scripted events have no default action. @param {Element} element @param {string} text */
function imitateKey(element, text) {
  if (text === "\r" && element instanceof HTMLInputElement) {
    const submitter = [...(element.form?.elements ?? [])].find((control) => Reflect.get(control, "type") === "submit");
    if (submitter instanceof HTMLElement) submitter.click();
    else element.form?.requestSubmit();
  } else if (text === "\r" && element instanceof HTMLElement && element.matches("button, a[href], summary")) {
    element.click();
  } else if ((isField(element) || isEditable(element)) && focusedElement() === element) {
    document.execCommand("insertText", false, text === "\r" ? "\n" : text);
  }
}
