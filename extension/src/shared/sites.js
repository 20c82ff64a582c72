// A document's own check of the person's site rule. No navigation can come between it and what follows.

/**
 * Says whether this document is on one of the sites. control_exec sends this function's text to the page, so it uses nothing outside it.
 * @param {string[]} sites @param {string} [host] that of another address, to be checked instead
 */
export function isOnSites(sites, host) {
  const among = (/** @type {string} */ name) =>
    sites.some((site) => `.${name.replace(/\.$/, "")}`.endsWith(`.${site}`));
  if (host !== undefined) return among(host);
  if (/^https?:$/.test(location.protocol)) return among(location.hostname);
  // A blank page or a blob has the origin of its maker. A frame without any origin is a part of its parent.
  if (/^https?:/.test(origin)) return among(new URL(origin).hostname);
  return window !== top || location.protocol === "about:";
}
