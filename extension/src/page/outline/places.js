// The parts of a document that an outline gives: all of it with a modal first, or those that hold a query.

import { patternOf } from "../../shared/strings.js";
import { closestDrawn, drawnParent, encloses } from "../dom/drawn.js";
import { windowedEditorsIn } from "../editor/view.js";
import { openModal, rankedControls } from "../read/elements.js";
import { search } from "../read/query.js";
import { TextReader } from "../read/text.js";
import { holdsPartialList } from "../tree/scrollers.js";
import { hasMarks, PARAGRAPH, tidy } from "./text.js";

/** @typedef {import("./writer.js").Writer} Writer */

/** Of a longer place, only the lines that hold the query or a control are given. */
const LONGEST_PLACE = 2000;
const MAX_ABOVE_MODAL = 300;

/** @param {Writer} writer @param {Element} scope @param {string} gap */
export function writeModalFirst(writer, scope, gap) {
  const modal = openModal();
  if (!modal || modal === scope || !encloses(scope, modal)) return writer.write(scope);
  let text = `[modal]${gap}${writer.write(modal)}`;
  // A list that has opened above the modal often stands at the end of the page.
  for (const [control, rank] of rankedControls(scope, modal, MAX_ABOVE_MODAL)) {
    if (rank > 0 || encloses(modal, control) || encloses(control, modal)) continue;
    const layer = closestDrawn(control, (outer) => /absolute|fixed/.test(getComputedStyle(outer).position));
    if (layer && !encloses(layer, modal)) text += gap + writer.write(layer);
  }
  return `${text}${gap}[end of modal]${gap}${writer.write(scope)}`;
}

/** @param {Writer} writer @param {Element} scope @param {string} query @param {number} limit @param {string} gap */
export function writeMatches(writer, scope, query, limit, gap) {
  const [reader, pattern] = [new TextReader(scope), patternOf(query)];
  const { controls, contexts, options, matches } = search(scope, query, reader, { text: limit + 1000, elements: 0 });
  const places = new Set([...[...contexts.values()].flat(), ...controls.keys()]);
  writer.foundOptions = options;
  let text = "";
  for (const place of places) {
    if (closestDrawn(drawnParent(place), (outer) => places.has(outer))) continue;
    const head =
      place.localName === "tr" &&
      place.closest("table")?.querySelector(":scope > thead, :scope > * > tr:first-child:has(> th + th)");
    if (head) text += gap + writer.write(head);
    const cells = contexts.get(place) ?? [];
    const written = tidy(cells.length > 1 ? writer.writeRow(cells) : writer.write(place));
    const isWanted = (/** @type {string} */ line) => hasMarks(line) || pattern.test(line.replaceAll("\ufdd2", " "));
    const lines = written.length > LONGEST_PLACE ? written.split(/[\n\ufdd3\ufdd4]/).filter(isWanted) : [];
    text += gap + (lines.join(gap === PARAGRAPH ? gap : "\n") || written);
  }
  for (const frame of reader.frames) text += gap + writer.write(frame);
  const isPartial = holdsPartialList(scope) || windowedEditorsIn(scope, reader.shadowRoots).length > 0;
  return { draft: text, matches, isPartial };
}
