import { sleep } from "../dom/timing.js";
import { timersDone } from "../settle/timers.js";

/** A widget takes or refuses a value within this time. A longer timer is a pause before a search, or ends an animation. */
const REACTION_MS = 100;

/** Waits for the short timers and frame callbacks that the latest input has started. Without any, it costs one task. */
export async function letPageReact() {
  await sleep(); // a framework sets its timers only when it has rendered
  await timersDone(REACTION_MS);
}
