// What a call's modes make of an action on some sites. policy.Mode in Go has the same table.

/** @typedef {import("../../page/modes/actions.js").Action} Action */
/** @typedef {"full" | "ask" | "browse" | "read-only"} Mode */
/**
 * A call has these only if some site of its browser is not in the mode full.
 * @typedef {object} Modes
 * @property {Mode} [mode] the browser's own
 * @property {Record<string, Mode>} [sites]
 * @property {string[]} [granted] the hosts on which the person has allowed this agent for an hour
 * @property {boolean} [isApproved] the call is a step of a run that the person has started or approved
 */

/** Stands for a page that could act on any site. */
export const ANY_HOST = "*";
/** @type {Mode[]} */
const BY_STRICTNESS = ["full", "ask", "browse", "read-only"];
/** @type {Record<Mode, Action[]>} */
const FREE = {
  full: ["read", "navigate", "type", "submit"],
  ask: ["read", "navigate", "type"],
  browse: ["read", "navigate"],
  "read-only": ["read"],
};

/** Gives the host with its port, or "" for an address without one. @param {string} [url] */
export function hostOf(url = "") {
  const address = URL.parse(url.replace(/^(blob|filesystem|view-source):/, ""));
  return address?.protocol.startsWith("http") ? address.host : "";
}

/** @param {Modes} modes @param {string} host @returns {Mode} */
export function modeOn({ mode = "full", sites = {} }, host) {
  if (host === ANY_HOST)
    return BY_STRICTNESS.findLast((one) => one === mode || Object.values(sites).includes(one)) ?? mode;
  const labels = host.replace(/\.?(:\d+)?$/, "").split(".");
  const site = labels.map((_, at) => labels.slice(at).join(".")).find((name) => Object.hasOwn(sites, name));
  return site ? sites[site] : mode;
}

/**
 * The strictest host decides.
 * @param {Modes} modes @param {string[]} hosts @param {Action} action @param {string[]} [approved] the hosts of an approval
 */
export function judge(modes, hosts, action, approved = []) {
  const isLifted = (/** @type {string} */ host) =>
    modes.isApproved || modes.granted?.includes(host) || approved.includes(host);
  const limits = [...new Set(hosts)]
    .map((host) => ({ host, mode: modeOn(modes, host) }))
    .filter(({ host, mode }) => mode !== "full" && !(mode === "ask" && isLifted(host)));
  const against = limits.filter(({ mode }) => !FREE[mode].includes(action));
  return {
    refusal: against.find(({ mode }) => mode !== "ask"),
    heldOn: against.filter(({ mode }) => mode === "ask").map(({ host }) => host),
    /** Whether another kind of action would not be free. */
    isLimited: limits.length > 0,
  };
}
