import { MAX_FILE_CHARS, MAX_FRAMES } from "../../shared/budget.js";
import { abridge } from "../../shared/strings.js";
import { readEditor } from "../fill/editorread.js";
import { inFrame } from "../frames/pagescript.js";
import { frameIdOf, onTarget, retryWhileBlocked } from "../frames/target.js";
import { CLIENT_LIMIT, MAX_ELEMENTS, MAX_TEXT_CHARS } from "../protocol.js";
import { markListeners } from "../read/listeners.js";
import { readOutline } from "../read/outline.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<import("../frames/pagescript.js").Operations["snapshot"]>} Snapshot */
/** @typedef {import("../protocol.js").Params["page"]} ReadParams */

const MAX_VALUE = 2000;
const MAX_CONTROL_CHARS = 30_000;

/** Makes a frame's selectors valid from the top document. @param {Snapshot} snapshot @param {string} prefix the selector of the frame that it came from */
function qualify(snapshot, prefix) {
  for (const item of [...snapshot.elements, ...snapshot.frames]) item.selector = prefix + item.selector;
  snapshot.windowed = snapshot.windowed.map((selector) => prefix + selector);
}

/**
 * Adds the content of all frames to the snapshot, and returns those that could not be read.
 * @param {Step} step @param {Snapshot} whole @param {number} frameId @param {Parameters<import("../frames/pagescript.js").Operations["snapshot"]>[0]} args
 */
async function addFrames(step, whole, frameId, args) {
  const pending = whole.frames.map((frame) => ({ ...frame, parentId: frameId }));
  const skipped = [];
  for (const [index, frame] of pending.entries()) {
    if (index >= MAX_FRAMES) break;
    try {
      const parentId = await frameIdOf(step, frame.parentId, frame);
      const part = await inFrame(step, parentId, "snapshot", args);
      qualify(part, `${frame.selector} >>> `);
      if (part.text) whole.text += `\n\n[frame ${frame.selector}]\n${part.text}`;
      if (part.matches) whole.matches = (whole.matches ?? 0) + part.matches;
      whole.elements.push(...part.elements);
      whole.windowed.push(...part.windowed);
      whole.ranks.push(...part.ranks);
      pending.push(...part.frames.map((inner) => ({ ...inner, parentId })));
    } catch {
      step.signal.throwIfAborted();
      skipped.push(frame);
    }
  }
  const order = whole.elements.map((_, index) => index).sort((a, b) => whole.ranks[a] - whole.ranks[b]);
  whole.elements = order.map((index) => whole.elements[index]);
  const beyond = pending.slice(MAX_FRAMES);
  if (skipped.length) step.note(`These frames could not be read: ${examplesOf(skipped)}.`);
  if (beyond.length)
    step.note(
      `A read covers at most ${MAX_FRAMES} frames, so ${beyond.length} more were left out (${examplesOf(beyond)}). To read one, pass its selector.`,
    );
  return [...skipped, ...beyond];
}

/** @param {{selector: string}[]} frames */
function examplesOf(frames) {
  return frames
    .slice(0, 3)
    .map((frame) => frame.selector)
    .join(", ");
}

/** As many controls as a reply has room for, and never none, so that paging always moves on. @param {Snapshot["elements"]} listed */
function fittingControls(listed) {
  let chars = "[".length;
  const end = listed.findIndex((control) => {
    chars += JSON.stringify(control).length + 1;
    return chars > MAX_CONTROL_CHARS;
  });
  return listed.slice(0, Math.min(end < 0 ? listed.length : end || 1, MAX_ELEMENTS));
}

/** Puts an editor's whole text in the place of the lines that it draws. @param {Snapshot} snapshot @param {string} text @param {number} textStart */
function completeEditor(snapshot, text, textStart) {
  const listed = snapshot.elements.find(({ selector }) => snapshot.windowed.includes(selector));
  if (listed) Object.assign(listed, { value: abridge(text, MAX_VALUE), partial: text.length > MAX_VALUE || undefined });
  Object.assign(snapshot, { text: text.slice(textStart), windowed: [] });
}

