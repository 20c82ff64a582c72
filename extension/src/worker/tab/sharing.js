// Remembers which clients use a tab, so that each can be told of the others, and the person of all.

const RECENT_MS = 60_000;
/** An agent thinks between its calls, so it counts as working for this long after one. */
const WORKING_MS = 30_000;

/** @typedef {{id: string, name: string, program?: string}} Caller */
/** The names of the agents that are working in each tab, by the tab's id. @typedef {Record<number, string[]>} Agents */
/** One client's use of one tab. `running` counts its calls there. @typedef {Caller & {tabId: number, running: number, leftAt: number, isWorking?: boolean, timer?: number}} Visit */
/** @type {Visit[]} */
let visits = [];
/** @type {(agents: Agents) => void} */
let listener = () => {};

/** @param {(agents: Agents) => void} given is told when an agent comes to a tab or leaves it */
export function watchAgents(given) {
  listener = given;
}

/** @param {Visit[]} some */
function namesOf(some) {
  return [...new Set(some.map(({ name }) => name))].filter(Boolean);
}

function announce() {
  const working = visits.filter((one) => one.isWorking && one.name);
  const namesIn = (/** @type {number} */ tabId) => namesOf(working.filter((one) => one.tabId === tabId));
  listener(Object.fromEntries(working.map(({ tabId }) => [tabId, namesIn(tabId)])));
}

/** @param {Visit} one @param {boolean} isWorking */
function setWorking(one, isWorking) {
  one.isWorking = isWorking;
  announce();
}

chrome.tabs.onRemoved.addListener((tabId) => {
  visits = visits.filter((one) => one.tabId !== tabId);
  announce();
});

/** Counts a call in a tab until `leave`, and gives the names of the other clients of the last minute. @param {number} tabId @param {Caller} caller */
export function visit(tabId, { id, name }) {
  visits = visits.filter(({ running, leftAt }) => running > 0 || Date.now() - leftAt < RECENT_MS);
  const inTab = visits.filter((one) => one.tabId === tabId);
  const own = inTab.find((one) => one.id === id) ?? { id, name, tabId, running: 0, leftAt: 0 };
  if (!inTab.includes(own)) visits.push(own);
  own.running++;
  clearTimeout(own.timer);
  if (!own.isWorking) setWorking(own, true);
  return {
    others: namesOf(inTab.filter((one) => one !== own)),
    leave() {
      own.leftAt = Date.now();
      if (--own.running === 0) own.timer = setTimeout(() => setWorking(own, false), WORKING_MS);
    },
  };
}
