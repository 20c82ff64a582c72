// Outlines and Markdown of one document. The worker joins those of frames, and cuts the reply.
import { fittingLength } from "../../shared/budget.js";
import { abridge, cut } from "../../shared/strings.js";
import { withReadCache } from "../dom/drawn.js";
import { frameReference } from "../dom/frames.js";
import { drawnText, editorMeantBy, isWindowed } from "../editor/view.js";
import { isListed, shownValue } from "../read/elements.js";
import { scopeOf } from "../read/snapshot.js";
import { refOf, requireRefs } from "../selectors/refs.js";
import { isField } from "../tree/controls.js";
import { Namer } from "../tree/names.js";
import { drawsOnlyAPart } from "../tree/scrollers.js";
import { isVisible } from "../tree/visibility/visible.js";
import { bracket, markOf } from "./marks.js";
import { writeMatches, writeModalFirst } from "./places.js";
import { clean, defuse, FRAME, finish, PARAGRAPH, REF } from "./text.js";
import { Writer } from "./writer.js";

/** @typedef {import("./marks.js").ControlMark} ControlMark */
/** `from` and `to` are the offsets that the reply can hold. @typedef {{selector?: string, query?: string, isMarkdown: boolean, isForFile: boolean, from: number, to: number}} OutlineArgs */

/** An empty frame takes no room, so the text after it moves up a little. */
const SLACK = 100;
const UNFINISHED = 500;

/** One control's `[role name @12]`, with its value and state. @param {Element} element */
export function controlMark(element) {
  const mark = markOf(element, new Namer().nameOf(element));
  return mark.text.replace(REF, refOf(mark.element));
}

/** The outline of one element without its frames, in at most about `limit` characters. @param {Element} element @param {number} limit */
export function outlineOf(element, limit) {
  return withReadCache(() => {
    const writer = new Writer(element, limit, false);
    const { text, marks } = finish(writer.write(element), writer.marks, false);
    const controls = marks.filter((mark) => mark.text !== FRAME).values();
    const lineEnd = text.lastIndexOf("\n", limit);
    const kept = text.length > limit ? `${cut(text, lineEnd > limit / 2 ? lineEnd : limit)}…` : text;
    return kept.replaceAll(FRAME, "[frame]").replaceAll(REF, () => refOf(controls.next().value?.element ?? element));
  });
}

/** A read of a select itself gives all its options, one on each line. @param {HTMLSelectElement} select @param {boolean} isMarkdown */
function writeOptions(select, isMarkdown) {
  const lines = clean([...select.options].flatMap(({ hidden, label }) => (hidden ? [] : label)).join("\n"));
  if (isMarkdown) return { text: lines, marks: [] };
  const mark = markOf(select, new Namer().nameOf(select), []);
  return { text: `${mark.text}\n${defuse(lines)}`, marks: [mark] };
}

/** @param {Element} scope @param {OutlineArgs} args @returns {{text: string, marks: ControlMark[], matches?: number, isPartial?: boolean, isOfWindowed?: boolean}} */
function compose(scope, { selector, query, isMarkdown, to }) {
  const editor = selector && !query ? editorMeantBy(scope) : null;
  if (editor?.checkVisibility() || (isField(scope) && !query && scope.matches("textarea"))) {
    const text = clean(editor ? drawnText(editor) : (shownValue(scope) ?? ""));
    return { text: isMarkdown ? text : defuse(text), marks: [], isOfWindowed: editor !== null && isWindowed(editor) };
  }
  if (scope instanceof HTMLSelectElement && !query && isListed(scope)) return writeOptions(scope, isMarkdown);
  const gap = isMarkdown ? PARAGRAPH : "\n";
  if (query) {
    // A search stops at the limit by itself.
    const writer = new Writer(scope, Number.POSITIVE_INFINITY, isMarkdown);
    const { draft, matches, isPartial } = writeMatches(writer, scope, query, to, gap);
    return { ...finish(draft, writer.marks, isMarkdown), matches, isPartial };
  }
  // The walk only estimates its length. Its last lines are unfinished, so they have to lie past the limit.
  for (let limit = to + SLACK; ; limit *= 2) {
    const writer = new Writer(scope, limit, isMarkdown);
    const written = finish(writeModalFirst(writer, scope, gap), writer.marks, isMarkdown);
    if (!writer.isFull || written.text.length > to + UNFINISHED) return written;
  }
}

/** Gives a ref for each REF of the text, which is "" outside the part that the reply can hold. @param {string} text @param {ControlMark[]} marks @param {OutlineArgs} args */
function refsFor(text, marks, { from, to, isForFile }) {
  const end = isForFile ? to : Math.min(to, from + fittingLength(text.slice(from)));
  // The text of a frame pushes what follows it to later offsets, by a length that is not known here.
  const start = text.includes(FRAME) ? Math.min(from, text.indexOf(FRAME)) : from;
  const controls = marks.filter((mark) => mark.text.includes(REF));
  return [...text.matchAll(new RegExp(REF, "g"))].map(({ index }, at) =>
    index >= start && index < end + SLACK ? refOf(controls[at].element) : "",
  );
}

/** Gives the text from its start until past `to`, with REF for each ref and FRAME for each frame. @param {OutlineArgs} args */
function outline(args) {
  if (!args.isMarkdown) requireRefs();
  return withReadCache(() => {
    const scope = scopeOf(args.selector);
    const { text: whole, marks, matches, isPartial, isOfWindowed } = compose(scope, args);
    const text = cut(whole, args.to + SLACK);
    const frames = marks.filter((mark) => mark.text === FRAME).map(({ element }) => element);
    const page = args.selector ? null : document.scrollingElement;
    return {
      title: abridge(document.title, 200),
      url: abridge(location.href, 1000),
      loading: document.readyState === "loading",
      isHidden: Boolean(args.selector) && text === "" && !isVisible(scope),
      isPartial: isPartial || marks.some((mark) => mark.isPartial) || (page !== null && drawsOnlyAPart(page)),
      isOfWindowed,
      matches,
      text,
      refs: refsFor(text, marks, args),
      frames: frames.map((frame) => ({
        ...frameReference(frame),
        ref: args.isMarkdown ? "" : refOf(frame),
        mark: bracket("frame", abridge(frame.getAttribute("title") ?? "", 80)),
      })),
    };
  });
}

export const outlineOperations = { outline };
