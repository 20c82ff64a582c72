// What a json read says of a tree: its text, and each of its controls. It touches no DOM.
import { defuseLines } from "../../shared/outlinetext.js";
import { abridge, oneLine } from "../../shared/strings.js";
import { isPartial, MAX_VALUE } from "../outline/marks.js";
import { closest, isDeclaredRow } from "../tree/node.js";
import { markedText } from "../tree/text.js";
import { excerpts, linesHolding } from "./query.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {import("../tree/node.js").Option} Option */

const MAX_WORD = 60;
const MAX_OPTIONS = 30;
/** The page's text has all options of a select that has at most this many. */
const MAX_OPTIONS_IN_TEXT = 200;

/** @param {Option[]} options */
function labelsOf(options) {
  return options.map(({ label }) => label).join("\n");
}

/** @param {TreeNode} tree */
export function textOf(tree) {
  /** @type {import("../tree/text.js").TextOptions["field"]} */
  const field = ({ options }, node) => {
    if (!options || node.visibility !== "seen") return "";
    if (options.length <= MAX_OPTIONS_IN_TEXT || node === tree) return labelsOf(options);
    return `${labelsOf(options.slice(0, MAX_OPTIONS))}\n[${options.length - MAX_OPTIONS} more options, which query finds]`;
  };
  return defuseLines(markedText(tree, { field, isRead: true }), "frame");
}

/** Each row or card that a query has found. Words that stand only in a name follow it. @param {import("./query.js").Found} found @param {number} limit */
export function textOfMatches({ contexts, pattern }, limit) {
  /** @type {import("../tree/text.js").TextOptions["field"]} */
  const field = ({ options, shown }) => linesHolding(options ? labelsOf(options) : shown, pattern);
  let text = "";
  for (const [context, matches] of contexts) {
    if (text.length > limit) break;
    const own = markedText(context, { field, isRead: true });
    const names = matches.flatMap(({ name, control }) => [name, control?.hint ?? ""]);
    const unseen = pattern.test(own) ? [] : names.filter((name) => pattern.test(name)).slice(0, 1);
    const isValue = context.control?.isField && !context.control.isEditor;
    text += `${[isValue ? own : excerpts(own, pattern), ...unseen].filter(Boolean).join("\n")}\n`;
  }
  return defuseLines(text.trimEnd(), "frame");
}

/** The first options, led by those that a query has found. @param {Option[]} options @param {RegExp} [pattern] */
function describeOptions(options, pattern) {
  const found = pattern ? options.filter(({ label }) => pattern.test(label)) : [];
  const shown = [...new Set([...found, ...options.slice(0, MAX_OPTIONS)])].slice(0, MAX_OPTIONS);
  return {
    options: shown.map(({ label }) => abridge(label, MAX_WORD)),
    moreOptions: options.length - shown.length || undefined,
  };
}

/** Plain text that a query has found has no name, so that nobody takes a label for its control. @param {TreeNode} node @param {RegExp} [pattern] */
function describe(node, pattern) {
  const { control, name } = node;
  const tag = abridge(node.tag, MAX_WORD);
  if (!control) return { tag, name: "", text: abridge(oneLine(markedText(node)), MAX_WORD) };
  const has = (/** @type {string} */ state) => control.states.includes(state) || undefined;
  const role = control.declaredRole ?? (control.isEditor ? "textbox" : undefined);
  return {
    tag,
    name,
    role: role && abridge(role, MAX_WORD),
    type: control.type,
    value: control.value && abridge(control.value, MAX_VALUE),
    partial: isPartial(control) || undefined,
    href: /^a(rea)?$/.test(tag) && node.url ? abridge(node.url, 500) : undefined,
    checked: control.checked,
    disabled: has("disabled"),
    selected: has("selected"),
    expanded: has("collapsed") ? false : has("expanded"),
    autofilled: has("autofilled"),
    ...(control.options && describeOptions(control.options, pattern)),
  };
}

/** The entries of `elements`. A control that shares its name with another gets the words of its row. @param {TreeNode[]} nodes @param {RegExp} [pattern] */
export function elementsOf(nodes, pattern) {
  const namesakes = Map.groupBy(nodes, ({ name }) => name);
  /** @type {Map<TreeNode, string>} */
  const rows = new Map();
  const skips = (/** @type {TreeNode} */ { control }) => control?.isField || control?.role === "button";
  return nodes.map((node) => {
    const row = node.control && namesakes.get(node.name)?.[1] && closest(node, isDeclaredRow);
    if (row && !rows.has(row)) rows.set(row, abridge(oneLine(markedText(row, { skips })), MAX_WORD));
    const words = row && rows.get(row);
    return { ...describe(node, pattern), row: words && words !== node.name ? words : undefined };
  });
}
