import { sleep } from "../call/abort.js";
import { Absent, Blocked, Failure, Replaced } from "../call/failure.js";
import { lettingOthersOvertake } from "../call/queue.js";
import { inFrame } from "../frames/pagescript.js";
import { FrameSearch } from "../frames/search.js";
import { onTarget } from "../frames/target.js";
import { status } from "../link/status.js";
import { whileDrawing } from "../picture/capture.js";
import { isAllowed, requireAllowed } from "../rules/sites.js";
import { listenForChange } from "../settle/settle.js";
import { judgeStable } from "../settle/stable.js";
import { describeTab, recallTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** Checks a condition once, and says what it saw. With `dueInMs`, time alone may fulfil it. @typedef {() => Promise<{done: boolean, saw: string, dueInMs?: number}>} Check */

/** A page reports its changes. This serves for what makes no event: a style sheet's rule, a frame's arrival, time that passes. */
const LOOK_AGAIN_MS = 200;
/** Most waits end within this time, in which each change gets a look at once. */
const EAGER_MS = 400;

/** The text of the page or the selector and that of the frames in it, as one. @param {Step} step @param {string | undefined} selector @param {FrameSearch} search */
async function probeAllChange(step, selector, search) {
  const { result, frameId } = await onTarget(step, "probeChange", { selector });
  const inner = await search.ask(frameId, result.frames, "probeChange", {});
  const parts = [result, ...inner.map(({ answer }) => answer)];
  return {
    exact: parts.map((part) => part.exact).join(),
    figures: parts.map((part) => part.figures).join(),
    shape: parts.map((part) => part.shape).join(),
    isBusy: parts.some((part) => part.isBusy),
    isHidden: result.isHidden,
    stillMs: Math.min(...parts.map((part) => part.stillMs)),
    isEmpty: parts.every((part) => part.isEmpty),
    saw: sawWithFrames(result.saw, inner),
  };
}

/** @param {string} saw @param {{frame: string, answer: {saw: string}}[]} inner */
function sawWithFrames(saw, inner) {
  return [saw, ...inner.slice(0, 3).map(({ frame, answer }) => `in the frame ${frame}, ${answer.saw}`)].join("; ");
}

/** @param {Step} step @param {string | undefined} selector @param {FrameSearch} search @returns {Check} */
function stability(step, selector, search) {
  /** The texts seen so far. One that comes back, as a spinner's does, is no change. @type {Set<string>} */
  const seen = new Set();
  /** The same, but with all their digits other than those of a time. @type {Set<string>} */
  const seenFigures = new Set();
  let [changedAt, countedAt, tickedAt, exact] = [0, 0, 0, ""];
  return async () => {
    const { debugger: connection, navigation, traffic } = step.session;
    const wasDrawn = connection.emulatesFocus;
    // A hidden page draws nothing, so its text would stand still while its answer goes on.
    // Read-only forbids telling the page that it is shown, so there it is drawn unnoticed, as for a screenshot.
    if (!status.readOnly) await connection.emulateFocus();
    const hasDrawn = !connection.emulatesFocus && (await whileDrawing(step, inFrame(step, 0, "awaitFrame")));
    const result = await probeAllChange(step, selector, search);
    const now = Date.now();
    // At the first look, the page may know that it has stood still for a while.
    const at = seen.size === 0 && wasDrawn ? now - result.stillMs : now;
    if (!seen.has(result.shape)) changedAt = at;
    if (!seenFigures.has(result.figures)) countedAt = at;
    if (result.exact !== exact) tickedAt = at;
    seen.add(result.shape);
    seenFigures.add(result.figures);
    exact = result.exact;

    const { isStable, dueInMs, notes, doubt } = judgeStable({
      ...result,
      now,
      hasDrawn,
      changedAt: Math.max(changedAt, traffic.answeredAt, traffic.inputAt),
      countedAt,
      tickedAt,
      streams: traffic.streams,
      hasStreamEnded: traffic.hasStreamEnded,
      isNavigating: navigation.isWaitingForServer,
    });
    if (isStable) for (const note of search.gaps ? [...notes, `${search.gaps}.`] : notes) step.note(note);
    return { done: isStable, saw: `${result.saw}, ${doubt}`, dueInMs };
  };
}

/** @param {Step} step @param {string} selector @param {FrameSearch} search @param {boolean} wanted @returns {Check} */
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

/** @type {Record<import("../protocol.js").Params["wait"]["until"], (step: Step, value: string, search: FrameSearch) => Check>} */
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
    // An address holds Chinese and spaces in encoded form.
    const decoded = new URLSearchParams(`=${url.replaceAll("&", "%26")}`).get("") ?? "";
    return {
      done: isAllowed(url) && (url.includes(part) || decoded.includes(part)),
      saw: `the address is ${url.slice(0, 300)}`,
    };
  },
  load: (step) => async () => {
    if (step.tab.pendingUrl || step.session.navigation.isWaitingForServer)
      return { done: false, saw: "the server has not answered" };
    const { state, url } = await inFrame(step, 0, "probeLoad");
    return { done: state === "complete", saw: `${url} is ${state}` };
  },
};

