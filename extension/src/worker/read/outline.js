// A read as an outline or as Markdown: the text of each frame goes into its place, and the reply gets the part that fits.

import { fittingLength, MAX_FILE_CHARS, MAX_FRAMES } from "../../shared/budget.js";
import { clean, defuse, FRAME, REF } from "../../shared/outlinetext.js";
import { readEditor } from "../fill/editorread.js";
import { inFrame } from "../frames/pagescript.js";
import { frameIdOf, onTarget, retryWhileBlocked } from "../frames/target.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { markListeners } from "./listeners.js";
import { partOf } from "./outlinepart.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {ReturnType<import("../frames/pagescript.js").Operations["outline"]>} Outline */
/** @typedef {import("../../page/outline/index.js").OutlineArgs} OutlineArgs */

/** Joins the outlines of a document and its frames. */
class Joiner {
  text = "";
  /** @type {string[]} */
  refs = [];
  matches = 0;
  isPartial = false;
  frameCount = 0;
  skippedFrames = 0;
  #step;
  #args;

  /** @param {Step} step @param {OutlineArgs} args */
  constructor(step, args) {
    this.#step = step;
    this.#args = args;
  }

  /** @param {Outline} outline @param {number} frameId */
  async add(outline, frameId) {
    this.matches += outline.matches ?? 0;
    this.isPartial ||= outline.isPartial;
    let used = 0;
    for (const [at, piece] of outline.text.split(FRAME).entries()) {
      if (at > 0) await this.#addFrame(outline.frames[at - 1], frameId);
      if (this.text.length > this.#args.to) return;
      const count = piece.split(REF).length - 1;
      this.refs = this.refs.concat(outline.refs.slice(used, used + count));
      this.text += piece;
      used += count;
    }
  }

  /** @param {Outline["frames"][number]} frame @param {number} parentId */
  async #addFrame(frame, parentId) {
    const { isMarkdown, query, from, to } = this.#args;
    if (this.text.length > to) return;
    const lead = this.text === "" || this.text.endsWith("\n") ? "" : "\n";
    const [opening, closing] = isMarkdown ? [lead + lead, ""] : [`${lead}${frame.mark}\n`, "\n[end of frame]"];
    const start = this.text.length + opening.length;
    const args = { ...this.#args, from: Math.max(0, from - start), to: Math.max(0, to - start) };
    const read = ++this.frameCount > MAX_FRAMES ? undefined : await this.#read(frame, parentId, args);
    if (!read) {
      this.skippedFrames++;
      if (isMarkdown || query) return;
      this.text += `${frame.mark.slice(0, -1)} ${REF}]{not read}`;
      this.refs.push(frame.ref);
    } else if (read.outline.text) {
      this.text += opening;
      await this.add(read.outline, read.frameId);
      this.text += closing;
    }
  }

  /** @param {Outline["frames"][number]} frame @param {number} parentId @param {OutlineArgs} args */
  async #read(frame, parentId, args) {
    try {
      const frameId = await frameIdOf(this.#step, parentId, frame);
      return { frameId, outline: await inFrame(this.#step, frameId, "outline", args) };
    } catch {
      this.#step.signal.throwIfAborted();
      return undefined;
    }
  }
}

/** @param {Step} step @param {Outline} outline @param {Joiner} whole @param {OutlineArgs} args */
function addNotes(step, outline, whole, { query }) {
  if (query && !whole.matches)
    step.note("Nothing matches the query. Try fewer words; or wait or scroll, if the page has not drawn it yet.");
  if (outline.isHidden) step.note("The first match of the selector is hidden. Narrow the selector, or use query.");
  if (outline.loading) step.note("The page is still loading.");
  if (whole.isPartial)
    step.note(
      "A list or an editor is given or searched only in part. For all rows of a list, or to find one, use control_extract. For all of an editor or a field, read with it as the selector.",
    );
  if (whole.frameCount > MAX_FRAMES)
    step.note(`A read covers at most ${MAX_FRAMES} frames. To read another, pass its ref or CSS as selector.`);
  else if (whole.skippedFrames) step.note("Some frames could not be read. control_screenshot shows them.");
}

/** @param {Step} step @param {import("../protocol.js").Params["page"]} params @returns {Promise<import("../tools/tool.js").Result<"page">>} */
export async function readOutline(
  step,
  { format, query, selector, output, textOffset = 0, maxChars = MAX_TEXT_CHARS },
) {
  const [isMarkdown, isForFile] = [format === "markdown", output === "file"];
  const [from, length] = [textOffset, isForFile ? MAX_FILE_CHARS : maxChars];
  const args = { query, isMarkdown, isForFile, from, to: from + length };
  if (!isMarkdown) await markListeners(step);
  const {
    result: outline,
    frameId,
    rest,
  } = await retryWhileBlocked(step, () => onTarget(step, "outline", { ...args, selector }));
  const edited = outline.isOfWindowed && rest ? await readEditor(step, frameId, rest) : undefined;
  if (edited !== undefined) outline.text = isMarkdown ? clean(edited) : defuse(clean(edited));
  const whole = new Joiner(step, args);
  await whole.add(outline, frameId);
  const { text, next } = partOf(whole, from, (ahead) => (isForFile ? length : Math.min(length, fittingLength(ahead))));

  addNotes(step, outline, whole, args);
  if (next !== undefined)
    step.note(
      isForFile
        ? `A file holds at most ${MAX_FILE_CHARS} characters. For the rest, pass nextTextOffset as textOffset.`
        : "There is more: pass nextTextOffset as textOffset, or narrow the read with query or selector.",
    );
  return {
    tabId: step.tab.id,
    title: outline.title,
    url: outline.url,
    truncated: { text: next !== undefined, elements: false },
    partial: whole.isPartial || (outline.isOfWindowed && edited === undefined) || undefined,
    nextTextOffset: next,
    matches: query ? whole.matches : undefined,
    skippedFrames: whole.skippedFrames || undefined,
    elements: [],
    text,
  };
}
