// Pastes formatted text into a rich editor, and says what the editor has made of it.

import { abridge } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { fillEditor, openDriver } from "./editor.js";
import { describeDifference } from "./verdict.js";

export const AS_SOURCE = "This field takes no formatting, so it got the Markdown as it is written.";

/**
 * @param {import("../call/step.js").Step} step @param {import("../input/sender.js").Sender} sender
 * @param {import("./editor.js").EditorTarget} target @param {string} html @returns {Promise<import("../input/sender.js").Delivery>}
 */
export async function fillMarkdown(step, sender, target, html) {
  const driver = await openDriver(step, sender, target);
  const { editor, frameId } = driver;
  if (editor.isCode || editor.isPlainText) {
    step.note(AS_SOURCE);
    return fillEditor(step, sender, target);
  }
  if (!html) return fillEditor(step, sender, { ...target, value: "" });
  if (!(await driver.selectAll(editor.pieceText === "" && !editor.hasMedia)))
    return driver.stopped ?? unconfirmed("The editor went away before it got the text.");
  await inFrame(step, frameId, "beginEditorChange");
  await sender.scripted(frameId, "pasteFormatted", { html });

  const look = async (/** @type {string | undefined} */ unlike) => {
    const drawn = await unlessReplaced(inFrame(step, frameId, "awaitEditor", { unlike }));
    const compared = drawn && (await unlessReplaced(inFrame(step, frameId, "compareFormatted", { html })));
    return drawn && compared && { ...drawn, ...compared };
  };
  let held = await look(undefined);
  if (held && !held.hasText) held = await look(held.text);
  if (!held || (!held.hasText && held.isWindowed))
    return unconfirmed("The text was sent once, but the editor went away or does not draw all that it holds.");
  await sender.scripted(frameId, "announceEditorChange", undefined);
  if (!held.hasText && editor.isPiece && held.text !== editor.text)
    return unconfirmed("The text was sent once, but the block does not hold it. The editor may have made new blocks.");
  if (!held.hasText) {
    const difference = describeDifference(editor.target, { before: editor.text, held: held.text });
    throw new Failure("element_not_actionable", difference);
  }
  Object.assign(step.reply, { value: abridge(held.pieceText, MAX_TEXT_CHARS), target: editor.target });
  if (held.dropped.length > 0) step.note(`The editor dropped formatting: ${held.dropped.join(", ")}.`);
  if (held.added.length > 0) step.note(`The editor added formatting: ${held.added.join(", ")}.`);
  return CONFIRMED;
}
