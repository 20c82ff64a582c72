// The one dialog: a few fields, and work that shows its progress and can be cancelled.

import { messageOf } from "./actions.js";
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

/** @type {(Dialog & {work?: AbortController, share?: number, mistake?: string}) | undefined} */
let shown;

/** @param {Dialog} dialog */
export function show(dialog, startsAtOnce = false) {
  shown = dialog;
  if (startsAtOnce) submit();
  redraw();
}

function close() {
  shown?.work?.abort();
  shown = undefined;
  document.querySelector("dialog")?.close(); // this gives the focus back
  redraw();
}

async function submit() {
  const dialog = shown;
  if (!dialog || dialog.work) return;
  Object.assign(dialog, { mistake: undefined, share: undefined });
  dialog.work = new AbortController();
  redraw();
  const onProgress = (/** @type {number} */ share) => {
    dialog.share = share;
    redraw();
  };
  try {
    await dialog.submit({ signal: dialog.work.signal, onProgress });
    if (shown === dialog) close();
  } catch (error) {
    Object.assign(dialog, { work: undefined, mistake: messageOf(error) });
    redraw();
  }
}

export function dialogShape() {
  if (!shown) return undefined;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const progress = { "aria-label": shown.title, "--share": shown.share, role: "progressbar" };
  const percent = shown.share === undefined ? undefined : Math.round(shown.share * 100);
  return h(
    "dialog",
    { key: "dialog", "aria-labelledby": "dialog-title", "aria-describedby": "dialog-intro", oncancel: close },
    h(
      "form",
      { onsubmit },
      h("h2", { id: "dialog-title" }, shown.title),
      h("p.muted", { id: "dialog-intro" }, shown.intro),
      h("div.fields", {}, shown.fields?.()),
      shown.mistake && h("p.mistake", { role: "alert" }, shown.mistake),
      shown.work && h("div.progress", { ...progress, "aria-valuenow": percent }),
      h(
        "div.tools",
        {},
        h("button.button", { type: "button", onclick: close }, t("Cancel")),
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
  dialog.querySelector("input")?.select();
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
