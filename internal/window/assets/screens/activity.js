// What agents did, as it happens.

import { button, heading, select } from "../controls.js";
import { agentOf, approvalOf, outcomeOf, outcomeWords, sentenceOf, verdictOf } from "../deeds.js";
import { h } from "../dom.js";
import { allCalls, keyOf, redraw } from "../store.js";
import { compareNames, t, when } from "../words.js";
import { colorOf } from "./parts.js";

/** @import {Entry, View} from "../types.js" */

const pageSize = 100;
const tones = { done: "is-good", unconfirmed: "is-warning", waiting: "", refused: "is-warning", failed: "is-bad" };

/** The filter by browser is in the address, so that a browser's screen can link to it. */
const filters = { agent: "", outcome: "", most: pageSize };

/** @param {Entry} entry */
const stepOf = ({ step, steps = 0 }) => (step ? t("step {0} of {1}", step, steps) : "");

/**
 * @param {View} view
 * @param {Entry[]} entries
 * @param {boolean} namesBrowser
 */
export function entryList(view, entries, namesBrowser) {
  const line = (/** @type {Entry} */ entry) =>
    h(
      "li.entry",
      { key: keyOf(entry), "--tint": colorOf(view, ({ id }) => id === entry.browserIds?.at(-1)) },
      h("time", { datetime: entry.time }, when(entry.time)),
      h("span.dot"),
      h(
        "p",
        {},
        sentenceOf(entry, view, namesBrowser),
        stepOf(entry) && h("span.step", {}, " ", stepOf(entry)),
        approvalOf(entry) && h("span.step", {}, " ", approvalOf(entry)),
      ),
      entry.outcome
        ? h("span.tag", { class: tones[outcomeOf(entry)] }, verdictOf(entry))
        : h("span.tag", {}, t("Under way")),
    );
  return h("ul.entries", {}, entries.map(line));
}

/** @param {Partial<typeof filters>} changes */
function filter(changes) {
  Object.assign(filters, { most: pageSize }, changes);
  redraw();
}

/**
 * Names each browser by its ID, and then those that only the record still knows.
 * @param {View} view
 * @param {Entry[]} entries
 */
function browsersOf(view, entries) {
  const sorted = view.browsers.toSorted((a, b) => compareNames(a.isolationName, b.isolationName));
  const names = new Map(sorted.map(({ id, isolationName }) => [id, isolationName]));
  for (const { browserIds = [], instance = "" } of entries) {
    const theirs = browserIds.length > 1 ? instance.split(" → ") : [instance];
    for (const [at, id] of browserIds.entries()) if (!names.has(id)) names.set(id, t("{0} (removed)", theirs[at]));
  }
  return names;
}

/**
 * @param {View} view
 * @param {string} [browserID]
 */
export function activityScreen(view, browserID) {
  const all = allCalls();
  const browsers = browsersOf(view, all);
  const browser = browserID && browsers.has(browserID) ? browserID : "";
  const shown = all.filter(
    (entry) =>
      (!browser || entry.browserIds?.includes(browser)) &&
      (!filters.agent || agentOf(entry, view) === filters.agent) &&
      (!filters.outcome || (entry.outcome && outcomeOf(entry) === filters.outcome)),
  );
  const agents = new Set([filters.agent, ...all.map((entry) => agentOf(entry, view))].filter(Boolean).sort());
  /** @type {(value: string, label: string) => [string, string]} */
  const choice = (value, label) => [value, label];
  const lists = [
    select({ "aria-label": t("Browser") }, browser, [["", t("All browsers")], ...browsers], (id) => {
      history.replaceState(null, "", `#/activity/${id}`);
      filter({});
    }),
    select(
      { "aria-label": t("Agent") },
      filters.agent,
      [["", t("All agents")], ...[...agents].map((agent) => choice(agent, agent))],
      (agent) => filter({ agent }),
    ),
    select(
      { "aria-label": t("Outcome") },
      filters.outcome,
      [["", t("All outcomes")], ...Object.entries(outcomeWords())],
      (outcome) => filter({ outcome }),
    ),
  ];
  const nothing = all.length
    ? t("No call fits these filters.")
    : t("Once an agent uses a browser, each step shows here.");
  return h(
    "div.page",
    {},
    heading(t("Activity"), t("The latest 1,000 calls of your agents. Nothing that they type or read is recorded.")),
    h("div.filters", {}, lists),
    h("div.panel", {}, shown.length ? entryList(view, shown.slice(0, filters.most), true) : h("p.empty", {}, nothing)),
    shown.length > filters.most && button("more", t("Show more"), () => filter({ most: filters.most + pageSize })),
  );
}
