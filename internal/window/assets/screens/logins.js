// The logins that agents have replaced with a copy, which the person can undo.

import { change } from "../actions.js";
import { button } from "../controls.js";
import { titleOf } from "../deeds.js";
import { show } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../store.js";
import { fill, t } from "../words.js";

/** @import {Browser, LoginCopy, View} from "../types.js" */

/** @param {Browser} browser */
const hiddenKey = ({ id }) => `hidden login copy ${id}`;

/**
 * @param {string} name
 * @param {LoginCopy} copy
 */
const undo = (name, { id, domains }) =>
  show({
    title: t("Undo the login copy in “{0}”?", name),
    intro: t("Its cookies for {0} go back to what they were before the copy.", domains.join(", ")),
    accept: t("Undo"),
    submit: () => change("undo-login-copy", { name, id }),
  });

/**
 * @param {View} view
 * @param {Browser} browser
 * @param {boolean} mayHide
 */
function replacedLogin(view, browser, mayHide) {
  const { id, isolationName: about, color, loginCopy: copy } = browser;
  if (!copy || (mayHide && localStorage.getItem(hiddenKey(browser)) === copy.id)) return [];
  const hide = () => {
    localStorage.setItem(hiddenKey(browser), copy.id);
    redraw();
  };
  const names = [titleOf(copy.agent, view), copy.domains.join(", "), about, copy.source];
  const what = fill(
    t("{0} replaced the login of {1} in “{2}” with that of “{3}”."),
    ...names.map((name) => h("bdi.name", {}, name)),
  );
  return h(
    "li.ask",
    { key: id, "--tint": color },
    h(
      "div.words",
      {},
      h("p", {}, h("span.dot"), what),
      h("p.who", {}, t("You can undo this until that browser closes.")),
    ),
    h(
      "div.choices",
      {},
      mayHide && button(`hide ${id}`, t("Hide"), hide, { about }),
      button(`undo ${id}`, t("Undo"), () => undo(about, copy), { about }),
    ),
  );
}

/**
 * @param {View} view
 * @param {Browser} [only] A browser's own screen shows its copy even after the person has hidden it from the list.
 */
export function replacedLogins(view, only) {
  const rows = (only ? [only] : view.browsers).flatMap((browser) => replacedLogin(view, browser, !only));
  return (
    rows.length > 0 &&
    h(
      "section.needs-you",
      { "aria-labelledby": "replaced-logins" },
      h("h2", { id: "replaced-logins" }, icon("alert"), t("Replaced logins")),
      h("ul", {}, rows),
    )
  );
}
