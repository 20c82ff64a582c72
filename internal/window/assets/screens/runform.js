// The dialogs that start a task: now, or by a schedule.

import { change } from "../actions.js";
import { button, chip, select } from "../controls.js";
import { show } from "../dialog.js";
import { h, inputOf } from "../dom.js";
import { ask } from "../session.js";
import { redraw, store } from "../store.js";
import { t } from "../words.js";
import { groupsOf, isIn } from "./groups.js";
import { tickedLine } from "./parts.js";

/** @import {Schedule, Task} from "../types.js" */
/** @typedef {{choice: string, ticked: Set<string>}} Where The choice is "", "ticked", "rows" or "group NAME". */

const groupPrefix = "group ";
const hourChoices = [1, 2, 3, 4, 6, 8, 12];

/**
 * @param {string} label
 * @param {import("../dom.js").Child} control
 */
const labelled = (label, control) => h("label.field", {}, h("span.label", {}, label), control);

/**
 * @template {string} Name
 * @param {Record<Name, string>} values
 * @param {Name} name
 * @param {string} label
 * @param {[string, string][]} choices
 */
const choiceField = (values, name, label, choices) =>
  labelled(
    label,
    select({ "aria-label": label }, values[name], choices, (value) => {
      values[name] = value;
      redraw();
    }),
  );

/** @param {Where} where */
function whereFields(where, offersRows = false) {
  const { view } = store;
  if (!view) return [];
  const size = (/** @type {string} */ group) => view.browsers.filter((browser) => isIn(browser, group)).length;
  /** @type {[string, string][]} */
  const choices = [["", t("Choose…")]];
  for (const group of groupsOf(view))
    choices.push([groupPrefix + group, t("The group “{0}” ({1})", group, size(group))]);
  choices.push(["ticked", t("The browsers that I tick")]);
  if (offersRows) choices.push(["rows", t("The browser that each row names")]);
  if (!choices.some(([choice]) => choice === where.choice)) where.choice = "";
  const tick = (/** @type {string[]} */ ids, /** @type {boolean} */ isTicked) => {
    for (const id of ids) where.ticked[isTicked ? "add" : "delete"](id);
    redraw();
  };
  const all = view.browsers.map(({ id }) => id);
  const areAllTicked = all.every((id) => where.ticked.has(id));
  const boxes = view.browsers.map(({ id, isolationName, color }) =>
    chip(isolationName, where.ticked.has(id), (isTicked) => tick([id], isTicked), color),
  );
  return [
    choiceField(where, "choice", t("Where"), choices),
    where.choice === "ticked" &&
      h(
        "div.field",
        {},
        h("div.chips", { role: "group", "aria-label": t("Browsers") }, boxes),
        tickedLine(view.browsers.filter(({ id }) => where.ticked.has(id)).map(({ isolationName }) => isolationName)),
        button("tick all", areAllTicked ? t("Select none") : t("Select all"), () => tick(all, !areAllTicked)),
      ),
  ];
}

/** @param {Where} where */
function targetOf({ choice, ticked }) {
  const group = choice.startsWith(groupPrefix) ? choice.slice(groupPrefix.length) : undefined;
  const browsers = choice === "ticked" ? (store.view?.browsers.filter(({ id }) => ticked.has(id)) ?? []) : [];
  if (!group && choice !== "rows" && browsers.length === 0)
    throw new Error(t("Choose a group, or tick some browsers."));
  return { group, browserIds: browsers.map(({ id }) => id) };
}

/** @param {{rowsFile: string, again: boolean}} form */
function rowsField(form) {
  const pick = async () => {
    form.rowsFile = (await ask("pick-rows")) || form.rowsFile;
  };
  const oninput = (/** @type {Event} */ event) => {
    form.rowsFile = inputOf(event).value;
  };
  const box = { id: "rows-file", "aria-describedby": "rows-hint", autocomplete: "off", spellcheck: "false" };
  return h(
    "div.field",
    {},
    h("label.label", { for: box.id }, t("Rows file (optional)")),
    h(
      "div.beside",
      {},
      h("input", { ...box, value: form.rowsFile, oninput }),
      button("pick rows", t("Choose a file…"), pick),
    ),
    h(
      "p.hint",
      { id: "rows-hint" },
      t(
        "A CSV or XLSX file. The task runs once for each row, and a column fills the empty field of the same name. A column “browser” says where each row goes.",
      ),
    ),
    h(
      "div.chips",
      {},
      chip(t("Also repeat rows that were done before"), form.again, (isTicked) => {
        form.again = isTicked;
      }),
    ),
  );
}

