// The dialog that makes a browser for each name of a pasted list.

import { change, messageOf, tell } from "../actions.js";
import { dialogField, show } from "../dialog.js";
import { h, inputOf } from "../dom.js";
import { ask } from "../session.js";
import { redraw } from "../store.js";
import { t } from "../words.js";

/** @import {NameList} from "../types.js" */

const mostMistakes = 3;
const mostNames = 3;

/** @param {string[]} names */
function some(names) {
  const more = names.length - mostNames;
  return names.slice(0, mostNames).join(" · ") + (more > 0 ? ` · ${t("and {0} more", more)}` : "");
}

/** @param {NameList} list */
const leftOut = ({ taken, repeated }) =>
  [
    taken.length > 0 ? t("Left out, since they exist already: {0}", some(taken)) : "",
    repeated.length > 0 ? t("Listed again, and counted once: {0}", some(repeated)) : "",
  ].filter(Boolean);

/** @param {NameList} list */
const preview = (list) => [
  ...list.mistakes.slice(0, mostMistakes).map((mistake) => h("p.mistake", {}, mistake)),
  list.mistakes.length > mostMistakes && h("p.mistake", {}, t("and {0} more", list.mistakes.length - mostMistakes)),
  h("p.label", {}, t("New browsers: {0}", list.new.length)),
  ...leftOut(list).map((line) => h("p.muted", {}, line)),
];

export function createSeveral() {
  const values = { text: "", url: "", group: "" };
  /** @type {NameList | undefined} */
  let list;
  async function check() {
    const { text } = values;
    const checked = await ask("check-names", { text }).catch((error) => ({
      new: [],
      taken: [],
      repeated: [],
      mistakes: [messageOf(error)],
    }));
    if (text === values.text) list = checked;
    redraw();
  }
  const oninput = (/** @type {Event} */ event) => {
    values.text = inputOf(event).value;
    check();
  };
  const box = () => h("textarea.names", { value: values.text, oninput, spellcheck: "false" });
  show({
    title: t("Create several browsers"),
    intro: t("Paste one name on each line, or a column of a spreadsheet. The browsers are made closed."),
    fields: () => [
      h("label.field", {}, h("span.label", {}, t("Names")), box()),
      h("div.name-check", { role: "status" }, list && preview(list)),
      dialogField(values, "group", t("Group"), t("Optional")),
      dialogField(values, "url", t("Start page"), t("example.com (optional)")),
    ],
    accept: t("Create"),
    async submit(options) {
      const result = await change("create-several", values, options);
      const { made, failure } = result;
      const account = t("Created {0} of {1}: {2}", made.length, result.new.length, some(made) || "–");
      if (!failure) return tell([account, ...leftOut(result)].join("\n"), "lasting");
      await check();
      throw new Error(t("{0}. Not created: {1}. {2}", account, some(result.new.slice(made.length)), failure));
    },
  });
}
