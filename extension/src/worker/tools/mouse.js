import { sleep } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { retryWhileBlocked, toTop, unlessReplaced } from "../frames/target.js";
import { deliver } from "../input/deliver.js";
import { mouseEvent } from "../input/pointer.js";
import { CONFIRMED } from "../input/sender.js";
import { underModes } from "../modes/enforce.js";
import { whileDrawing } from "../picture/capture.js";
import { sourceOf } from "../picture/stitch.js";
import { scrollFramesTo } from "../picture/tiles.js";
import { checkPoint } from "../rules/siteframes.js";
import { aimAt, realClick, withModifiers } from "./click.js";
import { drag } from "./drag.js";
import { pixelsPerPoint } from "./screenshot.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/pointer.js").Point} Point */
/** @typedef {import("../input/sender.js").Sender} Sender */
/** @typedef {{selector?: string, x?: number, y?: number}} Place */
/** @typedef {import("../protocol.js").Params["mouse"]} MouseParams */

/** @type {Partial<Record<MouseParams["action"], ["left" | "right", number]>>} */
const CLICKS = { click: ["left", 1], doubleClick: ["left", 2], rightClick: ["right", 1] };

/**
 * Finds a point of a picture that was put together from tiles, and scrolls to it.
 * @param {Step} step @param {import("../picture/stitch.js").Layout} layout @param {Point} point @param {{width: number, height: number}} view
 */
async function findInWindow(step, layout, point, view) {
  const source = sourceOf(layout, point);
  if (!source)
    throw new Failure(
      "invalid_argument",
      "That point is outside what the last screenshot shows of the page. Take it from a new screenshot.",
    );
  if (view.width !== layout.view.width || (!source.isContent && view.height !== layout.view.height))
    throw new Failure("invalid_argument", "The window has changed its size since the screenshot. Take a new one.");
  if (!source.isContent) return source.point;
  if (layout.path.length) await scrollFramesTo(step, layout, source.point);
  const place = await whileDrawing(step, inFrame(step, layout.frameId, "revealTilePoint", source.point));
  return toTop(step, layout.path, place);
}

/** Finds a place in the window: an element, a point of the last screenshot, or else the middle. @param {Step} step @param {Place} place @returns {Promise<Point>} */
async function locate(step, { selector, x, y }) {
  if (selector) return (await retryWhileBlocked(step, () => aimAt(step, selector, false))).point;
  const view = await inFrame(step, 0, "viewport");
  if (x === undefined || y === undefined) {
    const middle = { x: view.width / 2, y: view.height / 2 };
    await checkPoint(step, middle);
    return middle;
  }
  const { width, layout } = step.session.lastPicture ?? {};
  const scale = width ? width / (layout ?? view).width : pixelsPerPoint(view);
  const pictured = { x: x / scale, y: y / scale };
  const point = layout ? await findInWindow(step, layout, pictured, view) : pictured;
  await checkPoint(step, point);
  step.reply.target = (await inFrame(step, 0, "inspectPoint", point)).target;
  if (!step.reply.target)
    throw new Failure("invalid_argument", `The point ${x}, ${y} is outside the page. Take it from a new screenshot.`);
  return point;
}

/** @param {Step} step @param {Sender} sender @param {Point} point @param {MouseParams} params */
async function scroll(step, sender, point, { deltaX = 0, deltaY }) {
  const position = () => unlessReplaced(inFrame(step, 0, "inspectPoint", point));
  const before = await position();
  await sender.real([mouseEvent("mouseWheel", point, { deltaX, deltaY: deltaY ?? (deltaX ? 0 : 500) })]);
  // Scrolling is animated, and says nothing when it ends.
  let now = before;
  for (
    let round = 0, still = 0;
    round < 40 && still < (now?.top === before?.top && now?.left === before?.left ? 8 : 2);
    round++
  ) {
    await sleep(step.signal, 40);
    const next = await position();
    still = next?.top === now?.top && next?.left === now?.left ? still + 1 : 0;
    now = next;
  }
  if (!before || !now || before.isFrame) return;
  step.reply.scrolled = { x: now.left - before.left, y: now.top - before.top };
  if (now.left === before.left && now.top === before.top)
    step.note("Nothing scrolled: this is the end, or the page handles the wheel itself.");
}

/** The modes can decide on a point only once it has been found. @param {Step} step @param {Place} place @param {(place: string | Point) => Promise<void>} press */
async function pressAt(step, place, press) {
  if (place.selector) return press(place.selector);
  const point = await locate(step, place);
  const { least, subject } = step.demand;
  return underModes(step, { least, subject: subject && { ...subject, point } }, () => press(point));
}

/** @type {import("./tool.js").TabTool<"mouse">} */
export const mouse = {
  needs: "page",
  reaches: "anyFrame",
  acts: true,
  mayAskForFiles: true,
  async run(step, params) {
    step.requireDebugger("the mouse");
    const { action, modifiers, holdMs } = params;
    /** @type {<Aim>(attempt: import("../input/deliver.js").Attempt<Aim>) => Promise<void>} */
    const give = (attempt) => deliver(step, withModifiers(modifiers, attempt));
    const click = CLICKS[action];
    if (click) return pressAt(step, params, (place) => give(realClick(step, place, ...click, holdMs)));
    if (action === "drag") {
      const destination = () => locate(step, { selector: params.toSelector, x: params.toX, y: params.toY });
      await destination(); // a wrong destination has to fail before the button is down
      return pressAt(step, params, (place) => {
        const { aim } = realClick(step, place);
        return give({ aim, send: (from, sender) => drag(step, sender, from, destination, holdMs) });
      });
    }
    const point = await locate(step, params);
    await give({
      aim: async () => point,
      async send(_, sender) {
        await sender.real([mouseEvent("mouseMoved", point)]);
        if (action === "scroll") await scroll(step, sender, point, params);
        return CONFIRMED;
      },
    });
  },
};
