// A selector that counts rows leads to another row once the list has changed. The context of each one
// is kept when a read hands it out, so that an action on the wrong row is refused.

import { Failure } from "../call/failure.js";
import { contextOf, describeContext } from "./context.js";
import { fitsContext } from "./sameitem.js";

const MAX_ISSUED = 50_000;
const MAX_CLIENTS = 8;

/** @typedef {{element: WeakRef<Element>, context: import("./context.js").Context}} IssuedTarget */
/** What each selector led to for each client, the latest reader last. @type {Map<string, Map<string, IssuedTarget>>} */
const issued = new Map();
/** The selectors whose targets were dropped to save memory. They are refused, since nothing can vouch for them. @type {Set<string>} */
const expired = new Set();
/** The selectors that have been refused to each client since its last read. @type {Map<string, Set<string>>} */
const refused = new Map();
let client = "";

/** Names the client of the call that begins. @param {string} id */
export function setClient(id) {
  client = id;
}

/** Puts an entry last. Past the limit, it drops the first one and gives its key. @template V @param {Map<string, V>} map @param {string} key @param {V} value @param {number} limit */
function keepLatest(map, key, value, limit) {
  map.delete(key);
  if (map.set(key, value).size <= limit) return undefined;
  const [oldest] = map.keys();
  map.delete(oldest);
  return oldest;
}

/** Records a selector's target as it is handed to the client. @param {string} selector @param {Element} element */
export function issue(selector, element) {
  for (const stale of refused.get(client) ?? []) issued.get(stale)?.delete(client);
  refused.delete(client);
  if (!selector.includes(":nth-")) return;
  const targets = issued.get(selector) ?? new Map();
  keepLatest(targets, client, { element: new WeakRef(element), context: contextOf(element) }, MAX_CLIENTS);
  expired.delete(selector);
  const dropped = keepLatest(issued, selector, targets, MAX_ISSUED);
  if (dropped) expired.add(dropped);
}

/** @param {string} cause */
function refusal(cause) {
  return new Failure("element_not_found", `${cause} Call control_page for a current selector.`);
}

/** Refuses a selector that has come to lead elsewhere, until its client has read again. @param {string} selector @param {Element} element what it matches now */
export function requireSameTarget(selector, element) {
  if (expired.has(selector)) throw refusal("This selector was read too long ago to tell its row, so nothing was done.");
  const targets = issued.get(selector);
  // A client that starts anew for each call has read under another ID.
  const read = targets?.get(client) ?? [...(targets?.values() ?? [])].at(-1);
  if (!read) return;
  const original = read.element.deref();
  const isRedrawn = element !== original;
  if (!(isRedrawn && original?.isConnected) && fitsContext(read.context, element, isRedrawn)) return;
  keepLatest(refused, client, (refused.get(client) ?? new Set()).add(selector), MAX_CLIENTS);
  const [before, now] = [read.context, contextOf(element)].map(describeContext);
  const difference = before === now ? "" : ` It meant the row ${before}, and now means ${now}.`;
  throw refusal(
    `The page has changed, and this selector now matches another element, so nothing was done.${difference}`,
  );
}
