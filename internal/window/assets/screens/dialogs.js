// The dialogs that add a browser, copy it or take it away.

import { change, tell } from "../actions.js";
import { select } from "../controls.js";
import { dialogField, show } from "../dialog.js";
import { h } from "../dom.js";
import { ask } from "../session.js";
import { t } from "../words.js";

/** @import {View} from "../types.js" */

/** Offers a name that is free, so that a browser can be made without the keyboard. @param {View} view */
function freeName({ browsers }) {
  const taken = new Set(browsers.map(({ isolationName }) => isolationName.toLowerCase()));
  const numbered = browsers.map((_, at) => t("Browser {0}", browsers.length + at + 1));
  return [t("Work"), t("Personal"), ...numbered].find((name) => !taken.has(name.toLowerCase())) ?? "";
}

/** @param {View} view */
export async function newBrowser(view) {
  const values = { name: freeName(view), url: "", profile: "" };
  /** @type {[string, string][]} */
  const sources = [["", t("An empty profile")]];
  for (const { Folder, Name } of await ask("profiles")) {
    sources.push([Folder, t("A copy of Chrome's “{0}” ({1})", Name, Folder)]);
  }
  const source = () => select({}, values.profile, sources, (profile) => Object.assign(values, { profile }));
  show({
    title: t("New browser"),
    intro: t("It gets its own logins, colour and desktop shortcut. Your agents call it by its name."),
    fields: () => [
      dialogField(values, "name", t("Name")),
      dialogField(values, "url", t("Start page"), t("example.com (optional)")),
      sources.length > 1 && h("label.field", {}, h("span.label", {}, t("Start from")), source()),
    ],
    accept: t("Create"),
    submit: (options) => change("create", values, options),
  });
}

/**
 * @param {View} view
 * @param {string} name
 */
export function duplicate({ browsers }, name) {
  const taken = new Set(browsers.map(({ isolationName }) => isolationName.toLowerCase()));
  const stem = [...name.replace(/ \d+$/, "")].slice(0, 60).join("");
  const numbered = Array.from({ length: browsers.length + 1 }, (_, at) => `${stem} ${at + 2}`);
  const values = { name, text: numbered.find((one) => !taken.has(one.toLowerCase())) ?? "" };
  show({
    title: t("Duplicate “{0}”", name),
    intro: t(
      "The new browser gets its settings, proxy, rules, groups and bookmarks, and none of its logins or history.",
    ),
    fields: () => dialogField(values, "text", t("Name")),
    accept: t("Duplicate"),
    async submit(options) {
      const { id, isolationName = "" } = await change("duplicate", values, options);
      location.hash = `#/browsers/${id}`;
      tell(t("“{0}” is among your browsers.", isolationName));
    },
  });
}

/** @param {string} name */
export function remove(name) {
  show({
    title: t("Remove “{0}”?", name),
    intro: t("Its shortcut goes, and agents can no longer use it. Its logins are kept, and Settings can restore it."),
    accept: t("Remove"),
    isDangerous: true,
    async submit() {
      await change("remove", { name });
      location.hash = "#/browsers";
      tell(t("“{0}” is removed. Settings can restore it.", name));
    },
  });
}
