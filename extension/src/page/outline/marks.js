// How an outline writes one control: [role name @12], then its value and state. It touches no DOM.
import { clean, defuse } from "../../shared/outlinetext.js";
import { abridge, oneLine } from "../../shared/strings.js";
import { linesHolding } from "../read/query.js";
import { runsIn } from "../tree/node.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {import("../tree/node.js").Control} Control */

export const MAX_VALUE = 2000;
const MAX_OPTIONS = 8;
const MAX_FOUND_OPTIONS = 200;
/** These are no part of a field's name. */
const [STAR, COLON] = [/^[*＊](?![*＊])|(?<![*＊])[*＊]$/, /\s*[:：]$/];

/** @param {string} text */
function quoted(text) {
  return defuse(JSON.stringify(clean(text)));
}

/** @param {Control} control @param {RegExp} [pattern] the options that hold it take the place of the first */
function otherOptions({ options = [] }, pattern) {
  const others = options.filter(({ isSelected, isHidden, label }) => !isSelected && !isHidden && label);
  const isFound = pattern && options.some(({ label }) => pattern.test(label));
  const shown = isFound
    ? others.filter(({ label }) => pattern.test(label)).slice(0, MAX_FOUND_OPTIONS)
    : others.slice(0, MAX_OPTIONS);
  const listed = shown.map(({ label }) => quoted(abridge(label, isFound ? 200 : 40)));
  if (others.length > shown.length) listed.push(`+${others.length - shown.length}`);
  return listed.length > 0 && `options: ${listed.join(" ")}`;
}

/** @param {string} role @param {string} name @param {string} [ref] */
export function bracket(role, name, ref) {
  const safe = oneLine(clean(name))
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/@(?=\d)/g, "\\@");
  return `[${[role, safe, ref].filter(Boolean).join(" ")}]`;
}

/** Whether a control's name is a label that stands beside it. @param {TreeNode} node */
export function isLabelled({ control }) {
  if (!control || control.role === "button") return false;
  return control.isField || /box$|^(radio|switch|slider|spinbutton)$/.test(control.role);
}

/** Whether a control holds more than a read gives of it. @param {Control} control */
export function isPartial({ shown, isWindowed }) {
  return shown.length > MAX_VALUE || Boolean(isWindowed);
}

/** @param {TreeNode} node @param {string} ref @param {RegExp} [pattern] a query's, which picks the options and lines to give */
export function markOf(node, ref, pattern) {
  const { control, name } = node;
  if (!control) return bracket(node.role || node.tag, name, ref);
  const label = isLabelled(node) ? name.replace(COLON, "") : "";
  // Most lists are closed and take no keys, yet control_choose can change them.
  const own = control.states.filter((state) => control.role !== "combobox" || !/^(collapsed|readonly)$/.test(state));
  const states = new Set([
    ...own,
    STAR.test(label) && "required",
    runsIn(node).some(({ marks }) => marks.standsOut) && "bold",
    otherOptions(control, pattern),
    isPartial(control) && "partial",
  ]);
  states.delete(false);
  const value = (pattern && control.shown.length > MAX_VALUE && linesHolding(control.shown, pattern)) || control.shown;
  let text = bracket(control.role, label.replace(STAR, "") || name, ref);
  if (value) text += `=${quoted(abridge(value, MAX_VALUE))}`;
  return states.size ? `${text}{${[...states].join(", ")}}` : text;
}
