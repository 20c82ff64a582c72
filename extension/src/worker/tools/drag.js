// A drag of control_mouse. Its press and its release each carry a lease, so that neither arrives after the call has ended.

import { inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { holdButton } from "../input/hold.js";
import { clickEvents, mouseEvent } from "../input/pointer.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { listen } from "../tab/events.js";
import { aimAtPoint, hoverUntilRouted } from "./click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/pointer.js").Point} Point */
/** @typedef {import("../input/sender.js").Sender} Sender */
/** @typedef {import("../input/sender.js").Command} Command */
/** @typedef {import("./click.js").Aim} Aim */

const STEPS = 8;
/** @type {Partial<import("../input/pointer.js").MouseInput>} */
const HELD = { button: "left", buttons: 1, clickCount: 1 };

/** @param {Point} point */
function releaseAt(point) {
  return mouseEvent("mouseReleased", point, { ...HELD, buttons: 0 });
}

/** Sends the input that ends the drag, and again if the page has stopped it as late. @param {Step} step @param {Sender} sender @param {number} frameId @param {Command[]} commands */
async function letGo(step, sender, frameId, commands) {
  for (;;) {
    await inFrame(step, frameId, "aimRelease");
    await sender.real(commands);
    const { delivery, receipt } = await sender.confirm(frameId, "release");
    if (receipt?.arrival !== "late") return delivery;
  }
}

/** @param {Step} step @param {Sender} sender @param {Aim} from @param {() => Promise<Point>} destination @returns {Promise<import("../input/sender.js").Delivery>} */
export async function drag(step, sender, from, destination, holdMs = 0) {
  const { session } = step;
  const { point: start, frameId } = from;
  /** The payload of an HTML drag, which the system would otherwise take over. @type {import("devtools-protocol").Protocol.Input.DragData | undefined} */
  let data;
  const stop = listen(step.tab.id, ({ name, detail }) => {
    if (name === "Input.dragIntercepted") data = detail.data;
  });
  try {
    session.debugger.post("Input.setInterceptDrags", { enabled: true });
    await hoverUntilRouted(step, sender, from);
    if (!holdMs) await sender.real(clickEvents(start, "left", 1).slice(0, 2));
    else if (!(await holdButton(step, sender, from, "left", holdMs)))
      return unconfirmed("The button went down, and the page was replaced before the drag.");
    if (!from.isOnFrame) {
      const press = await unlessReplaced(inFrame(step, frameId, "arrivalSoFar"));
      // The page stops the release of a press that it has stopped.
      const isStopped = press && press.arrival !== "landed" && press.arrival !== "unseen";
      if (isStopped) await sender.real([releaseAt(start)]);
      const { delivery } = await sender.confirm(frameId, "press");
      if (isStopped) return delivery;
      if (!press) return unconfirmed("The button went down, and the page was replaced before the drag.");
    }
    await sender.real([mouseEvent("mouseMoved", { x: start.x + 6, y: start.y + 6 }, HELD)]);
    const to = await destination();
    for (let part = 1; part <= STEPS && !data; part++) {
      const at = { x: start.x + ((to.x - start.x) * part) / STEPS, y: start.y + ((to.y - start.y) * part) / STEPS };
      await sender.real([mouseEvent("mouseMoved", at, HELD)]);
    }
    if (!data) {
      // The frame that has had the press keeps the mouse until its release.
      if (!from.isOnFrame) return await letGo(step, sender, frameId, [releaseAt(to)]);
      await sender.real([releaseAt(to)]);
      return unconfirmed("The drag was in a frame, where it could not be followed.");
    }
    const payload = data;
    const over = (/** @type {"dragEnter" | "dragOver" | "drop"} */ type) =>
      /** @type {Command} */ (["Input.dispatchDragEvent", { type, ...to, data: payload }]);
    await sender.real([over("dragEnter")]);
    await sender.real([over("dragOver")]);
    const target = await aimAtPoint(step, to);
    const delivery = await letGo(step, sender, target.frameId, [over("drop")]);
    await sender.real([releaseAt(to)]);
    return delivery === CONFIRMED ? delivery : unconfirmed("The drag was made, but nothing was seen to take the drop.");
  } catch (error) {
    // A release would drop the thing wherever the pointer has got to, so an interrupted drag has none.
    if (data) sender.cancel(["Input.dispatchDragEvent", { type: "dragCancel", ...start, data }]);
    throw error;
  } finally {
    stop();
    session.debugger.post("Input.setInterceptDrags", { enabled: false });
  }
}
