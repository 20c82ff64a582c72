// A read in any format: it joins the frames, gives the reply the part that fits, and says what is missing.
import { MAX_FILE_CHARS, MAX_FRAMES } from "../../shared/budget.js";
import { clean, defuse } from "../../shared/outlinetext.js";
import { abridge } from "../../shared/strings.js";
import { noteRead } from "../changes/shown.js";
import { readEditor } from "../fill/editorread.js";
import { onTarget, retryWhileBlocked } from "../frames/target.js";
import { CLIENT_LIMIT, MAX_ELEMENTS, MAX_TEXT_CHARS } from "../protocol.js";
import { JoinedRead } from "./frames.js";
import { hasRecentListeners, markListeners, windowMayLoadMore } from "./listeners.js";
import { pageOf } from "./paging.js";
import { movePointerAway } from "./pointer.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./frames.js").Read} Read */
/** @typedef {import("./frames.js").ReadArgs} ReadArgs */

const MAX_VALUE = 2000;

/**
 * A read has to know which elements listen. A page that has not changed since the last read seldom has new listeners,
 * so it is read while the search runs, and again only if that finds one. If a search has just run, there is none.
 * @param {Step} step @param {ReadArgs} args @param {boolean} withFrames
 */
async function readTarget(step, args, withFrames) {
  const attempt = (onlyIfUnchanged = false) =>
    retryWhileBlocked(step, () => onTarget(step, "read", { ...args, onlyIfUnchanged }));
  const search = () => markListeners(step, withFrames || args.selector !== undefined);
  const needsListeners = args.format !== "markdown";
  const searching = needsListeners && !hasRecentListeners(step) ? search() : undefined;
  let target = searching && !step.session.mayHaveScript ? undefined : await attempt(needsListeners);
  const hasFoundMore = await (searching ?? (target?.result === "changed" && search()));
  if (!target || target.result === "changed" || (hasFoundMore && target.result !== "pointer")) target = await attempt();
  for (; typeof target.result === "string"; target = await attempt())
    if (target.result === "pointer") await movePointerAway(step);
  return { ...target, read: target.result };
}

/** Puts an editor's whole text in the place of the lines that it draws. @param {Read} read @param {string} text @param {ReadArgs} args */
function completeEditor(read, text, { format }) {
  const listed = read.elements.find(({ described }) => read.windowed.includes(described.selector));
  if (listed)
    Object.assign(listed.described, { value: abridge(text, MAX_VALUE), partial: text.length > MAX_VALUE || undefined });
  Object.assign(read, {
    text: format === "outline" ? defuse(clean(text)) : clean(text),
    windowed: [],
    isOfWindowed: false,
  });
}

/** @param {string[]} names */
function examplesOf(names) {
  return names.slice(0, 3).join(", ");
}

/** @param {Step} step @param {JoinedRead["skipped"]} skipped */
function noteFrames(step, { failed, beyondLimit, notAsked }) {
  const named = (/** @type {typeof failed} */ frames) =>
    examplesOf(frames.map(({ selector, mark }) => mark || selector));
  if (notAsked.length) step.note(`Frames were not read (${named(notAsked)}); pass frames: true.`);
  if (failed.length) step.note(`These frames could not be read: ${named(failed)}. control_screenshot shows them.`);
  if (beyondLimit.length)
    step.note(
      `A read covers at most ${MAX_FRAMES} frames, so ${beyondLimit.length} more were left out (${named(beyondLimit)}). To read one, pass its selector or ref.`,
    );
}

/** @param {Step} step @param {Read} read of the target @param {JoinedRead} whole @param {string} text that the reply holds */
function noteContent(step, read, whole, text) {
  if (read.matches !== undefined && !whole.matches)
    step.note("Nothing matches the query. Try fewer words; or wait or scroll, if the page has not drawn it yet.");
  if (read.hasMoreMatches) step.note("A long list has more matches than were counted. Narrow the query.");
  if (read.isHidden) step.note("The first match of the selector is hidden. Narrow the selector, or use query.");
  if (read.loading) step.note("The page is still loading.");
  if (whole.isPartial)
    step.note(
      "A list or an editor is given or searched only in part, or may load more. For all rows of a list, or to find one, use control_extract. For all of an editor or a field, read with it as the selector.",
    );
  if (whole.documents.length)
    step.note(`An embedded document was not read (${examplesOf(whole.documents)}). control_screenshot shows it.`);
  if (text.includes("\ufffd"))
    step.note(
      "Each \ufffd is a character that cannot be read as text, as in a page's own font. control_screenshot shows it.",
    );
}

