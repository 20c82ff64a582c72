// Loads the page of an account check, and reports what it comes to show. Cubby gives the verdict.

import { isCausedBy } from "../call/classify.js";
import { asFailure, Blocked, Replaced } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget } from "../frames/target.js";
import { isOnDomain } from "../rules/accounts.js";
import { isAllowed, OffSite } from "../rules/sites.js";
import { ABORTED } from "../settle/navigation.js";
import { nextChange, settleAnswers } from "../settle/settle.js";
import { recallTab } from "../tab/tabs.js";
import { goTo } from "./navigate.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["account"]} Params */
/** @typedef {import("../protocol.js").Replies["account"]} Sighting */

const LIMIT_MS = 12_000;
/** A page that does not come to rest is looked at this often. */
const LOOK_MS = 500;
/** How long a sighting has to stay the same. A page may show a remembered name first, or draw the right one late. */
const STEADY_MS = { expected: 300, other: 2500, restless: 6000 };

/** Whether the page's own code or data has failed to come. A 401 or a 403 is an answer. @param {Step} step @param {string} domain */
function hasFailedRequest({ session }, domain) {
  return (session.traffic.log ?? []).some(
    ({ type, url, status = 0, error = ABORTED }) =>
      /^(Fetch|XHR|Script)$/.test(type) &&
      isOnDomain(domain, url) &&
      (status >= 500 || status === 429 || (!status && error !== ABORTED)),
  );
}

/** @param {Step} step @param {Params} params @returns {Promise<{seen: Sighting, mayChange?: boolean, mayChangeSoon?: boolean}>} */
async function look(step, { url, selector, domain }) {
  const { navigation, traffic } = step.session;
  const isAsking = () =>
    traffic.unanswered.some(({ type, url }) => /^(Fetch|XHR)$/.test(type) && isOnDomain(domain, url));
  const unrest = await settleAnswers(step, isAsking, { answerMs: LOOK_MS, ms: LOOK_MS });
  step.tab = await recallTab(step.tab.id);
  const address = step.tab.url ?? "";
  const tab = { httpStatus: navigation.errorStatus, hasLeft: !isOnDomain(domain, address), unrest };
  if (!isAllowed(address)) return { seen: { ...tab, failed: navigation.failure !== undefined } };
  const page = await inFrame(step, 0, "probeAccountPage");
  const { result } = await onTarget(step, "probeAccount", { selector });
  const atSignIn = page.asksForPassword && URL.parse(address)?.pathname !== URL.parse(url)?.pathname;
  return {
    seen: { ...tab, ...result, atSignIn, lacksData: (page.isBlank && !result.name) || hasFailedRequest(step, domain) },
    mayChange: (page.isBlank && !result.name) || page.hasTimer || result.says === "wait",
    mayChangeSoon: page.hasShortTimer,
  };
}

/** @param {Step} step @param {Params} params @returns {Promise<Sighting>} */
async function watch(step, params) {
  const end = performance.now() + LIMIT_MS;
  for (let before = "", since = 0; ; ) {
    /** @type {Awaited<ReturnType<typeof look>>} */
    const { seen, mayChange, mayChangeSoon } = await look(step, params).catch((error) => {
      const isPassing = error instanceof Replaced || error instanceof Blocked || error instanceof OffSite;
      if (!isPassing) throw error;
      return { seen: { unrest: "server" } };
    });
    const now = performance.now();
    const { unrest, ...shown } = seen;
    const sight = JSON.stringify([shown, step.tab.url]);
    if (sight !== before) [before, since] = [sight, now];
    const steadyMs = now - since;
    const isExpected = seen.name && seen.name === params.expected && !seen.hasLeft;
    if (isExpected) {
      if (steadyMs >= (unrest || mayChangeSoon ? STEADY_MS.restless : STEADY_MS.expected)) return seen;
    } else if (!unrest && !mayChange && (seen.httpStatus || steadyMs >= STEADY_MS.other)) return seen;
    if (now >= end) return steadyMs >= STEADY_MS.other ? seen : { unrest: "server" };
    // A timer or a request can end without a change.
    const lackingMs = (isExpected ? STEADY_MS.expected : STEADY_MS.other) - steadyMs;
    await nextChange(step, lackingMs > 0 ? lackingMs : STEADY_MS.expected);
  }
}

/** @type {import("./tool.js").TabTool<"account">} */
export const account = {
  onAnySite: () => true,
  needs: "tab",
  intent: () => "navigates",
  async run(step, params) {
    step.session.traffic.log = [];
    try {
      await goTo(step, params.url);
      return await watch(step, params);
    } catch (error) {
      step.signal.throwIfAborted();
      if (!asFailure(error).is("navigation_failed", "timeout") && !isCausedBy(error, "errorPage")) throw error;
      return { failed: true, httpStatus: step.session.navigation.errorStatus };
    }
  },
};
