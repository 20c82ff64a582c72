// The page's side of `observe`. A document has one comparison at a time, which the worker names by an id.
import { withReadCache } from "../dom/drawn.js";
import { frameReference } from "../dom/frames.js";
import { outlineOf } from "../outline/index.js";
import { requireRefs } from "../selectors/refs.js";
import { Comparison } from "./comparison.js";
import { writeReport } from "./report.js";

/** @type {{id: string, comparison: Comparison} | undefined} */
let current;

/** @param {string} id */
function comparisonOf(id) {
  return current?.id === id ? current.comparison : undefined;
}

/** Notes what the document shows, and gives its visible frames. @param {{id: string, followsAction?: boolean}} args */
function beginObserving({ id, followsAction }) {
  current?.comparison.inputs.stop();
  current = { id, comparison: new Comparison() };
  if (followsAction) current.comparison.waitFromStart();
  return current.comparison.before.frames.map(frameReference);
}

/** @param {{id: string}} args */
function hasHadInput({ id }) {
  return comparisonOf(id)?.inputs.hasAny ?? false;
}

/** Says "unknown" in a document that was not there when the observation began. @param {{id: string, isFirst: boolean}} args */
function lookForChanges({ id, isFirst }) {
  const comparison = comparisonOf(id);
  if (!comparison) return "unknown";
  return comparison.look(isFirst) ? "settled" : "changing";
}

/** Describes the latest look. It gives nothing where the whole document should be read instead. @param {{id: string, limit: number}} args */
function describeChanges({ id, limit }) {
  const comparison = comparisonOf(id);
  return comparison && withReadCache(() => writeReport(comparison, limit));
}

/** @param {{limit: number}} args */
function describeDocument({ limit }) {
  requireRefs();
  return outlineOf(document.body ?? document.documentElement, limit);
}

/** @param {{id: string}} args */
function endObserving({ id }) {
  if (current?.id !== id) return;
  current.comparison.inputs.stop();
  current = undefined;
}

export const observeOperations = {
  beginObserving,
  describeChanges,
  describeDocument,
  endObserving,
  hasHadInput,
  lookForChanges,
};
