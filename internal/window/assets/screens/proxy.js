// A browser's proxy: the field, which never gets the password back, and its test.

import { saveSetting } from "../actions.js";
import { button, draftOf, row, textBox } from "../controls.js";
import { h } from "../dom.js";
import { ask } from "../session.js";
import { t } from "../words.js";

/** @import {Browser, View} from "../types.js" */

/** The latest test, with what it was a test of. @type {{subject: string, works?: boolean, message?: string} | undefined} */
let latest;

window.addEventListener("hashchange", () => {
  latest = undefined;
});

/**
 * @param {View} view
 * @param {Browser} browser
 */
export function proxyRow(view, { id, isolationName: name, defaultUrl }) {
  const field = `proxy-${id}`;
  const saved = view.settings.values.instances[name]?.proxy ?? "";
  const subject = JSON.stringify([id, saved, defaultUrl]);
  const save = (/** @type {string} */ text) => {
    latest = undefined;
    // A row that is pasted from a spreadsheet has tabs.
    return saveSetting("proxy", text.trim().replaceAll("\t", " ") || null, name);
  };
  const test = async () => {
    const mine = { subject };
    latest = mine;
    Object.assign(mine, await ask("check-proxy", { name }));
  };
  const isMissing = /** @type {{missingPasswords?: string[]}} */ (view.settings).missingPasswords?.includes(name);
  const finding = latest?.subject === subject ? latest : undefined;
  const passwordNote = isMissing
    ? h("p.mistake", {}, t("Its password is missing. Enter the proxy again, with the password."))
    : saved.includes("@") && h("p.hint", {}, t("Its password is saved, and is not shown."));
  return row(
    t("Proxy"),
    t("Paste it as you got it, such as host:port:user:password. For SOCKS5, put socks5:// in front."),
    h(
      "div.field",
      {},
      textBox(field, saved, save, { placeholder: t("As the system has it") }),
      saved !== "" &&
        draftOf(field, saved) === saved && [
          passwordNote,
          !isMissing && h("div.beside", {}, button(`test ${field}`, t("Test"), test)),
          h(finding?.works ? "p.hint" : "p.mistake", { key: "finding", role: "status" }, finding?.message),
        ],
    ),
    field,
  );
}
