// The first screen: a card for each browser.

import { inTurn, perform } from "../actions.js";
import { button, heading, select, warning } from "../controls.js";
import { sentenceOf } from "../deeds.js";
import { h, inputOf } from "../dom.js";
import { icon } from "../icons.js";
import { allCalls, redraw, store } from "../store.js";
import { ago, t } from "../words.js";
import { accountsOnItsCard, signedOut } from "./accounts.js";
import { needsYou } from "./asks.js";
import { newBrowser } from "./dialogs.js";
import { groupsOf, isIn, setGroups } from "./groups.js";
import { replacedLogins } from "./logins.js";
import { openAndClose, setPaused, stateOf, thumbnail } from "./parts.js";

/** @import {Browser, Entry, View} from "../types.js" */

/** A card keeps the look of work for this long after a call, since most calls take only a moment. */
const afterglowMs = 5000;

/** With more browsers than this, the closed ones can be left out. */
const fewBrowsers = 6;

let search = "";
let hidesClosed = false;
/** Only the browsers of this group show, or all if it is "". */
let group = "";
/** The IDs of the ticked browsers. @type {Set<string>} */
const ticked = new Set();

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();

/**
 * @param {Browser[]} browsers
 * @param {boolean} isTicked
 */
function tick(browsers, isTicked) {
  for (const { id } of browsers) ticked[isTicked ? "add" : "delete"](id);
  redraw();
}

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
    { key: id, "--tint": browser.color, class: ticked.has(id) && "is-ticked" },
    thumbnail(browser),
    h(
      "div.body",
      {},
      h(
        "div.title",
        {},
        h("h2", {}, h("a", { href: `#/browsers/${id}`, title: about }, about)),
        h("input.tick", {
          type: "checkbox",
          "aria-label": t("Select {0}", about),
          checked: ticked.has(id),
          onchange: (/** @type {Event} */ event) => tick([browser], inputOf(event).checked),
        }),
      ),
      h(
        "p.states",
        {},
        stateOf(browser),
        groups.map((name) => h("span.tag.is-group", {}, name)),
      ),
      note && h("p.note", {}, note),
      accountsOnItsCard(browser),
      doing(view, entry),
      h("div.tools", {}, openAndClose(browser), pause),
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser[]} shown
 */
function selection(view, shown) {
  // A browser that the search hides is never acted on.
  const chosen = shown.filter(({ id }) => ticked.has(id));
  if (chosen.length === 0) return undefined;
  const turn = (/** @type {"launch" | "close"} */ operation) => () => {
    for (const { id, isolationName } of chosen) perform(`${operation} ${id}`, () => inTurn(operation, isolationName));
  };
  const pause = (/** @type {boolean} */ isPaused) => () => Promise.all(chosen.map((one) => setPaused(one, isPaused)));
  return h(
    "div.selection",
    { role: "group", "aria-label": t("Selected browsers") },
    h("strong", {}, t("{0} selected", chosen.length)),
    button("select all", t("Select all"), () => tick(shown, true), { kind: "quiet" }),
    button("launch chosen", t("Open"), turn("launch"), { icon: "open" }),
    button("close chosen", t("Close"), turn("close"), { icon: "power" }),
    button("pause chosen", t("Pause"), pause(true), { icon: "pause", disabled: view.pausedAll }),
    button("resume chosen", t("Resume"), pause(false), { icon: "play", disabled: view.pausedAll }),
    button("group chosen", t("Groups…"), () => setGroups(view, chosen)),
    button("select none", t("Select none"), () => tick(view.browsers, false), {
      icon: "close",
      kind: "quiet",
      isBare: true,
    }),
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
    h("a", { href: "#/settings" }, t("Restore or import a browser")),
  );
}

/** @param {View} view */
function finder(view) {
  const oninput = (/** @type {Event} */ event) => {
    search = inputOf(event).value;
    redraw();
  };
  const onchange = (/** @type {Event} */ event) => {
    hidesClosed = inputOf(event).checked;
    redraw();
  };
  const box = { type: "search", "aria-label": t("Search names and notes"), placeholder: t("Search") };
  /** @type {[string, string][]} */
  const groups = groupsOf(view).map((name) => [name, name]);
  const choose = (/** @type {string} */ name) => {
    group = name;
    redraw();
  };
  return [
    (hidesClosed || view.browsers.length > fewBrowsers) &&
      h("label.only-open", {}, h("input", { type: "checkbox", checked: hidesClosed, onchange }), t("Open ones")),
    groups.length > 0 &&
      h(
        "div.group-filter",
        {},
        select({ "aria-label": t("Group") }, group, [["", t("All groups")], ...groups], choose),
      ),
    h("div.search", {}, icon("search"), h("input", { ...box, value: search, oninput })),
  ];
}

/** @param {Browser} browser */
function isFound({ isolationName, note = "", status, accounts = [] }) {
  const text = folded([isolationName, note, ...accounts.flatMap(({ site, account }) => [site, account])].join(" "));
  const words = folded(search).split(/\s+/);
  return !(hidesClosed && status === "closed") && words.every((word) => text.includes(word));
}

/** @param {View} view */
export function browsersScreen(view) {
  const troubles = h("div.troubles", {}, view.troubles.map(warning));
  if (view.browsers.length === 0) return h("div.page", {}, troubles, welcome(view));
  if (!groupsOf(view).includes(group)) group = ""; // its last browser has left it
  const members = view.browsers.filter((browser) => !group || isIn(browser, group));
  const shown = members.filter(isFound);
  const connected = view.browsers.filter(({ status }) => status === "connected").length;
  const latest = latestCalls();
  return h(
    "div.page.wide",
    { key: "cards" },
    heading(
      t("Browsers"),
      t("{0} of {1} connected", connected, view.browsers.length),
      finder(view),
      button("new", t("New browser"), () => newBrowser(view), { kind: "primary", icon: "plus" }),
    ),
    needsYou(view, view.asks),
    replacedLogins(view),
    signedOut(members),
    troubles,
    !hasAgent(view) && h("div.next-step", {}, h("p", {}, t("Next, let an agent use your browsers.")), connectLink()),
    shown.length === 0 && h("p.empty", {}, search ? t("No browser matches “{0}”.", search) : t("No browser is open.")),
    h(
      "ul.cards",
      {},
      shown.map((browser) => card(view, browser, latest.get(browser.id))),
    ),
    selection(view, shown),
  );
}
