// Whether the person is typing. A page cannot tell their keys from Cubby's, so the time of each is compared here.

/** Three seconds, and the 100 ms for which a page reports no further key. */
const TYPING_MS = 3100;
const MAX_SPANS = 200;

/** When Cubby's own keys were under way. @type {{tabId: number, from: number, until: number}[]} */
const spans = [];
let lastKey = { tabId: 0, windowId: 0, at: 0 };

/** The person's setting, as an agent's latest call gave it. */
export const settings = { yieldToPerson: false };

/** Sends keys, and remembers when, so that they are not taken for the person's. @template T @param {number} tabId @param {() => Promise<T>} send */
export function sendOwnKeys(tabId, send) {
  const span = { tabId, from: Date.now(), until: Number.POSITIVE_INFINITY };
  if (spans.push(span) > MAX_SPANS) spans.shift();
  return send().finally(() => {
    span.until = Date.now();
  });
}

/** Notes a trusted key that a page got, and says whether it was the person's. @param {number} tabId @param {number} windowId @param {number} at */
export function noteKey(tabId, windowId, at) {
  // The clocks of two processes can round differently.
  const isCubbys = spans.some((span) => span.tabId === tabId && span.from - 5 <= at && at <= span.until + 5);
  if (!isCubbys) lastKey = { tabId, windowId, at: Math.min(at, Date.now()) };
  return !isCubbys;
}

/** Whether the person has pressed a key in any page of this browser in the last moments. */
export function isPersonTyping() {
  return Date.now() - lastKey.at < TYPING_MS;
}

/** The tab that has to stay in front because the person is typing in it, if there is one. */
export function typingTabId(yieldToPerson = settings.yieldToPerson) {
  return yieldToPerson && isPersonTyping() ? lastKey.tabId : undefined;
}

/** Whether the real mouse would take the keyboard from the person, since it raises the window of an active tab. @param {import("./tabs.js").Tab} tab */
export function mouseWouldInterrupt({ active, windowId }) {
  return typingTabId() !== undefined && active && windowId !== lastKey.windowId;
}
