// A read of one document: it takes the tree, and hands it to the renderer of the format. The worker joins frames, and cuts the reply.
import { fittingLength } from "../../shared/budget.js";
import { clean, defuse, FRAME, REF } from "../../shared/outlinetext.js";
import { abridge, cut, queryPattern } from "../../shared/strings.js";
import { elementAt, encloses, windowSize, withReadCache } from "../dom/drawn.js";
import { describeFrames, frameReference } from "../dom/frames.js";
import { drawnText, editorMeantBy, isWindowed } from "../editor/view.js";
import { bracket, markOf } from "../outline/marks.js";
import { writeMatches, writePage } from "../outline/parts.js";
import { issue } from "../selectors/issued.js";
import { refOf, requireRefs } from "../selectors/refs.js";
import { SelectorWriter } from "../selectors/write.js";
import { isField } from "../tree/controls.js";
import { shownValue } from "../tree/describe.js";
import { openModal } from "../tree/modal.js";
import { closest, controlsIn, descendants, isEmbedded } from "../tree/node.js";
import { joinRowPieces } from "../tree/rows.js";
import { hasMoreRows, listFilling } from "../tree/scrollers.js";
import { isVisible } from "../tree/visibility/visible.js";
import { readTree } from "../tree/walk.js";
import { mayHaveChanged, watchForChange } from "./changed.js";
import { elementsOf, textOf, textOfMatches } from "./json.js";
import { mayShowLandmarks, prepareLandmarks } from "./landmarks.js";
import { restsOnRow } from "./pointer.js";
import { search } from "./query.js";
import { framesIn, isPdf, scopeOf } from "./scope.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/**
 * @typedef {object} ReadArgs
 * @property {"json" | "outline" | "markdown"} format
 * @property {string} [selector]
 * @property {string} [query]
 * @property {number} from the first offset of the text that the reply can hold
 * @property {number} to the last
 * @property {[number, number]} elements the same for the controls of a json read
 * @property {boolean} isForFile
 * @property {[key: string, ref: string][]} [keptLinks] the links of landmarks that may keep their refs
 * @property {boolean} [onlyIfUnchanged] It gives nothing if the document has changed since the last read.
 */
/** What a renderer gets. `front` is an open modal and what has opened above it. `value` stands for the text of a field. @typedef {{scope: Element, tree: TreeNode, front: TreeNode[], found?: import("./query.js").Found, value?: string}} Seen */

/** An empty frame takes no room, so the text after it moves up a little. */
const SLACK = 100;
/** How a node is written depends on those after it, so the walk runs this far past what is needed. */
const LOOK_AHEAD = 1500;
/** A query enters the matching rows of long lists until they hold this much text. */
const LEAST_SEARCHED = 60_000;

/** A list that has opened above a modal often stands at the end of the page. @param {Element} scope @param {Element | undefined} modal */
function frontOf(scope, modal) {
  if (!modal || modal === scope || !encloses(scope, modal)) return [];
  const isOnTop = (/** @type {TreeNode} */ { element, box }) =>
    !encloses(element, modal) && encloses(element, elementAt(box.left + box.width / 2, box.top + box.height / 2));
  const above = controlsIn(readTree(scope, { inView: true, only: (element) => element !== modal })).filter(isOnTop);
  const layers = above.flatMap((node) => closest(node, ({ floats }) => floats)?.element ?? []);
  const own = [...new Set(layers)].filter((layer) => !encloses(layer, modal));
  return [modal, ...own.filter((layer) => !own.some((outer) => outer !== layer && encloses(outer, layer)))];
}

/** Those of an open modal come first (rank 0), then those in view (1), then the rest (2). @param {Seen} seen @returns {{node: TreeNode, rank: number}[]} */
function rankedControls({ scope, tree, front, found }) {
  const ranked = (/** @type {TreeNode[]} */ nodes, /** @type {number} */ rank) => nodes.map((node) => ({ node, rank }));
  if (found) return [...ranked([...found.controls], 0), ...ranked(found.places, 1)];
  const { width, height } = windowSize();
  const inView = controlsIn(tree.isCut ? readTree(scope, { inView: true }) : tree).filter(
    ({ box }) => box.bottom >= 0 && box.right >= 0 && box.top <= height && box.left <= width,
  );
  const all = [...ranked(front.flatMap(controlsIn), 0), ...ranked(inView, 1), ...ranked(controlsIn(tree), 2)];
  return [...Map.groupBy(all, ({ node }) => node.element).values()].map(([first]) => first);
}

