// What agents may do in a browser, and on single sites in it.

import { change } from "../actions.js";
import { button, commit, draftOf, hostsIn, mistakeOf, row, select, selectRow, textBox } from "../controls.js";
import { h } from "../dom.js";
import { redraw } from "../store.js";
import { t } from "../words.js";

/** @import {Browser} from "../types.js" */
/** @typedef {Browser["mode"]} Mode */

/** From the loosest to the strictest. @type {Mode[]} */
export const MODES = ["full", "ask", "browse", "read-only"];

/** @param {Mode} mode */
export const modeTitle = (mode) =>
  ({ full: t("Full access"), ask: t("Ask first"), browse: t("Browse only"), "read-only": t("Read-only") })[mode];

/** @param {Mode} mode */
export const meaningOf = (mode) =>
  ({
    full: t("They can do all that you can do in this browser."),
    ask: t(
      "They can browse and type. A button, a choice, an upload or a script waits for your approval. A site that saves as one types, or acts on a link, is not held.",
    ),
    browse: t(
      "They can read, scroll and follow links, but not type or press a button. A site that acts on a link is not held.",
    ),
    "read-only": t("They can read and take screenshots, but change nothing."),
  })[mode];

/** @returns {[Mode, string][]} */
export const modeChoices = () => MODES.map((mode) => [mode, modeTitle(mode)]);

/** The tags of a browser that is not fully open. @param {Pick<Browser, "mode" | "siteModes">} browser */
export function modeTag({ mode, siteModes }) {
  const sites = Object.entries(siteModes ?? {}).map(([site, own]) => `${site}: ${modeTitle(own)}`);
  return [
    mode !== "full" && h("span.tag", {}, modeTitle(mode)),
    sites.length > 0 && h("span.tag", { title: sites.join("\n") }, t("Modes by site")),
  ];
}

/** The mode that the next added site gets, by the browser's ID. @type {Map<string, string>} */
const nextModes = new Map();

/**
 * @param {Browser} browser
 * @param {string} site
 * @param {Mode} mode
 */
function siteRow({ id, isolationName: name }, site, mode) {
  const field = `site-mode-${id}-${site}`;
  const save = (/** @type {string} */ chosen) => change("mode", { name, mode: chosen, sites: [site] });
  const lift = async () => {
    await save("");
    document.getElementById(`site-modes-${id}`)?.focus(); // the button has gone
  };
  return h(
    "div.site-mode",
    { key: site },
    h("label", { for: field }, site),
    select({ id: field }, draftOf(field, mode), modeChoices(), (chosen) => commit(field, chosen, save)),
    button(`lift ${field}`, t("Remove"), lift, { about: site }),
    mistakeOf(field),
  );
}

/** The rows that set a browser's mode and those of its sites. @param {Browser} browser */
export function modeControls(browser) {
  const { id, isolationName: name, mode, siteModes = {} } = browser;
  const field = `site-modes-${id}`;
  const nextMode = () => nextModes.get(id) ?? "ask";
  const chooseNext = (/** @type {string} */ chosen) => {
    nextModes.set(id, chosen);
    redraw();
  };
  const add = async (/** @type {string} */ text) => {
    const sites = hostsIn(text);
    // Without a site, the operation would set the mode of the whole browser.
    if (!sites.length) throw new Error(t("Type a site, such as bank.example.com."));
    await change("mode", { name, mode: nextMode(), sites });
  };
  return [
    selectRow({ id: `mode-${id}`, label: t("Mode"), hint: meaningOf(mode) }, mode, modeChoices(), (chosen) =>
      change("mode", { name, mode: chosen }),
    ),
    row(
      t("Modes by site"),
      t("A site with its subdomains can have a mode of its own, so that only your bank asks first."),
      h(
        "div.site-modes",
        {},
        Object.entries(siteModes).map(([site, own]) => siteRow(browser, site, own)),
        h(
          "div.new-site-mode",
          { key: "" },
          select({ "aria-label": t("Mode of the new site") }, nextMode(), modeChoices(), chooseNext),
          textBox(field, "", add, { verb: t("Add"), placeholder: t("Add a site") }),
        ),
      ),
      field,
    ),
  ];
}