/** Says how to get what the read gives only in part, and whether there is any such thing. @param {Step} step @param {Snapshot} snapshot @param {Snapshot["elements"]} elements */
function noteParts(step, { windowed, isOfField }, elements) {
  // A read of one field has its value as the text, and has said why if that is only a part.
  if (isOfField) return windowed.length > 0;
  const parts = [
    ...new Set([...windowed, ...elements.filter(({ partial }) => partial).map(({ selector }) => selector)]),
  ];
  if (parts.length === 0) return false;
  step.note(
    `Only a part of the text of ${parts.slice(0, 3).join(", ")} is given or searched. For all of it, read with that selector and no query. A fill replaces all of it.`,
  );
  return true;
}

/** @param {Step} step @param {ReadParams} params @returns {Promise<import("./tool.js").Result<"page">>} */
export function readPage(step, params) {
  return params.format === "outline" || params.format === "markdown"
    ? readOutline(step, params)
    : readJson(step, params);
}

/** @param {Step} step @param {ReadParams} params @returns {Promise<import("./tool.js").Result<"page">>} */
async function readJson(step, params) {
  const { query, selector, textOffset = 0, elementOffset = 0, frames = false } = params;
  const isForFile = params.output === "file";
  const maxChars = isForFile ? MAX_FILE_CHARS : (params.maxChars ?? MAX_TEXT_CHARS);
  // With frames, the offsets count through all documents, so each is read from its start.
  const [textStart, first] = frames ? [0, 0] : [textOffset, elementOffset];
  /** @type {{query?: string, text: [number, number], elements: [number, number]}} */
  const args = { query, text: [textStart, textOffset + maxChars], elements: [first, elementOffset + MAX_ELEMENTS] };
  await markListeners(step, frames || selector !== undefined);
  const {
    result: snapshot,
    frameId,
    whole,
    rest,
  } = await retryWhileBlocked(step, () => onTarget(step, "snapshot", { ...args, selector }));
  if (frameId !== 0 && whole) qualify(snapshot, rest ? `${whole.slice(0, -rest.length)} ` : `${whole} >>> `);
  const edited = snapshot.isOfWindowed && rest ? await readEditor(step, frameId, rest) : undefined;
  if (edited !== undefined) completeEditor(snapshot, edited, textStart);
  const skipped = frames ? await addFrames(step, snapshot, frameId, args) : snapshot.frames;

  const ahead = snapshot.text.slice(textOffset - textStart);
  const splitsPair = (ahead.codePointAt(maxChars - 1) ?? 0) > 0xffff;
  const text = ahead.slice(0, splitsPair ? maxChars - 1 || 2 : maxChars);
  const listed = snapshot.elements.slice(elementOffset - first);
  const elements = fittingControls(listed);
  const truncated = { text: ahead.length > text.length, elements: listed.length > elements.length };

  const partial = noteParts(step, snapshot, elements) || undefined;
  if (query && !snapshot.matches)
    step.note("Nothing matches the query. Try fewer words; or wait or scroll, if the page has not drawn it yet.");
  if (snapshot.isHidden) step.note("The first match of the selector is hidden. Narrow the selector, or use query.");
  if (snapshot.modal && frameId === 0)
    step.note(`A modal is open. To read it alone, pass the selector ${snapshot.modal}.`);
  if (snapshot.loading) step.note("The page is still loading.");
  if (skipped.length && !frames) step.note(`Frames were not read (${examplesOf(skipped)}); pass frames: true.`);
  if (truncated.text || truncated.elements)
    step.note("There is more: pass the next offsets, or narrow the read with query or selector.");
  if (isForFile && truncated.text) step.note(`A file holds at most ${MAX_FILE_CHARS} characters.`);
  const chars = (isForFile ? 0 : JSON.stringify(text).length) + JSON.stringify(elements).length;
  if (chars > CLIENT_LIMIT / 2) {
    step.note("If your client cut this reply, ask again with query, selector or a smaller maxChars.");
  }
  // The fields that say how to get the rest come first, where no client cuts them off.
  return {
    tabId: step.tab.id,
    title: snapshot.title,
    url: snapshot.url,
    truncated,
    partial,
    nextTextOffset: truncated.text ? textOffset + text.length : undefined,
    nextElementOffset: truncated.elements ? elementOffset + elements.length : undefined,
    matches: snapshot.matches,
    skippedFrames: skipped.length || undefined,
    elements,
    text,
  };
}

/** @type {import("./tool.js").TabTool<"page">} */
export const page = { needs: "page", intent: () => "looks", run: readPage };