/** @param {Step} step @param {import("../protocol.js").Params["page"]} params @param {ReadArgs["keptLinks"]} [keptLinks] @returns {Promise<import("../tools/tool.js").Result<"research">>} */
export async function readPage(step, params, keptLinks) {
  const { format = "json", query, selector, textOffset = 0, elementOffset = 0 } = params;
  const [isJson, isForFile] = [format === "json", params.output === "file"];
  const withFrames = !isJson || Boolean(params.frames);
  const length = isForFile ? MAX_FILE_CHARS : (params.maxChars ?? MAX_TEXT_CHARS);
  // With frames, the offset counts through the controls of all documents, so each lists them from its first.
  const first = withFrames ? 0 : elementOffset;
  /** @type {ReadArgs} */
  const args = {
    format,
    query,
    isForFile,
    from: textOffset,
    to: textOffset + length,
    elements: [first, elementOffset + MAX_ELEMENTS],
  };
  const { read, frameId, whole: path, rest } = await readTarget(step, { ...args, selector, keptLinks }, withFrames);
  const edited = read.isOfWindowed && rest ? await readEditor(step, frameId, rest) : undefined;
  if (edited !== undefined) completeEditor(read, edited, args);
  if (read.endsInList && frameId === 0) read.isPartial ||= await windowMayLoadMore(step);
  const whole = new JoinedRead(step, args, withFrames);
  await whole.completePdf(read, frameId);
  await whole.add(
    read,
    frameId,
    frameId === 0 || !path ? "" : rest ? `${path.slice(0, -rest.length)} ` : `${path} >>> `,
  );

  const ranked = whole.elements.toSorted((one, other) => one.rank - other.rank);
  const listed = ranked.slice(elementOffset - first).map(({ described }) => described);
  const { room } = step.call;
  const { text, next, elements } = pageOf(whole, listed, room, {
    textOffset,
    length,
    isJson,
    isForFile,
    heading: [read.title, read.url],
  });
  const truncated = { text: next !== undefined, elements: listed.length > elements.length };

  // A read of one field has its value as the text, and has said why if that is only a part.
  const cutValues = elements
    .filter((element) => "partial" in element && element.partial)
    .map((element) => element.selector);
  const parts = read.isOfField ? [] : [...new Set([...whole.windowed, ...cutValues])];
  if (parts.length)
    step.note(
      `Only a part of the text of ${examplesOf(parts)} is given or searched. For all of it, read with that selector and no query. A fill replaces all of it.`,
    );
  noteRead(step, read, text);
  noteContent(step, read, whole, text);
  if (read.modal && frameId === 0) step.note(`A modal is open. To read it alone, pass the selector ${read.modal}.`);
  noteFrames(step, whole.skipped);
  if (truncated.text || truncated.elements) {
    // Where one of the two has ended, its offset still has to be passed, or it would come again.
    const both = `textOffset ${next ?? textOffset + text.length} and elementOffset ${elementOffset + elements.length}`;
    const offsets = !isJson ? "nextTextOffset as textOffset" : room.isKnown ? both : "the next offsets";
    // To repeat a navigation or a batch for the next page would repeat what it did.
    const how = room.isKnown ? "call control_page and pass" : "pass";
    step.note(`There is more: ${how} ${offsets}, or narrow the read with query or selector.`);
  }
  if (isForFile && truncated.text) step.note(`A file holds at most ${MAX_FILE_CHARS} characters.`);
  if (
    isJson &&
    !room.isKnown &&
    (isForFile ? 0 : JSON.stringify(text).length) + JSON.stringify(elements).length > CLIENT_LIMIT / 2
  )
    step.note("If your client cut this reply, ask again with query, selector or a smaller maxChars.");
  // The fields that say how to get the rest come first, where no client cuts them off.
  return {
    tabId: step.tab.id,
    title: read.title || (read.isPdf ? abridge(step.tab.title ?? "", 200) : ""),
    url: read.url,
    truncated,
    partial: whole.isPartial || read.isOfWindowed || parts.length > 0 || undefined,
    nextTextOffset: next,
    nextElementOffset: truncated.elements ? elementOffset + elements.length : undefined,
    matches: query ? whole.matches : undefined,
    skippedFrames: Object.values(whole.skipped).flat().length || undefined,
    elements,
    text,
  };
}
