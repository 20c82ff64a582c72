// The page's side of filling an editor. The worker decides the order of the steps.

import { Blocked, Failure, Replaced } from "../call/failure.js";
import { encloses, focusedElement } from "../dom/drawn.js";
import { BUBBLING, dispatchKey } from "../dom/events.js";
import { sleep } from "../dom/timing.js";
import { requireUncovered } from "../input/covers.js";
import { requireEnabled } from "../input/pointer.js";
import { watchInput } from "../input/watch.js";
import { lookUp, resolve } from "../selectors/resolve.js";
import { until } from "../settle/rest.js";
import { isReadOnly } from "../tree/controls.js";
import { mention } from "../tree/names.js";
import { copyWhole, selectBetween } from "./copy.js";
import { editorOf, inputOf } from "./find.js";
import { compareWithPaste, formatRuns, parsePaste } from "./formats.js";
import { restoreSpaces, selectText, textWithNoBreaks } from "./passage.js";
import { copyEditor, focusEditor, letEditorUpdate } from "./place.js";
import { drawnText, drawsItself, editorText, isCodeEditor, isPieceOf, isWindowed } from "./view.js";

/** The longest wait for an editor to draw its change, on a page that does not come to rest. */
const EDITOR_REACTS_MS = 400;

/**
 * The fill under way. `piece` is what is filled: the editor, or one block of it.
 * `hasCaret` says whether the editor had the focus before Cubby gave it. `isOpen` holds until the text is changed,
 * so that a second attempt keeps the first one's `hasCaret`. `drawn` is what the editor drew before the change.
 * @type {{selector: string, editor: HTMLElement, piece: Element, hasCaret: boolean, isOpen: boolean, drawn: string} | undefined}
 */
let edit;

function currentEdit() {
  if (!edit) throw new Replaced();
  if (!edit.editor.isConnected) {
    const match = lookUp(edit.selector);
    const successor = match && editorOf(match);
    if (successor) Object.assign(edit, { editor: successor, piece: successor });
  }
  const input = inputOf(edit.editor);
  return { ...edit, input, hasFocus: () => focusedElement() === input || focusedElement() === edit?.editor };
}

/** Keys and pastes go wherever the focus is, so none is sent once it has left. */
function focusedEdit() {
  const current = currentEdit();
  if (!current.hasFocus()) throw new Blocked("unreachable", `${mention(current.input)} does not take the focus`);
  return current;
}

/** Checks the editor and gives it the focus. @param {{selector: string, real: boolean}} args */
async function openEditor({ selector, real }) {
  const element = resolve(selector);
  const editor = editorOf(element);
  if (!editor) throw new Blocked("missing", `${mention(element)} is no longer an editor`);
  const input = inputOf(editor);
  requireEnabled(input);
  if (isReadOnly(input) || input.contentEditable === "false")
    throw new Blocked("disabled", `${mention(input)} is read-only`);
  const piece = isPieceOf(element, editor) ? element : editor;
  if (piece !== editor && (isWindowed(editor) || !(piece instanceof HTMLElement && piece.isContentEditable))) {
    throw new Failure(
      "element_not_actionable",
      `${mention(piece)} is a part of an editor that can only be filled whole. Nothing was done. Take the editor's selector from control_page.`,
    );
  }
  requireUncovered(piece);
  const isInPiece = drawsItself(editor) || piece.contains(getSelection()?.anchorNode ?? null) || piece === input;
  const isRetry = edit?.isOpen && edit.editor === editor;
  const hasCaret = isRetry ? Boolean(edit?.hasCaret) : encloses(input, focusedElement()) && isInPiece;
  edit = { selector, editor, piece, hasCaret, isOpen: true, drawn: "" };
  await focusEditor(input);
  const now = currentEdit();
  if (real || drawsItself(editor) || editor.checkVisibility({ visibilityProperty: true })) focusedEdit();
  const windowed = isWindowed(now.editor);
  return {
    target: mention(now.input),
    hasCaret,
    isWindowed: windowed,
    isCode: isCodeEditor(now.editor),
    isPlainText: now.input.contentEditable === "plaintext-only",
    collapsesSpaces: !windowed && getComputedStyle(now.piece).whiteSpace === "normal",
    isPiece: now.piece !== now.editor,
    hasMedia: !windowed && now.piece.querySelector("img[src], video, audio, iframe, hr, table") !== null,
    // In a block editor, Control+A can go on to select every block. A block has no blocks of its own.
    hasBlocks: now.piece === now.input && now.piece.querySelector("p, div, li, pre, h1, h2, h3, table") !== null,
    text: editorText(now.editor),
    pieceText: editorText(now.piece),
    hasSelection: getSelection()?.isCollapsed === false,
  };
}

