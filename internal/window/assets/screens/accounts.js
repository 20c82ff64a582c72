// Who is signed in: on a card, on a browser's screen, and in the list of those that need the person.

import { change, inTurn } from "../actions.js";
import { button, section } from "../controls.js";
import { dialogField, show } from "../dialog.js";
import { h } from "../dom.js";
import { ago, t } from "../words.js";

/** @import {Account, Browser} from "../types.js" */

const accountsOnCard = 3;
const tones = { signed_in: "is-good", signed_out: "is-warning", other_account: "is-bad", unknown: undefined };

/** @param {Account} account */
const needsPerson = ({ state, other }) => state === "signed_out" || Boolean(other);

/** @param {Account} account */
export function stateTag({ state }) {
  const words = {
    signed_in: t("Signed in"),
    signed_out: t("Signed out"),
    other_account: t("Another account"),
    unknown: t("Not known"),
  };
  return h("span.tag", { class: tones[state] }, words[state]);
}

/** @param {Account} account */
function finding({ state, account = "", expected = "", reason }) {
  if (state === "signed_in") return t("Signed in as “{0}”.", account);
  if (state === "other_account") return t("Signed in as “{0}”, but it should be “{1}”.", account, expected);
  if (state === "signed_out" && expected) return t("It should be “{0}”.", expected);
  return reason ?? "";
}

/** @param {Account} account */
const age = ({ checkedAt }) => (checkedAt ? t("checked {0}", ago(checkedAt)) : t("not checked yet"));

/** @param {Browser} browser */
export function accountsOnItsCard({ accounts = [] }) {
  const line = (/** @type {Account} */ account) =>
    h(
      "li",
      { key: account.site },
      h("p.site.muted", {}, account.site),
      account.state === "signed_in" ? h("p.name", {}, account.account) : stateTag(account),
      h("span.age.muted", {}, account.checkedAt && ago(account.checkedAt)),
    );
  const urgentFirst = [...accounts.filter(needsPerson), ...accounts.filter((account) => !needsPerson(account))];
  const more = accounts.length - accountsOnCard;
  return (
    accounts.length > 0 &&
    h(
      "ul.card-accounts",
      {},
      urgentFirst.slice(0, accountsOnCard).map(line),
      more > 0 && h("li.muted", {}, t("and {0} more", more)),
    )
  );
}

/**
 * @param {Browser} browser
 * @param {Account} account
 */
function openAndCheck({ id, isolationName: name }, { site, url }) {
  const about = `${name}, ${site}`;
  return [
    button(`open ${id} ${site}`, t("Open site"), () => inTurn("open-site", name, { url }), { icon: "open", about }),
    button(`check ${id} ${site}`, t("Check now"), () => inTurn("check-accounts", name, { site }), { about }),
  ];
}

/** Lists every account that is signed out, or is another than it should be. @param {Browser[]} browsers */
export function signedOut(browsers) {
  const line = (/** @type {Browser} */ browser, /** @type {Account} */ account) =>
    h(
      "li.ask",
      { key: `${browser.id} ${account.site}`, "--tint": browser.color },
      h(
        "div.words",
        {},
        h(
          "p",
          {},
          h("span.dot"),
          h("a.name", { href: `#/browsers/${browser.id}` }, browser.isolationName),
          " · ",
          h("bdi", {}, account.site),
        ),
        h("p.who", {}, stateTag(account), ` ${finding(account)} `, h("span.age", {}, `· ${age(account)}`)),
      ),
      h("div.choices", {}, openAndCheck(browser, account)),
    );
  const lines = browsers.flatMap((browser) =>
    (browser.accounts ?? []).filter(needsPerson).map((one) => line(browser, one)),
  );
  return (
    lines.length > 0 &&
    h(
      "details.needs-you.signed-out",
      { open: true },
      h("summary", {}, h("h2", {}, t("Accounts to sign in to ({0})", lines.length))),
      h("ul", {}, lines),
    )
  );
}

/**
 * @param {string} name
 * @param {Account} [account] Without one, the check is new.
 */
function editCheck(name, account) {
  const values = { url: account?.url ?? "", selector: account?.selector ?? "" };
  show({
    title: account ? t("Change the check of {0}", account.site) : t("Add an account check"),
    intro: t("Cubby opens this page in “{0}”, and reads the account's name from one element.", name),
    fields: () => [
      dialogField(values, "url", t("Page"), "example.com/account"),
      dialogField(values, "selector", t("Element that names the account"), "#user-name"),
      h("p.hint", {}, t("The element is a CSS selector. If you do not know it, ask your agent to add the check.")),
    ],
    accept: t("Save and check"),
    submit: () => change("set-check", { name, site: account?.site, ...values }),
  });
}

/**
 * @param {string} name
 * @param {Account} account
 */
const accept = (name, { site, other: account = "", expected = "" }) =>
  show({
    title: t("Accept “{0}”?", account),
    intro: t(
      "In “{0}”, agents and tasks will act on {1} as “{2}”, and no longer as “{3}”.",
      name,
      site,
      account,
      expected,
    ),
    accept: t("Accept"),
    submit: () => change("accept-account", { name, site, account }),
  });

/**
 * @param {string} name
 * @param {Account} account
 */
const removeCheck = (name, { site }) =>
  show({
    title: t("Remove the check of {0}?", site),
    intro: t("Agents and tasks will act there as whoever is signed in. You stay signed in."),
    accept: t("Remove"),
    isDangerous: true,
    submit: () => change("remove-check", { name, site }),
  });

/** @param {Browser} browser */
export function accountsSection(browser) {
  const { id, isolationName: name, accounts = [] } = browser;
  const line = (/** @type {Account} */ account) => {
    const { site: about, state, other, url, selector } = account;
    return h(
      "div.account",
      { key: about },
      h("div.states", {}, h("h3", {}, about), stateTag(account), h("span.muted", {}, age(account))),
      h("p", {}, finding(account)),
      other &&
        state !== "other_account" &&
        h("p", {}, t("An earlier check found “{0}”, so agents may not act there.", other)),
      h("p.path.muted", {}, url, " · ", selector),
      h(
        "div.tools.wraps",
        {},
        openAndCheck(browser, account),
        other && button("accept", t("Accept…"), () => accept(name, account), { about }),
        button("change check", t("Change…"), () => editCheck(name, account), { kind: "quiet", about }),
        button("remove check", t("Remove…"), () => removeCheck(name, account), { kind: "quiet", about }),
      ),
    );
  };
  return section(
    t("Accounts"),
    accounts.map(line),
    h(
      "div.row",
      { key: "add" },
      h(
        "p.about.hint",
        {},
        t("With a check, a task stops before it acts when the account is signed out or is another."),
      ),
      button(`add check ${id}`, t("Add a check…"), () => editCheck(name), { icon: "plus" }),
    ),
  );
}
