// Remembers which clients use a tab, so that each can be told of the others, and the person of all.

const RECENT_MS = 60_000;
/** An agent thinks between its calls, so it counts as working for this long after one. */
const WORKING_MS = 30_000;

/** @typedef {{id: string, name: string}} Caller */
/** The names of the agents that are working in each tab, by the tab's id. @typedef {Record<number, string[]>} Agents */
/** `at` is when the client's latest call began or ended. @typedef {{name: string, at: number, running: number, isWorking: boolean}} Visit */
/** @type {Map<number, Map<string, Visit>>} */
const visits = new Map();
/** @type {(agents: Agents) => void} */
let announce = () => {};
/** @type {number | undefined} */
let timer;
chrome.tabs.onRemoved.addListener((tabId) => visits.delete(tabId) && review());

/** @param {(agents: Agents) => void} listener is told when an agent may have come to a tab or left it */
export function watchAgents(listener) {
  announce = listener;
}

/** @param {Visit[]} some */
function namesOf(some) {
  return [...new Set(some.map(({ name }) => name))].filter(Boolean);
}

/** Announces who is working where, and comes again when the next of them may have stopped. */
function review() {
  /** @type {Agents} */
  const agents = {};
  for (const [tabId, ofTab] of visits) {
    for (const one of ofTab.values()) one.isWorking = one.running > 0 || Date.now() - one.at < WORKING_MS;
    const names = namesOf([...ofTab.values()].filter(({ isWorking }) => isWorking));
    if (names.length) agents[tabId] = names;
  }
  announce(agents);
  clearTimeout(timer);
  const all = [...visits.values()].flatMap((ofTab) => [...ofTab.values()]);
  const ends = all.filter(({ isWorking, running }) => isWorking && !running).map(({ at }) => at + WORKING_MS);
  timer = ends.length ? setTimeout(review, Math.min(...ends) - Date.now()) : undefined;
}

/** Records a call in a tab until `leave`, and gives the names of the other clients of the last minute. @param {number} tabId @param {Caller} caller */
export function visit(tabId, { id, name }) {
  const ofTab = visits.get(tabId) ?? new Map();
  visits.set(tabId, ofTab);
  for (const [client, { running, at }] of ofTab) if (!running && Date.now() - at >= RECENT_MS) ofTab.delete(client);
  /** @type {Visit} */
  const own = ofTab.get(id) ?? { name, at: Date.now(), running: 0, isWorking: false };
  ofTab.set(id, own);
  own.running++;
  if (!own.isWorking) review();
  return {
    others: namesOf([...ofTab.values()].filter((one) => one !== own)),
    leave() {
      own.running--;
      own.at = Date.now();
      timer ??= setTimeout(review, WORKING_MS);
    },
  };
}