/** Sets the browser's own selection, unless the editor has already selected all of itself. @param {{to: "all" | "end"}} args */
async function selectInEditor({ to }) {
  const { piece, input } = currentEdit();
  const selection = getSelection();
  if (!selection) return;
  const size = (/** @type {Range} */ range) => range.toString().replace(/[\s\ufeff]/g, "").length;
  const [all, now] = [document.createRange(), selection.rangeCount ? selection.getRangeAt(0) : undefined];
  all.selectNodeContents(piece);
  const isAll = now && !now.collapsed && piece.contains(now.commonAncestorContainer) && size(now) === size(all);
  if (to === "all" && isAll && size(all) > 0) return;
  selection.selectAllChildren(piece);
  if (to === "end") selection.collapseToEnd();
  if (to === "end" && piece === input) selection.modify("move", "forward", "documentboundary");
  await letEditorUpdate();
}

/** @param {Parameters<typeof selectText>[1]} passage */
async function selectPassage(passage) {
  const isSelected = selectText(currentEdit().piece, passage);
  await letEditorUpdate();
  return isSelected;
}

/** @param {Parameters<typeof selectBetween>[1]} sides */
async function selectByKeys(sides) {
  const found = selectBetween(focusedEdit().input, sides);
  await letEditorUpdate();
  return found;
}

function editorFormats() {
  const { piece } = currentEdit();
  return { runs: formatRuns(piece), text: textWithNoBreaks(piece) };
}

/** @param {{wanted: string}} args */
function restoreEditorSpaces({ wanted }) {
  const { piece, input } = currentEdit();
  if (restoreSpaces(piece, wanted))
    input.dispatchEvent(new InputEvent("input", { ...BUBBLING, inputType: "insertText" }));
  return {};
}

/** @param {{html: string}} args */
function compareFormatted({ html }) {
  const { piece } = currentEdit();
  return { ...compareWithPaste(piece, html), pieceText: editorText(piece) };
}

/** Pastes as the browser would: the editor is asked twice, and else the browser inserts it. @param {{html: string}} args */
function pasteFormatted({ html }) {
  const { input, piece } = focusedEdit();
  const [data, markup] = [new DataTransfer(), parsePaste(html).innerHTML];
  data.setData("text/html", markup);
  data.setData("text/plain", new DOMParser().parseFromString(html, "text/html").body.textContent.trim());
  if (!input.dispatchEvent(new ClipboardEvent("paste", { ...BUBBLING, clipboardData: data }))) return {};
  const init = { ...BUBBLING, inputType: "insertFromPaste", dataTransfer: data };
  if (!input.dispatchEvent(new InputEvent("beforeinput", init))) return {};
  // The second deletion removes the emptied first block, whose kind the new text would take.
  if (piece === input) for (let round = 0; round < 2; round++) document.execCommand("delete");
  document.execCommand("insertHTML", false, markup);
  return {};
}

/** Prepares real input. */
function aimAtEditor() {
  const { input, hasFocus } = focusedEdit();
  watchInput(input, ["keydown", "beforeinput"], hasFocus);
}

/** Notes what the editor draws before its text is changed. */
function beginEditorChange() {
  const { editor } = currentEdit();
  Object.assign(edit ?? {}, { drawn: drawnText(editor), isOpen: false });
}

/** What the editor shows once it has reacted to the input, or has had the time to. @param {{unlike?: string}} args */
async function awaitEditor({ unlike }) {
  await letEditorUpdate();
  const stale = unlike ?? currentEdit().drawn;
  await until(() => drawnText(currentEdit().editor) !== stale, { ms: EDITOR_REACTS_MS });
  await letEditorUpdate();
  const { editor } = currentEdit();
  return editor.isConnected ? { text: drawnText(editor), isWindowed: isWindowed(editor) } : undefined;
}