/** @param {Seen} seen @param {ReadArgs} args */
function renderJson(seen, { to, elements: [first, last] }) {
  const { scope, tree, found, value } = seen;
  const selectors = new SelectorWriter();
  const listed = rankedControls(seen).slice(first, last + 1);
  const nodes = listed.map(({ node }) => node);
  const elements = elementsOf(nodes, found?.pattern).map((described, at) => {
    const selector = selectors.write(nodes[at].element);
    issue(selector, nodes[at].element);
    return { rank: listed[at].rank, described: { selector, ...described } };
  });
  const frames = describeFrames(framesIn(scope), selectors);
  const text = cut(value === undefined ? (found ? textOfMatches(found, to) : textOf(tree)) : clean(value), to + SLACK);
  const windowed = controlsIn(tree).filter(({ control }) => control.isWindowed);
  return {
    text: text + FRAME.repeat(frames.length),
    frames: frames.map((frame) => ({ ...frame, mark: "", ref: "" })),
    elements,
    windowed: windowed.map(({ element }) => selectors.write(element)),
    refs: /** @type {string[]} */ ([]),
    isPartial: false,
    landmarks: undefined,
  };
}

/** @param {Seen} seen @param {ReadArgs} args @returns {{text: string, marks: import("../outline/render.js").OutlineMark[]}} */
function writeOutline({ tree, front, found, value }, { format, to }) {
  const isMarkdown = format === "markdown";
  if (found) return writeMatches(tree, found, to, isMarkdown);
  // A read of a select itself gives all its options, one on each line.
  const options = tree.control?.options?.flatMap(({ isHidden, label }) => (isHidden ? [] : label));
  const whole = options?.join("\n") ?? value;
  if (whole === undefined) return writePage(tree, front, isMarkdown);
  if (isMarkdown) return { text: clean(whole), marks: [] };
  if (!options || !tree.control) return { text: defuse(clean(whole)), marks: [] };
  const mark = { node: tree, text: markOf({ ...tree, control: { ...tree.control, options: [] } }, REF) };
  return { text: `${mark.text}\n${defuse(clean(whole))}`, marks: [mark] };
}

/** Gives REF for each ref and FRAME for each frame. A ref is "" outside the part that the reply can hold. @param {Seen} seen @param {ReadArgs} args */
function renderOutline(seen, args) {
  const { format, from, to, isForFile } = args;
  const written = writeOutline(seen, args);
  const text = cut(written.text, to + SLACK);
  const elementsWith = (/** @type {string} */ sign) =>
    written.marks.flatMap((mark) => (mark.node && mark.text.includes(sign) ? mark.node : []));
  const end = isForFile ? to : Math.min(to, from + fittingLength(text.slice(from)));
  // The text of a frame pushes what follows it to later offsets, by a length that is not known here.
  const start = text.includes(FRAME) ? Math.min(from, text.indexOf(FRAME)) : from;
  const controls = elementsWith(REF);
  const describeLandmarks = prepareLandmarks(seen, args);
  const holdsPartial = (/** @type {TreeNode} */ node) => node.scroll?.isPartial || node.control?.isWindowed;
  return {
    text,
    frames: elementsWith(FRAME).map(({ element, name }) => ({
      ...frameReference(element),
      selector: "",
      mark: bracket("frame", abridge(name, 80)),
      ref: format === "markdown" ? "" : refOf(element),
    })),
    elements: /** @type {ReturnType<typeof renderJson>["elements"]} */ ([]),
    windowed: /** @type {string[]} */ ([]),
    refs: [...text.matchAll(new RegExp(REF, "g"))].map(({ index }, at) =>
      index >= start && index < end + SLACK ? refOf(controls[at].element) : "",
    ),
    isPartial: seen.found
      ? descendants(seen.tree, holdsPartial).length > 0
      : written.marks.some(({ isPartial }) => isPartial),
    landmarks: describeLandmarks(),
  };
}

