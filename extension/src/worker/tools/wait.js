import { sleep } from "../call/abort.js";
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { lettingOthersPass } from "../call/queue.js";
import { inFrame } from "../frames/pagescript.js";
import { FrameSearch } from "../frames/search.js";
import { onTarget } from "../frames/target.js";
import { isAllowed, requireAllowed } from "../rules/sites.js";
import { describeTab, findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** Checks a condition once, and says what it saw. @typedef {() => Promise<{done: boolean, saw: string}>} Look */

const QUIET_MS = 1200;
/** Digits that go on changing while all else stands still are a clock. */
const CLOCK_MS = 3000;

/** The text of the page or the selector and that of the frames in it, as one. @param {Step} step @param {string | undefined} selector @param {FrameSearch} search */
async function probeAllChange(step, selector, search) {
  const { result, frameId } = await onTarget(step, "probeChange", { selector });
  const inner = await search.ask(frameId, result.frames, "probeChange", {});
  const parts = [result, ...inner.map(({ answer }) => answer)];
  return {
    exact: parts.map((part) => part.exact).join(),
    shape: parts.map((part) => part.shape).join(),
    isBusy: parts.some((part) => part.isBusy),
    isEmpty: parts.every((part) => part.isEmpty),
    saw: sawWithFrames(result.saw, inner),
  };
}

/** @param {string} saw @param {{frame: string, answer: {saw: string}}[]} inner */
function sawWithFrames(saw, inner) {
  return [saw, ...inner.slice(0, 3).map(({ frame, answer }) => `in the frame ${frame}, ${answer.saw}`)].join("; ");
}

/** @param {Step} step @param {string | undefined} selector @param {FrameSearch} search @returns {Look} */
function stability(step, selector, search) {
  /** The texts seen so far. One that comes back, as a spinner's does, is no change. @type {Set<string>} */
  const seen = new Set();
  let [changedAt, tickedAt, exact] = [0, 0, ""];
  return async () => {
    const result = await probeAllChange(step, selector, search);
    const now = performance.now();
    if (!seen.has(result.shape)) changedAt = now;
    if (result.exact !== exact) tickedAt = now;
    seen.add(result.shape);
    exact = result.exact;

    const hold = step.session.traffic.hold(changedAt);
    const isTicking = now - tickedAt < QUIET_MS;
    const needed = Math.max(hold.ms, isTicking || result.isEmpty ? CLOCK_MS : QUIET_MS, result.isBusy ? 10_000 : 0);
    const done = now - changedAt >= needed && !step.session.navigation.isWaitingForServer;
    if (done && hold.url)
      step.note(`The text has stood still for ${hold.ms / 1000} s, but a request to ${hold.url} is still open.`);
    if (done && isTicking) step.note("Only a clock, a counter or a spinner still changes.");
    if (done && search.gaps) step.note(`${search.gaps}.`);
    const open = hold.url ? `, with a request to ${hold.url} still open` : "";
    return { done, saw: `${result.saw}, last changed ${Math.round(now - changedAt)} ms ago${open}` };
  };
}

/** @param {Step} step @param {string} selector @param {FrameSearch} search @param {boolean} wanted @returns {Look} */
function presence(step, selector, search, wanted) {
  // A selector that names its frame, or has matched in the top document, means no element of another frame.
  let isPlaced = selector.includes(">>>");
  return async () => {
    const { result } = await onTarget(step, "probeElement", { selector });
    isPlaced ||= result.exists;
    const inner = await search.ask(0, isPlaced ? [] : result.frames, "probeElement", { selector });
    const found = inner.find(({ answer }) => answer.isShown);
    const done = (result.isShown || found !== undefined) === wanted;
    if (done && found) step.note(`It is in a frame, where its selector is ${found.frame} >>> ${selector}.`);
    if (done && !wanted && search.gaps) step.note(`${search.gaps}.`);
    return { done, saw: found ? `in the frame ${found.frame}, ${found.answer.saw}` : sawWithFrames(result.saw, inner) };
  };
}

/** @type {Record<import("../protocol.js").Params["wait"]["until"], (step: Step, value: string, search: FrameSearch) => Look>} */
const CONDITIONS = {
  stable: (step, selector, search) => stability(step, selector || undefined, search),
  selector: (step, selector, search) => presence(step, selector, search, true),
  gone: (step, selector, search) => presence(step, selector, search, false),
  text: (step, wanted, search) => async () => {
    const { isShown, saw, frames } = await inFrame(step, 0, "probeText", { wanted });
    if (isShown) return { done: true, saw };
    const inner = await search.ask(0, frames, "probeText", { wanted });
    const found = inner.find(({ answer }) => answer.isShown);
    if (found) step.note(`The text is in the frame ${found.frame}; read it with frames: true.`);
    return { done: found !== undefined, saw: sawWithFrames(saw, inner) };
  },
  url: (step, part) => async () => {
    const { url = "" } = step.tab;
    return { done: isAllowed(url) && url.includes(part), saw: `the address is ${url.slice(0, 300)}` };
  },
  load: (step) => async () => {
    if (step.tab.pendingUrl || step.session.navigation.isWaitingForServer)
      return { done: false, saw: "the server has not answered" };
    const { state, url } = await inFrame(step, 0, "probeLoad");
    return { done: state === "complete", saw: `${url} is ${state}` };
  },
};

/** @param {Step} step @param {import("../protocol.js").Params["wait"]} params @returns {Promise<import("./tool.js").Result<"wait">>} */
async function poll(step, { until, value = "", timeoutMs }) {
  const search = new FrameSearch(step);
  const look = CONDITIONS[until](step, value, search);
  const start = performance.now();
  for (let saw = "nothing yet", lastCost = 0; ; ) {
    const before = performance.now();
    try {
      step.tab = await findTab(step.tab.id);
      if (until !== "url") await step.enterPage();
      const outcome = await look();
      if (outcome.done)
        return { tab: describeTab(await findTab(step.tab.id)), waitedMs: Math.round(performance.now() - start) };
      saw = outcome.saw;
    } catch (error) {
      if (!(error instanceof Blocked || error instanceof Replaced)) throw error;
      saw = error instanceof Blocked ? error.reason : "the page was being replaced";
    }
    const left = start + timeoutMs - performance.now();
    if (left <= 0) {
      requireAllowed(step.tab.url);
      const isHidden = !step.tab.active && !step.session.debugger.emulatesFocus;
      throw new Failure(
        "timeout",
        `Waited ${timeoutMs} ms for "${until}". Last seen: ${saw}. ${search.gaps && `${search.gaps}. `}Wait again, or read the page.${isHidden ? " A hidden tab may not draw: activate it with control_tab." : ""}`,
      );
    }
    // The pause grows with the cost of a look, so that polling takes at most a quarter of a large page's time.
    // One slow look alone has mostly waited for a page that was loading.
    const cost = performance.now() - before;
    await sleep(step.signal, Math.min(left, Math.max(50, 3 * Math.min(cost, lastCost))));
    lastCost = cost;
  }
}

/** @type {import("./tool.js").TabTool<"wait">} */
export const wait = {
  needs: "tab",
  intent: () => "waits",
  acceptsClose: ({ until }) => until === "gone",
  waitMs: ({ timeoutMs }) => timeoutMs,
  onAnySite: ({ until }) => until === "url", // a sign-in on another site leads back
  run: (step, params) => lettingOthersPass(step.callId, () => poll(step, params)),
};
