// Every setting as a form, the removed browsers, and the checks.

import { change, saveSetting } from "../actions.js";
import {
  button,
  commit,
  heading,
  hostsIn,
  mistakeOf,
  pathIn,
  row,
  section,
  selectRow,
  switchRow,
  textBox,
  textRow,
  warning,
} from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { ask } from "../session.js";
import { store } from "../store.js";
import { t } from "../words.js";
import { importBackup } from "./backups.js";
import { checks } from "./checks.js";
import { removedRows } from "./removed.js";

/** @import {View} from "../types.js" */

/** @type {(id: string, label: string, hint: string) => import("../controls.js").Field} */
const field = (id, label, hint) => ({ id, label, hint });

/** @param {string} key */
const saver = (key) => (/** @type {unknown} */ value) => saveSetting(key, value);

/** What is no number goes as it is, so that Cubby says what is wrong with it. @param {string} key */
const numberSaver = (key) => (/** @type {string} */ text) =>
  saveSetting(key, /^\s*\d+\s*$/.test(text) ? Number(text) : text);

/** @param {View} view */
function general({ settings: { values }, autostart }) {
  /** @type {[string, string][]} */
  const languages = [
    ["auto", t("As the system has it")],
    ["en", "English"],
    ["zh-CN", "简体中文"],
  ];
  return section(
    t("General"),
    selectRow(
      field("language", t("Language"), t("Agents always get English.")),
      values.language,
      languages,
      saver("language"),
    ),
    switchRow(
      field("autostart", t("Start at login"), t("Cubby waits near the clock, and opens no window.")),
      autostart,
      (on) => change("autostart", { on }),
    ),
    textRow(
      field("browser", t("Program for new browsers"), t("chrome, edge, chromium, brave, or the path of a program.")),
      values.browser,
      (text) => saveSetting("browser", pathIn(text)),
      { placeholder: t("The first that is installed"), list: "programs" },
    ),
    textRow(
      field(
        "open-for-runs",
        t("Browsers open for tasks"),
        t("Tasks open at most this many closed browsers at a time."),
      ),
      `${values.maxOpenForRuns}`,
      numberSaver("maxOpenForRuns"),
      { inputmode: "numeric" },
    ),
    textRow(
      field("port", t("Port"), t("On 127.0.0.1. A new one applies when Cubby next starts.")),
      `${values.port}`,
      numberSaver("port"),
      { inputmode: "numeric" },
    ),
    h(
      "datalist",
      { id: "programs" },
      ["chrome", "edge", "chromium", "brave"].map((kind) => h("option", { value: kind })),
    ),
  );
}

/** The list is read when it is saved, since it may have changed while the system's dialog was open. */
const folders = () => store.view?.settings.values.allowedFolders ?? [];

/** @param {string} folder */
const allowFolder = (folder) => saveSetting("allowedFolders", [...new Set([...folders(), pathIn(folder)])]);

/** @param {string} folder */
const forbidFolder = (folder) =>
  saveSetting(
    "allowedFolders",
    folders().filter((other) => other !== folder),
  );

async function pickFolder() {
  const folder = await ask("pick-folder");
  if (folder) await commit("folders", folder, allowFolder);
}

function folderList() {
  const line = (/** @type {string} */ folder) => {
    const options = /** @type {const} */ ({ icon: "close", kind: "quiet", isBare: true, about: folder });
    const forbid = button(`forbid ${folder}`, t("Remove"), () => commit("folders", folder, forbidFolder), options);
    return h("li", {}, icon("folder"), h("span.path", {}, folder), forbid);
  };
  return [
    h("ul.folders", {}, folders().map(line)),
    button("pick folder", t("Choose a folder…"), pickFolder, { icon: "folder" }),
    mistakeOf("folders"),
    textBox("folder", "", allowFolder, { placeholder: t("Or type its path"), verb: t("Add") }),
  ];
}

/** @param {View} view */
const permissions = ({ settings: { values } }) =>
  section(
    t("What agents may do"),
    row(
      t("Allowed folders"),
      t("Of your files, agents may upload and open only those in these folders."),
      folderList(),
      "folder",
    ),
    textRow(
      field("domains", t("Logins they may copy"), t("Sites besides chatgpt.com and openai.com, one on each line.")),
      values.loginDomains.join("\n"),
      (text) => saveSetting("loginDomains", hostsIn(text)),
      { rows: 2 },
    ),
    switchRow(
      field("yield", t("Give way to me"), t("Agents leave your tab and keyboard alone while you use a browser.")),
      values.yieldToPerson,
      saver("yieldToPerson"),
    ),
    switchRow(
      field("copy", t("Copy my Chrome profiles"), t("An agent may ask you for a copy of your own Chrome.")),
      values.agentsMayCopyProfiles,
      saver("agentsMayCopyProfiles"),
    ),
  );

/** @param {View} view */
function removedAndImports(view) {
  return section(
    t("Removed browsers and imports"),
    removedRows(view),
    view.removed.length === 0 && h("p.empty", {}, t("A browser that you remove waits here, with its logins.")),
    row(
      t("Import a backup"),
      t("Makes a new browser from a zip file that Cubby saved."),
      button("import", t("Import…"), importBackup),
    ),
  );
}

/** @param {View} view */
export const settingsScreen = (view) =>
  h(
    "div.page",
    {},
    heading(t("Settings"), t("They are kept in settings.json, along with any comments of yours.")),
    view.settings.mistake && h("div.troubles", {}, warning(view.settings.mistake)),
    general(view),
    permissions(view),
    removedAndImports(view),
    checks(view),
  );
