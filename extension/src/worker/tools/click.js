import { sleep } from "../call/abort.js";
import { Blocked, Changed } from "../call/failure.js";
import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, reachInTop, requirePermittedFrame, toTop, unlessReplaced } from "../frames/target.js";
import { act, awaitEdit } from "../input/deliver.js";
import { holdButton } from "../input/hold.js";
import { clickEvents, mouseEvent } from "../input/pointer.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { demandOfClick } from "../modes/demand.js";
import { underModes } from "../modes/enforce.js";
import { inAnyFrame } from "../person/turns.js";
import { checkPoint } from "../rules/siteframes.js";
import { findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/pointer.js").Point} Point */

const ROUTING_MS = 2000;

/** Where a press goes in the top document, and the frame that watches it. With `isOnFrame`, it goes where none can. @typedef {{point: Point, x: number, y: number, frameId: number, path: import("../frames/target.js").FramePath, isOnFrame?: boolean}} Aim */

/** Finds the point of the top document at which an element can be reached. @param {Step} step @param {string} selector @param {boolean} press @returns {Promise<Aim>} */
export async function aimAt(step, selector, press) {
  const { result, frameId, path } = await onTarget(step, "aim", { selector, press });
  step.reply.target = result.target;
  const point = await reachInTop(step, path, result);
  if (result.isOnFrame) await checkPoint(step, point);
  return { ...result, point, frameId, path };
}

/** Has the frame that lies at a point of the window watch for a press there. @param {Step} step @param {Point} point @returns {Promise<Aim>} */
export async function aimAtPoint(step, point) {
  /** @type {Aim} */
  let aim = { ...point, point, frameId: 0, path: [] };
  for (;;) {
    const { x, y, frameId, path } = aim;
    const { isOnFrame, frame } = (await unlessReplaced(inFrame(step, frameId, "aimAtPoint", { x, y }))) ?? {
      isOnFrame: true,
    };
    const inner = frame && (await frameIdOf(step, frameId, frame).catch(() => step.signal.throwIfAborted()));
    if (!frame || !inner) return { ...aim, isOnFrame };
    aim = { ...frame.point, point, frameId: inner, path: [...path, { frameId, key: frame.key }] };
  }
}

/**
 * Holds the button down, as a person does, so that the field that loses the focus can commit before the click completes.
 * @param {Step} step @param {import("../input/sender.js").Sender} sender @param {Aim} aim
 */
async function clickWithHold(step, sender, { point, frameId, path }) {
  let release = point;
  try {
    await sender.real(clickEvents(point, "left", 1).slice(0, 2));
    const held = await unlessReplaced(inFrame(step, frameId, "holdPress"));
    // The release would land on whatever the next page has there.
    if (!held) return abandonClick(step, sender);
    step.session.isEditing = !held.hasCommitted;
    release = await toTop(step, path, held, false);
  } catch (error) {
    // If the press was refused, the button never went down.
    if (!(error instanceof Blocked && (error.kind === "noDebugger" || error.kind === "typing")))
      abandonClick(step, sender);
    throw error;
  }
  const [, , up] = clickEvents(release, "left", 1);
  const hasMoved = release.x !== point.x || release.y !== point.y;
  await sender.real(hasMoved ? [mouseEvent("mouseMoved", release, { button: "left", buttons: 1 }), up] : [up]);
}

/**
 * The browser picks the process for a press from the last picture that it drew, so just after a scroll a press
 * can go to another site's frame. A move takes the same route and is harmless, so it goes first, until it arrives.
 * @param {Step} step @param {import("../input/sender.js").Sender} sender @param {Aim} aim
 */
export async function hoverUntilRouted(step, sender, { point, frameId, isOnFrame }) {
  // No lease holds a press that cannot be watched, so it waits for the page to be done with the move.
  if (isOnFrame) return sender.real([mouseEvent("mouseMoved", point)]);
  if (step.session.debugger.frameSessions.size === 0) return;
  for (const end = performance.now() + ROUTING_MS; performance.now() < end; await sleep(step.signal, 20)) {
    await sender.real([mouseEvent("mouseMoved", point)]);
    if ((await inFrame(step, frameId, "checkHover")).isHovered) return;
  }
}

/** Lets go of the button without completing a click. @param {Step} step @param {import("../input/sender.js").Sender} sender */
function abandonClick(step, sender) {
  step.markUnconfirmed("The button went down, and the page interrupted the click before its release.");
  sender.cancel(mouseEvent("mouseReleased", { x: -1, y: -1 }, { button: "left", buttons: 0, clickCount: 0 }));
}

/** Has an attempt's input go with modifier keys down. @template T @param {import("../protocol.js").Params["click"]["modifiers"]} modifiers @param {import("../input/deliver.js").Attempt<T>} attempt @returns {import("../input/deliver.js").Attempt<T>} */
export function withModifiers(modifiers, { aim, send }) {
  return { aim, send: (aimed, sender) => sender.holding(modifiers ?? [], () => send(aimed, sender)) };
}

/** @param {Step} step @param {import("../input/sender.js").Sender} sender @param {Aim} aim @param {"left" | "right"} button @param {number} ms */
async function longPress(step, sender, aim, button, ms) {
  const [, , up] = clickEvents(aim.point, button, 1);
  if (await holdButton(step, sender, aim, button, ms)) await sender.real([up]);
  else step.note("The page was replaced while the button was down, so the button was let go early.");
}

/**
 * @param {Step} step @param {string | Point} place a selector, or a point of the window @param {"left" | "right"} [button]
 * @returns {import("../input/deliver.js").Attempt<Aim>}
 */
export function realClick(step, place, button = "left", count = 1, holdMs = 0) {
  return {
    aim: () => (typeof place === "string" ? aimAt(step, place, true) : aimAtPoint(step, place)),
    async send(aim, sender) {
      const { point, frameId, isOnFrame } = aim;
      if (typeof place !== "string") requirePermittedFrame(step, frameId);
      if (isOnFrame && step.permit?.binds === "action") throw new Changed();
      await hoverUntilRouted(step, sender, aim);
      const press = () =>
        holdMs ? longPress(step, sender, aim, button, holdMs) : sender.real(clickEvents(point, button, count));
      if (isOnFrame) {
        await inAnyFrame(step, press);
        return unconfirmed("The click went into a frame, where it could not be followed. Read it with frames: true.");
      }
      if (step.session.isEditing && !holdMs && button === "left" && count === 1) await clickWithHold(step, sender, aim);
      else await press();
      const { delivery, receipt } = await sender.confirm(frameId, "click");
      // What a long press has set off often keeps it from ending in a click.
      if (holdMs) return delivery;
      if (delivery !== CONFIRMED || button !== "left" || !receipt?.stillThere || receipt.seen.includes("click"))
        return delivery;
      if (sender.lostDebugger && count === 1 && !receipt.seen.includes("pointerup")) {
        step.reply.input = "scripted";
        step.note("The browser ended its debugger while the button was down, so script completed the click.");
        const released = await sender.scripted(frameId, "releaseByScript", undefined);
        if (released?.download) step.effects?.expectDownload(released.download);
        if (released?.wasClickable) return CONFIRMED;
      }
      return unconfirmed("The element was pressed, but had moved away or become disabled at the release.");
    },
  };
}

/** @param {Step} step @param {string} selector @returns {import("../input/deliver.js").Attempt<{frameId: number, rest?: string}>} */
export function scriptedClick(step, selector) {
  return {
    async aim() {
      const found = await onTarget(step, "checkClickable", { selector });
      step.reply.target = found.result.target;
      return found;
    },
    async send({ frameId, rest = "" }, sender) {
      const { session } = step;
      const args = { selector: rest, followsEdit: session.isEditing };
      const receipt = await sender.scripted(frameId, "clickByScript", args);
      if (!receipt) return sender.judge(receipt, "click");
      if (receipt.download) step.effects?.expectDownload(receipt.download);
      if (receipt.hasCommitted) session.isEditing = false;
      const isLost = receipt.hasCommitted && !receipt.wasClickable;
      return isLost
        ? unconfirmed("The element was pressed, but had gone or become disabled at the release.")
        : CONFIRMED;
    },
  };
}

/** @type {import("./tool.js").TabTool<"click">} */
export const click = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  async run(step, { selector, input, modifiers, holdMs }) {
    await awaitEdit(step);
    const real = withModifiers(modifiers, realClick(step, selector, "left", 1, holdMs));
    // Script can neither hold a button down, nor have the browser act on a modifier.
    await act(step, modifiers?.length || holdMs ? "real" : input, { real, scripted: scriptedClick(step, selector) });
  },
};

/** Clicks in the course of a step that otherwise reads, and gives what that set off. The step's record names the control. @param {Step} step @param {string} selector */
export async function clickAndFollow(step, selector) {
  const { reply, isAction, looseMatch, session } = step;
  Object.assign(step, { reply: {}, isAction: true, effects: undefined });
  session.choosers.beginAction();
  try {
    await underModes(step, demandOfClick(selector), () => click.run(step, { selector }));
    await step.effects?.report();
    step.tab = await findTab(step.tab.id);
    return step.reply;
  } finally {
    session.choosers.endAction();
    Object.assign(step, { reply, isAction, looseMatch });
  }
}
