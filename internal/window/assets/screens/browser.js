// One browser: what it is, what agents may do in it, and what they did.

import { change, inTurn, loaded, saveSetting } from "../actions.js";
import { button, commit, draftOf, heading, hostsIn, mistakeOf, row, section, switchRow, textRow } from "../controls.js";
import { show } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { ask } from "../session.js";
import { allCalls } from "../store.js";
import { t } from "../words.js";
import { accountsSection } from "./accounts.js";
import { entryList } from "./activity.js";
import { needsYou } from "./asks.js";
import { backUp } from "./backups.js";
import { duplicate, remove } from "./dialogs.js";
import { groupsRow } from "./groups.js";
import { replacedLogins } from "./logins.js";
import { modeControls } from "./modes.js";
import { openAndClose, setPaused, stateOf, thumbnail } from "./parts.js";
import { proxyRow } from "./proxy.js";

/** @import {Browser, View} from "../types.js" */

const recentEntries = 8;
const newTabPage = "chrome://newtab/";

const staysSignedIn = loaded((name) => ask("stays-signed-in", { name }));

/**
 * Each browser has its own IDs, so that a draft never lands in another.
 * @param {Browser} browser
 */
const fieldsOf = (browser) => (/** @type {string} */ key, /** @type {string} */ label, /** @type {string} */ hint) => ({
  id: `${key}-${browser.id}`,
  label,
  hint,
});

/**
 * @param {View} view
 * @param {Browser} browser
 */
function palette(view, { id, isolationName: name, color }) {
  const field = `color-${id}`;
  const swatch = (/** @type {string} */ choice, /** @type {number} */ at) =>
    h("input.swatch", {
      type: "radio",
      name: field,
      "--tint": choice,
      "aria-label": t("Colour {0}", at + 1),
      checked: draftOf(field, color) === choice,
      onchange: () => commit(field, choice, (text) => change("color", { name, text })),
    });
  return [
    h("div.palette", { role: "radiogroup", "aria-label": t("Colour") }, view.colors.map(swatch)),
    mistakeOf(field),
  ];
}

/**
 * @param {View} view
 * @param {Browser} browser
 */
function identity(view, browser) {
  const { isolationName: name, note = "", defaultUrl } = browser;
  const field = fieldsOf(browser);
  const saveText = (/** @type {string} */ operation) => (/** @type {string} */ text) =>
    change(operation, { name, text });
  return section(
    t("Profile"),
    textRow(field("name", t("Name"), t("Your agents call it by this name.")), name, saveText("rename")),
    row(t("Colour"), t("Of its window, shortcut and card."), palette(view, browser)),
    textRow(field("note", t("Note"), t("Whose account it is. Agents can read this.")), note, saveText("note"), {
      rows: 2,
    }),
    groupsRow(view, browser),
    textRow(
      field("start", t("Start page"), t("Where it opens when it has no tabs to restore.")),
      defaultUrl === newTabPage ? "" : defaultUrl,
      saveText("start-page"),
      { placeholder: t("A new tab") },
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser} browser
 */
function rules(view, browser) {
  const { isolationName: name, paused, sites = [] } = browser;
  const field = fieldsOf(browser);
  const pauseHint = view.pausedAll
    ? t("Pause all agents is on.")
    : t("Their calls are refused, and those under way end.");
  const saveSites = (/** @type {string} */ text) =>
    change("sites", text.trim() ? { name, hosts: hostsIn(text) } : { name, all: true });
  return section(
    t("What agents may do"),
    switchRow(field("pause", t("Pause agents"), pauseHint), paused, (on) => setPaused(browser, on), view.pausedAll),
    modeControls(browser),
    textRow(
      field("sites", t("Allowed sites"), t("One on each line, subdomains included. You can still visit any site.")),
      sites.join("\n"),
      saveSites,
      { rows: 2, placeholder: t("All sites") },
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser} browser
 */
function startUp(view, browser) {
  const { isolationName: name } = browser;
  const field = fieldsOf(browser);
  const { flags = [], staySignedIn } = view.settings.values.instances[name] ?? {};
  return section(
    t("From its next start"),
    switchRow(
      field("stay", t("Stay signed in"), t("Keeps its tabs and session logins when it closes.")),
      staySignedIn ?? staysSignedIn(name),
      (on) => change("stay-signed-in", { name, on }),
    ),
    proxyRow(view, browser),
    textRow(
      field("flags", t("Extra flags"), t("One on each line, such as --lang=en.")),
      flags.join("\n"),
      (text) => saveSetting("flags", text.match(/\S(.*\S)?/g), name),
      { rows: 2 },
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser} browser
 */
function care(view, { id, isolationName: name, status }) {
  const disabled = status !== "closed";
  const closed = (/** @type {string} */ hint) => (disabled ? t("Close the browser first.") : hint);
  const setUp = () =>
    show({
      title: t("Set up the extension"),
      intro: t("The browser closes and opens again for this."),
      accept: t("Set up"),
      submit: () => inTurn("set-up-extension", name),
    });
  return section(
    t("Maintenance"),
    row(
      t("Duplicate"),
      t("Makes a browser like this one, for another account."),
      button("duplicate", t("Duplicate…"), () => duplicate(view, name)),
    ),
    row(
      t("Set up the extension"),
      t("Use this if the browser is open but does not connect."),
      button("set up", t("Set up…"), setUp),
    ),
    row(
      t("Back up"),
      closed(t("Saves it to a zip file. Its logins may not open on another computer.")),
      button(`back up ${id}`, t("Back up…"), () => backUp(name), { disabled }),
    ),
    row(
      t("Remove"),
      closed(t("Its logins are kept, and Settings can restore it.")),
      button("remove", t("Remove…"), () => remove(name), { disabled, kind: "risky" }),
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser} browser
 */
export function browserScreen(view, browser) {
  const { id, isolationName } = browser;
  const entries = allCalls().filter(({ browserIds }) => browserIds?.includes(id));
  return h(
    "div.page.browser",
    { "--tint": browser.color },
    h("a.back", { href: "#/browsers" }, icon("back"), t("All browsers")),
    heading(isolationName, h("span.states", {}, stateOf(browser)), openAndClose(browser)),
    needsYou(
      view,
      view.asks.filter((one) => one.isolationName === isolationName),
    ),
    replacedLogins(view, browser),
    h(
      "div.columns",
      {},
      h(
        "div",
        {},
        identity(view, browser),
        accountsSection(browser),
        rules(view, browser),
        startUp(view, browser),
        care(view, browser),
      ),
      h(
        "div.aside",
        {},
        thumbnail(browser),
        section(
          t("Recent activity"),
          entries.length
            ? entryList(view, entries.slice(0, recentEntries), false)
            : h("p.empty", {}, t("No recent activity")),
          entries.length > 0 && h("a.more", { href: `#/activity/${id}` }, t("All its activity")),
        ),
      ),
    ),
  );
}
