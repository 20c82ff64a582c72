// The search and the filters of the browsers' screen, and what they leave out.

import { button, select } from "../controls.js";
import { h, inputOf } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../store.js";
import { t } from "../words.js";
import { groupsOf, isIn } from "./groups.js";

/** @import {Browser, View} from "../types.js" */

/** With more browsers than this, the closed ones can be left out. */
const fewBrowsers = 6;

/** The group "" stands for all. */
const noFilter = { search: "", hidesClosed: false, group: "" };
let filter = noFilter;

/** The IDs of the browsers that there were when the filter was set. A later one shows even if it does not match. @type {Set<string>} */
let filtered = new Set();

/**
 * @param {View} view
 * @param {Partial<typeof filter>} change
 */
function refilter(view, change) {
  filter = { ...filter, ...change };
  filtered = new Set(view.browsers.map(({ id }) => id));
  redraw();
}

/** Unicode does not take these letters apart into a plain one and its accent. @type {Record<string, string>} */
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'", "–": "-", "—": "-" };

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[^ -~]/gu, (letter) => plainLetters[letter] ?? letter);

/** @param {Browser} browser */
function matchesSearch({ isolationName, note = "", groups = [], accounts = [] }) {
  const known = [isolationName, note, ...groups, ...accounts.flatMap(({ site, account }) => [site, account])];
  const text = folded(known.join(" "));
  return folded(filter.search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** @param {Browser} browser */
export const isInChosenGroup = (browser) => !filter.group || isIn(browser, filter.group);

/** @param {Browser} browser */
const matches = (browser) =>
  matchesSearch(browser) && isInChosenGroup(browser) && !(filter.hidesClosed && browser.status === "closed");

/** @param {View} view */
export function shownBrowsers(view) {
  if (!groupsOf(view).includes(filter.group)) filter = { ...filter, group: "" }; // its last browser has left it
  return view.browsers.filter((browser) => !filtered.has(browser.id) || matches(browser));
}

/** Marks a browser that shows only because it is new. @param {Browser} browser */
export const newTag = (browser) => !matches(browser) && h("span.tag.is-good", {}, t("New"));

/**
 * Says what the search has found and the other filters hide, or else that there is nothing to show.
 * @param {View} view
 * @param {Browser[]} shown
 */
export function leftOut(view, shown) {
  const search = filter.search.trim();
  const hidden = view.browsers.filter((browser) => matchesSearch(browser) && !shown.includes(browser));
  if (hidden.length === 0) return shown.length === 0 && h("p.empty", {}, t("No browser matches “{0}”.", search));
  const closed = hidden.filter(isInChosenGroup).length;
  const showAll = () => refilter(view, { ...noFilter, search: filter.search });
  return h(
    "p.left-out",
    {},
    closed > 0 && h("span", {}, t("Closed, and not shown: {0}", closed)),
    hidden.length > closed && h("span", {}, t("Outside this group, and not shown: {0}", hidden.length - closed)),
    button("show hidden", t("Show them"), showAll),
  );
}

/** @param {View} view */
export function finder(view) {
  const oninput = (/** @type {Event} */ event) => refilter(view, { search: inputOf(event).value });
  const onchange = (/** @type {Event} */ event) => refilter(view, { hidesClosed: inputOf(event).checked });
  const box = { type: "search", "aria-label": t("Search names and notes"), placeholder: t("Search") };
  /** @type {[string, string][]} */
  const groups = groupsOf(view).map((name) => [name, name]);
  const choose = (/** @type {string} */ group) => refilter(view, { group });
  const { search, hidesClosed, group } = filter;
  return [
    h("div.search", {}, icon("search"), h("input", { ...box, value: search, oninput })),
    groups.length > 0 &&
      h(
        "div.group-filter",
        {},
        select({ "aria-label": t("Group") }, group, [["", t("All groups")], ...groups], choose),
      ),
    (hidesClosed || view.browsers.length > fewBrowsers) &&
      h("label.only-open", {}, h("input", { type: "checkbox", checked: hidesClosed, onchange }), t("Open ones")),
  ];
}
