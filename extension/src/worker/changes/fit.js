// Fits `changes` into its budget, and says how to get the rest.
import { fittingLength } from "../../shared/budget.js";
import { readPage } from "../read/read.js";
import { foldShown } from "./shown.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {typeof import("../../shared/budget.js").TEXT_BUDGET} Budget */
/** The text that the call's last step has read, if any. @typedef {{text: string, isSearch: boolean}} LastRead */

const AS_READ = "(see the last step's result)";

/** @param {Step} step @param {string} report @param {Budget} budget */
export function fitReport(step, report, budget) {
  const length = fittingLength(report, budget);
  if (length === report.length) return report;
  step.note('More changed than fits. For the rest, call control_page with format "outline" and a query or selector.');
  const lineEnd = report.lastIndexOf("\n", length);
  return report.slice(0, lineEnd > length / 2 ? lineEnd : length);
}

/** Reads less until it fits, since only the read knows the offset at which its text goes on. @param {Step} step @param {string} passing what came and went @param {Budget} budget @param {LastRead} read @param {import("./shown.js").Shown} [earlier] the landmarks that may be folded */
export async function describePage(step, passing, budget, read, earlier) {
  const lead = `${passing && `${passing}\n\n`}The page now shows:\n`;
  // A search that has found nothing leaves the agent with no other view of the page.
  if (read.isSearch && read.text.trim()) return lead + AS_READ;
  const { note } = step.reply;
  const keptLinks = earlier?.landmarks.flatMap(({ links }) => links);
  for (let maxChars = budget.chars; ; ) {
    const { text, nextTextOffset, partial } = await readPage(step, { format: "outline", maxChars }, keptLinks);
    // The read's own notes speak of fields that this reply lacks.
    step.reply.note = note;
    if (text && text === read.text) return lead + AS_READ;
    const share = fittingLength(lead + text, budget) / (lead + text).length;
    if (share < 1) {
      maxChars = Math.floor(0.9 * share * Math.min(maxChars, nextTextOffset ?? text.length));
      continue;
    }
    if (partial)
      step.note(
        "A list or an editor is given only in part. For all rows of a list, or to find one, use control_extract. For all of an editor or a field, read with it as the selector.",
      );
    if (nextTextOffset)
      step.note(`For the rest of the page, call control_page with format "outline" and textOffset ${nextTextOffset}.`);
    return lead + foldShown(step, text, earlier);
  }
}
