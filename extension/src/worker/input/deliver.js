// Input goes at most once. An attempt has two halves: aiming, which has no way to send and is repeated
// while something is in the way, and sending, which is repeated only on proof that nothing arrived.
import { Blocked, Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { awaitEndOfTyping } from "../person/person.js";
import { Retry } from "./retry.js";
import { debuggerRefused, Sender } from "./sender.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["click"]["input"]} InputMode */
/** @typedef {import("./sender.js").Delivery} Delivery */
/**
 * @template Aim
 * @typedef {object} Attempt
 * @property {() => Promise<Aim>} aim
 * @property {(aim: Aim, sender: Sender) => Promise<Delivery>} send
 */

/** Delivers input at most once. It throws Blocked only where none has reached the page. @template Aim @param {Step} step @param {Attempt<Aim>} attempt */
export async function deliver(step, { aim, send }) {
  const retry = new Retry(step);
  for (;;) {
    // The person may have begun to type since the step began.
    await awaitEndOfTyping(step.signal, step.tab.id);
    const aimed = await aim().then(
      (value) => ({ value }),
      (error) => retry.waitOut(error),
    );
    if (!aimed) continue;
    const delivery = await new Sender(step).run((sender) => send(aimed.value, sender));
    if (delivery.status === "sent") step.markUnconfirmed(delivery.doubt);
    if (delivery.status !== "notSent") return;
    await retry.waitOut(delivery.obstacle);
  }
}

/** A field may hand its value on only after a timer. Input that can send the form waits for that. @param {Step} step */
export async function awaitEdit(step) {
  const { isEditing, editedFrameId } = step.session;
  // The field's frame may have gone, and the action itself finds out what else is wrong with the page.
  if (isEditing)
    await inFrame(step, editedFrameId, "timersDone").catch((error) => {
      if (error instanceof Failure && error.is("timeout")) throw error;
    });
}

/**
 * Acts with real input. Under "auto", script stands in where that cannot be had, and keeps to where a person could act.
 * @template RealAim, ScriptedAim
 * @param {Step} step @param {InputMode} mode
 * @param {{real: Attempt<RealAim>, scripted: Attempt<ScriptedAim>}} ways
 */
export async function act(step, mode, { real, scripted }) {
  step.ignoresCovers = mode === "scripted";
  if (mode !== "scripted") {
    step.reply.input = "real";
    try {
      if (!step.session.debugger.attached) throw debuggerRefused(step);
      return await deliver(step, real);
    } catch (error) {
      if (mode === "real" || !(error instanceof Blocked) || !error.yieldsToScript) throw error;
      step.note(`${error.reason}, so script was used.`);
    }
  }
  step.reply.input = "scripted";
  await deliver(step, scripted);
}
