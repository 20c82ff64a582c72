// The saved tasks, and the latest runs.

import { change, followed } from "../actions.js";
import { button, heading, section, warning } from "../controls.js";
import { titleOf } from "../deeds.js";
import { dialogField, show } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../store.js";
import { nextTime, t, when } from "../words.js";
import { changedTask } from "./approval.js";
import { rhythmOf, runTask, scheduleTask } from "./runform.js";
import { progressOf, stateOfRun, stepList, tallyTags, titleOfRun } from "./runparts.js";

/** @import {Run, Task, View} from "../types.js" */

const fewRuns = 10;
/** A task with more steps than this shows them when the person asks. */
const fewSteps = 6;

const list = followed("tasks");
let showsAllRuns = false;

/** @param {string} name */
function rename(name) {
  const values = { text: name };
  show({
    title: t("Rename “{0}”", name),
    intro: t("Your agents call it by this name."),
    fields: () => dialogField(values, "text", t("Name")),
    accept: t("Rename"),
    submit: () => change("rename-task", { name, ...values }),
  });
}

/** @param {string} name */
const remove = (name) =>
  show({
    title: t("Delete “{0}”?", name),
    intro: t("Its steps and its schedule go for good. The results of its runs stay."),
    accept: t("Delete"),
    isDangerous: true,
    submit: () => change("delete-task", { name }),
  });

/**
 * @param {View} view
 * @param {Task} task
 */
function scheduleLine(view, { schedule, nextAt }) {
  if (!schedule) return undefined;
  const { group, browsers = [] } = schedule;
  const names = view.browsers.filter(({ id }) => browsers.includes(id)).map(({ isolationName }) => isolationName);
  const few = names.length === 1 ? t("in “{0}”", names[0]) : t("in {0} browsers", names.length);
  const isDue = !nextAt || Date.parse(nextAt) <= Date.now();
  const parts = [
    rhythmOf(schedule),
    group ? t("in the group “{0}”", group) : few,
    isDue ? t("due now") : t("next: {0}", nextTime(nextAt)),
  ];
  return h("p.schedule", {}, icon("clock"), h("span", {}, parts.join(" · ")));
}

/**
 * @param {View} view
 * @param {Task & {changed?: boolean}} task
 * @param {Run | undefined} last
 */
function taskPanel(view, task, last) {
  const { name: about, description, parameters, schedule, problem, changed } = task;
  const steps = task.steps ?? [];
  const cannotSchedule = !schedule && (parameters.length > 0 || Boolean(problem || changed));
  return h(
    "li.task.panel",
    { key: about },
    h(
      "div.heading",
      {},
      h("div.titles", {}, h("h2", {}, about), description && h("p.muted", {}, description)),
      button("run", t("Run…"), () => runTask(task), {
        kind: "primary",
        icon: "play",
        about,
        disabled: !!(problem || changed),
      }),
    ),
    problem && warning(problem),
    steps.length > 0 &&
      h(
        "details",
        { open: changed || steps.length <= fewSteps },
        h("summary", {}, t("Steps ({0})", steps.length)),
        stepList(steps),
      ),
    changedTask(task),
    parameters.length > 0 &&
      h("p.hint", {}, t("It cannot be scheduled, because each run asks for: {0}", parameters.join(", "))),
    scheduleLine(view, task),
    last &&
      h(
        "p.states",
        {},
        h("a", { href: `#/tasks/${last.run}` }, t("Last run: {0}", when(last.startedAt))),
        stateOfRun(last),
        tallyTags(last),
      ),
    h(
      "div.tools.wraps",
      {},
      button("schedule", t("Schedule…"), () => scheduleTask(task), { icon: "clock", about, disabled: cannotSchedule }),
      button("rename", t("Rename…"), () => rename(about), { kind: "quiet", about, disabled: !!problem }),
      button("delete", t("Delete…"), () => remove(about), { kind: "quiet", about }),
    ),
  );
}

/**
 * @param {View} view
 * @param {Run[]} runs
 */
function runList(view, runs) {
  const line = (/** @type {Run} */ run) =>
    h(
      "li.run-line",
      { key: run.run },
      h("p", {}, h("a", { href: `#/tasks/${run.run}` }, titleOfRun(run))),
      h("p.hint", {}, when(run.startedAt), " · ", h("bdi", {}, titleOf(run.by, view))),
      h("p.states", {}, stateOfRun(run), tallyTags(run)),
      progressOf(run),
    );
  return h("ul", {}, runs.map(line));
}

const firstTask = () =>
  h(
    "div.panel.first-task",
    {},
    h("h2", {}, t("No task is saved yet")),
    h("p.muted", {}, t("Your agent makes a task. Ask it to do a job in your browsers and to save it, for example:")),
    h(
      "blockquote.told",
      {},
      t("With Cubby, read today's orders in each browser of the group “shops”, and save that as a task."),
    ),
    h("p.muted", {}, t("Once it has worked, it shows here. You can then run or schedule it without an agent.")),
  );

/** @param {View} view */
export function tasksScreen(view) {
  const { value, mistake } = list();
  const { tasks = [], runs = [], problems } = value ?? {};
  const open = runs.filter(({ state, unchecked }) => state === "running" || unchecked);
  const ended = runs.filter((run) => !open.includes(run));
  const showAll = () => {
    showsAllRuns = !showsAllRuns;
    redraw();
  };
  const panel = (/** @type {Task} */ task) =>
    taskPanel(
      view,
      task,
      runs.find((run) => run.task === task.name),
    );
  const saved = h("section.section", {}, h("h2", {}, t("Saved tasks")), h("ul.tasks", {}, tasks.map(panel)));
  return h(
    "div.page",
    {},
    heading(t("Tasks"), t("Steps that have worked, ready to run in many browsers at once.")),
    h("div.troubles", {}, [...(problems ?? []), ...(mistake ? [mistake] : [])].map(warning)),
    open.length > 0 && h("div", {}, section(t("Running, or waiting for your check"), runList(view, open))),
    value && (tasks.length > 0 ? saved : firstTask()),
    ended.length > 0 && section(t("Latest runs"), runList(view, showsAllRuns ? ended : ended.slice(0, fewRuns))),
    ended.length > fewRuns && button("all runs", showsAllRuns ? t("Show fewer") : t("Show more"), showAll),
  );
}