/** @param {Element} scope @param {Element[]} layers @param {string | undefined} value @param {ReadArgs} args */
function render(scope, layers, value, args) {
  const { format, query, to, elements } = args;
  const [isJson, renderer] = [format === "json", format === "json" ? renderJson : renderOutline];
  if (query) {
    const tree = readTree(scope, {
      holding: queryPattern(query),
      limit: Math.max(LEAST_SEARCHED, 2 * to, 100 * elements[1]),
    });
    const found = search(joinRowPieces(tree), query);
    return { tree, found, rendered: renderer({ scope, tree, front: [], found }, args) };
  }
  // The walk only estimates the length of the text, and is repeated if that was too little.
  for (let limit = to + LOOK_AHEAD; ; limit *= 2) {
    const options = {
      limit,
      leastControls: isJson ? elements[1] + 1 : 0,
      charsPerControl: format === "outline" ? 10 : 0,
    };
    const front = layers.map((layer) => joinRowPieces(readTree(layer, options)));
    const only = isJson || !layers.length ? undefined : (/** @type {Element} */ element) => !layers.includes(element);
    const tree = joinRowPieces(readTree(scope, { ...options, only }));
    const rendered = renderer({ scope, tree, front, value }, args);
    const isShort = [tree, ...front].some(({ isCut }) => isCut) && rendered.text.length < to + SLACK - 1;
    if (!isShort || value !== undefined) return { tree, rendered };
  }
}

/** @param {ReadArgs} args */
function readDocument(args) {
  const { format, selector, query } = args;
  // The worker has a PDF's text.
  const scope = isPdf() && !selector ? document.createElement("body") : scopeOf(selector);
  const editor = selector && !query ? editorMeantBy(scope) : null;
  const isOfField = editor !== null || (isField(scope) && (format === "json" || scope.localName === "textarea"));
  const value = editor?.checkVisibility() ? drawnText(editor) : isOfField ? (shownValue(scope) ?? "") : undefined;
  const modal = openModal();
  const { tree, found, rendered } = render(scope, query ? [] : frontOf(scope, modal), value, args);
  const page = selector || format === "json" ? null : document.scrollingElement;
  return {
    ...rendered,
    title: abridge(document.title, format === "json" ? 500 : 200),
    url: abridge(location.href, format === "json" ? 4000 : 1000),
    loading: document.readyState === "loading",
    isHidden: Boolean(selector) && rendered.text === "" && !isVisible(scope),
    isPartial: rendered.isPartial || (page !== null && hasMoreRows(page)),
    endsInList: page !== null && listFilling(page) !== undefined,
    isOfField,
    mayShowLandmarks: window === top && mayShowLandmarks(scope, found, args),
    isOfWindowed: editor !== null && isWindowed(editor),
    matches: found?.count,
    hasMoreMatches: Boolean(found && tree.isCut),
    modal: modal && !selector && format === "json" ? new SelectorWriter().write(modal) : undefined,
    documents: descendants(tree, isEmbedded).map(({ url = "" }) => url),
    isPdf: isPdf(),
  };
}

/** Gives "pointer" or "changed" where the worker has something to do first. @param {ReadArgs} args */
function read(args) {
  if (args.format === "outline") requireRefs();
  if (args.onlyIfUnchanged && mayHaveChanged()) return "changed";
  if (restsOnRow()) return "pointer";
  const result = withReadCache(() => readDocument(args));
  if (args.format !== "markdown") watchForChange();
  return result;
}

/** Says what is to be saved as a PDF. @param {{selector?: string}} args */
function identifyDocument({ selector }) {
  const scope = selector ? scopeOf(selector) : undefined;
  const embedded = scope instanceof HTMLEmbedElement ? scope.src : scope instanceof HTMLObjectElement ? scope.data : "";
  const loading = document.readyState === "loading";
  return { isPdf: isPdf(), embedded, title: document.title, url: location.href, loading };
}

export const readOperations = { identifyDocument, read, restsOnRow };
