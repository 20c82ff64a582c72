// Watches a tab from before an action until it has settled, and describes what changed.
import { abortable, NEVER_ABORTED, sleep, within } from "../call/abort.js";
import { Replaced } from "../call/failure.js";
import { Step } from "../call/step.js";
import { inFrame } from "../frames/pagescript.js";
import { frameIdOf } from "../frames/target.js";
import { checkAccess } from "../rules/access.js";
import { StartedRequests } from "../settle/requests.js";
import { listen } from "../tab/events.js";
import { findTab } from "../tab/tabs.js";
import { describePage, fitReport } from "./changes.js";

/** @typedef {typeof import("../../shared/budget.js").TEXT_BUDGET} Budget */

const SETTLE_MS = 4000;
const FRAMES_MS = 1000;
const MAX_FRAMES = 12;
const LOOK_EVERY_MS = 60;
const LONGEST_PAUSE_MS = 250;

export class Observation {
  #id = crypto.randomUUID();
  /** The frames whose earlier content is noted. @type {Set<number>} */
  #noted = new Set();
  /** The frames to report on: the top one, those acted in, and visible ones that loaded another document. */
  #followed = new Set([0]);
  /** The frames that are given whole, since there is nothing to compare them with. @type {Set<number>} */
  #unknown = new Set();
  #requests = new StartedRequests();
  #stopListening = () => {};

  /** @param {number} tabId */
  listenTo(tabId) {
    this.#requests = new StartedRequests();
    this.#stopListening = listen(tabId, (event) => {
      this.#requests.note(event);
      if (event.name !== "committed") return;
      if (event.detail.frameId === 0) this.#unknown.add(0);
      else if (this.#noted.has(event.detail.frameId)) this.follow(event.detail.frameId);
    });
  }

  /** @param {number} frameId */
  follow(frameId) {
    this.#followed.add(frameId);
  }

  /** Notes what the page shows. Its frames come too, since the action's own is not yet known. @param {Step} step */
  async begin(step, frameId = 0) {
    if (frameId === 0) await step.enterPage();
    this.#noted.add(frameId);
    const frames = await inFrame(step, frameId, "beginObserving", { id: this.#id });
    const inner = frames
      .slice(0, Math.max(0, MAX_FRAMES - this.#noted.size))
      .map(async (frame) => this.begin(step, await frameIdOf(step, frameId, frame)));
    await within(step.signal, FRAMES_MS, Promise.allSettled(inner));
  }

  /** Waits until the page is at rest, and says in a note if it does not get there. @param {Step} step */
  async settle(step) {
    const end = performance.now() + SETTLE_MS;
    this.#requests.noteActionEnded();
    await step.enterPage();
    await this.#followInput(step);
    for (let isFirst = true; ; isFirst = false) {
      const start = performance.now();
      const awaited = this.#awaitedServer(step);
      const isDrawn = !this.#requests.isBeingDrawn;
      const isAtRest = await this.#look(step, isFirst);
      if (isAtRest && isDrawn && !awaited && !this.#awaitedServer(step)) return;
      if (start > end) {
        const cause = awaited ? "was still waiting for its server" : "was still changing";
        return step.note(
          `The page ${cause} after ${SETTLE_MS / 1000} s. For what follows, use control_wait with observe.`,
        );
      }
      // The pause grows with the cost of a look, so that a large page keeps time for its own work.
      await sleep(step.signal, Math.max(LOOK_EVERY_MS, Math.min(performance.now() - start, LONGEST_PAUSE_MS)));
    }
  }

  /** @param {Step} step */
  #awaitedServer({ session }) {
    // A new document's requests follow no input, so none of them is known as an answer.
    const mayBeData = this.#unknown.has(0) || session.traffic.hold(Number.POSITIVE_INFINITY).ms > 0;
    return session.navigation.isWaitingForServer || this.#requests.isPending(mayBeData);
  }

  /** A key or a click at a point names no frame, so the frames are asked. @param {Step} step */
  async #followInput(step) {
    const asking = [...this.#noted].map(async (frameId) => {
      if (!this.#followed.has(frameId) && (await inFrame(step, frameId, "hasHadInput", { id: this.#id })))
        this.follow(frameId);
    });
    await within(step.signal, FRAMES_MS, Promise.allSettled(asking));
  }

  /** Says whether all followed frames are at rest. @param {Step} step @param {boolean} isFirst */
  async #look(step, isFirst) {
    step.tab = await findTab(step.tab.id);
    await step.enterPage();
    let isAtRest = true;
    for (const frameId of this.#followed) {
      try {
        const state = await inFrame(step, frameId, "lookForChanges", { id: this.#id, isFirst });
        isAtRest &&= state === "settled";
        if (state !== "unknown") continue;
        this.#unknown.add(frameId);
        this.#noted.add(frameId);
        await inFrame(step, frameId, "beginObserving", { id: this.#id, followsAction: true });
      } catch (error) {
        if (error instanceof Replaced) isAtRest = false;
        else if (frameId === 0 || step.signal.aborted) throw error;
        else this.#followed.delete(frameId); // the frame has gone
      }
    }
    return isAtRest;
  }

  /** @param {Step} step @param {Budget} budget */
  async describe(step, budget) {
    const report = await this.#report(step, budget.chars);
    const changes = report === undefined ? await describePage(step, budget) : fitReport(step, report, budget);
    await abortable(step.signal, checkAccess(await findTab(step.tab.id)));
    return changes;
  }

  /** Gives undefined where the whole page is to be given. @param {Step} step @param {number} limit */
  async #report(step, limit) {
    if (this.#unknown.has(0)) return undefined;
    const reports = [];
    for (const frameId of this.#followed) {
      const report = this.#unknown.has(frameId)
        ? undefined
        : await inFrame(step, frameId, "describeChanges", { id: this.#id, limit });
      if (report === undefined && frameId === 0) return undefined;
      if (report === undefined)
        reports.push(`A frame now shows:\n${await inFrame(step, frameId, "describeDocument", { limit })}`);
      else if (report) reports.push(frameId === 0 ? report : `In a frame:\n${report}`);
    }
    return reports.join("\n\n");
  }

  pause() {
    this.#stopListening();
  }

  /** Frees the page of its comparisons. Nobody waits for that, since the page may be stopped. @param {import("../call/step.js").Call} call @param {import("../tab/tabs.js").Tab} tab */
  end(call, tab) {
    this.#stopListening();
    const step = new Step({ ...call, signal: NEVER_ABORTED }, tab);
    const ending = [...this.#noted].map((frameId) => inFrame(step, frameId, "endObserving", { id: this.#id }));
    void Promise.allSettled(ending).then(() => step.end());
  }
}