/** Types or deletes as the browser would: the editor is asked first. @param {{text: string}} args */
function typeInEditor({ text }) {
  const { input, piece, hasFocus } = scriptableEdit();
  const inputType = text ? "insertText" : "deleteContentBackward";
  if (!input.dispatchEvent(new InputEvent("beforeinput", { ...BUBBLING, inputType, data: text || null }))) return {};
  const range = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0) : undefined;
  if (hasFocus()) document.execCommand(text ? "insertText" : "delete", false, text);
  else if (range && piece.contains(range.commonAncestorContainer)) {
    // A hidden editor takes no focus, and so no command.
    range.deleteContents();
    range.insertNode(new Text(text));
    input.dispatchEvent(new InputEvent("input", { ...BUBBLING, inputType }));
  }
  return {};
}

/** The fill under way, ready for scripted input. A hidden editor cannot have the focus, and needs none. */
function scriptableEdit() {
  const current = currentEdit();
  return current.editor.checkVisibility({ visibilityProperty: true }) ? focusedEdit() : current;
}

/** @param {Element} editor @param {string} text @param {string} [heading] the tag of the one that the text goes into */
function htmlOfText(editor, text, heading) {
  const html = Object.assign(document.createElement("p"), { innerText: text }).innerHTML;
  // Quill keeps a block's kind on its line end, so each new line end has to bring the heading along.
  if (!heading || !editor.closest(".ql-editor")) return html;
  return html.replace(/(.*?)<br>/gs, (_, line) => `<${heading}>${line || "<br>"}</${heading}>`);
}

/** @param {{text: string, withHTML?: boolean, heading?: string}} args @returns {boolean} whether the editor took it */
function pasteInEditor({ text, withHTML, heading }) {
  const { editor, input } = scriptableEdit();
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  // Without HTML, a rich editor may take the paste later, and give no sign of it now.
  if (withHTML) clipboardData.setData("text/html", htmlOfText(editor, text, heading));
  // An editor that finds no list of links in a paste may ask the real clipboard for one, and the browser then asks the person.
  // The list given here holds only a comment, since an empty line would count as a link.
  if (drawsItself(editor)) clipboardData.setData("text/uri-list", "#");
  return !input.dispatchEvent(new ClipboardEvent("paste", { ...BUBBLING, clipboardData }));
}

/** @returns {Promise<boolean>} whether the editor made the line break itself */
async function offerLineBreak() {
  const event = new InputEvent("beforeinput", { ...BUBBLING, inputType: "insertLineBreak" });
  scriptableEdit().input.dispatchEvent(event);
  await letEditorUpdate();
  return event.defaultPrevented;
}

/** Presses a key by script. Such a key has no default action, so this imitates the browser's. @param {{init: KeyboardEventInit, text: string}} args */
async function keyInEditor({ init, text }) {
  const { input, editor } = scriptableEdit();
  if (dispatchKey(input, "keydown", init)) {
    if (text && Reflect.get(input, "editContext")) pasteInEditor({ text });
    else if (text || init.key === "Backspace") typeInEditor({ text });
    else if (init.key === "a" && input instanceof HTMLTextAreaElement) input.select();
    else if (!drawsItself(editor)) await selectInEditor({ to: init.key === "a" ? "all" : "end" });
  }
  dispatchKey(input, "keyup", init);
  await sleep();
  return {};
}

function copyOpenEditor() {
  return copyWhole(currentEdit().input);
}

function announceEditorChange() {
  currentEdit().input.dispatchEvent(new Event("change", { bubbles: true }));
}

export const editorOperations = {
  aimAtEditor,
  awaitEditor,
  beginEditorChange,
  compareFormatted,
  editorFormats,
  openEditor,
  selectInEditor,
  selectPassage,
};
/** These give an editor input by script. */
export const editorInputs = {
  announceEditorChange,
  copyEditor,
  copyOpenEditor,
  keyInEditor,
  offerLineBreak,
  pasteFormatted,
  pasteInEditor,
  restoreEditorSpaces,
  selectByKeys,
  typeInEditor,
};
