// The buttons and fields that the screens are made of.

import { busy, dismiss, messageOf, perform, tell, toasts } from "./actions.js";
import { h, inputOf } from "./dom.js";
import { icon } from "./icons.js";
import { redraw, whenOutdated } from "./store.js";
import { t } from "./words.js";

/** @import {Child, Props} from "./dom.js" */

/**
 * Does the work of a control. If that goes well, the person has moved on from the failures that they saw before it.
 * @param {string} id
 * @param {() => unknown} work
 */
function operate(id, work) {
  const seen = [...toasts].filter(({ kind }) => kind === "failure");
  return perform(id, async () => {
    await work();
    seen.forEach(dismiss);
  });
}

/**
 * @param {string} id It tells the button's work from all other.
 * @param {string} label
 * @param {() => unknown} work
 * @param {{icon?: import("./icons.js").IconName, kind?: string, about?: string, isBare?: boolean, disabled?: boolean}} [options]
 *   `about` names the button's subject for a screen reader, and a bare button shows only its icon.
 */
export function button(id, label, work, options = {}) {
  const props = {
    type: "button",
    class: [options.kind, options.isBare && "bare"].filter(Boolean).join(" "),
    disabled: options.disabled,
    title: options.isBare ? label : undefined,
    "aria-label": options.about ? `${label}: ${options.about}` : options.isBare && label,
    "aria-busy": busy.has(id),
    onclick: () => operate(id, work),
  };
  return h("button.button", props, options.icon && icon(options.icon), !options.isBare && label);
}

/**
 * @param {string} title
 * @param {Child} intro
 * @param {Child[]} tools
 */
export const heading = (title, intro, ...tools) =>
  h(
    "header.heading",
    {},
    h("div.titles", {}, h("h1", { tabindex: -1 }, title), h("p.muted", {}, intro)),
    h("div.tools.wraps", {}, ...tools),
  );

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export const section = (title, ...rows) => h("section.section", {}, h("h2", {}, title), h("div.panel", {}, ...rows));

/**
 * @param {string} label
 * @param {string} hint
 * @param {Child} control
 * @param {string} [id] That of the control which the label names.
 */
export const row = (label, hint, control, id) =>
  h(
    "div.row",
    {},
    h(
      "div.about",
      {},
      h(id ? "label.label" : "span.label", { for: id }, label),
      h("p.hint", { id: id && `${id}-hint` }, hint),
    ),
    h("div.control", {}, control),
  );

/** @param {string} text */
export const warning = (text) => h("p.warning", {}, icon("alert"), h("span", {}, text));

/** What the person has entered and Cubby has not taken yet, by the field's ID. @type {Map<string, unknown>} */
const drafts = new Map();
/** @type {Map<string, string>} */
const mistakes = new Map();
/** @type {Map<string, Promise<unknown>>} */
const saving = new Map();

whenOutdated(() => {
  mistakes.clear();
  toasts.clear();
});
addEventListener("hashchange", () => mistakes.clear());

/**
 * @template Value
 * @param {string} id
 * @param {Value} saved
 */
export const draftOf = (id, saved) => (drafts.has(id) ? /** @type {Value} */ (drafts.get(id)) : saved);

/** @param {string} id */
export const mistakeOf = (id) =>
  mistakes.has(id) && h("p.mistake", { id: `${id}-mistake`, role: "alert" }, mistakes.get(id));

/**
 * Shows a value at once and saves it, after any earlier one of the same field.
 * Typed text stays after a mistake. Any other control goes back to what is in force.
 * @template Value
 * @param {string} id
 * @param {Value} value
 * @param {(value: Value) => Promise<unknown>} save
 */
export async function commit(id, value, save, isTyped = false) {
  drafts.set(id, value);
  mistakes.delete(id);
  redraw();
  const done = (saving.get(id) ?? Promise.resolve())
    .then(() => save(value))
    .catch((error) => mistakes.set(id, messageOf(error)));
  saving.set(id, done);
  await done;
  if (saving.get(id) === done && drafts.get(id) === value && !(isTyped && mistakes.has(id))) drafts.delete(id);
  redraw();
  return !mistakes.has(id);
}

/** @param {string} id */
const described = (id) => ({
  id,
  "aria-describedby": mistakes.has(id) ? `${id}-mistake` : `${id}-hint`,
  "aria-invalid": mistakes.has(id),
});

