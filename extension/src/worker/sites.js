// The sites that the person lets agents use in this browser.

/** @type {{sites: string[] | undefined}} */
export const rule = { sites: undefined };

/** @param {string[] | undefined} sites undefined for all */
export function setSites(sites) {
  rule.sites = sites;
}
