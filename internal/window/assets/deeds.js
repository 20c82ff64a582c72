// Says in plain words what an agent did: "Codex clicked Merge on gitea.example in Work".

import { h } from "./dom.js";
import { allCalls } from "./store.js";
import { fill, t } from "./words.js";

/** @import {Entry, View} from "./types.js" */

/**
 * Each deed has three forms: done, tried and under way. Chinese needs only the first two.
 * @type {Record<string, (() => string) | undefined>}
 */
const deeds = {
  local_create: () => t("set up the browser|set up the browser|setting up the browser"),
  local_launch: () => t("opened the browser|open the browser|opening the browser"),
  local_close: () => t("closed the browser|close the browser|closing the browser"),
  local_instances: () => t("listed the browsers|list the browsers|listing the browsers"),
  local_materialize: () => t("refreshed the shortcuts|refresh the shortcuts|refreshing the shortcuts"),
  local_profiles: () => t("listed your Chrome profiles|list your Chrome profiles|listing your Chrome profiles"),
  control_connections: () => t("listed the open browsers|list the open browsers|listing the open browsers"),
  control_loginState_copy: () => t("copied a login|copy a login|copying a login"),
  control_tabs: () => t("listed the tabs|list the tabs|listing the tabs"),
  control_page: () => t("read a page|read a page|reading a page"),
  control_research_query: () => t("looked up a page|look up a page|looking up a page"),
  control_navigate: () => t("went to a page|go to a page|going to a page"),
  control_click: () => t("clicked {0}|click {0}|clicking {0}"),
  control_fill: () => t("filled in {0}|fill in {0}|filling in {0}"),
  control_choose: () => t("made a choice in {0}|make a choice in {0}|making a choice in {0}"),
  control_press: () => t("pressed a key|press a key|pressing a key"),
  control_extract: () => t("read a table|read a table|reading a table"),
  control_exec: () => t("ran a script|run a script|running a script"),
  control_screenshot: () => t("took a screenshot|take a screenshot|taking a screenshot"),
  control_wait: () => t("waited for the page|wait for the page|waiting for the page"),
  control_dialog: () => t("answered a dialog|answer a dialog|answering a dialog"),
  control_upload: () => t("uploaded files|upload files|uploading files"),
  control_logs: () => t("read the logs|read the logs|reading the logs"),
  control_batch: () => t("ran several steps|run several steps|running several steps"),
  control_account: () => t("checked who is signed in|check who is signed in|checking who is signed in"),
  task_run: () => t("ran a task|run a task|running a task"),
  "task_run begin": () => t("began a task|begin a task|beginning a task"),
  "task_run save": () => t("saved a task's results|save a task's results|saving a task's results"),
  task_list: () => t("listed the tasks|list the tasks|listing the tasks"),
  control_ask: () => t("asked for your help|ask for your help|waiting for your help"),
  control_tab: () => t("changed a tab|change a tab|changing a tab"),
  "control_tab open": () => t("opened a tab|open a tab|opening a tab"),
  "control_tab close": () => t("closed a tab|close a tab|closing a tab"),
  "control_tab activate": () => t("switched tabs|switch tabs|switching tabs"),
  "control_tab back": () => t("went back|go back|going back"),
  "control_tab forward": () => t("went forward|go forward|going forward"),
  "control_tab reload": () => t("reloaded a page|reload a page|reloading a page"),
  control_mouse: () => t("used the mouse|use the mouse|using the mouse"),
  "control_mouse click": () => t("clicked {0}|click {0}|clicking {0}"),
  "control_mouse doubleClick": () => t("double-clicked {0}|double-click {0}|double-clicking {0}"),
  "control_mouse rightClick": () => t("right-clicked {0}|right-click {0}|right-clicking {0}"),
  "control_mouse hover": () => t("pointed at {0}|point at {0}|pointing at {0}"),
  "control_mouse drag": () => t("dragged {0}|drag {0}|dragging {0}"),
  "control_mouse scroll": () => t("scrolled|scroll|scrolling"),
};

/** Cubby records its own two callers in the language of that time. @param {string} caller */
function ownCaller(caller) {
  if (caller === "You" || caller === "你") return t("You");
  return caller === "Cubby's schedule" || caller === "定时运行" ? t("Cubby's schedule") : undefined;
}

/**
 * A known client goes by its title, and any other by what it calls itself.
 * @param {Entry} entry
 * @param {View} view
 */
