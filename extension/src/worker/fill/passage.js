// Changes one passage of an editor, and checks that all else is as it was.

import { applyEdit, changedLines, editsByWord, findPassage, narrow, split, widen } from "../../shared/passage.js";
import { abridge } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { openDriver, readBack } from "./editor.js";
import { describeDifference, expectationOf } from "./verdict.js";

/** @typedef {import("../../shared/passage.js").Edit} Edit */
/** @typedef {import("./editor.js").EditorDriver} Driver */
/** @typedef {ReturnType<typeof import("../../page/editor/formats.js").formatRuns>} FormatRuns */

const INLINE = /^(bold|italics|strikethrough|code|links)/;

/** @param {Driver} driver @param {string} text */
function replaceSelection(driver, text) {
  if (!text) return driver.press("Backspace");
  return driver.add(text);
}

/** Reaches the passage with the editor's own keys. Where those cannot, as inside a fold or very far from both ends, all the text is replaced. @param {Driver} driver @param {string} old @param {Edit} edit */
async function editUndrawn(driver, old, edit) {
  const { start, end } = edit;
  const sides = { before: old.slice(0, start), passage: old.slice(start, end), after: old.slice(end) };
  const found = await driver.sender.scripted(driver.frameId, "selectByKeys", sides);
  if (!found || !(found.isSelected || (await driver.selectAll(false)))) return;
  await inFrame(driver.step, driver.frameId, "beginEditorChange");
  const text = found.isSelected ? edit.text : applyEdit(old, edit);
  await replaceSelection(driver, text.replaceAll("\n", found.lineEnd));
}

/**
 * Text that is typed at the start of a bold word, or over an end of a link, falls outside it.
 * So it goes in after the first character, and the old text is then deleted.
 * @param {string} old @param {FormatRuns} runs @param {Edit} edit @returns {Edit[]} to be made from the last to the first
 */
function fromInside(old, runs, edit) {
  const { start, end, text } = edit;
  const inside = start + (split(old.slice(start, end), "grapheme")[0] ?? "").length;
  const run = runs.find((one) => one.start <= start && inside < one.end);
  const isAtEdge = run && (run.start === start || run.end <= end) && run.formats.some((one) => INLINE.test(one));
  if (!text || text.includes("\n") || start === end || !isAtEdge) return [edit];
  return [
    { start, end: inside, text: "" },
    { start: inside + text.length, end: end + text.length, text: "" },
    { start: inside, end: inside, text },
  ].filter((one) => one.text || one.start < one.end);
}

/** Works from the last edit to the first, so that each place is still right. @param {Driver} driver @param {string} old @param {Edit[]} edits @param {FormatRuns} runs */
async function editDrawn(driver, old, edits, runs) {
  const { step, frameId, editor } = driver;
  let text = old;
  for (const [index, edit] of edits.toReversed().entries()) {
    if (index > 0) await inFrame(step, frameId, "awaitEditor", {});
    if (!(await inFrame(step, frameId, "selectPassage", { start: edit.start, upToEnd: text.slice(0, edit.end) }))) {
      if (index > 0) return;
      throw new Failure(
        "element_not_actionable",
        `The passage lies in a part of ${editor.target} that cannot be edited, such as a mention, or the text has just changed. Nothing was changed.`,
      );
    }
    await inFrame(step, frameId, "beginEditorChange");
    text = applyEdit(text, edit);
    // For a line feed in a heading, the browser makes a block that some editors throw away with its text.
    const formats = runs.findLast((run) => run.start <= edit.start)?.formats ?? [];
    const heading = formats.find((one) => one.startsWith("headings"))?.split(":")[1];
    const paste = { text: edit.text, withHTML: true, heading };
    if (heading && edit.text.includes("\n") && (await driver.sender.scripted(frameId, "pasteInEditor", paste)))
      continue;
    if (!(await replaceSelection(driver, edit.text))) return;
  }
}

/** The kinds of formatting that have changed on characters that no edit touched. @param {FormatRuns} before @param {FormatRuns} after @param {Edit[]} edits */
function changedFormats(before, after, edits) {
  const spread = (/** @type {FormatRuns} */ runs) => {
    /** @type {(string[] | undefined)[]} */
    const all = new Array(runs.at(-1)?.end ?? 0);
    for (const { start, end, formats } of runs) all.fill(formats, start, end);
    return all;
  };
  let wanted = spread(before);
  for (const { start, end, text } of edits.toReversed())
    wanted = wanted.slice(0, start).concat(new Array(text.length), wanted.slice(end));
  const changed = spread(after).flatMap((now, at) => {
    const was = wanted[at];
    return was && now ? [...was, ...now].filter((one) => was.includes(one) !== now.includes(one)) : [];
  });
  return [...new Set(changed.map((format) => format.split(":")[0]))];
}

