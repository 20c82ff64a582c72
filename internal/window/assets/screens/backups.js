// The dialogs that save a browser to a file, and make one from a file.

import { change, tell } from "../actions.js";
import { chip, pathIn } from "../controls.js";
import { dialogField, show } from "../dialog.js";
import { h } from "../dom.js";
import { ask } from "../session.js";
import { t } from "../words.js";

/** @import {Options} from "../session.js" */

/**
 * Gives the path that the person chose, or "" if they cancelled. It is undefined where the system's dialog cannot be shown.
 * @param {string} [name] That of the browser to back up.
 */
const pickFile = (name) =>
  ask("pick-backup", { name }).catch((error) => {
    if (error.cause !== "internal") throw error;
    return undefined;
  });

/** @param {{file: string}} values */
const fileField = (values) => dialogField(values, "file", t("Full path of the zip file"));

/** @param {{file: string}} values */
function fileOf({ file }) {
  if (!pathIn(file)) throw new Error(t("Type the full path of the zip file."));
  return pathIn(file);
}

/** @param {string} name */
export async function backUp(name) {
  const picked = await pickFile(name);
  if (picked === "") return;
  // The system's dialog has asked about replacing a file.
  const values = { file: picked ?? "", replace: Boolean(picked) };
  const submit = (/** @type {Options} */ options) =>
    change("backup", { name, file: fileOf(values), replace: values.replace }, options);
  const dialog = { title: t("Backing up “{0}”", name), accept: t("Back up"), submit };
  if (picked) return show({ ...dialog, intro: picked }, true);
  const replace = () =>
    chip(t("Replace the file if it exists"), values.replace, (replace) => Object.assign(values, { replace }));
  show({
    ...dialog,
    intro: t("The dialog for choosing a file could not be shown, so type where to save it."),
    fields: () => [fileField(values), replace()],
  });
}

export async function importBackup() {
  const picked = await pickFile();
  if (picked === "") return;
  const values = { name: "", file: picked ?? "" };
  show({
    title: t("Import a backup"),
    intro: t("It becomes a new browser, and replaces none. Logins from another computer may not open here."),
    fields: () => [
      picked ? h("p.path", {}, picked) : fileField(values),
      dialogField(values, "name", t("Name"), t("As in the backup")),
    ],
    accept: t("Import"),
    async submit(options) {
      const { isolationName = "" } = await change("import", { ...values, file: fileOf(values) }, options);
      tell(t("“{0}” is among your browsers.", isolationName));
    },
  });
}
