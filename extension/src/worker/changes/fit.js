// Fits `changes` into its budget, and says how to get the rest.
import { fittingLength } from "../../shared/budget.js";
import { readPage } from "../read/read.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {typeof import("../../shared/budget.js").TEXT_BUDGET} Budget */

/** @param {Step} step @param {string} report @param {Budget} budget */
export function fitReport(step, report, budget) {
  const length = fittingLength(report, budget);
  if (length === report.length) return report;
  step.note('More changed than fits. For the rest, call control_page with format "outline" and a query or selector.');
  const lineEnd = report.lastIndexOf("\n", length);
  return report.slice(0, lineEnd > length / 2 ? lineEnd : length);
}

/** Reads less until it fits, since only the read knows the offset at which its text goes on. @param {Step} step @param {string} passing what came and went @param {Budget} budget */
export async function describePage(step, passing, budget) {
  const lead = `${passing && `${passing}\n\n`}The page now shows:\n`;
  const { note } = step.reply;
  for (let maxChars = budget.chars; ; ) {
    const { text, nextTextOffset, partial } = await readPage(step, { format: "outline", maxChars });
    // The read's own notes speak of fields that this reply lacks.
    step.reply.note = note;
    const share = fittingLength(lead + text, budget) / (lead + text).length;
    if (share < 1) {
      maxChars = Math.floor(0.9 * share * Math.min(maxChars, nextTextOffset ?? text.length));
      continue;
    }
    if (partial) step.note("A list or an editor is given only in part. For all rows of a list, use control_extract.");
    if (nextTextOffset)
      step.note(`For the rest of the page, call control_page with format "outline" and textOffset ${nextTextOffset}.`);
    return lead + text;
  }
}
