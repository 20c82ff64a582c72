// Selects a passage of an editor by its place in the editor's text.
import { alignPlaces } from "../../shared/passage.js";
import { editorText } from "./view.js";

/** @typedef {{node: Node, start: number, end: number}} Run */

/** The nodes that the text comes from, each with its place in it. @param {Element} piece */
export function runsOf(piece) {
  /** @type {Run[]} */
  const runs = [];
  const text = editorText(piece, (node, start, length) => runs.push({ node, start, end: start + length }));
  return { text, runs };
}

/** The parts of a node's data that editorText gives one character each. @param {Text} node */
function charactersOf(node) {
  const collapses = getComputedStyle(/** @type {Element} */ (node.parentElement)).whiteSpace === "normal";
  return [...node.data.matchAll(collapses ? /[ \t\n]+|[^\u200b\ufeff]/g : /[^\u200b\ufeff]/g)];
}

/** The browser's position for a place in a run. @param {Run} run @param {number} at @returns {[Node, number]} */
function positionIn({ node, start }, at) {
  const parent = /** @type {Element} */ (node.parentElement);
  if (!(node instanceof Text))
    return [parent, [...parent.childNodes].indexOf(/** @type {ChildNode} */ (node)) + (at > start ? 1 : 0)];
  return [node, charactersOf(node)[at - start]?.index ?? node.length];
}

/**
 * Sets the browser's selection, inside the first and the last character's own nodes, so that new text takes their formatting.
 * @param {Element} piece @param {{start: number, upToEnd: string}} passage `upToEnd` is the text that has to stand up to its end
 * @returns {boolean} whether it is there, and a person could edit it
 */
export function selectText(piece, passage) {
  const { text, runs } = runsOf(piece);
  const places = alignPlaces(passage.upToEnd, text);
  const [start, end] = [places[passage.start], places[passage.upToEnd.length]];
  if (end === undefined) return false;
  const endingAt = (/** @type {number} */ at) =>
    runs.find((run) => run.start < at && at <= run.end) ?? runs.find((run) => run.start === at);
  const first = (start < end && runs.find((run) => run.start <= start && start < run.end)) || endingAt(start);
  const last = endingAt(end);
  if (!first || !last) return false;
  if ([first, last].some(({ node }) => !node.parentElement?.isContentEditable)) return false;
  getSelection()?.setBaseAndExtent(...positionIn(first, start), ...positionIn(last, end));
  return true;
}

/** Each no-break space of the editor, with its place in the text. @param {Element} piece */
function noBreakSpaces(piece) {
  const { text, runs } = runsOf(piece);
  const spaces = runs.flatMap(({ node, start }) => {
    if (!(node instanceof Text) || !node.data.includes("\u00a0")) return [];
    return charactersOf(node).flatMap(({ 0: character, index }, at) =>
      character === "\u00a0" ? { node, index, at: start + at } : [],
    );
  });
  return { text, spaces };
}

/** The editor's text, with the no-break spaces that editorText makes ordinary. @param {Element} piece */
export function textWithNoBreaks(piece) {
  const { text, spaces } = noBreakSpaces(piece);
  const characters = text.split("");
  for (const { at } of spaces) characters[at] = "\u00a0";
  return characters.join("");
}

/**
 * The browser turns a space beside an edit into a no-break space, also where that is not needed. This turns those back.
 * @param {Element} piece @param {string} wanted @returns {boolean} whether there were any
 */
export function restoreSpaces(piece, wanted) {
  const { text, spaces } = noBreakSpaces(piece);
  const places = alignPlaces(text, wanted);
  const needless = spaces.filter(({ at }) => wanted[places[at]] === " " && /^\S\s\S$/.test(text.slice(at - 1, at + 2)));
  for (const { node, index } of needless) node.replaceData(index, 1, " ");
  return needless.length > 0;
}
