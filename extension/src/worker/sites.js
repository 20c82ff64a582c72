// The sites that the person lets agents use in this browser.

/** @type {{sites: string[] | undefined}} */
export const rule = { sites: undefined };

/** @param {string[] | undefined} sites is empty for all, and missing in the calls that Cubby makes for itself */
export function setSites(sites) {
  if (sites) rule.sites = sites.length ? sites : undefined;
}
