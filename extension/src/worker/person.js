// Whether the person is typing. A page cannot tell their keys from Cubby's, so the time of each is compared here.

const TYPING_MS = 3000;
const MAX_SPANS = 200;

/** When Cubby's own keys were under way. @type {{tabId: number, from: number, until: number}[]} */
const spans = [];
let lastKeyAt = 0;

/** Sends keys, and remembers when, so that they are not taken for the person's. @template T @param {number} tabId @param {() => Promise<T>} send */
export function sendOwnKeys(tabId, send) {
  const span = { tabId, from: Date.now(), until: Number.POSITIVE_INFINITY };
  if (spans.push(span) > MAX_SPANS) spans.shift();
  return send().finally(() => {
    span.until = Date.now();
  });
}

/** Notes a trusted key that a page got. @param {number} tabId @param {number} at */
export function noteKey(tabId, at) {
  // The clocks of two processes can round differently.
  const isCubbys = spans.some((span) => span.tabId === tabId && span.from - 5 <= at && at <= span.until + 5);
  if (!isCubbys) lastKeyAt = Math.min(at, Date.now());
}

/** Whether the person has pressed a key in any page of this browser in the last moments. */
export function isPersonTyping() {
  return Date.now() - lastKeyAt < TYPING_MS;
}
