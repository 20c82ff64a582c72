// control_extract: how much of a table goes into one reply, and how a later call goes on from there.

import { fittingLength, TEXT_BUDGET } from "../../shared/budget.js";
import { abridge } from "../../shared/strings.js";
import { asFailure, Failure } from "../call/failure.js";
import { notesOn, tableFrom } from "../extract/columns.js";
import { Extraction, Stall } from "../extract/extraction.js";
import { reportProgress } from "../link/connection.js";
import { status } from "../link/status.js";
import { markListeners } from "../read/listeners.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["extract"]} Params */
/** @typedef {{id: string, extraction: Extraction, subject: string}} Kept */

/** No new work begins after this time. extractWait in mcp/rows.go leaves room for a last click. */
const WORK_MS = 33_000;
/** A file's rows have to fit in one message to Cubby. */
const FILE_BUDGET = { chars: 10_000_000, tokens: Number.POSITIVE_INFINITY };
/** Each step of a batch may leave a cursor. */
const KEPT_CURSORS = 50;
const KEPT_FILES = 8;
/** A call for so few rows is a look at the list, before the call that takes it. */
const PREVIEW_ROWS = 5;

/** The readings that a cursor can go on with. They keep their rows, so a cursor can be used again after a lost reply. @type {Map<string, Kept>} */
const unfinished = new Map();
/** The readings whose rows went to a file, which Cubby may fail to write. They are apart, so that they push out no cursor. @type {typeof unfinished} */
const saved = new Map();

/** @param {Params} params */
function isForFile({ output }) {
  return output === "csv" || output === "xlsx";
}

/** @param {typeof unfinished} readings @param {Kept} kept */
function keep(readings, kept) {
  readings.delete(kept.id);
  readings.set(kept.id, kept);
  for (const old of [...readings.keys()].slice(0, readings === saved ? -KEPT_FILES : -KEPT_CURSORS))
    readings.delete(old);
}

/** A short sum of a row and of the call that read it. @param {string} subject @param {string[] | undefined} row */
function checksumOf(subject, row) {
  let sum = 0;
  for (const letter of subject + JSON.stringify(row)) sum = (sum * 31 + Number(letter.codePointAt(0))) % 1_000_003;
  return sum;
}

/** A cursor also says how far into its page it is, and which row stands there, so that it outlasts the worker. @param {Kept} kept @param {number} from */
function cursorAt({ id, extraction, subject }, from) {
  const skipped = from - (extraction.starts.findLast((start) => start <= from) ?? 0);
  return [id, from, skipped, checksumOf(subject, extraction.rows[skipped ? from - 1 : from])].join("-");
}

/** @param {Step} step @param {Params} params @param {number} until */
async function resume(step, params, until) {
  const subject = JSON.stringify([
    step.tab.id,
    params.selector,
    params.next,
    params.find,
    params.columns,
    !params.links,
  ]);
  const fresh = { id: crypto.randomUUID().slice(0, 8), subject, extraction: new Extraction(params) };
  if (!params.cursor) return { kept: fresh, from: 0 };
  const [id, ...numbers] = params.cursor.split("-");
  const [from, skipped, checksum] = numbers.map(Number);
  const kept = unfinished.get(id) ?? saved.get(id);
  if (kept && kept.subject !== subject)
    throw new Failure(
      "invalid_argument",
      "A cursor needs the tab, selector, next, find, columns and links of the call that gave it.",
    );
  if (kept && from <= kept.extraction.rows.length) return { kept, from };
  if (checksum >= 0) {
    const { extraction } = fresh;
    const at = Math.max(skipped - 1, 0);
    await read(step, extraction, params, until, () => extraction.rows.length > at || extraction.stage === "turning");
    if (checksumOf(subject, extraction.rows[at]) === checksum) return { kept: fresh, from: skipped };
  }
  throw new Failure(
    "invalid_argument",
    "This cursor is unknown, or its rows are no longer in their place. Start again without it, from the first page.",
  );
}

/** How many of the rows fit in a reply. @param {Step} step @param {string[]} columns @param {string[][]} rows @param {Params} params */
function fittingCount({ call }, columns, rows, params) {
  const lines = [columns, ...rows.slice(0, params.maxRows)].map((row) => `${JSON.stringify(row)},`);
  let room = fittingLength(lines.join(""), isForFile(params) ? FILE_BUDGET : TEXT_BUDGET);
  const over = lines.findIndex((line) => {
    room -= line.length;
    return room < 0;
  });
  const most = over < 0 ? lines.length - 1 : Math.max(0, over - 1);
  if (isForFile(params) || most === 0) return most;
  // One row that is too long for the client reaches it in parts.
  return call.room.fitting(most, (count) => [columns, rows.slice(0, count)]) || 1;
}

