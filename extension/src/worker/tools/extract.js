// control_extract: how much of a table goes into one reply, and how a later call goes on from there.

import { fittingLength, TEXT_BUDGET } from "../../shared/budget.js";
import { abridge } from "../../shared/strings.js";
import { asFailure, Failure } from "../call/failure.js";
import { Extraction, Stall } from "../extract/extraction.js";
import { reportProgress } from "../link/connection.js";
import { status } from "../link/status.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["extract"]} Params */

/** No new work begins after this time. extractWait in mcp/rows.go leaves room for a last click. */
const WORK_MS = 33_000;
/** A file's rows have to fit in one message to Cubby. */
const FILE_BUDGET = { chars: 10_000_000, tokens: Number.POSITIVE_INFINITY };
const KEPT_EXTRACTIONS = 8;

/** The readings that a cursor can go on with. They keep their rows, so a cursor can be used again after a lost reply. @type {Map<string, {extraction: Extraction, subject: string}>} */
const unfinished = new Map();
/** The readings whose rows went to a file, which Cubby may fail to write. They are apart, so that they push out no cursor. @type {typeof unfinished} */
const saved = new Map();

/** @param {typeof unfinished} readings @param {string} id @param {Extraction} extraction @param {string} subject */
function keep(readings, id, extraction, subject) {
  readings.delete(id);
  readings.set(id, { extraction, subject });
  for (const old of [...readings.keys()].slice(0, -KEPT_EXTRACTIONS)) readings.delete(old);
}

/** @param {Step} step @param {Params} params */
function resume({ tab }, params) {
  const subject = JSON.stringify([tab.id, params.selector, params.next, params.find]);
  if (!params.cursor)
    return { id: crypto.randomUUID().slice(0, 8), from: 0, subject, extraction: new Extraction(params) };
  const [, id = "", from] = /^(\w+)-(\d+)$/.exec(params.cursor) ?? [];
  const kept = unfinished.get(id) ?? saved.get(id);
  if (!kept || Number(from) > kept.extraction.rows.length)
    throw new Failure(
      "invalid_argument",
      "This cursor is unknown or has expired. Start again without it, from the first page.",
    );
  if (kept.subject !== subject)
    throw new Failure("invalid_argument", "A cursor needs the tab, selector, next and find of the call that gave it.");
  return { id, from: Number(from), ...kept };
}

/** How many of the rows fit in a reply. @param {string[]} columns @param {string[][]} rows @param {Params} params */
function fittingCount(columns, rows, { output, maxRows }) {
  const lines = [columns, ...rows.slice(0, maxRows)].map((row) => `${JSON.stringify(row)},`);
  let room = fittingLength(lines.join(""), output === "csv" ? FILE_BUDGET : TEXT_BUDGET);
  const over = lines.findIndex((line) => {
    room -= line.length;
    return room < 0;
  });
  return over < 0 ? lines.length - 1 : Math.max(0, over - 1);
}

/** Gives all rows the same number of cells. @param {Extraction} extraction @param {number} from */
function tableFrom({ columns, rows }, from) {
  const width = rows.reduce((most, row) => Math.max(most, row.length), columns.length);
  const fill = (/** @type {string[]} */ row) => row.concat(Array(width - row.length).fill(""));
  return {
    columns: columns.length ? fill(columns).map((name) => abridge(name, 200)) : [],
    rows: rows.slice(from).map(fill),
  };
}

/** Reads until the reply is full, the time is up or the table ends. @param {Step} step @param {Extraction} extraction @param {Params} params @param {number} from */
async function read(step, extraction, params, from) {
  const until = performance.now() + WORK_MS;
  const { find, output, maxRows = Number.POSITIVE_INFINITY } = params;
  const most = find ? Number.POSITIVE_INFINITY : Math.min(maxRows, output === "csv" ? maxRows : 1000);
  const isFull = () => {
    const rows = extraction.rows.slice(from);
    if (find || output === "csv") return rows.length > most;
    return fittingCount(extraction.columns, rows, params) < rows.length;
  };
  // A page is not turned for rows that the reply could not hold.
  const isDone = () =>
    extraction.stage === "ended" ||
    extraction.stage === "found" ||
    isFull() ||
    (!find && params.next && extraction.stage === "turning" && extraction.rows.length - from >= maxRows);
  if (isDone()) return;
  // A list in a hidden tab draws no further rows.
  if (!status.readOnly) void step.session.debugger.emulateFocus();
  await extraction.enter(step);
  try {
    while (!isDone()) {
      if (performance.now() > until) throw new Stall("The time for one call is up.");
      await extraction.advance(step, Math.min(most + 1, Number.MAX_SAFE_INTEGER));
      reportProgress(step.callId, extraction.rows.length - from);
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
  const { id, from, subject, extraction } = resume(step, params);
  await read(step, extraction, params, from);
  const { stage, doubt, pages } = extraction;
  const total = extraction.rows.length;
  const { columns, rows } = tableFrom(extraction, params.find ? total - Number(stage === "found") : from);
  const given = rows.slice(0, fittingCount(columns, rows, params));
  if (rows.length && !given.length) {
    given.push(rows[0].map((cell) => abridge(cell, Math.ceil(5000 / rows[0].length))));
    step.reply.partial = true;
    step.note('This row is too long for a reply, so its cells are cut. output "csv" gives them whole.');
  }
  if (pages > 1) step.note(`${pages} pages were read, and the tab stays on the last of them.`);
  const cursor = params.output === "csv" ? `${id}-${from}` : undefined;
  if (cursor) keep(saved, id, extraction, subject);
  if (stage === "found") return { columns, rows: given, complete: false, cursor };
  if (stage === "ended" && given.length === rows.length) {
    if (params.find) step.note(`None of ${total} rows has this text.`);
    if (doubt) step.note(doubt);
    return { columns, rows: given, complete: !doubt, cursor };
  }
  keep(unfinished, id, extraction, subject);
  step.note("To go on, repeat the call with nextCursor as cursor.");
  if (params.output !== "csv" && given.length < Math.min(rows.length, params.maxRows ?? rows.length))
    step.note('output "csv" takes far more rows at once.');
  return {
    complete: false,
    nextCursor: `${id}-${params.find ? total : from + given.length}`,
    columns,
    rows: given,
    cursor,
  };
}

/** @type {import("./tool.js").TabTool<"extract">} */
export const extract = { needs: "page", intent: ({ next }) => (next ? "acts" : "reads"), run };
