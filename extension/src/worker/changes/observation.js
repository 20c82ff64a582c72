// Has each visible document of a tab compare itself before and after an action, and joins their reports.
import { MAX_FRAMES } from "../../shared/budget.js";
import { abortable, within } from "../call/abort.js";
import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { markListeners } from "../read/listeners.js";
import { leaveRow } from "../read/pointer.js";
import { checkAccess } from "../rules/access.js";
import { Draft } from "../settle/draft.js";
import { noteUnrest, settle } from "../settle/settle.js";
import { listen } from "../tab/events.js";
import { findTab } from "../tab/tabs.js";
import { describePage, fitReport } from "./fit.js";
import { forgetShown, shownBefore } from "./shown.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<import("../frames/pagescript.js").Operations["describeChanges"]>} Report */

/** How long the frames in which nothing was done are given to answer. */
const FRAMES_MS = 1000;
const NAMED_CLOCKS = 3;

export class Observation {
  #id = crypto.randomUUID();
  /** The frames that have noted what they showed before the action. @type {Set<number>} */
  #begun = new Set();
  /** The frames to wait for: the top one, those acted in, and visible ones that loaded another document. */
  #followed = new Set([0]);
  #visibleFrames = 0;
  #lacksFrames = false;
  /** Whether the top document is another one than before the action, or was not looked at then. */
  #isNewDocument = true;
  #stopListening = () => {};

  /** @param {number} tabId */
  listenTo(tabId) {
    this.#stopListening = listen(tabId, (event) => {
      if (event.name !== "committed") return;
      this.#isNewDocument ||= event.detail.frameId === 0;
      if (this.#begun.has(event.detail.frameId)) this.follow(event.detail.frameId);
    });
  }

  /** @param {number} frameId */
  follow(frameId) {
    this.#followed.add(frameId);
  }

  /** @param {Step} step */
  async begin(step) {
    await step.enterPage();
    this.#isNewDocument = false;
    await markListeners(step);
    const frames = await this.#beginIn(step, 0);
    await within(step.signal, FRAMES_MS, this.#beginInFrames(step, 0, frames));
    this.#lacksFrames = this.#begun.size <= this.#visibleFrames;
  }

  /** @param {Step} step @param {number} frameId */
  async #beginIn(step, frameId) {
    const frames = await inFrame(step, frameId, "beginObserving", { id: this.#id });
    this.#begun.add(frameId);
    return frames;
  }

  /** @param {Step} step @param {number} parentId @param {import("../frames/pagescript.js").FrameReference[]} frames @returns {Promise<unknown>} */
  #beginInFrames(step, parentId, frames) {
    const beginning = frames.map(async (frame) => {
      if (++this.#visibleFrames > MAX_FRAMES) return;
      const frameId = await frameIdOf(step, parentId, frame);
      await this.#beginInFrames(step, frameId, await this.#beginIn(step, frameId));
    });
    return Promise.allSettled(beginning);
  }

  /** Describes the page once it is at rest, and says in a note if it does not get there. @param {Step} step @param {import("./fit.js").Budget} budget @param {import("./fit.js").LastRead} read */
  async describeAtRest(step, budget, read) {
    // A read replaces what is remembered, even if it was only a draft.
    const earlier = shownBefore(step);
    const draft = new Draft(step, () => this.#describe(step, budget, read, earlier));
    // A key or a click at a point names no frame, so the frames are asked.
    const others = [...this.#begun].filter((frameId) => !this.#followed.has(frameId));
    const asking = others.map(async (frameId) => {
      if (await inFrame(step, frameId, "hasHadInput", { id: this.#id })) this.follow(frameId);
    });
    await within(step.signal, FRAMES_MS, Promise.allSettled(asking));
    noteUnrest(step, await settle(step, { frames: () => this.#followed, whileQuiet: () => draft.make() }));
    if (step.effects?.hasNews) await step.effects.report();
    const changes = await draft.finish();
    await abortable(step.signal, checkAccess(await findTab(step.tab.id)));
    return changes;
  }

  /** @param {Step} step @param {import("./fit.js").Budget} budget @param {import("./fit.js").LastRead} read @param {ReturnType<typeof shownBefore>} earlier */
  async #describe(step, budget, read, earlier) {
    // A new document is read whole, and a read searches for listeners itself.
    if (!this.#isNewDocument) await Promise.all([markListeners(step), leaveRow(step)]);
    const args = { id: this.#id, limit: budget.chars };
    const top = await inFrame(step, 0, "describeChanges", args);
    if (top.mayShowLandmarks) forgetShown(step.call);
    const reports = top.isWhole ? [top] : [top, ...(await this.#describeFrames(step, args))];
    const text = reports.flatMap(({ report }) => report || []).join("\n\n");
    const changes = top.isWhole ? await describePage(step, text, budget, read, earlier) : fitReport(step, text, budget);
    const clocks = reports.flatMap((one) => one.clocks ?? []).map((clock) => JSON.stringify(clock));
    const more = clocks.splice(NAMED_CLOCKS).length;
    if (clocks.length > 0) step.note(`Left out as ticking: ${clocks.join(", ")}${more ? ` and ${more} more` : ""}.`);
    if (reports.some(({ skipsRows }) => skipsRows))
      step.note("Of a long list, only the rows near the window and those that the page edited were compared.");
    if (reports.some(({ mayLackMessage }) => mayLackMessage))
      step.note("So much changed at once that a message which came and went may be missing.");
    return changes;
  }

  /** @param {Step} step @param {{id: string, limit: number}} args */
  async #describeFrames(step, args) {
    const frameIds = [...new Set([...this.#followed, ...this.#begun])].filter((frameId) => frameId !== 0);
    const answers = await Promise.all(
      frameIds.map((frameId) => {
        // A frame that has gone has nothing to tell.
        const describing = describeFrame(step, frameId, args).catch(() => /** @type {Report} */ ({ report: "" }));
        return this.#followed.has(frameId) ? describing : within(step.signal, FRAMES_MS, describing);
      }),
    );
    if (this.#lacksFrames || answers.includes(undefined))
      step.note("Some frames were not compared. To read one, pass it to control_page as the selector.");
    return answers.filter((answer) => answer !== undefined);
  }

  pause() {
    this.#stopListening();
  }

  /** Frees the documents of their trees. Nobody waits for that, since a page may be stopped. @param {Step} step */
  end(step) {
    this.#stopListening();
    for (const frameId of this.#begun) inFrame(step, frameId, "endObserving", { id: this.#id }).catch(() => {});
  }
}

/** @param {Step} step @param {number} frameId @param {{id: string, limit: number}} args */
async function describeFrame(step, frameId, args) {
  const { report, isWhole, ...leftOut } = await inFrame(step, frameId, "describeChanges", args);
  const parts = [report && `In a frame:\n${report}`];
  if (isWhole)
    parts.push(`A frame now shows:\n${(await inFrame(step, frameId, "describeDocument", args)) || "(nothing)"}`);
  return { report: parts.filter(Boolean).join("\n\n"), ...leftOut };
}
