// Cuts a tree into the lines that are compared. It touches no DOM.
import { oneLine } from "../../shared/strings.js";
import { finishDraft, withSigns } from "../tree/draft.js";
import { closest, descendants, isDeclaredRow, isPicture, isRun } from "../tree/node.js";
import { pictureText } from "../tree/text.js";

/** @typedef {import("../tree/node.js").TreeNode} TreeNode */
/** @typedef {TreeNode["children"][0]} Child */
/** A run of text, a picture or a control. `state` is what a control is and holds. @typedef {{node: TreeNode, text: string, state: string}} Part */
/**
 * @typedef {object} Line
 * @property {TreeNode} box the node that the line is, or stands in
 * @property {Child[]} content
 * @property {Part[]} parts
 * @property {string} text its words, with their marks
 * @property {string} exact stands for all that a read shows of it
 * @property {string} shape the same without digits and spinners
 */

const LONGEST_ROW = 400;
const SPINNER_SIGNS =
  /[\s.…·•|/\\\-—\u2800-\u28ff\u2581-\u259f\u25d0-\u25d3\u25dc-\u25df\u25f4-\u25f7⌛⏳\u{1f550}-\u{1f567}\u{1f311}-\u{1f318}]/gu;

/** What stays of a text while a clock or a spinner runs in it. @param {string} text */
export function shapeOf(text) {
  return text.replace(SPINNER_SIGNS, "").replace(/\d[\d,]*/g, "0");
}

/** @param {TreeNode} node @returns {Part | undefined} */
function ownPart(node) {
  const { control, role, name, formula } = node;
  if (control && !control.isRedundant) {
    const options = control.options?.map(({ label }) => label);
    return { node, text: "", state: ["\0", control.role, name, control.shown, control.states, options].join("\t") };
  }
  if (node.visibility !== "seen") return undefined;
  if (formula) return { node, text: `$${formula.tex}$`, state: "" };
  if (role === "frame" || role === "document") return { node, text: "", state: `\0${role} ${name}` };
  // A button's icon is part of its name.
  const isOwnPicture = isPicture(node) && name && !closest(node, ({ tag }) => tag === "button");
  return isOwnPicture ? { node, text: pictureText(node), state: "" } : undefined;
}

/** @param {TreeNode} box @param {Child[]} content @returns {Line} */
function lineOf(box, content) {
  /** @type {Part[]} */
  const parts = [];
  let draft = "";
  /** @param {Child} child @param {TreeNode} parent */
  function add(child, parent) {
    const part = isRun(child) ? { node: parent, text: withSigns(child.text, child.marks), state: "" } : ownPart(child);
    if (part && (part.state || part.text.trim())) parts.push(part);
    draft += part?.text ?? "";
    if (isRun(child)) return;
    const gap = child.layout === "inline" && child.tag !== "br" ? "" : " ";
    draft += gap;
    if (!child.control?.isField && !child.formula) for (const inner of child.children) add(inner, child);
    draft += gap;
  }
  for (const child of content) add(child, box);
  const [text, states] = [oneLine(finishDraft(draft)), parts.map(({ state }) => state).join("")];
  return { box, content, parts, text, exact: text + states, shape: shapeOf(text + states) };
}

/** Whether a child cannot stand within a line. @param {Child} child @returns {boolean} */
function breaksLine(child) {
  if (isRun(child)) return Boolean(child.isPreformatted) && child.text.includes("\n");
  if (child.tag === "br" || !child.layout.startsWith("inline")) return true;
  return (!child.control || Boolean(child.control.isRedundant)) && child.children.some(breaksLine);
}

/** @param {TreeNode} node */
function isRow(node) {
  return node.cells !== undefined || isDeclaredRow(node);
}

/** A short row or control is one line, so that a change in it is told with its name. @param {TreeNode} node */
function asOneLine(node) {
  const isLeaf = node.children.length === 0 || node.control?.isField || node.formula;
  if (isLeaf) return lineOf(node, [node]);
  if (!((node.control && !node.control.isRedundant) || node.layout === "line" || isRow(node))) return undefined;
  // A list or a popup that hangs in a row is no part of it.
  const holdsMore = descendants(node, (inner) => inner !== node && (isRow(inner) || (inner.floats && inner.role)));
  const line = holdsMore.length === 0 ? lineOf(node, [node]) : undefined;
  return line && line.text.length <= LONGEST_ROW ? line : undefined;
}

/** @param {TreeNode} node @param {Line[]} lines */
function addLines(node, lines) {
  const whole = asOneLine(node);
  if (whole) return void lines.push(whole);
  if (ownPart(node)) lines.push(lineOf(node, [{ ...node, children: [] }]));
  /** @type {Child[]} */
  let pending = [];
  const endLine = () => {
    if (pending.length > 0) lines.push(lineOf(node, pending));
    pending = [];
  };
  for (const child of node.children) {
    if (!breaksLine(child)) pending.push(child);
    else if (isRun(child)) {
      for (const [at, text] of child.text.split("\n").entries()) {
        if (at > 0) endLine();
        pending.push({ ...child, text });
      }
    } else {
      endLine();
      addLines(child, lines);
    }
  }
  endLine();
}

/** @param {TreeNode} root */
export function linesOf(root) {
  /** @type {Line[]} */
  const lines = [];
  addLines(root, lines);
  return lines.filter(({ exact }) => exact);
}
