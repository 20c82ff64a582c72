// The agents: which are connected, and the browsers that each may use.

import { change, tell } from "../actions.js";
import { button, chip, commit, draftOf, heading, mistakeOf, row, section, warning } from "../controls.js";
import { show } from "../dialog.js";
import { h } from "../dom.js";
import { allCalls, whenOutdated } from "../store.js";
import { t, when } from "../words.js";
import { tickedLine } from "./parts.js";

/** @import {Agent, View} from "../types.js" */

/** What Cubby said to do next, by client. @type {Map<string, string>} */
const nextSteps = new Map();
whenOutdated(() => nextSteps.clear());
addEventListener("hashchange", () => nextSteps.clear());

/**
 * @param {View} view
 * @param {Agent} agent
 */
function access(view, { client, title, ...saved }) {
  const id = `allow-${client}`;
  const current = () => draftOf(id, { all: saved.all, names: saved.all ? [] : saved.names });
  const { all, names } = current();
  const allow = (/** @type {ReturnType<typeof current>} */ next) =>
    commit(id, next, (value) => change("allow", { client, ...value }));
  const mode = (/** @type {boolean} */ isAll, /** @type {string} */ label) => {
    const onchange = () => allow({ all: isAll, names: [] });
    return h("label", {}, h("input", { type: "radio", name: id, checked: all === isAll, onchange }), label);
  };
  const box = (/** @type {import("../types.js").Browser} */ { isolationName: name, color }) => {
    const tick = (/** @type {boolean} */ isTicked) => {
      const others = current().names.filter((other) => other !== name);
      allow({ all: false, names: isTicked ? [...others, name] : others });
    };
    return chip(name, names.includes(name), tick, color);
  };
  return h(
    "div.access",
    { role: "group", "aria-label": t("Browsers that {0} may use", title) },
    h(
      "div.modes",
      {},
      h("span.muted", {}, t("May use")),
      mode(true, t("All browsers")),
      mode(false, t("Only the ticked ones")),
    ),
    !all && h("div.chips", {}, view.browsers.map(box)),
    !all && tickedLine(names),
    !all && h("p.hint", {}, t("It cannot see the others. A browser that it creates is ticked for it.")),
    saved.warning && warning(saved.warning),
    mistakeOf(id),
  );
}

/** @param {Agent} agent */
function standing({ live, configured, installed }) {
  if (live) return h("span.state.is-connected", {}, t("Connected"));
  if (configured) return h("span.state.is-running", {}, installed ? t("Added; start or restart it") : t("Added"));
  return installed && h("span.state", {}, t("Installed"));
}

/** @param {Agent} agent */
const hasCard = (agent) => agent.installed || agent.configured || agent.live || !agent.all;

/**
 * @param {View} view
 * @param {Agent} agent
 */
function client(view, agent) {
  const { client: name, title, configured, installed } = agent;
  if (agent.live && configured) nextSteps.delete(name); // it has been started, as it was told
  const turn = async () => nextSteps.set(name, await change("agent", { name, on: !configured }));
  const kind = !hasCard(agent) ? "quiet" : installed && !configured ? "primary" : undefined;
  return h(
    "div.agent",
    { key: name },
    h(
      "div.head",
      {},
      hasCard(agent) && h("span.avatar", { "data-letter": title[0] }),
      h("div.titles", {}, h("h3", {}, title), standing(agent)),
      button(`agent ${name}`, configured ? t("Disconnect") : t("Connect"), turn, { kind, about: title }),
    ),
    nextSteps.has(name) && h("p.told", { role: "status" }, nextSteps.get(name)),
    hasCard(agent) && access(view, agent),
  );
}

function wsl() {
  const search = async () => nextSteps.set("wsl", await change("search-wsl"));
  return section(
    t("Agents in WSL"),
    row(
      t("Linux on this computer"),
      nextSteps.get("wsl") ??
        t("Cubby looks by itself only in distributions that are running. A search starts the others too."),
      button("search-wsl", t("Search WSL"), search),
    ),
  );
}

function newToken() {
  show({
    title: t("Make a new token?"),
    intro: t("Every copied configuration stops working at once. Agents connected on this screen carry on."),
    accept: t("Make a new token"),
    isDangerous: true,
    submit: () => change("new-token").then(() => tell(t("The old tokens no longer work."))),
  });
}

/** Puts a copied configuration on the clipboard. Without a name, it makes a new one. @param {string} [name] */
async function copy(name) {
  const { id, title, json } = await change("configuration", { name });
  await navigator.clipboard.writeText(json).catch(async (error) => {
    if (!name) await change("agent", { name: id, on: false }); // nobody has its token
    throw error;
  });
  tell(t("{0} is on the clipboard. It holds a token of its own, so do not share it.", title));
}

/**
 * @param {View} view
 * @param {Agent} agent
 */
function copied(view, agent) {
  const { client: name, title, live, copiedAt = "" } = agent;
  const user = allCalls().find((entry) => entry.agent === name)?.client;
  const story = user ? t("Copied {0}, last used by {1}", when(copiedAt), user) : t("Copied {0}", when(copiedAt));
  const disconnect = async () => tell(await change("agent", { name, on: false }));
  return h(
    "div.agent",
    { key: name },
    h(
      "div.head",
      {},
      h("div.titles", {}, h("h3", {}, title), live && standing(agent), h("p.hint", {}, `${story} · ${name}`)),
      button(`copy ${name}`, t("Copy again"), () => copy(name), { kind: "quiet", about: title }),
      button(`agent ${name}`, t("Disconnect"), disconnect, { about: title }),
    ),
    access(view, agent),
  );
}

/** @param {View} view */
const copies = (view) =>
  section(
    t("Copied configurations"),
    row(
      t("MCP configuration"),
      t("For an agent that is not in the list. Make one copy for each agent, and paste it into its MCP settings."),
      button("copy", t("Copy"), () => copy(), { icon: "copy" }),
    ),
    view.agents.filter((agent) => agent.copiedAt).map((agent) => copied(view, agent)),
  );

/**
 * @param {View} view
 * @param {Agent} others
 */
const anyOther = (view, others) =>
  section(
    others.title,
    h(
      "div.agent",
      {},
      h(
        "p.hint",
        {},
        t(
          "These are agents that Cubby cannot tell apart. A copied configuration follows this choice until it has its own.",
        ),
      ),
      access(view, others),
    ),
    row(
      t("Token"),
      t("Replace it if somebody else may have seen it."),
      button("token", t("Make a new token…"), newToken),
    ),
  );

/** @param {View} view */
export function agentsScreen(view) {
  const known = view.agents.slice(0, -1).filter((agent) => !agent.copiedAt);
  const placeOf = (/** @type {Agent} */ agent) =>
    agent.installed || agent.live ? "found" : hasCard(agent) ? "prepared" : "absent";
  const [here, prepared, absent] = ["found", "prepared", "absent"].map((place) =>
    known.filter((agent) => placeOf(agent) === place).map((agent) => client(view, agent)),
  );
  return h(
    "div.page",
    {},
    heading(
      t("Agents"),
      view.callers.length ? t("Connected now: {0}", view.callers.join(", ")) : t("No agent is connected now."),
    ),
    here.length > 0 && section(t("On this computer"), here),
    prepared.length > 0 && section(t("Set up, but not found on this computer"), prepared),
    absent.length > 0 && section(t("Not found on this computer"), h("div.absent", {}, absent)),
    view.hasWSL && wsl(),
    copies(view),
    anyOther(view, view.agents[view.agents.length - 1]),
  );
}
