// What agents have asked the person to do.

import { change } from "../actions.js";
import { button } from "../controls.js";
import { titleOf } from "../deeds.js";
import { h, inputOf } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../store.js";
import { fill, t } from "../words.js";
import { colorOf } from "./parts.js";

/** @import {Ask, View} from "../types.js" */

/** @type {Map<number, string>} */
const comments = new Map();

/** When a request goes, the next takes its place. It takes no answer for this long, since that was meant for the other. */
const holdMs = 600;
/** @type {number[]} */
let shownIds = [];
let holds = 0;

/** @param {Ask[]} asks */
function holdIfMoved(asks) {
  const hasMoved = asks.some(({ id }, at) => at < shownIds.length && shownIds[at] !== id);
  shownIds = asks.map(({ id }) => id);
  if (!hasMoved) return;
  holds++;
  setTimeout(() => {
    holds--;
    redraw();
  }, holdMs);
}

/**
 * @param {View} view
 * @param {Ask} ask
 */
function request(view, { id, agent, isolationName, message, held }) {
  const answer = (/** @type {boolean} */ done) => async () => {
    await change("answer", { id, done, comment: comments.get(id) });
    comments.delete(id);
  };
  const who = held
    ? fill(t("{0} asks for your approval"), h("bdi.name", {}, agent))
    : fill(t("{0} asks in {1}"), h("bdi.name", {}, titleOf(agent, view)), h("bdi.name", {}, isolationName));
  return h(
    "li.ask",
    { key: id, "--tint": colorOf(view, (browser) => browser.isolationName === isolationName) },
    h("div.words", {}, h("p.who", {}, h("span.dot"), who), h("blockquote", {}, message)),
    h(
      "div.tools",
      {},
      !held && button(`show ${id}`, t("Show me"), () => change("show-ask", id), { icon: "open" }),
      h("input", {
        "aria-label": t("Comment (optional)"),
        placeholder: t("Comment (optional)"),
        value: comments.get(id) ?? "",
        oninput: (/** @type {Event} */ event) => comments.set(id, inputOf(event).value),
      }),
      button(`answer ${id}`, held ? t("Refuse") : t("Decline"), answer(false), { disabled: holds > 0 }),
      button(`answer ${id}`, held ? t("Allow once") : t("Done"), answer(true), {
        kind: "primary",
        icon: "check",
        disabled: holds > 0,
      }),
    ),
  );
}

/**
 * @param {View} view
 * @param {Ask[]} asks
 */
export function needsYou(view, asks) {
  holdIfMoved(asks);
  if (asks.length === 0) return undefined;
  return h(
    "section.needs-you",
    { "aria-labelledby": "needs-you" },
    h("h2", { id: "needs-you" }, icon("bell"), t("Needs you")),
    h(
      "ul",
      {},
      asks.map((ask) => request(view, ask)),
    ),
  );
}
