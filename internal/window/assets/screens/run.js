// One run: how far it has come, and its results as a table.

import { change, followed, inTurn, messageOf, tell } from "../actions.js";
import { button, heading, warning } from "../controls.js";
import { titleOf } from "../deeds.js";
import { show } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { ask } from "../session.js";
import { redraw, store } from "../store.js";
import { t, when } from "../words.js";
import { colorOf } from "./parts.js";
import { outcomes, progressOf, stateOfRun, stepList, tallyOf, titleOfRun } from "./runparts.js";

/** @import {ResultsPage, Run, RunResult, View} from "../types.js" */

const results = followed("results");
let query = { run: "", outcome: "", page: 0 };

/** @param {Partial<typeof query>} changes */
function turnTo(changes) {
  query = { ...query, page: 0, ...changes };
  redraw();
}

/** Opens a result's browser by its ID, since another may have its name by now. @param {RunResult} result */
async function openBrowser({ browserId, isolationName, site }) {
  const name = store.view?.browsers.find(({ id }) => id === browserId)?.isolationName;
  if (!name) throw new Error(t("“{0}” is removed. Settings can restore it.", isolationName));
  await (site ? inTurn("open-site", name, { url: site }) : inTurn("launch", name));
}

/**
 * @param {ResultsPage} page
 * @param {RunResult} result
 */
function settle({ run, steps = [] }, result) {
  const { index, isolationName: name, row, input = {}, failedStep = 0 } = result;
  /** @type {boolean | undefined} */
  let happened;
  let mistake = "";
  const choice = (/** @type {boolean} */ value, /** @type {string} */ label) => {
    const onchange = () => {
      happened = value;
    };
    return h(
      "label.chip",
      {},
      h("input", { type: "radio", name: "found", checked: happened === value, onchange }),
      label,
    );
  };
  // A toast would stand behind the dialog.
  const open = async () => {
    mistake = await openBrowser(result).then(() => "", messageOf);
  };
  const facts = [
    ...Object.entries(input),
    ...(steps[failedStep - 1] ? [[t("Step {0}", failedStep), steps[failedStep - 1]]] : []),
  ];
  show({
    title: row ? t("Check row {0} in “{1}”", row, name) : t("Check “{0}”", name),
    intro: t("Cubby sent this, but did not see whether the site took it. Look on the site, and say what you found."),
    fields: () => [
      facts.length > 0 &&
        h(
          "dl.facts",
          {},
          facts.flatMap(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
        ),
      button(`look ${index}`, t("Open the browser"), open, { icon: "open" }),
      mistake && h("p.mistake", { role: "alert" }, mistake),
      h(
        "div.field",
        { role: "radiogroup", "aria-label": t("What you found") },
        choice(true, t("It was done. Do not repeat it.")),
        choice(false, t("It was not done. Resume may repeat it.")),
      ),
    ],
    accept: t("Save"),
    async submit() {
      if (happened === undefined) throw new Error(t("Choose what you found. If you cannot tell, cancel."));
      await change("settle-result", { run: run.run, indexes: [index], happened });
    },
  });
}

/**
 * @param {Run} run
 * @param {"xlsx" | "csv"} extension
 */
async function save({ run, task, startedAt }, extension) {
  const file = await ask("pick-results", { task, startedAt, extension });
  if (!file) return;
  await ask("save-results", { run, file });
  tell(t("The results are in {0}.", file), "lasting");
}

/** Says in the person's words what the extension reports to agents, which is always in English. @param {string} code */
function causeOf(code) {
  /** @type {Record<string, string | undefined>} */
  const causes = {
    paused: t("Agents are paused in this browser. Resume them first."),
    forbidden: t("A rule or a setting of yours does not allow this step."),
    needs_approval: t("The step needs your approval."),
    declined: t("You refused this step."),
    element_not_found: t("The page did not have what the step looks for."),
    ambiguous: t("Several things on the page fit the step, so Cubby chose none."),
    element_not_actionable: t("What the step looks for was covered, hidden or disabled."),
    invalid_argument: t("The page or the step did not accept a value."),
    navigation_failed: t("The page did not load, or the site answered with an error."),
    page_not_accessible: t("Cubby cannot work on this page."),
    script_error: t("The step's script failed."),
    dialog_open: t("The page showed a dialog that no step answers."),
    tab_not_found: t("The run's tab was closed."),
    tab_changed: t("The run's tab was closed."),
    timeout: t("The page did not get there in time."),
    not_connected: t("Cubby could not reach the browser."),
    busy: t("Cubby or the browser was busy."),
    cancelled: t("The run was stopped during this step."),
    internal: t("Cubby hit an unexpected error."),
  };
  return causes[code];
}

/** A sentence for the person comes first, and the message for agents opens under it. @param {RunResult} result */
function explanation({ outcome, code = "", failedStep = 0, message }) {
  if (!message) return undefined;
  const cause = causeOf(code);
  const atStep = (/** @type {string} */ text) => (failedStep ? t("Step {0}: {1}", failedStep, text) : text);
  if (!cause) return h("p.message", {}, atStep(message));
  // Earlier steps may have acted, which must not be hidden.
  const hasBegun = failedStep > 1 && outcome !== "unconfirmed";
  const summary = atStep(hasBegun ? t("{0} The steps before it had run.", cause) : cause);
  return h("details.message", {}, h("summary", {}, summary), message);
}

/**
 * @param {View} view
 * @param {ResultsPage} page
 */
function table(view, page) {
  const { run, results: shown } = page;
  const hasRows = shown.some(({ row }) => row);
  const words = outcomes();
  const line = (/** @type {RunResult} */ result) => {
    const { index, browserId, isolationName: name, row, outcome, cells } = result;
    const about = row ? t("row {0} in {1}", row, name) : name;
    const checked = outcome === "done" ? t("by your check") : t("checked in another run");
    const action =
      outcome === "unconfirmed" && !result.checked
        ? button(`settle ${index}`, t("Check…"), () => settle(page, result), {
            about,
            disabled: run.state === "running",
          })
        : (outcome === "signed_out" || outcome === "other_account") &&
          button(`look ${index}`, t("Open"), () => openBrowser(result), { about });
    return h(
      "tr",
      { key: index, "--tint": colorOf(view, ({ id }) => id === browserId) },
      h("th", { scope: "row" }, h("div.browser-name", {}, h("span.dot"), h("bdi", {}, name))),
      hasRows && h("td.number", {}, row ? `${row}` : ""),
      h(
        "td",
        {},
        h(
          "div.outcome",
          {},
          h("span.tag", { class: words[outcome][1] }, words[outcome][0]),
          action,
          result.checked && h("span.hint", {}, checked),
        ),
        explanation(result),
      ),
      cells.map((cell) => h("td", {}, h("div.cell", { title: cell.length > 80 && cell }, cell))),
    );
  };
  const titles = [t("Browser"), hasRows && t("Row"), t("Outcome"), ...(run.names ?? [])];
  return h(
    "div.panel.scrolls",
    { role: "region", "aria-label": t("Results"), tabindex: 0 },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          titles.map((title) => title && h("th", { scope: "col" }, title)),
        ),
      ),
      h("tbody", {}, shown.map(line)),
    ),
    shown.length === 0 && h("p.empty", {}, t("No result has this outcome.")),
  );
}