/** Checks once. What is in the way for now is only something that was seen. @param {Step} step @param {Check} check @param {boolean} needsPage @returns {ReturnType<Check>} */
async function checkOnce(step, check, needsPage) {
  try {
    step.tab = await recallTab(step.tab.id);
    if (needsPage) await step.enterPage();
    return await check();
  } catch (error) {
    if (!(error instanceof Blocked || error instanceof Replaced)) throw error;
    return { done: false, saw: error instanceof Blocked ? error.reason : "the page was being replaced" };
  }
}

/** @param {Step} step @param {import("../protocol.js").Params["wait"]} params @returns {Promise<import("./tool.js").Result<"wait">>} */
async function awaitCondition(step, { until, value = "", timeoutMs }) {
  // What fits only in part has not gone.
  if (until === "gone") step.isStrict = false;
  const search = new FrameSearch(step);
  const check = CONDITIONS[until](step, value, search);
  const start = performance.now();
  const left = () => start + timeoutMs - performance.now();
  for (let lastCost = 0; ; ) {
    const before = performance.now();
    const { awaitChange, stop } = listenForChange(step);
    try {
      const { done, saw, dueInMs = LOOK_AGAIN_MS } = await checkOnce(step, check, until !== "url");
      if (done)
        return { tab: describeTab(await recallTab(step.tab.id)), waitedMs: Math.round(performance.now() - start) };
      if (left() <= 0) {
        const failure = timedOut(step, `Waited ${timeoutMs} ms for "${until}". Last seen: ${saw}.`, search);
        throw until === "selector" || until === "text" ? new Absent(failure.code, failure.message) : failure;
      }
      // In a long wait, looks take at most a quarter of a large page's time. One slow look alone has mostly waited for a page that was loading.
      const cost = performance.now() - before;
      if (before - start > EAGER_MS) await sleep(step.signal, Math.min(left(), 3 * Math.min(cost, lastCost)));
      lastCost = cost;
      await awaitChange(Math.min(left(), dueInMs, LOOK_AGAIN_MS));
    } finally {
      stop();
    }
  }
}

/** @param {Step} step @param {string} account @param {FrameSearch} search */
function timedOut({ tab, session }, account, { gaps }) {
  requireAllowed(tab.url);
  const isHidden = !tab.active && !session.debugger.emulatesFocus && !status.readOnly;
  const hint = isHidden ? " A hidden tab may not draw: activate it with control_tab." : "";
  return new Failure("timeout", `${account} ${gaps && `${gaps}. `}Wait again, or read the page.${hint}`);
}

/** @type {import("./tool.js").TabTool<"wait">} */
export const wait = {
  needs: "tab",
  intent: () => "waits",
  acceptsClose: ({ until }) => until === "gone",
  waitMs: ({ timeoutMs }) => timeoutMs,
  onAnySite: ({ until }) => until === "url", // a sign-in on another site leads back
  run: (step, params) => lettingOthersOvertake(step.callId, () => awaitCondition(step, params)),
};
