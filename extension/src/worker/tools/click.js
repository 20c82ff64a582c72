import { act } from "../input.js";
import { clickEvents } from "../pointer.js";
import { CONFIRMED, unconfirmed } from "../sender.js";
import { onTarget, toTop } from "../target.js";

/** @typedef {import("../step.js").Step} Step */

/** Finds the point of the top document at which an element can be reached. @param {Step} step @param {string} selector @param {boolean} press @param {number} round */
export async function aimAt(step, selector, press, round) {
  // A frame cannot tell that its parent has scrolled it out of view.
  const mustScroll = round === 1 && selector.includes(">>>");
  const { result, frameId, path } = await onTarget(step, "aim", { selector, press, mustScroll });
  step.reply.target = result.target;
  return { ...result, point: await toTop(step, path, result), frameId };
}

/**
 * @param {Step} step @param {string} selector @param {"left" | "right"} [button]
 * @returns {import("../input.js").Attempt<Awaited<ReturnType<typeof aimAt>>>}
 */
export function realClick(step, selector, button = "left", count = 1) {
  return {
    aim: (round) => aimAt(step, selector, true, round),
    async send({ point, frameId, isOnFrame }, sender) {
      await sender.real(clickEvents(point, button, count));
      if (isOnFrame)
        return unconfirmed("The click went into a frame, where it could not be followed. Read it with frames: true.");
      const { delivery, receipt } = await sender.confirm(frameId, "click");
      if (delivery === CONFIRMED && button === "left" && receipt?.stillThere && !receipt.seen.includes("click"))
        return unconfirmed("The element was pressed, but was no longer under the pointer at the release.");
      return delivery;
    },
  };
}

/** @param {Step} step @param {string} selector @returns {import("../input.js").Attempt<{frameId: number, rest?: string}>} */
export function scriptedClick(step, selector) {
  return {
    async aim() {
      const found = await onTarget(step, "checkClickable", { selector });
      step.reply.target = found.result.target;
      return found;
    },
    async send({ frameId, rest = "" }, sender) {
      const receipt = await sender.scripted(frameId, "clickByScript", { selector: rest });
      if (receipt?.download) step.effects?.expectDownload(receipt.download);
      return CONFIRMED;
    },
  };
}

/** @type {import("../step.js").TabTool} */
export const click = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  run: (step, { selector, input }) =>
    act(step, input, { real: realClick(step, selector), scripted: scriptedClick(step, selector) }),
};
