// The checks of doctor, and the self-test.

import { change, loaded, tell } from "../actions.js";
import { button, row, section } from "../controls.js";
import { show } from "../dialog.js";
import { h } from "../dom.js";
import { ask } from "../session.js";
import { store, whenOutdated } from "../store.js";
import { t } from "../words.js";

/** @import {Finding, View} from "../types.js" */

const mostAlike = 3;
const tones = { ok: "is-good", warning: "is-warning", failed: "is-bad" };
const levels = () => ({ ok: t("OK"), warning: t("Warning"), failed: t("Failed") });

const examined = loaded(() => ask("doctor"));
let examinations = 0;
/** What the last self-test found. @type {Finding[]} */
let tested = [];
whenOutdated(() => {
  tested = [];
});

/** @param {Finding} finding */
const line = ({ check, level, detail }) =>
  h(
    "li",
    {},
    h("span.label", {}, check),
    h("p.muted", {}, detail),
    h("span.tag", { class: tones[level] }, levels()[level]),
  );

/** Shows a problem once, however many browsers have it. @param {Finding[]} alike */
function lines(alike) {
  if (alike.length <= mostAlike || alike[0].level === "ok") return alike.map(line);
  return [line({ ...alike[0], check: t("{0}, and {1} more", alike[0].check, alike.length - 1) })];
}

/** @param {Finding[]} findings */
function list(findings) {
  const keyOf = (/** @type {Finding} */ { level, detail }) => `${level} ${detail}`;
  const kinds = [...new Set(findings.map(keyOf))].map((key) => findings.filter((one) => keyOf(one) === key));
  return findings.length > 0 && h("ul.findings", {}, kinds.flatMap(lines));
}

/** @param {Finding[]} findings */
async function copy(findings) {
  await navigator.clipboard.writeText(
    findings.map(({ check, level, detail }) => `${levels()[level]}\t${check}\t${detail}\n`).join(""),
  );
  tell(t("The report is copied."));
}

function selfTest() {
  /** @param {import("../session.js").Options} options */
  async function submit(options) {
    tested = [];
    tested = await ask("selftest", {}, options);
  }
  const intro = t("A browser will open and close twice. Leave it alone; this takes about a minute at most.");
  show({ title: t("Self-test"), intro, accept: t("Start"), submit });
}

async function refreshShortcuts() {
  await change("shortcuts");
  examinations++;
  tell(t("Every browser has its shortcut."));
}

/** @param {View} view */
export function checks(view) {
  // The checks run again when something that they look at is another.
  const agents = view.agents.map(({ configured }) => configured);
  const found = examined(JSON.stringify([examinations, store.tokenVersion, view.language, view.troubles, agents]));
  const [passed, problems] = [true, false].map((isOK) => found?.filter(({ level }) => (level === "ok") === isOK) ?? []);
  const summary = problems.length ? t("Checks that passed: {0}", passed.length) : t("All checks passed.");
  return section(
    t("Checks"),
    row(
      t("Desktop shortcuts"),
      t("Writes the shortcut of every browser again."),
      button("shortcuts", t("Refresh"), refreshShortcuts),
    ),
    row(
      t("Self-test"),
      t("Tries the whole chain with a throwaway browser."),
      button("selftest", t("Run the self-test…"), selfTest),
    ),
    list(tested),
    row(
      t("Report"),
      t("The report has no token, path or browser name, so it is safe to share."),
      button("report", t("Copy the report"), () => copy([...(found ?? []), ...tested]), {
        icon: "copy",
        disabled: !found,
      }),
    ),
    // These findings arrive late, and stand last so that no button moves under the pointer.
    row(
      t("Check for problems"),
      t("Looks at each link between an agent and a page."),
      button("check", t("Check again"), () => examinations++),
    ),
    list(problems),
    found ? h("details", {}, h("summary", {}, summary), list(passed)) : h("p.empty", {}, t("One moment…")),
  );
}
