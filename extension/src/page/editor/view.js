// What an editor draws, and whether that is all that it holds.
import { closestDrawn, drawnParent } from "../dom/drawn.js";
import { editorOf, inputOf, isEditorPartShown } from "./find.js";

/** More empty room than this, in pixels, stands for lines that are not drawn. */
const UNDRAWN_ROOM = 100;

/** Whether the editor takes its keys through an element that does not hold its text. @param {Element} editor */
export function drawsItself(editor) {
  return !editor.hasAttribute("contenteditable") && !(editor instanceof HTMLElement && editor.isContentEditable);
}

/** A code editor indents and closes brackets as one types, and takes a paste as it is. @param {Element} editor */
export function isCodeEditor(editor) {
  if (drawsItself(editor)) return true;
  const { fontFamily, whiteSpace } = getComputedStyle(editor);
  const keepsSpace = whiteSpace !== "normal" || editor.querySelector("pre") !== null;
  return /mono|consolas|courier|menlo/i.test(fontFamily) && keepsSpace;
}

/** Whether the editor may hold text that it does not draw. @param {Element} editor */
export function isWindowed(editor) {
  if (drawsItself(editor)) return true;
  const isCode = isCodeEditor(editor);
  // In code, a piece that cannot be edited stands for a fold or a special character, or is a hint that the text lacks.
  const hidesText = (/** @type {Element} */ piece) =>
    isSpacer(piece) || (isCode && piece.textContent !== "" && !closestDrawn(piece, isDecoration));
  const pieces = [...editor.querySelectorAll("[contenteditable=false], :scope > div:empty")];
  return pieces.some(hidesText) || (isCode && (drawsTabsAsSpaces(editor) || hasUndrawnRoom(editor)));
}

/** An editor that draws a tab as spaces keeps the tab itself in an attribute. @param {Element} editor */
function drawsTabsAsSpaces(editor) {
  return [...editor.querySelectorAll("span")].some((span) => [...span.attributes].some(({ value }) => value === "\t"));
}

/** @param {Element} piece */
function isSpacer(piece) {
  if (!(piece instanceof HTMLElement) || !piece.matches("div:empty, span:empty")) return false;
  const isSized = Number.parseFloat(piece.style.height) > 0 || Number.parseFloat(piece.style.width) > UNDRAWN_ROOM;
  return isSized && getComputedStyle(piece).backgroundImage === "none";
}

/** Whether the pane around the editor scrolls much further than what is in it reaches. @param {Element} editor */
function hasUndrawnRoom(editor) {
  const pane = closestDrawn(drawnParent(editor), (outer) => /auto|scroll/.test(getComputedStyle(outer).overflowY));
  if (!pane || pane.scrollHeight - Math.max(editor.scrollHeight, pane.clientHeight) <= UNDRAWN_ROOM) return false;
  return !hasWordsBeside(editor, pane);
}

/** @param {Element} root @returns {Generator<[Text, Element]>} */
function* textNodesIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode())
    if (node.parentElement) yield [node, node.parentElement];
}

/** Line numbers and what only screen readers get do not count. @param {Element} editor @param {Element} wrapper */
function hasWordsBeside(editor, wrapper) {
  for (const [node, parent] of textNodesIn(wrapper)) {
    if (editor.contains(node) || !/\p{L}/u.test(node.data)) continue;
    if (!parent.closest("[aria-hidden=true], [aria-live]") && isEditorPartShown(parent)) return true;
  }
  return false;
}

/**
 * The text that an editable element holds, one line for each block. innerText would add
 * lines for paragraph margins, and count placeholders and the breaks that keep empty lines open.
 * @param {Element} editor @param {(node: Node, start: number, length: number) => void} [onRun] hears where each node's text stands
 */
export function editorText(editor, onRun) {
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} */
  let line = null;
  let at = 0;
  const add = (/** @type {Node} */ node, /** @type {string} */ text) => {
    const { length } = text.replace(/[\u200b\ufeff]/g, "");
    onRun?.(node, at, length);
    at += length;
    line = (line ?? "") + text;
  };
  const endLine = () => {
    if (line !== null && !line.endsWith("\n")) at++;
    // A line feed at the end of a block only keeps the last line open.
    if (line !== null) lines.push(line.replace(/\n$/, ""));
    line = null;
  };
  const visit = (/** @type {Element} */ parent) => {
    const keepsSpace = getComputedStyle(parent).whiteSpace !== "normal";
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        const text = keepsSpace ? node.data : node.data.replace(/[ \t\n]+/g, " ").replaceAll("\u00a0", " ");
        if (keepsSpace || line !== null || /[^ \t\n]/.test(node.data)) add(node, text);
      } else if (node instanceof HTMLBRElement) {
        onRun?.(node, at, 0);
        at++;
        lines.push(line ?? "");
        line = null;
      } else if (node instanceof Element && !isDecoration(node)) {
        const isBlock = !/^(inline|contents)/.test(getComputedStyle(node).display);
        if (isBlock) endLine();
        if (node instanceof HTMLImageElement && node.alt) add(node, node.alt);
        visit(node);
        if (isBlock) endLine();
      }
    }
  };
  visit(editor);
  endLine();
  return lines.join("\n").replace(/[\u200b\ufeff]/g, "");
}

/** @param {Element} element */
function isDecoration(element) {
  const { display, pointerEvents } = getComputedStyle(element);
  const isPlaceholder = element.getAttribute("contenteditable") === "false" && pointerEvents === "none";
  return display === "none" || isPlaceholder || element.getAttribute("aria-hidden") === "true";
}

/** The text that the editor draws now. @param {Element} editor */
export function drawnText(editor) {
  if (!drawsItself(editor) || Reflect.get(editor, "editContext")) return editorText(editor);
  // Lines are placed by their position, not by their order. Unlike line numbers, they show the text cursor.
  /** @type {Map<number, string>} */
  const lines = new Map();
  const input = inputOf(/** @type {HTMLElement} */ (editor));
  for (const [node, parent] of textNodesIn(editor)) {
    if (input.contains(node) || getComputedStyle(parent).cursor !== "text") continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    const line = closestDrawn(parent, (outer) => !getComputedStyle(outer).display.startsWith("inline")) ?? parent;
    const { top } = line.getBoundingClientRect();
    lines.set(top, (lines.get(top) ?? "") + node.data);
  }
  const ordered = [...lines].sort(([a], [b]) => a - b).map(([, text]) => text);
  return ordered.join("\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "");
}

/** Whether an element inside an editor is one of its lines or blocks, rather than all of it. @param {Element} element @param {HTMLElement} editor */
export function isPieceOf(element, editor) {
  if (element === editor || !editor.contains(element)) return false;
  if (!drawsItself(editor)) return true;
  return element.textContent !== "" && element !== inputOf(editor) && element.scrollHeight < editor.clientHeight / 2;
}

/** The editor that a read of this element is about: the element is the editor, or adds nothing to it. @param {Element} scope */
export function editorMeantBy(scope) {
  const editor = editorOf(scope);
  return editor && !isPieceOf(scope, editor) && !hasWordsBeside(editor, scope) ? editor : null;
}