/** The kinds of block, such as headings, that the passage began in and its new text does not. @param {FormatRuns} before @param {FormatRuns} after @param {Edit} edit */
function lostBlocks(before, after, { start, text }) {
  if (!text || text.startsWith("\n")) return [];
  const [was, now] = [before, after].map((runs) => runs.find((run) => run.start <= start && start < run.end)?.formats);
  return (was ?? []).filter((one) => now && !INLINE.test(one) && !now.includes(one)).map((one) => one.split(":")[0]);
}

/**
 * @param {import("../call/step.js").Step} step @param {import("../input/sender.js").Sender} sender
 * @param {import("./editor.js").EditorTarget} target @param {string} find @returns {Promise<import("../input/sender.js").Delivery>}
 */
export async function fillPassage(step, sender, target, find) {
  const driver = await openDriver(step, sender, target);
  const { editor, frameId } = driver;
  const before = await driver.content(editor);
  const refuse = async (/** @type {Failure} */ failure) => {
    await inFrame(step, frameId, "beginEditorChange");
    throw failure;
  };
  if (!before) {
    const message = `${editor.target} does not give all its text, so the passage cannot be checked. Nothing was changed. Fill in the whole text instead.`;
    return refuse(new Failure("element_not_actionable", message));
  }
  // Rich text does not tell a space from a no-break space.
  const plain = (/** @type {string} */ text) => (editor.isCode ? text : text.replaceAll("\u00a0", " "));
  const old = plain(editor.isPiece ? editor.pieceText : before.text);
  const place = findPassage(old, plain(find), editor.target);
  if ("code" in place) return refuse(new Failure(place.code, place.message));
  const edit = { ...place, text: target.value };
  const wanted = applyEdit(old, edit);
  const confirm = (/** @type {string} */ held) => {
    const { value, line } = changedLines(held, edit);
    Object.assign(step.reply, { value: abridge(value, MAX_TEXT_CHARS), line, target: editor.target });
    return CONFIRMED;
  };
  if (wanted === old) {
    await inFrame(step, frameId, "beginEditorChange");
    return confirm(old);
  }

  const isRich = !editor.isCode && !editor.isWindowed;
  const { runs: formats, text: raw } = isRich ? await inFrame(step, frameId, "editorFormats") : { runs: [], text: old };
  const edits = isRich ? editsByWord(old, edit) : [widen(old, narrow(old, edit))];
  const steps = edits.flatMap((one) => fromInside(old, formats, one));
  await (editor.isWindowed ? editUndrawn(driver, old, edits[0]) : editDrawn(driver, old, steps, formats));
  if (driver.stopped?.status === "notSent") return driver.stopped;

  const isExact = expectationOf({ ...editor, before, value: wanted, mode: "replace" });
  // Where spaces collapse, the browser drops those of the page's source that it does not draw.
  const drawn = (/** @type {string} */ text) => plain(text).replace(/^ +| +$| +(?= )/gm, "");
  const isExpected = (/** @type {string} */ text) =>
    isExact(text) || (editor.collapsesSpaces && text !== before.text && drawn(text) === drawn(wanted));
  const held = await readBack(driver, isExpected);
  if (held === undefined) return unconfirmed("The text was sent once, but the editor could not be read back.");
  if (isRich && editor.collapsesSpaces && isExpected(held))
    await sender.scripted(frameId, "restoreEditorSpaces", { wanted: edits.reduceRight(applyEdit, raw) });
  if (held !== before.text) await sender.scripted(frameId, "announceEditorChange", undefined);
  if (!isExpected(held)) {
    const texts = { before: before.text, held, wanted: editor.isPiece ? undefined : wanted };
    throw new Failure("element_not_actionable", describeDifference(editor.target, texts));
  }
  if (isRich && isExact(held)) {
    const { runs } = await inFrame(step, frameId, "editorFormats");
    const [changed, lost] = [changedFormats(formats, runs, edits), lostBlocks(formats, runs, edit)];
    if (lost.length > 0) step.note(`The editor dropped formatting of the passage: ${lost.join(", ")}.`);
    if (changed.length > 0) step.note(`The editor also changed formatting beside the passage: ${changed.join(", ")}.`);
  }
  return confirm(editor.isPiece || !isExact(held) ? wanted : held);
}
