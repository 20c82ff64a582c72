// What login copies have replaced, so that the person can undo them. Session storage outlasts the worker and Cubby,
// ends with the browser, and is never written to disk.
import { pushEvent } from "../link/connection.js";

/** `cookies` are all that the browser had on the domains before. @typedef {{id: string, agent: string, source: string, domains: string[], cookies: chrome.cookies.Cookie[]}} LoginCopy */

const MAX_COPIES = 20;

/** The oldest comes first. @returns {Promise<LoginCopy[]>} */
export async function loginCopies() {
  const { loginCopies = [] } = await chrome.storage.session.get("loginCopies");
  return /** @type {LoginCopy[]} */ (loginCopies);
}

/** @param {LoginCopy} copy */
export async function rememberCopy(copy) {
  const copies = [...(await loginCopies()), copy];
  // The first has the login that the browser had by itself, so it stays.
  if (copies.length > MAX_COPIES) copies.splice(1, 1);
  await chrome.storage.session.set({ loginCopies: copies });
}

/** @param {string} id */
export async function forgetCopy(id) {
  await chrome.storage.session.set({ loginCopies: (await loginCopies()).filter((copy) => copy.id !== id) });
}

/** Tells Cubby which copy can be undone next, without its cookies. */
export async function reportLatestCopy(isNew = false) {
  const { id, agent, source, domains } = (await loginCopies()).at(-1) ?? {};
  pushEvent("loginCopy", { latest: { id, agent, source, domains }, isNew });
}
