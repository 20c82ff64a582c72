// What agents have asked the person to do.

import { change } from "../actions.js";
import { button } from "../controls.js";
import { titleOf } from "../deeds.js";
import { h, inputOf } from "../dom.js";
import { icon } from "../icons.js";
import { redraw } from "../store.js";
import { fill, t } from "../words.js";
import { approvalCard, grantList } from "./approval.js";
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
  const hasMoved = shownIds.some((id, at) => asks[at]?.id !== id);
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
 * @param {Ask & {card?: import("./approval.js").Card}} ask
 */
function request(view, { id, agent, isolationName, message, held, card }) {
  const answer =
    (/** @type {boolean} */ done, forHour = false) =>
    async () => {
      await change("answer", { id, done, forHour, comment: comments.get(id) });
      comments.delete(id);
    };
  const who = held
    ? fill(t("{0} asks for your approval"), h("bdi.name", {}, agent))
    : fill(t("{0} asks in {1}"), h("bdi.name", {}, titleOf(agent, view)), h("bdi.name", {}, isolationName));
  return h(
    "li.ask",
    { key: id, "--tint": colorOf(view, (browser) => browser.isolationName === isolationName) },
    h("div.words", {}, h("p.who", {}, h("span.dot"), who), !card && h("blockquote", {}, message)),
    card && approvalCard(isolationName, card),
    h(
      "div.tools.wraps",
      {},
      !held && button(`show ${id}`, t("Show me"), () => change("show-ask", id), { icon: "open" }),
      h("input", {
        "aria-label": t("Comment (optional)"),
        placeholder: t("Comment (optional)"),
        value: comments.get(id) ?? "",
        oninput: (/** @type {Event} */ event) => comments.set(id, inputOf(event).value),
      }),
      button(`answer ${id}`, held ? t("Refuse") : t("Decline"), answer(false), { disabled: holds > 0 }),
      card?.sites &&
        button(`answer ${id}`, t("Allow on this site for an hour"), answer(true, true), { disabled: holds > 0 }),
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
  if (asks.length === 0) return grantList(view);
  return h(
    "section.needs-you",
    { "aria-labelledby": "needs-you" },
    h("h2", { id: "needs-you" }, icon("bell"), t("Needs you")),
    h(
      "ul",
      {},
      asks.map((ask) => request(view, ask)),
    ),
    grantList(view),
  );
}
