// Tells the worker when the browser's validation stops a form. The browser shows that only in a bubble outside the page.
import { early } from "../call/early.js";
import { focusedElement, rootOf } from "../dom/drawn.js";
import { sleep } from "../dom/timing.js";
import { nameOf } from "../tree/names.js";

const MAX_FIELDS = 20;

/** The click or the Enter that the page is dealing with, and the fields that were found invalid since. @type {{event: Event, fields: Set<HTMLInputElement>} | undefined} */
let attempt;

/** @param {Event} event */
function noteAttempt(event) {
  if (event instanceof KeyboardEvent && event.key !== "Enter") return;
  attempt = { event, fields: new Set() };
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
  const { event, fields } = attempt;
  // The browser validates once the click has been dispatched. Earlier than that, the page's script has asked.
  const isByBrowser = event.eventPhase === Event.NONE && performance.now() - event.timeStamp < 1000;
  if (!isByBrowser && event.eventPhase === Event.NONE) return;
  if (fields.add(/** @type {HTMLInputElement} */ (target)).size > 1) return;
  early.reporting = Promise.all([early.reporting, sleep()]).then(() => {
    forgetAttempt();
    // A script that only asks whether a field is valid has stopped nothing, and moves no focus.
    if (!isByBrowser && focusedElement() !== target) return;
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
