// The browsers as a table, for people who have many.

import { h } from "../dom.js";
import { redraw } from "../store.js";
import { ago, compareNames, t } from "../words.js";
import { stateTag } from "./accounts.js";
import { newTag } from "./finder.js";
import { MODES, modeTitle } from "./modes.js";
import { openAndClose, stateOf } from "./parts.js";
import { tickBox, ticked } from "./selection.js";

/** @import {Browser, Entry, View} from "../types.js" */
/** @import {Child} from "../dom.js" */

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} title
 * @property {(browser: Browser) => string | number} value What it sorts by. "" comes last.
 * @property {(browser: Browser) => Child} cell
 */

const sorting = { by: "name", isReversed: false };

/** Gives a proxy's host and port alone. @param {string} proxy */
const hostOf = (proxy) => proxy.replace(/^.*(@|:\/\/)/, "");

/** Lets a long address break between its parts. @param {string} address */
const breakable = (address) => address.split(/(?=[.@:])/).flatMap((part) => [part, h("wbr")]);

/**
 * @param {View} view
 * @param {Map<string, Entry>} calls Each browser's latest.
 * @returns {Column[]}
 */
function columnsOf(view, calls) {
  const proxyOf = (/** @type {Browser} */ { isolationName }) =>
    hostOf(view.settings.values.instances[isolationName]?.proxy ?? "");
  const usedAt = (/** @type {Browser} */ { id }) =>
    Math.max(Date.parse(view.visitedAt[id] ?? "") || 0, Date.parse(calls.get(id)?.time ?? "") || 0);
  return [
    {
      id: "name",
      title: t("Name"),
      value: (browser) => view.browsers.indexOf(browser), // as in the menu
      cell: (browser) => [
        h("a.name", { href: `#/browsers/${browser.id}` }, h("span.dot"), browser.isolationName),
        h("p.states", {}, stateOf({ ...browser, mode: "full", siteModes: {}, lastHeartbeatAt: "" }), newTag(browser)),
      ],
    },
    {
      id: "group",
      title: t("Group"),
      value: ({ groups = [] }) => groups.join(" "),
      cell: ({ groups = [] }) => groups.map((group) => h("p", {}, group)),
    },
    {
      id: "account",
      title: t("Account"),
      value: ({ accounts = [] }) => accounts.map(({ account }) => account ?? "").join(""),
      cell: ({ accounts = [] }) =>
        accounts.map((one) =>
          h("p", { title: one.site }, one.state === "signed_in" ? breakable(one.account ?? "") : stateTag(one)),
        ),
    },
    {
      id: "mode",
      title: t("Mode"),
      value: ({ mode }) => MODES.indexOf(mode),
      cell: ({ mode, siteModes }) => [
        h("p", { class: mode === "full" && "muted" }, modeTitle(mode)),
        siteModes && h("p.muted", {}, t("Modes by site")),
      ],
    },
    { id: "proxy", title: t("Proxy"), value: proxyOf, cell: (browser) => breakable(proxyOf(browser)) },
    {
      id: "use",
      title: t("Last use"),
      value: (browser) => -usedAt(browser) || "",
      cell: (browser) => usedAt(browser) > 0 && ago(new Date(usedAt(browser)).toISOString()),
    },
  ];
}

/**
 * @param {Browser[]} browsers
 * @param {Column[]} columns
 */
function sorted(browsers, columns) {
  const { value } = columns.find(({ id }) => id === sorting.by) ?? columns[0];
  return browsers.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    const difference = typeof a === "number" && typeof b === "number" ? a - b : compareNames(`${a}`, `${b}`);
    return sorting.isReversed ? -difference : difference;
  });
}

/** @param {Column} column */
function header({ id, title }) {
  const isSorted = sorting.by === id;
  const onclick = () => {
    Object.assign(sorting, { by: id, isReversed: isSorted && !sorting.isReversed });
    redraw();
  };
  return h(
    `th.of-${id}`,
    { scope: "col", "aria-sort": isSorted && (sorting.isReversed ? "descending" : "ascending") },
    h("button", { type: "button", "aria-label": t("Sort by {0}", title), onclick }, title),
  );
}

/**
 * @param {View} view
 * @param {Browser[]} browsers
 * @param {Map<string, Entry>} calls
 */
export function browserList(view, browsers, calls) {
  const columns = columnsOf(view, calls);
  const line = (/** @type {Browser} */ browser) =>
    h(
      "tr",
      { key: browser.id, "data-browser": true, "--tint": browser.color, class: ticked.has(browser.id) && "is-ticked" },
      h("td.of-tick", {}, tickBox(t("Select {0}", browser.isolationName), [browser])),
      columns.map(({ id, cell }) => h(`td.of-${id}`, {}, cell(browser))),
      h("td.of-tools", {}, h("div.tools", {}, openAndClose(browser, true))),
    );
  const head = h(
    "tr",
    {},
    h("td.of-tick", {}, tickBox(t("Select all that are shown"), browsers)),
    columns.map(header),
    h("td.of-tools"),
  );
  return h(
    "div.panel.browser-list",
    {},
    h(
      "table",
      { "aria-label": t("Browsers") },
      h("thead", {}, head),
      h("tbody", {}, sorted(browsers, columns).map(line)),
    ),
  );
}