/** Names the field that was saved, and those on the screen that still wait for their own Save. @param {string} id */
function tellSaved(id) {
  const labelOf = (/** @type {string} */ field) =>
    document.querySelector(`label[for="${CSS.escape(field)}"]`)?.textContent;
  const unsaved = [...drafts.keys()]
    .filter((other) => document.getElementById(other)?.closest(".text-box"))
    .map(labelOf);
  const label = labelOf(id);
  const saved = label ? t("Saved: {0}.", label) : t("Saved.");
  const list = new Intl.ListFormat(document.documentElement.lang).format(unsaved.map((other) => other ?? ""));
  if (lastSaved) dismiss(lastSaved);
  tell(list ? `${saved}\n${t("Not saved yet: {0}.", list)}` : saved);
  lastSaved = [...toasts].at(-1);
}

/** @type {import("./actions.js").Toast | undefined} */
let lastSaved;

/**
 * A box for text, with a button that saves it once it differs.
 * @param {string} id
 * @param {string} saved
 * @param {(text: string) => Promise<unknown>} save
 * @param {Props & {verb?: string}} [more] With `rows`, it takes several lines.
 */
export function textBox(id, saved, save, { verb, ...more } = {}) {
  const text = draftOf(id, saved);
  const forget = () => {
    drafts.delete(id);
    mistakes.delete(id);
    redraw();
  };
  const box = h(more.rows ? "textarea" : "input", {
    ...described(id),
    ...more,
    value: text,
    autocomplete: "off",
    spellcheck: "false",
    onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Escape" && !event.isComposing && forget()),
    oninput: (/** @type {Event} */ event) => {
      if (inputOf(event).value === saved) return forget();
      drafts.set(id, inputOf(event).value);
      mistakes.delete(id); // it was about the text before
      redraw();
    },
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!drafts.has(id)) return;
    document.getElementById(id)?.focus(); // the button is about to go
    operate(id, async () => (await commit(id, draftOf(id, saved), save, true)) && tellSaved(id));
  };
  const submit = h("button.button.primary", { hidden: !drafts.has(id), "aria-busy": busy.has(id) }, verb ?? t("Save"));
  return h("form.text-box", { key: id, onsubmit }, h("div.beside", {}, box, submit), mistakeOf(id));
}

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} label
 * @property {string} hint
 */

/**
 * @param {Field} field
 * @param {string} saved
 * @param {(text: string) => Promise<unknown>} save
 * @param {Props} [more]
 */
export const textRow = ({ id, label, hint }, saved, save, more) => row(label, hint, textBox(id, saved, save, more), id);

/**
 * @param {string} id
 * @param {boolean} isOn
 * @param {(isOn: boolean) => Promise<unknown>} save
 * @param {Props} [more]
 */
export const toggle = (id, isOn, save, more) =>
  h("input.switch", {
    id,
    ...more,
    type: "checkbox",
    role: "switch",
    checked: draftOf(id, isOn),
    onchange: (/** @type {Event} */ event) => commit(id, inputOf(event).checked, save),
  });

/**
 * @param {Field} field
 * @param {boolean | undefined} isOn It is undefined while Cubby has not told.
 * @param {(isOn: boolean) => Promise<unknown>} save
 */
export const switchRow = ({ id, label, hint }, isOn, save, disabled = isOn === undefined) =>
  row(label, hint, [toggle(id, isOn ?? false, save, { ...described(id), disabled }), mistakeOf(id)], id);

/**
 * @param {Props} props
 * @param {string} value
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => unknown} choose
 */
export const select = (props, value, choices, choose) =>
  h(
    "select",
    { ...props, value, onchange: (/** @type {Event} */ event) => choose(inputOf(event).value) },
    choices.map(([choice, label]) => h("option", { key: choice, value: choice }, label)),
  );

/**
 * @param {Field} field
 * @param {string} saved
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => Promise<unknown>} save
 */
export function selectRow({ id, label, hint }, saved, choices, save) {
  const list = select(described(id), draftOf(id, saved), choices, (value) => commit(id, value, save));
  return row(label, hint, [list, mistakeOf(id)], id);
}

/** Splits a list of hosts as people type it, in English or Chinese. @param {string} text */
export const hostsIn = (text) => text.split(/[\s,;，；、]+/).filter(Boolean);

/** Takes off the quotes that Windows' "Copy as path" puts around a path. @param {string} text */
export const pathIn = (text) => text.trim().replace(/^["“](.*)["”]$/, "$1");

/**
 * A tick box in a frame, of which several stand side by side.
 * @param {string} label
 * @param {boolean | "mixed"} isTicked
 * @param {(isTicked: boolean) => unknown} tick
 * @param {string} [color] That of the browser which it names.
 */
export function chip(label, isTicked, tick, color) {
  const box = h("input", {
    type: "checkbox",
    checked: isTicked === true,
    indeterminate: isTicked === "mixed",
    onchange: (/** @type {Event} */ event) => tick(inputOf(event).checked),
  });
  return h("label.chip", { key: label, "--tint": color }, box, color && h("span.dot"), h("span", {}, label));
}