/** @param {ResultsPage} page */
function filters({ run, page, pages }) {
  const choice = (/** @type {string} */ outcome, /** @type {string} */ words, /** @type {number} */ count) => {
    const box = {
      type: "radio",
      name: "outcome",
      checked: query.outcome === outcome,
      onchange: () => turnTo({ outcome }),
    };
    return h("label.chip", { key: outcome }, h("input", box), t("{0}: {1}", words, count));
  };
  // The buttons go round from the last page to the first. One that was disabled there would lose the focus.
  const turn = (/** @type {number} */ by) => () => turnTo({ page: (page + by + pages) % pages });
  return h(
    "div.result-filters",
    {},
    h(
      "div.chips",
      { role: "radiogroup", "aria-label": t("Outcome") },
      choice("", t("All"), run.total),
      tallyOf(run, query.outcome).map(({ outcome, words, count }) => choice(outcome, words, count)),
    ),
    pages > 1 &&
      h(
        "div.tools",
        {},
        button("earlier", t("Previous page"), turn(-1), { icon: "back", isBare: true }),
        h("span.muted", { role: "status" }, t("Page {0} of {1}", page + 1, pages)),
        button("later", t("Next page"), turn(1), { icon: "next", isBare: true }),
      ),
  );
}

/** @param {Run} run */
function tools(run) {
  const operate = (/** @type {string} */ operation) => () => change(operation, { run: run.run });
  // Each has its own element, so that a key meant for Cancel never lands on Resume.
  return [
    run.state === "running" &&
      button(`cancel ${run.run}`, t("Cancel the run"), operate("cancel-run"), { kind: "risky" }),
    run.state !== "running" &&
      run.canResume &&
      button(`resume ${run.run}`, t("Resume the run"), operate("resume-run"), { kind: "primary", icon: "play" }),
    button("save xlsx", t("Save as XLSX…"), () => save(run, "xlsx"), { icon: "save" }),
    button("save csv", t("Save as CSV…"), () => save(run, "csv")),
  ];
}

/**
 * @param {View} view
 * @param {string} id
 */
export function runScreen(view, id) {
  if (query.run !== id) query = { run: id, outcome: "", page: 0 };
  const { value, mistake } = results(query);
  const page = value?.run.run === id ? value : undefined;
  const back = h("a.back", { href: "#/tasks" }, icon("back"), t("All tasks"));
  if (!page) return h("div.page.wide.run", {}, back, heading(t("Results"), ""), mistake && warning(mistake));
  const { run, steps = [] } = page;
  const started = h("span", {}, when(run.startedAt), " · ", h("bdi", {}, titleOf(run.by, view)));
  return h(
    "div.page.wide.run",
    {},
    back,
    heading(titleOfRun(run), h("span.states", { role: "status" }, stateOfRun(run), started), tools(run)),
    progressOf(run),
    run.error && warning(run.error),
    Boolean(run.unchecked) &&
      warning(
        t(
          "Unconfirmed means that Cubby sent something, but did not see whether the site took it. It will not send that again by itself. Click Check beside each such result, and say what you find on the site.",
        ),
      ),
    run.state !== "running" &&
      run.canResume &&
      h("p.hint", {}, t("Resume goes on with what is waiting, and repeats only what provably changed nothing.")),
    steps.length > 0 && h("details", {}, h("summary", {}, t("Steps ({0})", steps.length)), stepList(steps)),
    filters(page),
    table(view, page),
  );
}
