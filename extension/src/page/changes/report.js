// Writes changes in the notation of an outline. It touches no DOM.
import { defuse, REF } from "../../shared/outlinetext.js";
import { abridge, cut, oneLine } from "../../shared/strings.js";
import { renderOutline } from "../outline/render.js";
import { finishDraft } from "../tree/draft.js";
import { closest, descendants } from "../tree/node.js";
import { appearedRegions, nodeOfLine } from "./diff.js";

/** @typedef {import("./diff.js").Change} Change */
/** @typedef {import("./lines.js").Line} Line */
/** @typedef {(node: import("../tree/node.js").TreeNode) => string} Render */

/** The agent has read what went, so a few words of it will do. */
const WENT = { lines: 3, chars: 40 };
const PASSING = { lines: 5, chars: 300 };
const WAS_CHARS = 60;
const LEAST_LEFT_OUT = 4;
/** A page's own line must not read as one of the headings. */
const HEADING = /^(?=(Changed|Moved|Went|Came and went|Appeared|In a frame|.* now shows):$)/gm;

/** A line's words, without refs or values. @param {Line} line @param {number} chars */
export function hintOf({ text, parts }, chars = WENT.chars) {
  return defuse(abridge(text || parts[0].node.name, chars));
}

/** A row goes without its outer bars and the rule under a header. @param {Line} line @param {Render} render */
function writeLine(line, render) {
  return oneLine(render(nodeOfLine(line)).replace(/^\| (.*) \|(\n[|-]+)?$/, "$1"));
}

/** What each control of a line shows, or nothing if the line has more than controls. @param {Line} line */
function toolbarOf({ parts }) {
  /** @type {Map<import("../tree/node.js").TreeNode, string>} */
  const controls = new Map();
  for (const { node, text, state } of parts) {
    const owner = closest(node, ({ control }) => control && !control.isRedundant);
    if (!owner || closest(owner.parent, (outer) => controls.has(outer))) return undefined;
    controls.set(owner, (controls.get(owner) ?? "") + state + text);
  }
  return controls;
}

/** In a toolbar, "…" stands for the buttons that have not changed. Its first control stays, to say which line it is. @param {Line} line @param {Line} earlier @param {Render} render */
function writeToolbar(line, earlier, render) {
  const old = new Map([...(toolbarOf(earlier) ?? [])].map(([{ element }, shown]) => [element, shown]));
  const controls = [...((!line.box.cells && toolbarOf(line)) || [])];
  const isLeftOut = controls.map(
    ([node, shown], at) => at > 0 && node.control?.role === "button" && old.get(node.element) === shown,
  );
  if (isLeftOut.filter(Boolean).length < LEAST_LEFT_OUT) return undefined;
  const pieces = controls.flatMap(([node], at) => (isLeftOut[at] ? (isLeftOut[at - 1] ? [] : "…") : render(node)));
  return oneLine(pieces.join(" "));
}

/** @param {Change} change @param {Render} render */
function writeChange({ line, earlier }, render) {
  const kept = new Set(line.parts.map(({ text }) => oneLine(text)));
  const lost = earlier?.parts.map(({ text }) => oneLine(text)).filter((text) => !kept.has(text)) ?? [];
  const was = abridge(oneLine(finishDraft(lost.join(" "))), WAS_CHARS);
  const now = (earlier && writeToolbar(line, earlier, render)) ?? writeLine(line, render);
  return now + (was && ` (was: ${defuse(was)})`);
}

/** The first of some lines, and the number of the others. @param {Line[]} lines @param {typeof WENT} most @param {number} [total] */
function summarise(lines, most, total = lines.length) {
  const hints = lines.slice(0, most.lines).flatMap((line) => hintOf(line, most.chars) || []);
  if (total === hints.length) return hints;
  return [...hints, hints.length > 0 ? `(and ${total - hints.length} more)` : `(${total} not named)`];
}

/** The options of a list that opened and closed are only counted. @param {Line[]} passing */
function writePassing(passing) {
  const worded = passing.filter(({ parts }) => parts.some(({ node }) => !closest(node, ({ control }) => control)));
  return summarise(passing.length - worded.length > 2 ? worded : passing, PASSING, passing.length);
}

/** @param {Change[]} changes @param {Element | undefined} modal @param {Render} render */
function* writeAppeared(changes, modal, render) {
  for (const region of appearedRegions(changes)) {
    if ("content" in region) yield writeLine(region, render);
    else if (descendants(region, ({ element }) => element === modal).length === 0) yield render(region);
    else yield `[modal]\n${render(region)}\n[end of modal]`;
  }
}

/** @param {Change[]} changes @param {Render} render */
function* writeMoved(changes, render) {
  for (const [at, { line, kind }] of changes.entries())
    if (kind === "moved")
      yield `${writeLine(line, render)} (now ${at ? `after: ${hintOf(changes[at - 1].line)}` : "first"})`;
}

/**
 * Stops just past `limit` characters, so that the worker sees that there is more. Only the controls up to there get a ref.
 * @param {{changes: Change[], went: Line[], wentUnread?: number, passing: Line[], modal?: Element}} findings
 * @param {number} limit @param {(element: Element) => string} refOf
 */
export function writeReport({ changes, went, wentUnread = 0, passing, modal }, limit, refOf) {
  /** @type {Element[]} */
  const controls = [];
  /** @type {Render} */
  const render = (node) =>
    renderOutline(node, (element) => {
      controls.push(element);
      return REF;
    });
  const changed = changes.filter(({ kind }) => kind === "changed");
  // What appeared can be long, so it comes last and is the first to be cut.
  const sections = {
    "Came and went": writePassing(passing),
    Changed: changed.map((change) => writeChange(change, render)),
    Moved: writeMoved(changes, render),
    Went: summarise(went, WENT, went.length + wentUnread),
    Appeared: writeAppeared(changes, modal, render),
  };
  let report = "";
  for (const [title, entries] of Object.entries(sections)) {
    let heading = `${report && "\n\n"}${title}:`;
    for (const entry of entries) {
      if (entry) [report, heading] = [`${report}${heading}\n${entry.replace(HEADING, "\\")}`, ""];
      if (report.length > limit) break;
    }
  }
  const next = controls.values();
  return cut(report, limit + 2).replaceAll(REF, () => refOf(/** @type {Element} */ (next.next().value)));
}
