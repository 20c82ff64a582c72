// A read of a file. It needs no page.

import { fittingLength, MAX_FILE_CHARS } from "../../shared/budget.js";
import { cut } from "../../shared/strings.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { partOf } from "../read/paging.js";
import { parseFile } from "./parse.js";
import { notesOn, textOf } from "./text.js";

/** @param {AbortSignal} signal @param {string} path @param {import("../protocol.js").Params["page"]} params @param {import("../call/clientroom.js").ClientRoom} room @returns {Promise<import("../tools/tool.js").Result<"page">>} */
export async function readFile(signal, path, { query, textOffset = 0, maxChars = MAX_TEXT_CHARS, output }, room) {
  const document = await parseFile(signal, path);
  const whole = textOf(document, query);
  const length = output === "file" ? MAX_FILE_CHARS : maxChars;
  const fit = (/** @type {string} */ ahead) =>
    output === "file" ? length : room.fittingText(cut(ahead, Math.min(length, fittingLength(ahead))));
  // Only the part is handed on, so that paging takes the same time anywhere in a long file.
  const ahead = whole.text.slice(textOffset, textOffset + length + 2).replace(/\ufdd0/g, "\ufffd");
  const { text, next } = partOf({ text: ahead, refs: [] }, 0, fit);
  const notes = notesOn(document, true);
  if (whole.matches === 0) notes.push("Nothing matches the query. Try fewer words.");
  else if (whole.text === "") notes.push("The file is empty.");
  if (text.includes("\ufffd")) notes.push("Each \ufffd is a character that cannot be read as text.");
  if (next !== undefined)
    notes.push("There is more: pass nextTextOffset as textOffset, or narrow the read with query.");
  return {
    title: path.split(/[\\/]/).at(-1) ?? "",
    url: "",
    truncated: { text: next !== undefined, elements: false },
    nextTextOffset: next === undefined ? undefined : textOffset + next,
    matches: whole.matches,
    note: notes.join(" ") || undefined,
    elements: [],
    text,
  };
}