/** Whether a reply could hold no more. A page is not turned for rows that it could not hold. @param {Step} step @param {Extraction} extraction @param {Params} params @param {number} from */
function isFull(step, extraction, params, from) {
  const { find, next, maxRows = Number.POSITIVE_INFINITY } = params;
  const count = extraction.rows.length - from;
  if (find) return false;
  if (count > maxRows || (next && extraction.stage === "turning" && count === maxRows)) return true;
  if (isForFile(params)) return false;
  const { columns, rows } = tableFrom(extraction, params, from);
  return fittingCount(step, columns, rows, params) < count;
}

/** Reads until it has enough, the time is up or the table ends. @param {Step} step @param {Extraction} extraction @param {Params} params @param {number} until @param {() => boolean} hasEnough */
async function read(step, extraction, params, until, hasEnough) {
  const isDone = () => extraction.stage === "ended" || extraction.stage === "found" || hasEnough();
  if (isDone()) return;
  // A list in a hidden tab draws no further rows.
  if (!status.readOnly) void step.session.debugger.emulateFocus();
  await markListeners(step);
  await extraction.enter(step);
  const before = extraction.rows.length;
  try {
    while (!isDone()) {
      if (performance.now() > until) throw new Stall("The time for one call is up.");
      await extraction.advance(step, Math.min(params.maxRows ?? 1000, 1000) + 1);
      reportProgress(step.callId, extraction.rows.length - before);
    }
  } catch (error) {
    step.signal.throwIfAborted();
    // The rows of pages that were turned cannot be read again, so no failure may take them along.
    if (!(error instanceof Stall) && extraction.pages < 2 && extraction.stage !== "opening" && params.next) throw error;
    step.note(error instanceof Stall ? error.message : asFailure(error).message);
  } finally {
    await extraction.leave(step);
  }
}

/** @param {Step} step @param {Params} params */
async function run(step, params) {
  const until = performance.now() + WORK_MS;
  const { kept, from } = await resume(step, params, until);
  const { extraction } = kept;
  await read(step, extraction, params, until, () => isFull(step, extraction, params, from));
  const { stage, doubt, pages } = extraction;
  const total = extraction.rows.length;
  const first = params.find ? total - Number(stage === "found") : from;
  const { columns, rows, footer, linkColumns } = tableFrom(extraction, params, first);
  const given = rows.slice(0, fittingCount(step, columns.concat(...footer), rows, params));
  if (!isForFile(params) && !step.call.space.addRead(JSON.stringify([columns, given, footer]).length)) {
    keep(unfinished, kept);
    step.note(
      "The batch's reply had no room left for these rows. Repeat this step as a call, with nextCursor as cursor.",
    );
    return { complete: false, nextCursor: cursorAt(kept, from), columns: [], rows: [] };
  }
  if (rows.length && !given.length) {
    given.push(rows[0].map((cell) => abridge(cell, Math.ceil(5000 / rows[0].length))));
    step.reply.partial = true;
    step.note('This row is too long for a reply, so its cells are cut. output "csv" gives them whole.');
  }
  if (given.some((row) => row.join().includes("\ufffd")))
    step.note("Each \ufffd is a character that cannot be read as text. control_screenshot shows it.");
  if (pages > 1) step.note(`${pages} pages were read, and the tab stays on the last of them.`);
  const isPreview = !params.cursor && (isForFile(params) || Number(params.maxRows) <= PREVIEW_ROWS);
  for (const note of notesOn(extraction, params, isPreview)) step.note(note);
  const forFile = isForFile(params) ? { cursor: cursorAt(kept, from), linkColumns } : undefined;
  if (forFile) keep(saved, kept);
  if (stage === "found") return { columns, rows: given, complete: false, ...forFile };
  if (stage === "ended" && given.length === rows.length) {
    if (params.find) step.note(`None of ${total} rows has this text.`);
    if (doubt) step.note(doubt);
    return { columns, rows: given, footer: footer.length ? footer : undefined, complete: !doubt, ...forFile };
  }
  keep(unfinished, kept);
  step.note("To go on, repeat the call with nextCursor as cursor.");
  if (!isForFile(params) && given.length < Math.min(rows.length, params.maxRows ?? rows.length))
    step.note('output "csv" takes far more rows at once.');
  const nextCursor = cursorAt(kept, params.find ? total : from + given.length);
  return { complete: false, nextCursor, columns, rows: given, ...forFile };
}

/** @type {import("./tool.js").TabTool<"extract">} */
export const extract = { needs: "page", intent: ({ next }) => (next ? "acts" : "reads"), run };
