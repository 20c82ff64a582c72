// The first screen: a card or a line for each browser.

import { button, heading, warning } from "../controls.js";
import { sentenceOf } from "../deeds.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { allCalls, redraw, store } from "../store.js";
import { ago, t } from "../words.js";
import { accountsOnItsCard, signedOut } from "./accounts.js";
import { needsYou } from "./asks.js";
import { newBrowser } from "./dialogs.js";
import { finder, isInChosenGroup, leftOut, newTag, shownBrowsers } from "./finder.js";
import { browserList } from "./list.js";
import { replacedLogins } from "./logins.js";
import { openAndClose, setPaused, stateOf, thumbnail } from "./parts.js";
import { selection, tickBox, ticked } from "./selection.js";
import { createSeveral } from "./several.js";

/** @import {Browser, Entry, View} from "../types.js" */

/** A card keeps the look of work for this long after a call, since most calls take only a moment. */
const afterglowMs = 5000;

let isList = localStorage.getItem("view") === "list";

/** Gives each browser's call under way, or else its last one. */
function latestCalls() {
  /** @type {Map<string, Entry>} */
  const latest = new Map();
  for (const entry of allCalls()) {
    // A batch's steps say more than its own line.
    if (entry.steps && !entry.step && entry.outcome === "ok") continue;
    for (const id of entry.browserIds ?? []) if (!latest.has(id)) latest.set(id, entry);
  }
  return latest;
}

/**
 * @param {View} view
 * @param {Entry | undefined} entry
 */
function doing(view, entry) {
  if (!entry) return h("p.doing", {}, t("No recent activity"));
  const isActive = !entry.outcome || Date.now() - Date.parse(entry.time) < afterglowMs;
  const age = entry.outcome && h("span.age", {}, ` · ${ago(entry.time)}`);
  return h("p.doing", { class: isActive && "is-active" }, sentenceOf(entry, view, false), age);
}

/**
 * @param {View} view
 * @param {Browser} browser
 * @param {Entry | undefined} entry
 */
function card(view, browser, entry) {
  const { id, isolationName: about, note, paused, groups = [] } = browser;
  const pause = button(
    `pause ${id}`,
    paused ? t("Resume agents") : t("Pause agents"),
    () => setPaused(browser, !paused),
    {
      icon: paused ? "play" : "pause",
      kind: "quiet",
      isBare: true,
      disabled: view.pausedAll,
      about,
    },
  );
  return h(
    "li.card",
    { key: id, "data-browser": true, "--tint": browser.color, class: ticked.has(id) && "is-ticked" },
    thumbnail(browser),
    h(
      "div.body",
      {},
      h(
        "div.title",
        {},
        h("h2", {}, h("a", { href: `#/browsers/${id}` }, about)),
        tickBox(t("Select {0}", about), [browser]),
      ),
      h(
        "p.states",
        {},
        stateOf(browser),
        newTag(browser),
        groups.map((name) => h("span.tag.is-group", {}, name)),
      ),
      note && h("p.note", {}, note),
      accountsOnItsCard(browser),
      doing(view, entry),
      h("div.tools", {}, openAndClose(browser), pause),
    ),
  );
}

/** @param {View} view */
const hasAgent = (view) =>
  view.callers.length > 0 || store.activity.length > 0 || view.agents.some((agent) => agent.configured);

const connectLink = () => h("a.button", { href: "#/agents" }, icon("agents"), t("Connect an agent"));

/** @param {View} view */
function welcome(view) {
  const step = (
    /** @type {string} */ title,
    /** @type {string} */ text,
    /** @type {import("../dom.js").Child} */ action,
  ) => h("li.panel", {}, h("h2", {}, title), h("p.muted", {}, text), action);
  return h(
    "div.welcome",
    {},
    h("img", { src: "/window/icon.png", alt: "" }),
    h("h1", { tabindex: -1 }, t("Welcome to Cubby")),
    h("p.muted", {}, t("A browser of its own for each account, for you and your AI agents.")),
    h(
      "ol",
      {},
      step(
        t("Create your first browser"),
        t("Sign in to one account there. Its logins stay apart from all others."),
        button("new", t("New browser"), () => newBrowser(view), { kind: "primary", icon: "plus" }),
      ),
      step(
        t("Let an agent use it"),
        t("Add Cubby to Claude, Codex, Cursor or another agent with one click."),
        connectLink(),
      ),
    ),
    button("several", t("Create several…"), createSeveral, { kind: "quiet" }),
    h("a", { href: "#/settings" }, t("Restore or import a browser")),
  );
}

function viewChoice() {
  const choice = (/** @type {boolean} */ asList, /** @type {string} */ label) => {
    const onclick = () => {
      isList = asList;
      redraw();
      localStorage.setItem("view", asList ? "list" : "cards");
    };
    return h("button.button", { type: "button", "aria-pressed": `${asList === isList}`, onclick }, label);
  };
  return h("div.views", { role: "group", "aria-label": t("View") }, choice(false, t("Cards")), choice(true, t("List")));
}

/** @param {View} view */
export function browsersScreen(view) {
  const troubles = h("div.troubles", {}, view.troubles.map(warning));
  if (view.browsers.length === 0) return h("div.page", {}, troubles, welcome(view));
  const shown = shownBrowsers(view);
  const connected = view.browsers.filter(({ status }) => status === "connected").length;
  const latest = latestCalls();
  const cardOf = (/** @type {Browser} */ browser) => card(view, browser, latest.get(browser.id));
  return h(
    "div.page.wide.all-browsers",
    { key: "cards" },
    heading(
      t("Browsers"),
      t("{0} of {1} connected", connected, view.browsers.length),
      button("several", t("Create several…"), createSeveral),
      button("new", t("New browser"), () => newBrowser(view), { kind: "primary", icon: "plus" }),
    ),
    needsYou(view, view.asks),
    replacedLogins(view),
    signedOut(view.browsers.filter(isInChosenGroup)),
    troubles,
    !hasAgent(view) && h("div.next-step", {}, h("p", {}, t("Next, let an agent use your browsers.")), connectLink()),
    h("div.tools.wraps.finder", {}, finder(view), viewChoice()),
    shown.length > 0 && (isList ? browserList(view, shown, latest) : h("ul.cards", {}, shown.map(cardOf))),
    leftOut(view, shown),
    selection(view, shown),
  );
}