/** @param {Task} task */
export function runTask({ name, parameters }) {
  const where = { choice: "", ticked: new Set() };
  const form = { rowsFile: "", again: false };
  /** @type {Map<string, string>} */
  const values = new Map();
  // A box of one line would drop the line breaks of pasted text.
  const valueField = (/** @type {string} */ parameter) => {
    const oninput = (/** @type {Event} */ event) => values.set(parameter, inputOf(event).value);
    const props = {
      rows: 1,
      "aria-label": parameter,
      spellcheck: "false",
      value: values.get(parameter) ?? "",
      oninput,
    };
    return labelled(parameter, h("textarea.one-line", props));
  };
  show({
    title: t("Run “{0}”", name),
    intro: t("Cubby opens closed browsers a few at a time, and works in a tab of its own."),
    fields: () => [...whereFields(where, true), ...parameters.map(valueField), rowsField(form)],
    accept: t("Run"),
    async submit() {
      const { group, browserIds } = targetOf(where);
      // Windows' "Copy as path" puts quotes around it.
      const rowsFile = form.rowsFile.trim().replace(/^"(.*)"$/, "$1");
      const missing = parameters.find((parameter) => !values.get(parameter));
      if (!rowsFile && where.choice === "rows") throw new Error(t("Choose the file that has the rows."));
      if (!rowsFile && missing) throw new Error(t("Fill in “{0}”, or choose a rows file with such a column.", missing));
      const { run } = await change("run-task", {
        task: name,
        group,
        browserIds,
        values: Object.fromEntries([...values].filter(([, value]) => value)),
        rowsFile,
        again: form.again,
        onlyNewRows: !form.again,
      });
      location.hash = `#/tasks/${run}`;
    },
  });
}

/** @param {number} hours */
const everyHours = (hours) => (hours === 1 ? t("Every hour") : t("Every {0} hours", hours));

/** @param {Schedule} schedule */
export function rhythmOf({ repeat, at = "", hours = 0 }) {
  if (repeat === "hours") return everyHours(hours);
  return repeat === "daily" ? t("Daily at {0}", at) : t("Monday to Friday at {0}", at);
}

/** @param {Task} task */
export function scheduleTask({ name, schedule }) {
  const { repeat = "daily", at = "09:00", hours = 4, group, browsers } = schedule ?? {};
  const values = { repeat, at, hours: `${hours}` };
  const where = { choice: group ? groupPrefix + group : browsers ? "ticked" : "", ticked: new Set(browsers) };
  /** @type {[string, string][]} */
  const repeats = [
    ["daily", t("Daily")],
    ["weekdays", t("Monday to Friday")],
    ["hours", t("Every few hours")],
  ];
  if (schedule) repeats.push(["never", t("Never")]);
  /** @type {[string, string][]} */
  const intervals = [...new Set([...hourChoices, hours])].map((count) => [`${count}`, everyHours(count)]);
  const oninput = (/** @type {Event} */ event) => {
    values.at = inputOf(event).value;
  };
  const timeField = () =>
    values.repeat === "hours"
      ? choiceField(values, "hours", t("How often"), intervals)
      : labelled(t("Time"), h("input", { type: "time", required: true, value: values.at, oninput }));
  const isOff = () => `${values.repeat}` === "never";
  show({
    title: t("Schedule “{0}”", name),
    intro: t("Cubby has to be running. A time that it missed runs once when it is next awake."),
    fields: () => [
      h("div.pair", {}, choiceField(values, "repeat", t("Repeat"), repeats), !isOff() && timeField()),
      ...(isOff() ? [] : whereFields(where)),
    ],
    accept: t("Save"),
    submit() {
      if (isOff()) return change("schedule", { task: name, schedule: null });
      const { group, browserIds: browsers } = targetOf(where);
      const time = values.repeat === "hours" ? { hours: Number(values.hours) } : { at: values.at };
      return change("schedule", { task: name, schedule: { repeat: values.repeat, ...time, group, browsers } });
    },
  });
}
