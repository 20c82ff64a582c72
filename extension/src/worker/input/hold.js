// Keeps the mouse button down for a time.
import { inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { listen } from "../tab/events.js";
import { clickEvents, mouseEvent } from "./pointer.js";

/** The page takes input for the person's unless it has heard of the press lately. */
const RENEW_MS = 1000;
const NOWHERE = { x: -1, y: -1 };

/**
 * Presses the button, and waits. If the call or the document ends meanwhile, it lets go, and completes no click.
 * @param {import("../call/step.js").Step} step @param {import("./sender.js").Sender} sender
 * @param {import("../tools/click.js").Aim} aim @param {"left" | "right"} button @param {number} ms
 * @returns {Promise<boolean>} whether the button is still down
 */
export async function holdButton(step, sender, { point, frameId, isOnFrame }, button, ms) {
  let [isReplaced, isDown] = [false, false];
  /** Says whether the page has stopped the press. @param {boolean} isHeld */
  const tellPage = async (isHeld) => {
    if (isOnFrame || isReplaced) return false;
    const press = await unlessReplaced(inFrame(step, frameId, "noteHolding", { isHeld }));
    isReplaced ||= !press;
    return press?.arrival === "late" || press?.arrival === "offTarget";
  };
  // The element has to hear of the release, or its timer would run on. Where no click can be held back, nothing may.
  const letGo = () => {
    const at = isReplaced || isOnFrame ? NOWHERE : point;
    sender.cancel(mouseEvent("mouseReleased", at, { button, buttons: 0, clickCount: 0 }));
  };
  if (!isOnFrame) await inFrame(step, frameId, "noteHolding", { isHeld: true });
  const stop = listen(step.tab.id, ({ name, detail }) => {
    if (name === "committed" && (detail.frameId === 0 || detail.frameId === frameId)) isReplaced = true;
  });
  // A pause ends the debugger at once, so the release cannot wait for the error to come up.
  step.signal.addEventListener("abort", letGo);
  let mustLetGo = false;
  try {
    await sender.real(clickEvents(point, button, 1).slice(0, 2));
    mustLetGo = true;
    const end = performance.now() + ms;
    while (!(await tellPage(true)) && !isReplaced && performance.now() < end)
      await step.until("the end of a long press", Math.min(end - performance.now(), RENEW_MS), () => isReplaced);
    await tellPage(false);
    isDown = !isReplaced;
    return isDown;
  } finally {
    stop();
    step.signal.removeEventListener("abort", letGo);
    if (mustLetGo && !isDown && !step.signal.aborted) letGo();
  }
}
