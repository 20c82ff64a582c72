// Tells the worker when the browser's validation stops a form. The browser shows that only in a bubble outside the page.
import { early } from "../call/early.js";
import { focusedElement, rootOf } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { nameOf } from "../tree/names.js";

const MAX_FIELDS = 20;

/** The click or the Enter that the page is dealing with, the form that it sends, and the fields that were found invalid since. @type {{event: Event, form?: HTMLFormElement | null, fields: Set<HTMLInputElement>} | undefined} */
let attempt;

/** @param {Event} event */
function noteAttempt(event) {
  if (event instanceof KeyboardEvent && event.key !== "Enter") return;
  const senders = event instanceof KeyboardEvent ? "input" : "button:not([type=button]), [type=submit], [type=image]";
  const sender = event.composedPath().find((node) => node instanceof Element && node.matches(senders));
  attempt = { event, form: /** @type {HTMLInputElement | undefined} */ (sender)?.form, fields: new Set() };
  // These events do not leave a shadow root.
  const [target] = event.composedPath();
  for (const root of [window, target instanceof Node ? rootOf(target) : window]) {
    root.addEventListener("invalid", noteInvalid, true);
    root.addEventListener("submit", forgetAttempt, true);
  }
}

function forgetAttempt() {
  attempt = undefined;
}

/** @param {Event} event */
function noteInvalid({ isTrusted, target }) {
  if (!attempt || !early || !isTrusted) return;
  const { event, form, fields } = attempt;
  const isDispatched = event.eventPhase === Event.NONE;
  if (isDispatched && performance.now() - event.timeStamp > 1000) return;
  // The browser validates once the click that sends a form has been dispatched. Otherwise the page's script has asked.
  const isByBrowser = isDispatched && Boolean(form) && !event.defaultPrevented;
  if (fields.add(/** @type {HTMLInputElement} */ (target)).size > 1) return;
  const focusedBefore = focusedElement();
  early.reporting = Promise.all([early.reporting, sleep()]).then(() => {
    forgetAttempt();
    // A script that only asks whether a field is valid has stopped nothing, and moves no focus.
    const focused = /** @type {HTMLInputElement} */ (focusedElement());
    const isPointedOut = fields.has(focused) && (focused !== focusedBefore || event instanceof KeyboardEvent);
    if (!isByBrowser && !isPointedOut) return;
    const invalid = [...fields].slice(0, MAX_FIELDS).map((field) => ({
      name: (nameOf(field) || field.name).slice(0, 200),
      message: [field.validationMessage, field.validity.patternMismatch ? field.title : ""]
        .join(" ")
        .trim()
        .slice(0, 300),
    }));
    return early?.report({ type: "invalid", invalid });
  });
}

/** It can be called again and again. */
export function listenForValidation() {
  for (const type of ["click", "keydown"]) addEventListener(type, noteAttempt, true);
}
