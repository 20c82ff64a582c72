// Cuts the part that a reply holds out of a read.

import { fittingLength } from "../../shared/budget.js";
import { REF } from "../../shared/outlinetext.js";
import { cut } from "../../shared/strings.js";
import { MAX_ELEMENTS } from "../protocol.js";

const MAX_CONTROL_CHARS = 30_000;

/**
 * Puts the refs into the text from an offset on, and ends it within the limits: at a line's end if one is near.
 * @param {{text: string, refs: string[]}} outline has one ref for each REF
 * @param {number} offset @param {(text: string) => number} fit says how much of a text may be given
 * @param {boolean} [seeksLineEnd]
 */
export function partOf({ text, refs }, offset, fit, seeksLineEnd = true) {
  const first = text.slice(0, offset).split(REF).length - 1;
  const pieces = text.slice(offset).split(REF);
  const ahead = pieces.map((piece, at) => (at ? refs[first + at - 1] : "") + piece).join("");
  const room = fit(ahead);
  if (room >= ahead.length) return { text: ahead, next: undefined };

  const lineEnd = ahead.slice(0, room).lastIndexOf("\n") + 1;
  const markStart = ahead.lastIndexOf("[", room - 1);
  const isInMark = refs.length > 0 && markStart > Math.max(0, room - 200) && ahead.indexOf("]", markStart) >= room;
  const end = seeksLineEnd && lineEnd > room * 0.8 ? lineEnd : isInMark ? markStart : room;
  let [part, next] = ["", offset];
  for (const [at, piece] of pieces.entries()) {
    const ref = at ? refs[first + at - 1] : "";
    // Each part has to move on, even if it may hold less than one ref or character.
    if (part && part.length + ref.length > end) break;
    part += ref;
    const kept = cut(piece, Math.max(0, end - part.length)) || (part ? "" : cut(piece, 2));
    part += kept;
    next += Math.min(at, 1) + kept.length;
    if (kept.length < piece.length) break;
  }
  return { text: part, next: next < text.length ? next : undefined };
}

/** As many controls as a reply has room for, and never none, so that paging always moves on. @template T @param {T[]} listed */
export function fittingControls(listed) {
  let chars = "[".length;
  const end = listed.findIndex((control) => {
    chars += JSON.stringify(control).length + 1;
    return chars > MAX_CONTROL_CHARS;
  });
  return listed.slice(0, Math.min(end < 0 ? listed.length : end || 1, MAX_ELEMENTS));
}

/**
 * The text and the controls of one reply. Where both are too long for the client, each gets half of its room.
 * @template T @param {{text: string, refs: string[]}} whole @param {T[]} listed the controls from the offset on
 * @param {import("../call/clientroom.js").ClientRoom} room
 * @param {{textOffset: number, length: number, isJson: boolean, isForFile: boolean, heading: string[]}} asked
 */
export function pageOf(whole, listed, room, { textOffset, length, isJson, isForFile, heading }) {
  const controls = fittingControls(listed);
  const first = (/** @type {number} */ count) => controls.slice(0, count);
  const least = first(room.fitting(controls.length, first, 0.5) || 1);
  const fit = (/** @type {string} */ ahead) => {
    if (isForFile) return length;
    const most = isJson ? length : Math.min(length, fittingLength(ahead));
    return room.isKnown ? room.fittingText(cut(ahead, most), [heading, least]) : most;
  };
  const { text, next } = partOf(whole, textOffset, fit, !isJson || room.isKnown);
  const count = room.fitting(controls.length, (count) => [heading, isForFile ? "" : text, first(count)]);
  return { text, next, elements: first(Math.max(count, least.length)) };
}
