// Keeps a step off a site where another account is signed in, or whose account a run has yet to check.

import { Failure } from "../call/failure.js";
import { intentOf } from "../tools/tool.js";

/** @typedef {import("../call/step.js").Step} Step */
/**
 * One of the browser's account checks. With a refusal it stops actions, and with `stopsReads` reads too.
 * @typedef {{site: string, domain: string, refusal?: import("../link/connection.js").WireError, stopsReads?: boolean}} HeldSite
 */

/** These only change what is shown of a page. */
const SHOWING = ["activate", "resize", "hover", "scroll"];

/** The checks that can stop each step. @type {WeakMap<Step, (held: HeldSite) => boolean>} */
const stoppers = new WeakMap();

/** Says whether an address is on a domain. The empty one stands for all. @param {string} domain @param {string} url */
export function isOnDomain(domain, url) {
  const host = URL.parse(url.replace(/^blob:/, ""))?.hostname.replace(/\.$/, "");
  return domain === "" || `.${host}`.endsWith(`.${domain}`);
}

/** The checks that hold at an address: that of its site, or else all of its domain. Checks.Covering in Go is the same rule. @param {HeldSite[]} all @param {string} url */
export function covering(all, url) {
  const address = URL.parse(url.replace(/^blob:/, ""));
  if (!address || !/^https?:$/.test(address.protocol)) return [];
  const port = ["", "80", "443"].includes(address.port) ? "" : `:${address.port}`;
  const host = address.hostname.replace(/\.$/, "") + port;
  const own = all.find(({ site }) => host === site || host === `www.${site}`);
  return own ? [own] : all.filter(({ domain }) => isOnDomain(domain, url));
}

/** Gives the refusal of a step at an address, if there is one. What has begun to act is past stopping. @param {Step} step @param {string} url */
export function accountRefusal(step, url) {
  const stops = stoppers.get(step);
  if (!stops || step.hasActed) return undefined;
  const refusal = covering(step.call.accounts ?? [], url).find((held) => held.refusal && stops(held))?.refusal;
  return refusal && new Failure(refusal.code, refusal.message);
}

/** @param {Step} step */
export function mayBeStopped(step) {
  return stoppers.has(step) && !step.hasActed;
}

/**
 * Refuses a step by its tab's site, and notes what to refuse where its target turns out to be.
 * @param {Step} step @param {import("../call/run.js").TabTool} tool @param {import("../call/run.js").Params} params
 */
export function requireAccount(step, tool, params) {
  const intent = intentOf(tool, params);
  if (!step.call.accounts?.length || tool.onAnySite?.(params) || intent === "closes") return;
  const onlyShows = "action" in params && SHOWING.includes(params.action);
  const confirms =
    "accept" in params && params.accept && ["confirm", "prompt"].includes(step.session.dialog?.type ?? "");
  const acts = (intent === "acts" && !onlyShows) || confirms;
  stoppers.set(step, (held) => acts || Boolean(held.stopsReads));
  const refusal = accountRefusal(step, step.tab.url ?? "");
  if (refusal) throw refusal;
}

/** A target can be in a frame of another site, and the tab can go to one while the step waits for its target. @param {Step} step @param {number} frameId */
export async function requireAccountIn(step, frameId) {
  if (!mayBeStopped(step)) return;
  const frame = await chrome.webNavigation.getFrame({ tabId: step.tab.id, frameId });
  const refusal = accountRefusal(step, frame?.url ?? "");
  if (refusal) throw refusal;
}
