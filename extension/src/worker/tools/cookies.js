// Reads cookies in one browser and writes them in another, for a login copy, and undoes that.
import { forgetCopy, loginCopies, rememberCopy, reportLatestCopy } from "../person/logincopies.js";

/** @typedef {chrome.cookies.Cookie} Cookie */

/** These cookies of bot checks are valid for one browser. In another they would only bring a new challenge. */
const BOT_CHECK = new Set(["cf_clearance", "__cf_bm", "_cfuvid", "__cflb"]);

/** @param {Cookie} cookie */
function identity({ name, domain, path, partitionKey }) {
  return JSON.stringify([name, domain, path, partitionKey?.topLevelSite, partitionKey?.hasCrossSiteAncestor]);
}

/** @param {Cookie[]} cookies */
function byIdentity(cookies) {
  return new Map(cookies.map((cookie) => [identity(cookie), cookie]));
}

/** The cookies of the domains and their subdomains. The empty key includes partitioned ones. @param {string[]} domains */
async function cookiesOf(domains) {
  const lists = await Promise.all(domains.map((domain) => chrome.cookies.getAll({ domain, partitionKey: {} })));
  return byIdentity(lists.flat());
}

/** @param {Map<string, Cookie>} cookies */
function withoutBotChecks(cookies) {
  return [...cookies.values()].filter(({ name }) => !BOT_CHECK.has(name));
}

/** Setting a cookie that has expired would delete the browser's own. @param {Cookie} cookie */
function isLive({ expirationDate }) {
  return !expirationDate || expirationDate * 1000 > Date.now() + 1000;
}

/** `set` can give null on success, so only reading back says what was stored. @param {Cookie[]} cookies */
async function setAll(cookies) {
  const set = (/** @type {Cookie} */ { hostOnly, session, storeId, domain, ...kept }) =>
    chrome.cookies.set({
      ...kept,
      url: `https://${domain.replace(/^\./, "")}${kept.path}`,
      domain: hostOnly ? undefined : domain,
    });
  for (let start = 0; start < cookies.length; start += 100)
    await Promise.allSettled(cookies.slice(start, start + 100).map(set));
}

/** @param {Map<string, Cookie>} jar @param {Cookie} cookie */
function holds(jar, cookie) {
  return jar.get(identity(cookie))?.value === cookie.value;
}

/** @type {import("./tool.js").BrowserTool<"readCookies">} */
export async function readCookies(_, { domains }) {
  const all = await cookiesOf(domains);
  const cookies = withoutBotChecks(all);
  return { cookies, skipped: all.size - cookies.length };
}

/** @type {import("./tool.js").BrowserTool<"writeCookies">} */
export function writeCookies(signal, { domains, cookies, source }, { caller }) {
  // Two copies at once would each take the other's half-written cookies for the browser's own.
  return navigator.locks.request("cookies", async () => {
    const before = await cookiesOf(domains);
    const live = cookies.filter(isLive);
    const differing = live.filter((cookie) => before.has(identity(cookie)) && !holds(before, cookie));
    signal.throwIfAborted(); // from here on it goes to the end, since half a login is nobody's
    const id = crypto.randomUUID();
    if (differing.length > 0)
      await rememberCopy({ id, agent: caller.name, source, domains, cookies: withoutBotChecks(before) });
    await setAll(live);

    const after = await cookiesOf(domains);
    const copied = byIdentity(cookies.filter((cookie) => holds(after, cookie)));
    const replaced = differing.filter((cookie) => !holds(after, before.get(identity(cookie)) ?? cookie)).length;
    if (replaced > 0) await reportLatestCopy(true);
    else await forgetCopy(id);
    const kept = [...before.keys()].filter((key) => !copied.has(key) && after.has(key)).length;
    return { copied: copied.size, skipped: cookies.length - copied.size, replaced, kept };
  });
}

/**
 * Puts back all cookies of a copy's domains, and removes the others: the site may have added some for the copied account.
 * @type {import("./tool.js").BrowserTool<"restoreCookies">}
 */
export function restoreCookies(_, { id }) {
  return navigator.locks.request("cookies", async () => {
    const copy = (await loginCopies()).at(-1);
    if (copy?.id !== id) return { isKnown: false, failed: 0 };
    const earlier = byIdentity(copy.cookies.filter(isLive));
    const addedTo = (/** @type {Map<string, Cookie>} */ jar) =>
      withoutBotChecks(jar).filter((cookie) => !earlier.has(identity(cookie)));
    // `remove` would take every cookie of that name that the address gets, so each is made to expire.
    await setAll(addedTo(await cookiesOf(copy.domains)).map((cookie) => ({ ...cookie, expirationDate: 1 })));
    await setAll([...earlier.values()]);

    const after = await cookiesOf(copy.domains);
    const failed = addedTo(after).length + [...earlier.values()].filter((cookie) => !holds(after, cookie)).length;
    if (failed === 0) await forgetCopy(id);
    await reportLatestCopy();
    return { isKnown: true, failed };
  });
}
