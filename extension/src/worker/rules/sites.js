// The sites that the person lets agents use in this browser, and what is withheld of all others.
import { isCubbysOrigin } from "../../shared/ownaddress.js";
import { isOnSites } from "../../shared/sites.js";
import { Failure } from "../call/failure.js";

/** Without a list, agents may use all sites. Cubby's own address is never one. @type {{sites: string[] | undefined, ownPort: number}} */
export const rule = { sites: undefined, ownPort: 0 };

export const WITHHELD = "(withheld: not on a site that agents may use)";

/** The addresses of the documents and requests that a dialog or a log entry came from. @type {WeakMap<object, string[]>} */
const sources = new WeakMap();

let newestRevision = 0;

/** Each run of Cubby counts its revisions from 0. */
export function forgetRevision() {
  newestRevision = 0;
}

/**
 * Takes a rule, unless a newer one has come first.
 * @param {string[]} sites is empty for all @param {number} [revision]
 */
export function setSites(sites, revision = 0) {
  if (revision < newestRevision) return;
  newestRevision = revision;
  rule.sites = sites.length ? sites : undefined;
}

/** @param {string} [url] */
export function isCubbysAddress(url = "") {
  const address = url.replace(/^(view-source:|blob:|filesystem:)+/i, "");
  // A data: address can be megabytes long, and is not worth parsing.
  return !address.startsWith("data:") && isCubbysOrigin(rule.ownPort, URL.parse(address)?.origin ?? "");
}

/** Says whether an address is on an allowed site. Only a web address can be. @param {string} url */
export function isOnAllowedSite(url) {
  if (isCubbysAddress(url)) return false;
  if (!rule.sites) return true;
  const address = URL.parse(url.replace(/^blob:/, ""));
  return address !== null && /^(http|ws)s?:$/.test(address.protocol) && isOnSites(rule.sites, address.hostname);
}

/** A blank page passes too. Only its document knows which site has made it, so the page script checks that. @param {string} [url] */
export function isAllowed(url = "") {
  return /^(about:blank([?#]|$)|$)/.test(url) || isOnAllowedSite(url);
}

/** @template {object} T @param {T} item @param {string[]} urls */
export function noteSources(item, urls) {
  sources.set(item, urls);
  return item;
}

/** The addresses that a dialog or a log entry may come from. @param {object} item */
export function sourcesOf(item) {
  return sources.get(item) ?? [];
}

/** Says whether agents may see a dialog or a log entry. Under a rule, one of unknown origin is withheld. @param {object} item */
export function isFromAllowedSites(item) {
  return sources.get(item)?.every(isOnAllowedSite) ?? !rule.sites;
}

/** A download without an address of its own, such as a data: one, is its page's. @param {chrome.downloads.DownloadItem} item @param {string} [page] */
export function isAllowedDownload({ url, finalUrl, referrer }, page = referrer) {
  return [url, finalUrl].every((address) => isOnAllowedSite(address.startsWith("data:") ? page : address));
}

/** The refusal of a site. It never names that site. */
export class OffSite extends Failure {
  /** @param {string} cause the start of a sentence, which "a site that …" goes on from @param {string} [remedy] */
  constructor(cause, remedy, isCubbys = !rule.sites) {
    super(
      "forbidden",
      isCubbys
        ? `${cause} Cubby's own address, which is for the user alone. Work on another page, or pick another tab with tabId.`
        : `${cause} a site that the user has not allowed. Agents may use only these in this browser: ${rule.sites?.join(", ")}. ${remedy ?? "Navigate to one of those, or pick another tab with tabId."}`,
    );
  }
}

/** @param {string | undefined} url @param {string} [cause] */
export function requireAllowed(url, cause = "The tab is on") {
  if (!isAllowed(url)) throw new OffSite(cause, undefined, isCubbysAddress(url));
}

/** Gives the title and the address of a tab as agents may see them. @param {string} title @param {string} url @param {string} [pendingUrl] */
export function withholdTab(title, url, pendingUrl) {
  if (!isAllowed(url)) return { title: WITHHELD, url: "" };
  // Any site can write the title of a blank tab, and a tab that is loading may bear its next address as one.
  return { title: isOnAllowedSite(url) && isAllowed(pendingUrl) ? title : "", url };
}
