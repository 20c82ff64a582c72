// Reads cookies in one browser and writes them in another, for a login copy.

/** @typedef {chrome.cookies.Cookie} Cookie */

/** These cookies of bot checks are valid for one browser. In another they would only bring a new challenge. */
const BOT_CHECK = new Set(["cf_clearance", "__cf_bm", "_cfuvid", "__cflb"]);

/** @param {Cookie} cookie */
function identity({ name, domain, path, partitionKey }) {
  return JSON.stringify([name, domain, path, partitionKey?.topLevelSite, partitionKey?.hasCrossSiteAncestor]);
}

/** The cookies of the domains and their subdomains. The empty key includes partitioned ones. @param {string[]} domains */
async function cookiesOf(domains) {
  const lists = await Promise.all(domains.map((domain) => chrome.cookies.getAll({ domain, partitionKey: {} })));
  return new Map(lists.flat().map((cookie) => [identity(cookie), cookie]));
}

/** @type {import("./tool.js").BrowserTool<"readCookies">} */
export async function readCookies(_, { domains }) {
  const all = [...(await cookiesOf(domains)).values()];
  const cookies = all.filter(({ name }) => !BOT_CHECK.has(name));
  return { cookies, skipped: all.length - cookies.length };
}

/** @type {import("./tool.js").BrowserTool<"writeCookies">} */
export async function writeCookies(signal, { domains, cookies }) {
  const write = (/** @type {Cookie} */ { hostOnly, session, storeId, domain, ...kept }) =>
    chrome.cookies.set({
      ...kept,
      url: `https://${domain.replace(/^\./, "")}${kept.path}`,
      domain: hostOnly ? undefined : domain,
    });
  // Setting one that has expired meanwhile would delete the target's.
  const live = cookies.filter(({ expirationDate }) => !expirationDate || expirationDate * 1000 > Date.now() + 1000);
  for (let start = 0; start < live.length; start += 100) {
    signal.throwIfAborted();
    await Promise.allSettled(live.slice(start, start + 100).map(write));
  }
  // `set` can give null on success, so only reading back counts.
  const stored = await cookiesOf(domains);
  const copied = cookies.filter((cookie) => stored.get(identity(cookie))?.value === cookie.value).length;
  return { copied, skipped: cookies.length - copied };
}
