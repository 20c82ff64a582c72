// Finds the words of a query in a tree: in its text, and in the names and values that a read shows. It touches no DOM.
import { abridge, alternativesOf, patternOf, queryPattern, searchable } from "../../shared/strings.js";
import { childNodes, closest, controlsIn, descendants, isDeclaredRow, isPicture, isRun } from "../tree/node.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/**
 * @typedef {object} Found
 * @property {RegExp} pattern
 * @property {number} count
 * @property {Map<TreeNode, TreeNode[]>} contexts each row or card with its matches, those with an exact match first
 * @property {Set<TreeNode>} controls those that match, each before the others of its context
 * @property {TreeNode[]} places the matches that are plain text
 */

/** The most text that still reads as one row or card. */
const MAX_CONTEXT = 600;
const LONGEST_WORD = 40;
const MAX_PLACES = 20;
const MAX_CONTROLS_IN_CONTEXT = 50;

/** Of a long text, the parts around the pattern. @param {string} text @param {RegExp} pattern */
export function excerpts(text, pattern) {
  if (text.length <= MAX_CONTEXT) return text;
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(new RegExp(pattern, "giu"))) {
    if (match.index < end) continue;
    const from = Math.max(end, match.index - MAX_CONTEXT / 4);
    // The tail of a word or a number would read as another one.
    const start = from - (/[\p{L}\d.,]*$/u.exec(text.slice(Math.max(0, from - LONGEST_WORD), from))?.[0].length ?? 0);
    end = match.index + match[0].length + MAX_CONTEXT / 2;
    parts.push(`…${text.slice(start, end)}…`);
  }
  return parts.join("\n") || abridge(text, MAX_CONTEXT);
}

/** The lines of a text that hold the pattern, or "". @param {string} text @param {RegExp} pattern */
export function linesHolding(text, pattern) {
  if (!pattern.test(text)) return "";
  const lines = text.split("\n").filter((line) => pattern.test(line));
  return (lines.length ? lines : [text]).map((line) => excerpts(line, pattern)).join("\n");
}

/** The innermost node around each match in the text. One that runs on into the next cell or block counts only if no other does. @param {TreeNode} tree @param {RegExp} pattern */
function textMatches(tree, pattern) {
  let text = "";
  /** @type {{end: number, holder: TreeNode}[]} */
  const runs = [];
  const collect = (/** @type {TreeNode} */ holder) => {
    for (const child of holder.children) {
      if (!isRun(child)) collect(child);
      else {
        text += child.text;
        runs.push({ end: text.length, holder });
      }
    }
  };
  collect(tree);
  const blockOf = (/** @type {TreeNode} */ node) => closest(node, ({ layout }) => !layout.startsWith("inline"));
  const matches = [];
  let at = 0;
  for (const { 0: words, index } of text.matchAll(new RegExp(pattern, "giu"))) {
    while (at < runs.length - 1 && runs[at].end <= index) at++;
    if (!words) break;
    const first = runs[at].holder;
    while (runs[at].end < index + words.length) at++;
    const last = runs[at].holder;
    const holder = closest(first, (outer) => closest(last, (other) => other === outer)) ?? tree;
    matches.push({ holder, isWhole: blockOf(first) === blockOf(last) });
  }
  const whole = matches.filter(({ isWhole }) => isWhole);
  return (whole.length ? whole : matches).map(({ holder }) => holder);
}

/** @param {TreeNode} tree @param {RegExp} pattern */
function matchesIn(tree, pattern) {
  const holds = (/** @type {string | undefined} */ text) => Boolean(text) && pattern.test(text ?? "");
  const named = descendants(tree, (node) => node.control || isPicture(node));
  const isMatch = (/** @type {TreeNode} */ { control, name, isNameGuessed }) =>
    [isNameGuessed ? "" : name, control?.shown, control?.hint].some(holds) ||
    control?.options?.some(({ label }) => holds(label));
  const matches = [...textMatches(tree, pattern), ...named.filter(isMatch)];
  // A guessed name often repeats the text beside its control.
  return matches.length ? matches : named.filter(({ name }) => holds(name));
}

/** The text in a node without its spaces, as far as is needed to tell that it is long. @param {TreeNode} node */
function leadingText(node) {
  let text = "";
  for (const child of node.children) {
    if (text.length > MAX_CONTEXT) break;
    text += isRun(child) ? searchable(child.text.slice(0, 4 * MAX_CONTEXT)) : leadingText(child);
  }
  return text;
}

/** The row or card around a match, where the controls that belong to it are. @param {TreeNode} match */
function contextOf(match) {
  if (match.control?.options) return match;
  const isSmall = (/** @type {TreeNode} */ box) => box.children.length <= 100 && leadingText(box).length <= MAX_CONTEXT;
  const row = closest(match, (outer) => outer.cells || isDeclaredRow(outer));
  if (row && (row.cells || isSmall(row))) return row;

  let context = match;
  for (let outer = match.parent; outer && !/^(body|form)$/.test(outer.tag) && isSmall(outer); outer = outer.parent) {
    const siblings = childNodes(outer);
    const at = siblings.indexOf(context);
    const repeats = [siblings[at - 1], siblings[at + 1]].some(
      (other) => other?.tag === context.tag && other.className === context.className,
    );
    if (controlsIn(context).some((control) => control !== match || repeats)) break;
    context = outer;
  }
  return context;
}

/** @param {TreeNode} tree @param {string} query @returns {Found} */
export function search(tree, query) {
  const texts = alternativesOf(query);
  const [needles, pattern] = [texts.map(searchable), queryPattern(query)];
  const fields = new Map(controlsIn(tree).map((node) => [node.element, node]));
  /** The control that a match is, lies in or labels. @param {TreeNode} match */
  const controlOf = (match) => {
    const owner = closest(match, ({ control, labelFor }) => control || labelFor);
    return owner?.control ? owner : owner?.labelFor && fields.get(owner.labelFor);
  };
  const all = texts.flatMap((text) => matchesIn(tree, patternOf(text)));
  // A control's name repeats its text or its label, and that is one match.
  const covered = new Set(all.filter((match) => !match.control).map(controlOf));
  const matches = [...new Set(all)].filter((match) => !covered.has(match) || match.control?.isField);
  // "Order 12" also matches "Order 120", so exact matches lead.
  const exact = matches.filter((match) => needles.includes(leadingText(match)));
  const ordered = [...new Set([...exact, ...matches])];

  const contexts = Map.groupBy(ordered, contextOf);
  /** @type {Set<TreeNode>} */
  const controls = new Set();
  for (const [context, inside] of contexts) {
    const own = inside.flatMap((match) => controlOf(match) ?? []);
    for (const control of [...own, ...controlsIn(context).slice(0, MAX_CONTROLS_IN_CONTEXT)]) controls.add(control);
  }
  const weightOf = (/** @type {TreeNode} */ match) =>
    match.control?.options?.filter(({ label }) => pattern.test(label)).length || Number(!covered.has(match));
  const count = matches.reduce((sum, match) => sum + weightOf(match), 0);
  return { pattern, count, contexts, controls, places: ordered.filter((one) => !controlOf(one)).slice(0, MAX_PLACES) };
}
