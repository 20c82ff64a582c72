// The card of a held call, and the agents that the person has allowed on a site for an hour.

import { change } from "../actions.js";
import { button, warning } from "../controls.js";
import { h } from "../dom.js";
import { fill, nextTime, t } from "../words.js";

/** @typedef {{name: string, value: string, isSecret?: boolean}} Field */
/** @typedef {{address?: string, target?: string, targets?: Record<number, string>, dialog?: string, fields?: Field[], moreFields?: number, changing?: string[], picture?: string}} Page */
/** @typedef {{task?: string, sites: string[] | null, browsers: {name: string, accounts: string[] | null}[], columns: string[], rows: string[][], total: number, isResume: boolean, repeatsUnconfirmed: boolean}} RunCard */
/** @typedef {{sites?: string[], account?: string, steps: string[], stepsDone: number, shownStep: number, page?: Page, run?: RunCard}} Card */
/** @typedef {{id: number, agent: string, browser: string, site: string, until: string}} Grant */

/** See tasks.HiddenText. */
const HIDDEN_TEXT = "••••••";

/** Words of an agent or a page. They cannot pass for Cubby's, nor turn its text around. @param {string} text */
const theirs = (text) => h("bdi.theirs", {}, text);

/** @param {[string, import("../dom.js").Child][]} rows Those without a value are left out. */
const facts = (rows) =>
  h(
    "dl.card-facts",
    {},
    rows.filter(([, value]) => value).flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );

/** @param {string} title @param {import("../dom.js").Child[]} content */
const part = (title, ...content) => h("div.card-part", {}, h("h3", {}, title), ...content);

/** A selector such as @12 says nothing to a person. @param {string | undefined} name */
function targetNote(name) {
  if (name === undefined) return undefined;
  return h("span.card-note", {}, name ? fill(t("target: {0}"), theirs(name)) : t("Cubby cannot show its target yet"));
}

/** @param {Card} card */
function stepsPart({ steps, stepsDone, shownStep, page }) {
  const line = (/** @type {string} */ step, /** @type {number} */ at) =>
    h(
      "li",
      {},
      theirs(step),
      at < stepsDone && h("span.card-note", {}, t("already done")),
      steps.length > 1 && at === shownStep && page && h("span.card-note", {}, t("first step that needs you")),
      page?.address && targetNote(page.targets?.[at]),
    );
  return part(t("What the agent wants to do"), h(steps.length > 1 ? "ol" : "ul", {}, steps.map(line)));
}

/** @param {Page} page */
function pagePart({ address, target, dialog, fields = [], moreFields, changing = [] }) {
  if (!address) return h("p.hint", {}, t("An earlier step opens the page, so Cubby cannot show it yet."));
  const shown = (/** @type {Field} */ { name, value, isSecret }) => [
    h("dt", {}, theirs(name || "—")),
    h("dd", {}, isSecret ? h("span.card-note", {}, t("secret, not shown")) : theirs(value)),
  ];
  return [
    part(
      t("What the page says"),
      facts([
        [t("Address"), theirs(address)],
        [t("Target"), target && theirs(target)],
        [t("Dialog"), dialog && theirs(dialog)],
      ]),
    ),
    fields.length > 0 && part(t("What the page's form holds now"), h("dl.card-facts", {}, fields.flatMap(shown))),
    !!moreFields && warning(t("Fields that are not listed here: {0}. Look at the page itself.", moreFields)),
    changing.length > 0 &&
      part(
        t("These parts keep changing, and may differ when Cubby acts"),
        h(
          "ul",
          {},
          changing.map((words) => h("li", {}, theirs(words || "—"))),
        ),
      ),
  ];
}

/** @param {RunCard} run */
function runPart({ sites, browsers, columns, rows, total, isResume, repeatsUnconfirmed }) {
  const named = browsers.map(({ name, accounts }) =>
    h("li", {}, h("bdi", {}, name), !!accounts?.length && h("span.card-note", {}, theirs(accounts.join(", ")))),
  );
  const cells = (/** @type {string[]} */ [browser, ...own]) => [
    h("td", {}, h("bdi", {}, browser)),
    ...own.map((cell) => h("td", {}, theirs(cell))),
  ];
  const head = h("tr", {}, h("th", {}, t("Browser")), ...columns.map((column) => h("th", {}, theirs(column))));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return [
    isResume && h("p", {}, t("This run has begun earlier. Only what is left of it is shown.")),
    !sites && warning(t("Cubby cannot tell on which sites this run will act. If you allow it, it may act on any.")),
    repeatsUnconfirmed && warning(t("It also sends unconfirmed rows again, which may have happened already.")),
    part(t("Browsers ({0})", browsers.length), h("ul.card-browsers", {}, named)),
    columns.length > 0 &&
      part(
        t("The agent's rows: {0} of {1}", rows.length, total),
        h("div.scrolls", { tabindex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, body))),
      ),
  ];
}

/** @param {string} browser @param {Card} card */
export function approvalCard(browser, card) {
  const { sites, account, page, run } = card;
  const about = facts([
    [t("Browser"), !run && h("bdi", {}, browser)],
    [t("Account"), account && theirs(account)],
    [t("Site"), (sites ?? run?.sites)?.join(", ")],
    [t("Task"), run?.task && theirs(run.task)],
  ]);
  const hidden =
    [...card.steps, ...(run?.rows.flat() ?? [])].some((words) => words.includes(HIDDEN_TEXT)) &&
    warning(t("{0} hides a value that seems to be a secret. You would allow it without having seen it.", HIDDEN_TEXT));
  return h(
    "div.approval",
    {},
    h("div.card-text", {}, about, stepsPart(card), page && pagePart(page), run && runPart(run), hidden),
    page?.picture &&
      h(
        "figure",
        {},
        h("img", { src: `data:image/jpeg;base64,${page.picture}`, alt: t("The page when the agent asked") }),
        h("figcaption.hint", {}, t("The target has a red frame. Grey boxes hide secrets and embedded pages.")),
      ),
  );
}

/** @param {import("../types.js").View & {grants?: Grant[]}} view */
export function grantList(view) {
  const line = (/** @type {Grant} */ { id, agent, browser, site, until }) => {
    const name = view.browsers.find((one) => one.id === browser)?.isolationName ?? "";
    const values = [agent, site, name, nextTime(until)].map((text) => h("bdi", {}, text));
    return h(
      "li.grant",
      { key: id },
      h("p", {}, fill(t("{0} may act on {1} in “{2}” without asking, until {3}."), ...values)),
      button(`end ${id}`, t("End now"), () => change("end-grant", id)),
    );
  };
  return view.grants?.[0] && h("ul.grants.panel", {}, view.grants.map(line));
}

/** @param {import("../types.js").Task & {changed?: boolean}} task */
export function changedTask({ name, steps, changed }) {
  if (!changed) return undefined;
  return h(
    "div.tools.wraps",
    {},
    warning(t("An agent has changed these steps. Read them before you run or schedule the task.")),
    button("accept", t("Accept the steps"), () => change("accept-task", { name, steps }), { about: name }),
  );
}