export const agentOf = (entry, view) =>
  view.agents.find(({ client }) => client === entry.agent && client !== "other")?.title ||
  (!entry.agent && ownCaller(entry.client)) ||
  entry.client ||
  t("An agent");

/**
 * Gives the title of the agent that calls itself so, once one of its calls has told which client it is.
 * @param {string} caller
 * @param {View} view
 */
export function titleOf(caller, view) {
  const own = ownCaller(caller);
  if (own) return own;
  const entry = allCalls().find(({ client }) => client === caller);
  return entry ? agentOf(entry, view) : caller;
}

/** @param {string} text */
const name = (text) => h("bdi.name", {}, text);

/** @param {Entry} entry @param {View} view */
function deedOf({ client, agent, tool, action, outcome, control, instance }, view) {
  const forms = (deeds[`${tool} ${action}`] ?? deeds[tool])?.().split("|");
  const [done, tried, doing = tried] = forms ?? t("used {0}|use {0}|using {0}", tool).split("|");
  const now = !agent && ownCaller(client) === t("You") ? t("are {0}", doing) : t("is {0}", doing); // the person's own runs
  const hasAsked = tool === "control_ask" && (outcome === "declined" || outcome === "waiting");
  const isHeld = view.asks.some((ask) => ask.tool === tool && ask.isolationName === instance);
  const underWay = isHeld ? t("waits for your approval to {0}", tried) : now;
  const hasRun = outcome === "running" || outcome === "incomplete";
  const form = outcome === "ok" || hasAsked || hasRun ? done : outcome ? t("tried to {0}", tried) : underWay;
  return fill(form, control ? name(t("“{0}”", control)) : t("an element"));
}

/**
 * @param {Entry} entry
 * @param {View} view
 * @param {boolean} namesBrowser
 */
export function sentenceOf(entry, view, namesBrowser) {
  const { site = "", instance = "" } = entry;
  const inBrowser = site ? t("{0} {1} on {2} in {3}") : t("{0} {1} in {3}");
  const alone = site ? t("{0} {1} on {2}") : t("{0} {1}");
  const deed = h("span", {}, deedOf(entry, view));
  return fill(
    namesBrowser && instance ? inBrowser : alone,
    name(agentOf(entry, view)),
    deed,
    h("bdi", {}, site),
    name(instance),
  );
}

/**
 * @param {Entry} entry
 * @returns {"done" | "unconfirmed" | "waiting" | "refused" | "failed"}
 */
export function outcomeOf({ outcome, unconfirmed, browserIds }) {
  if (outcome === "ok") return unconfirmed ? "unconfirmed" : "done";
  if (outcome === "waiting" || outcome === "needs_approval" || outcome === "running") return "waiting";
  // An agent is told that a browser does not exist when a rule keeps it out.
  if (outcome === "unknown_instance" && browserIds) return "refused";
  const refusals = ["paused", "forbidden", "declined", "other_account", "signed_out", "account_unknown"];
  return refusals.includes(outcome) ? "refused" : "failed";
}

export const outcomeWords = () => ({
  done: t("Succeeded"),
  unconfirmed: t("Unconfirmed"),
  waiting: t("Waiting"),
  refused: t("Refused"),
  failed: t("Failed"),
});

/** Says how a call ended, with its cause where a person can use that. @param {Entry} entry */
export function verdictOf(entry) {
  /** @type {Record<string, string | undefined>} */
  const causes = {
    paused: t("Refused: paused"),
    forbidden: t("Refused: not allowed"),
    other_account: t("Refused: another account"),
    needs_approval: t("Held for your approval"),
    declined: t("Refused by you"),
    waiting: t("No answer by then"),
    running: t("Not finished by then"),
    incomplete: t("Not all rows done"),
    signed_out: t("Refused: signed out"),
    account_unknown: t("Refused: account not known"),
    unknown_instance: entry.browserIds ? t("Refused: not one of its browsers") : t("No such browser"),
    not_connected: t("Browser not open"),
    element_not_found: t("Not found"),
    timeout: t("Timed out"),
    cancelled: t("Cancelled"),
  };
  return causes[entry.outcome] ?? outcomeWords()[outcomeOf(entry)];
}

/** Says how the person let a held call through, if they did. @param {{approval?: string, tool: string}} entry */
export const approvalOf = ({ approval }) =>
  approval && (approval === "hour" ? t("Allowed by you for an hour") : t("Allowed by you"));
