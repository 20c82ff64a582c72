// The one dialog: a few fields, and work that shows its progress and can be cancelled.

import { messageOf, tell } from "./actions.js";
import { h, inputOf } from "./dom.js";
import { redraw } from "./store.js";
import { t } from "./words.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {string} intro
 * @property {string} accept
 * @property {() => import("./dom.js").Child} [fields]
 * @property {boolean} [isDangerous]
 * @property {(options: import("./session.js").Options) => Promise<unknown>} submit After a failure the dialog stays.
 */

/** @type {(Dialog & {work?: AbortController, share?: number, mistake?: string, isTooLate?: boolean}) | undefined} */
let shown;

/** @param {Dialog} dialog */
export function show(dialog, startsAtOnce = false) {
  shown = dialog;
  if (startsAtOnce) submit();
  redraw();
}

/** Stops the work, and stays to say how that ended. A second Cancel does not wait for that. */
function cancel() {
  if (!shown?.work || shown.work.signal.aborted) return close();
  shown.work.abort();
  redraw();
}

function close() {
  shown = undefined;
  document.querySelector("dialog")?.close(); // this gives the focus back
  redraw();
}

async function submit() {
  const dialog = shown;
  if (!dialog || dialog.work || dialog.isTooLate) return;
  Object.assign(dialog, { mistake: undefined, share: undefined });
  dialog.work = new AbortController();
  redraw();
  const onProgress = (/** @type {number} */ share) => {
    dialog.share = share;
    redraw();
  };
  const { signal } = dialog.work;
  try {
    await dialog.submit({ signal, onProgress });
    Object.assign(dialog, {
      isTooLate: signal.aborted,
      mistake: signal.aborted ? t("It was too late to cancel, so this has been done.") : undefined,
    });
  } catch (error) {
    const hasStopped = signal.aborted && error instanceof Error && error.cause === "cancelled";
    dialog.mistake = hasStopped ? undefined : messageOf(error);
  }
  dialog.work = undefined;
  if (shown === dialog && !dialog.mistake) close();
  else if (shown !== dialog && dialog.mistake) tell(`${dialog.title}\n${dialog.mistake}`, "failure");
  redraw();
}

export function dialogShape() {
  if (!shown) return undefined;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const oncancel = (/** @type {Event} */ event) => {
    event.preventDefault();
    cancel();
  };
  const oninput = () => {
    if (shown && !shown.isTooLate) shown.mistake = undefined; // it was about what the fields held before
    redraw();
  };
  const isCancelling = shown.work?.signal.aborted;
  const progress = { "aria-label": shown.title, "--share": shown.share, role: "progressbar" };
  const percent = shown.share === undefined ? undefined : Math.round(shown.share * 100);
  return h(
    "dialog",
    { key: "dialog", "aria-labelledby": "dialog-title", "aria-describedby": "dialog-intro", oncancel, onclose: redraw },
    h(
      "form",
      { onsubmit, oninput },
      h("h2", { id: "dialog-title" }, shown.title),
      h("p.muted", { id: "dialog-intro" }, shown.intro),
      h("div.fields", {}, shown.fields?.()),
      shown.mistake && h("p.mistake", { role: "alert" }, shown.mistake),
      isCancelling && h("p.muted", { role: "status" }, t("Cancelling…")),
      shown.work && h("div.progress", { ...progress, "aria-valuenow": percent }),
      h(
        "div.tools",
        {},
        h(
          "button.button",
          { type: "button", onclick: cancel },
          isCancelling || shown.isTooLate ? t("Close") : t("Cancel"),
        ),
        !shown.isTooLate &&
          h(`button.button.${shown.isDangerous ? "danger" : "primary"}`, { "aria-busy": !!shown.work }, shown.accept),
      ),
    ),
  );
}

/** Makes a dialog that has just been drawn modal. */
export function raiseDialog() {
  const dialog = document.querySelector("dialog");
  if (!dialog || dialog.open) return;
  dialog.showModal();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/**
 * A dialog's text field, which writes into `values`.
 * @template {string} Name
 * @param {Record<Name, string>} values
 * @param {Name} name
 * @param {string} label
 * @param {string} [placeholder]
 */
export function dialogField(values, name, label, placeholder) {
  const oninput = (/** @type {Event} */ event) => {
    values[name] = inputOf(event).value;
  };
  const props = { value: values[name], placeholder, oninput, autocomplete: "off", spellcheck: "false" };
  return h("label.field", {}, h("span.label", {}, label), h("input", props));
}
