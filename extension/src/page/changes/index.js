// The page's side of `observe`: a tree before the action, one after it, and what came and went between them.
import { closestDrawn, withReadCache } from "../dom/drawn.js";
import { frameReference } from "../dom/frames.js";
import { sleep } from "../dom/timing.js";
import { mayShowLandmark } from "../outline/landmarks.js";
import { renderOutline } from "../outline/render.js";
import { scopeOf } from "../read/scope.js";
import { refOf, requireRefs } from "../selectors/refs.js";
import { lastInputAt } from "../settle/inputs.js";
import { isClock, onMutations } from "../settle/mutations.js";
import { hasInputSetTimer } from "../settle/timers.js";
import { openModal } from "../tree/modal.js";
import { closest, descendants, isShownFrame } from "../tree/node.js";
import { joinRowPieces } from "../tree/rows.js";
import { readTree } from "../tree/walk.js";
import { isTick } from "./clocks.js";
import { cameAndWent, diffLines } from "./diff.js";
import { FarRows } from "./farrows.js";
import { linesOf } from "./lines.js";
import { PassingLines } from "./passing.js";
import { hintOf, writeReport } from "./report.js";

/** A page of fewer lines is never worth giving whole. */
const SMALL_PAGE = 20;
/** A call that is cut short cannot end its observation. */
const LONGEST_MS = 10 * 60_000;

/** A document has one observation at a time. @type {{id: string, before: ReturnType<typeof takeSnapshot>, farRows: FarRows, passing: PassingLines, stop: () => void} | undefined} */
let current;
/** The elements that were found to tick by themselves. @type {WeakSet<Element>} */
const clocks = new WeakSet();

/** @param {(element: Element) => boolean} only */
function takeSnapshot(only) {
  const tree = joinRowPieces(readTree(scopeOf(), { only }));
  const frames = descendants(tree, isShownFrame).map(({ element }) => element);
  return { lines: linesOf(tree), frames, address: location.pathname + location.hash, at: performance.now() };
}

/** Notes what the document shows, and gives its visible frames. @param {{id: string}} args */
function beginObserving({ id }) {
  current?.stop();
  const [farRows, passing, ended] = [new FarRows(), new PassingLines(), new AbortController()];
  const before = takeSnapshot((element) => farRows.admit(element));
  const stopListening = onMutations((records) => {
    passing.hear(records);
    for (const { target, addedNodes, removedNodes } of records)
      farRows.touch(target, addedNodes.length + removedNodes.length);
  });
  ended.signal.onabort = stopListening;
  addEventListener("input", ({ target }) => farRows.touch(target), { capture: true, signal: ended.signal });
  // A popover opens without a mutation.
  const noteToggle = (/** @type {Event} */ { target }) => target instanceof Element && passing.noteChange(target);
  addEventListener("toggle", noteToggle, { capture: true, signal: ended.signal });
  current = { id, before, farRows, passing, stop: () => ended.abort() };
  void sleep(LONGEST_MS).then(endObserving.bind(undefined, { id }));
  return before.frames.map(frameReference);
}

/** @param {{id: string}} args */
function hasHadInput({ id }) {
  return current?.id === id && lastInputAt() > current.before.at;
}

/** What ticks after the input has set a timer may be the input's doing. @param {Element} element @param {number} since */
function ticksByItself(element, since) {
  if (isClock(element) && !hasInputSetTimer(since)) clocks.add(element);
  return clocks.has(element);
}

/**
 * `isWhole` says that the whole document tells it better: it is another one, most of it has changed, or it has a new frame.
 * @param {{id: string, limit: number}} args @returns {{report: string, isWhole?: boolean, clocks?: string[], skipsRows?: boolean, mayLackMessage?: boolean, mayShowLandmarks?: boolean}}
 */
function describeChanges({ id, limit }) {
  if (current?.id !== id) return { report: "", isWhole: true };
  requireRefs();
  const { before, farRows } = current;
  const after = takeSnapshot((element) => (farRows.isOverrun ? farRows.admit(element) : !farRows.skipped.has(element)));
  const changes = diffLines(before.lines, after.lines, before.address !== after.address);
  // A row that the second tree has left out has not gone.
  const seen = [...current.passing.lines.values()].filter(
    ({ box }) => !closestDrawn(box.element, (row) => row.isConnected && farRows.skipped.has(row)),
  );
  const passing = cameAndWent(seen, before.lines, changes);
  const mayLackMessage = withReadCache(() => current?.passing.mayHaveMissed);
  const kept = changes.filter(({ line, earlier }) => line.exact === earlier?.exact).length;
  const fewer = Math.min(before.lines.length, after.lines.length);
  const hasNewFrame = after.frames.some((frame) => !before.frames.includes(frame));
  if ((fewer > SMALL_PAGE && kept < fewer / 4) || hasNewFrame || farRows.isOverrun)
    return { report: writeReport({ changes: [], went: [], passing }, limit, refOf), isWhole: true, mayLackMessage };

  const ticks = changes.filter((change) =>
    isTick(change, (element) => ticksByItself(element, before.at), after.at - before.at),
  );
  for (const tick of ticks) tick.kind = "same";
  for (const change of changes)
    if (closest(change.line.box, ({ element }) => farRows.touched.has(element)))
      Object.assign(change, { kind: "changed", earlier: undefined });
  const stayed = new Set(changes.map(({ earlier }) => earlier));
  const went = before.lines.filter((line) => !stayed.has(line));
  const wentUnread = [...farRows.skipped, ...farRows.touched].filter((row) => !row.isConnected).length;
  const findings = { changes, went, wentUnread, passing, modal: openModal() };
  const report = withReadCache(() => writeReport(findings, limit, refOf));
  const told = [...changes.filter(({ kind }) => kind !== "same").map(({ line }) => line), ...went, ...passing];
  return {
    report,
    clocks: ticks.map(({ line }) => hintOf(line)),
    skipsRows: farRows.skipped.size > 0,
    mayLackMessage,
    mayShowLandmarks: [...new Set(told.map(({ box }) => box))].some(mayShowLandmark),
  };
}

/** @param {{limit: number}} args */
function describeDocument({ limit }) {
  requireRefs();
  const tree = joinRowPieces(readTree(scopeOf(), { limit, charsPerControl: 10 }));
  return withReadCache(() => renderOutline(tree, refOf)) + (tree.isCut ? "\n(and more)" : "");
}

/** @param {{id: string}} args */
function endObserving({ id }) {
  if (current?.id !== id) return;
  current.stop();
  current = undefined;
}

export const changeOperations = { beginObserving, describeChanges, describeDocument, endObserving, hasHadInput };
