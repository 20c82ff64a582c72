// Remembers the landmarks that each caller saw last, for as long as nothing else may have told it otherwise.
import { foldOutline, landmarksIn } from "./fold.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../call/step.js").Call} Call */
/** `since` is when they were last given without a fold. @typedef {{tabId: number, program?: string, landmarks: import("../../shared/landmark.js").Landmark[], since: number}} Shown */

/** A long conversation loses its early replies, so what was said before this time is said again. */
export const REMEMBERED_MS = 30 * 60_000;

/** By caller. @type {Map<string, Shown>} */
const delivered = new Map();
/** What a call has read, and the text that its reply has to hold for that to count as seen. @type {WeakMap<Call, Shown & {text: string}>} */
const pending = new WeakMap();

/** The landmarks that may be folded in this step's reply. A run's replies reach no agent. @param {Step} step */
export function shownBefore({ call, tab }) {
  for (const [client, { since }] of delivered) if (Date.now() - since > REMEMBERED_MS) delivered.delete(client);
  const shown = delivered.get(call.client);
  return shown?.tabId === tab.id && shown.program === call.program && !call.isRun ? shown : undefined;
}

/** For a reply that may show a landmark in another state than the remembered one. @param {Call} call */
export function forgetShown(call) {
  if (!call.isRun) delivered.delete(call.client);
  pending.delete(call);
}

/** @param {Step} step @param {Pick<import("../read/frames.js").Read, "landmarks" | "mayShowLandmarks">} read @param {string} text that the reply gives of it */
export function noteRead(step, { landmarks, mayShowLandmarks }, text) {
  // A read that opens a fold tells nothing new.
  const isKnown = !landmarks && shownBefore(step)?.landmarks.some((landmark) => landmark.text === text);
  if (mayShowLandmarks && !isKnown) forgetShown(step.call);
  if (landmarks && !step.call.isRun)
    pending.set(step.call, { tabId: step.tab.id, landmarks: landmarksIn(text, landmarks), since: Date.now(), text });
}

/** Folds the outline that the step has just read. @param {Step} step @param {string} outline @param {Shown | undefined} earlier */
export function foldShown({ call }, outline, earlier) {
  const read = pending.get(call);
  if (!read || !earlier) return outline;
  const { text, known } = foldOutline(outline, read.landmarks, earlier.landmarks);
  if (text !== outline) pending.set(call, { ...read, text, landmarks: known, since: earlier.since });
  return text;
}

/** @param {Call} call @param {{changes?: string, text?: string, results?: object[]}} reply */
export function noteDelivered(call, reply) {
  const read = pending.get(call);
  // A picture shows the landmarks too.
  if (call.attachments.length > 0 || call.signal.aborted) return forgetShown(call);
  // Of a reply in parts, the caller may read only the first.
  if (!read || !call.room.holds(reply)) return;
  const parts = /** @type {(typeof reply)[]} */ ([reply, ...(reply.results ?? [])]);
  const { text, ...shown } = read;
  if (parts.some((part) => (part.changes ?? part.text)?.includes(text)))
    delivered.set(call.client, { ...shown, program: call.program });
}
